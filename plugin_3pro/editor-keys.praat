# Praat has keys for two scripts only, its log scripts. This makes them Review and Flip, and keeps the other log settings.

info$ = Editor info
if not index (info$, "Log 4 script: ")
	exitScript: "3PRO: The keys need Praat 6.3 or later, and a window that shows the sound.", newline$
endif
beginPause: "Set review keys"
	comment: if macintosh then "Option-F12" else "Alt-F12" fi + " will start Review doubtful words."
	comment: if macintosh then "Command-F12" else "Ctrl-F12" fi + " will run Flip prominence."
	comment: "They take the place of Log script 3 and 4 in Log settings."
clicked = endPause: "Cancel", "OK", 2, 1
if clicked = 2
	@format: 1, "Log 2 target: "
	format1$ = format.text$
	@format: 2, "Log 3 script: "
	Log settings: extractLine$ (info$, "Log 1 target: "), extractLine$ (info$, "Log 1 file: "), format1$,
	... extractLine$ (info$, "Log 2 target: "), extractLine$ (info$, "Log 2 file: "), format.text$,
	... defaultDirectory$ + "/editor-review.praat", defaultDirectory$ + "/editor-flip.praat"
endif

# A format can have several lines.
procedure format: .log, .next$
	.key$ = "Log " + string$ (.log) + " format: "
	.start = index (info$, .key$) + length (.key$)
	.text$ = mid$ (info$, .start, index (info$, newline$ + .next$) - .start)
endproc
