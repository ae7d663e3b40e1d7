runScript: "3pro.praat", "editor-flip", ""
