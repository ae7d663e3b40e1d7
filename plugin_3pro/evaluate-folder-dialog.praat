runScript: "3pro.praat", "evaluate-folder-dialog", ""
