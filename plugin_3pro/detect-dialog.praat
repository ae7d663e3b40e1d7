runScript: "3pro.praat", "detect-dialog", ""
