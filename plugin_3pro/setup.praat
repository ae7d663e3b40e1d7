# Praat runs this at start-up, untrusted, so it only adds commands.

@addActions: "Sound"
@addActions: "LongSound"
Add menu command: "Objects", "New", "Detect prominence in a folder...", "", 0, "folder-dialog.praat"
Add menu command: "Objects", "New", "Evaluate prominence in a folder...", "", 0, "evaluate-folder-dialog.praat"
Add menu command: "Objects", "New", "Adapt to my labels in a folder...", "", 0, "adapt-folder-dialog.praat"
Add menu command: "TextGridEditor", "Tier", "Review doubtful words...", "", 0, "editor-review.praat"
Add menu command: "TextGridEditor", "Tier", "Next doubtful word", "", 0, "editor-next.praat"
Add menu command: "TextGridEditor", "Tier", "Flip prominence", "", 0, "editor-flip.praat"
Add menu command: "TextGridEditor", "Tier", "Set review keys...", "", 0, "editor-keys.praat"
Add menu command: "TextGridEditor", "Tier", "Draw prominence", "", 0, "editor-draw.praat"
Add menu command: "TextGridEditor", "Tier", "Detect prominence...", "", 0, "editor-detect.praat"

procedure addActions: .sound$
	@addForSelection: .sound$, "", ""
	@addForSelection: .sound$, "Pitch", ""
	@addForSelection: .sound$, "PitchTier", ""
	@addForSelection: .sound$, "TextGrid", ""
	@addForSelection: .sound$, "TextGrid", "Pitch"
	@addForSelection: .sound$, "TextGrid", "PitchTier"
	Add action command: .sound$, 1, "", 0, "", 0, "To Pitch (3PRO)...", "", 0, "pitch.praat"
	Add action command: .sound$, 1, "TextGrid", 1, "", 0, "Evaluate prominence...", "", 0, "evaluate-dialog.praat"
	Add action command: .sound$, 1, "TextGrid", 1, "", 0, "Adapt to my labels...", "", 0, "adapt-dialog.praat"
endproc

procedure addForSelection: .a$, .b$, .c$
	Add action command: .a$, 1, .b$, .b$ <> "", .c$, .c$ <> "", "Detect prominence...", "", 0, "detect-dialog.praat"
	Add action command: .a$, 1, .b$, .b$ <> "", .c$, .c$ <> "", "Draw prominence...", "", 0, "draw.praat"
	if .b$ = "TextGrid"
		Add action command: .a$, 1, .b$, 1, .c$, .c$ <> "", "To Table (prominence)...", "", 0, "table.praat"
	endif
endproc
