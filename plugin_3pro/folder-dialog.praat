runScript: "3pro.praat", "folder-dialog", ""
