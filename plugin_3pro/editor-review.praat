runScript: "3pro.praat", "editor-review", ""
