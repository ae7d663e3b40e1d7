runScript: "3pro.praat", "editor-draw", ""
