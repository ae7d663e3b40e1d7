runScript: "3pro.praat", "editor-detect", ""
