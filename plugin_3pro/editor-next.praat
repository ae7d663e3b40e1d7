runScript: "3pro.praat", "editor-next", ""
