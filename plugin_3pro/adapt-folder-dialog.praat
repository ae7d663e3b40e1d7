runScript: "3pro.praat", "adapt-folder-dialog", ""
