# The TextGrid editor's commands for checking a result.

# Draws the selection or, when there is only a cursor, the visible part.
procedure drawVisible
	@requireEditorSound
	.isPart = selectionEnd > selectionStart
	@field: "from", string$ (if .isPart then selectionStart else extractNumber (editorInfo$, "Window start:") fi)
	@field: "to", string$ (if .isPart then selectionEnd else extractNumber (editorInfo$, "Window end:") fi)
	@field: "erase", "1"
	@perform: "draw"
endproc

# Marks the word at the cursor as prominent, or takes its mark away.
procedure flip
	@locateMarks
	@selectMarksTier
	@readMark: (selectionStart + selectionEnd) / 2
	@writeMark: if index_regex (mark$, "^\s*0?\s*$") then "P" else "" fi
	@finish
endproc

procedure nextDoubt
	@openDoubts
	@visit
	@finish
	appendInfoLine: visit.text$, if index_regex (mark$, "\S") then ", label " + mark$ else ", no label" fi
endproc

# A dialog can show the score and take Enter, where the Info window would take the keyboard away from the editor.
procedure review
	@openDoubts
	repeat
		@visit
		# Stop leaves the field's variable as it was.
		label$ = mark$
		beginPause: "Review doubtful words"
			comment: visit.text$
			comment: "Type P, p or nothing. Enter goes on to the next word."
			sentence: "Label", mark$
		.clicked = endPause: "Stop", "Back", "Again", "Next", 4, 1
		if label$ <> mark$
			@selectMarksTier
			@readMark: visit.middle
			@writeMark: label$
		endif
		doubt += .clicked = 4
		doubt -= .clicked = 2 and doubt > 1
	until .clicked = 1 or doubt > object [doubts].nrow
	if .clicked = 1
		selectObject: doubts
		Set string value: doubt, "visited", "no"
	endif
	@finish
endproc

# Sets `marksTier`, the number of the prominence tier that goes with the editor's selected tier.
procedure locateMarks
	@newRequest: "locate"
	@send
	marksTier = extractNumber (detail$, "tier:")
	canPlay = extractNumber (detail$, "plays:")
endproc

# Sets `doubts`, a Table in the Objects window that lasts from one click to the next, and its first unvisited row.
procedure openDoubts
	@locateMarks
	.name$ = "3PRO_doubts_" + string$ (grid) + "_" + string$ (marksTier)
	selectObject: grid
	nocheck selectObject: "Table " + .name$
	if numberOfSelected ("Table") = 0
		@requireEditorSound
		@newRequest: "doubts"
		@put: "listName", .name$
		@send
	endif
	doubts = selected ("Table")
	doubt = Search column: "visited", "no"
	if doubt = 0
		@fail: "You have visited every word. To start again, remove the Table " + .name$ + " from the Objects window."
	endif
	@releaseObjects
endproc

# Selects the word in row `doubt`, and plays it in context.
procedure visit
	selectObject: doubts
	Set string value: doubt, "visited", "yes"
	.word$ = Get value: doubt, "word"
	.text$ = string$ (doubt) + " of " + string$ (object [doubts].nrow) + ": """ + .word$ + """, score "
	.text$ += object$ [doubts, doubt, "score"] + if canPlay then "" else " (no sound server to play it)" fi
	.middle = (object [doubts, doubt, "start"] + object [doubts, doubt, "end"]) / 2
	@readMark: .middle
	@selectMarksTier
	editor: grid
		Zoom: object [doubts, doubt, "from"], object [doubts, doubt, "to"]
		Select: object [doubts, doubt, "start"], object [doubts, doubt, "end"]
		if canPlay
			nocheck asynchronous Play: object [doubts, doubt, "from"], object [doubts, doubt, "to"]
		endif
	endeditor
endproc

procedure selectMarksTier
	editor: grid
		.info$ = Editor info
		.steps = marksTier - extractNumber (.info$, "Selected tier:")
		for .step to .steps
			Select next tier
		endfor
		for .step to -.steps
			Select previous tier
		endfor
	endeditor
endproc

procedure readMark: .time
	selectObject: grid
	markedInterval = Get interval at time: marksTier, .time
	mark$ = Get label of interval: marksTier, markedInterval
	@selectInputs
endproc

procedure writeMark: .label$
	selectObject: grid
	.name$ = Get tier name: marksTier
	# The editor cannot undo what a script does to its TextGrid, unless a command of its own has just saved a copy.
	editor: grid
		Rename tier: .name$
	endeditor
	Set interval text: marksTier, markedInterval, .label$
	@selectInputs
endproc
