runScript: "3pro.praat", "adapt-dialog", ""
