runScript: "3pro.praat", "evaluate-dialog", ""
