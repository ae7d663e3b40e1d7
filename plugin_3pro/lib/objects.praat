# Finds the objects to work on, in the Objects window or in a TextGrid editor, and saves them for `3pro praat`.

procedure useSelection
	.sounds = numberOfSelected ("Sound") + numberOfSelected ("LongSound")
	.pitches = numberOfSelected ("Pitch") + numberOfSelected ("PitchTier")
	if .sounds <> 1 or .pitches > 1 or numberOfSelected ("TextGrid") > 1
		exitScript: "3PRO: Select one Sound or LongSound, with at most one TextGrid and one Pitch or PitchTier.", newline$
	endif
	inputs# = selected# ()
	isLong = numberOfSelected ("LongSound")
	sound = selected (if isLong then "LongSound" else "Sound" fi)
	if numberOfSelected ("TextGrid")
		grid = selected ("TextGrid")
	endif
	@useSelectedPitch
endproc

procedure useSelectedPitch
	if numberOfSelected ("Pitch") + numberOfSelected ("PitchTier") = 1
		pitch = selected (if numberOfSelected ("Pitch") then "Pitch" else "PitchTier" fi)
	endif
endproc

# Leaves the editor for the Objects window.
procedure useEditor
	inEditor = 1
	editorInfo$ = Editor info
	soundInfo$ = nocheck Sound info
	longSoundInfo$ = nocheck LongSound info
	endeditor
	inputs# = selected# ()
	grid = extractNumber (editorInfo$, "Editor name:")
	selectedTier = extractNumber (editorInfo$, "Selected tier:")
	selectionStart = extractNumber (editorInfo$, "Selection start:")
	selectionEnd = extractNumber (editorInfo$, "Selection end:")
	# A Pitch belongs to this TextGrid only when the two are selected together.
	if numberOfSelected ("TextGrid") = 1
		if selected ("TextGrid") = grid
			@useSelectedPitch
		endif
	endif
endproc

procedure requireEditorSound
	if soundInfo$ = "" and longSoundInfo$ = ""
		@fail: "This window has no sound. Select the TextGrid together with its Sound, and click View & Edit."
	endif
endproc

# The editor's sound is its own, and the original may be gone, so it becomes an object until @releaseObjects.
procedure borrowEditorSound
	isLong = longSoundInfo$ <> ""
	if isLong
		sound = Open long sound file: extractLine$ (longSoundInfo$, "File name: ")
	else
		editor: grid
			Select: extractNumber (editorInfo$, "Editor start:"), extractNumber (editorInfo$, "Editor end:")
			nocheck Extract selected sound (preserve times)
			Select: selectionStart, selectionEnd
		endeditor
		if numberOfSelected ("Sound") = 0
			@fail: "The TextGrid and the sound in this window have no time in common."
		endif
		sound = selected ("Sound")
	endif
endproc

procedure releaseObjects
	if inEditor
		if sound
			removeObject: sound
			sound = 0
		endif
		@selectInputs
	endif
endproc

procedure selectInputs
	if variableExists ("inputs#")
		selectObject ()
		for .i to size (inputs#)
			# The user may have removed it while a dialog was open.
			nocheck plusObject: inputs# [.i]
		endfor
	endif
endproc

procedure saveObjects
	if grid or sound
		selectObject: if grid then grid else sound fi
		@put: "name", extractLine$ (selected$ (), " ")
	endif
	if grid
		selectObject: grid
		@putNumber: "grid", grid
		nocheck Save as binary file: job$ + "sound.TextGrid"
	endif
	if pitch
		selectObject: pitch
		@putNumber: "pitch", pitch
		nocheck Save as binary file: job$ + "sound.Pitch"
	endif
	if sound
		selectObject: sound
		@putNumber: "sound", sound
		@put: "soundType", extractWord$ (selected$ (), "")
		@putNumber: "soundStart", do ("Get start time")
		@putNumber: "soundEnd", do ("Get end time")
		if isLong
			.info$ = Info
			@put: "longSoundFile", extractLine$ (.info$, "File name: ")
		else
			@saveSound
		endif
	endif
	@selectInputs
endproc

# WAV clips beyond 1 and rounds the sampling frequency, so such a Sound goes by way of a copy.
procedure saveSound
	.peak = Get absolute extremum: 0, 0, "None"
	.rate = Get sampling frequency
	.copy = 0
	if abs (.rate - round (.rate)) > 1e-4
		.copy = Resample: round (.rate), 50
	elsif .peak > 1
		.copy = Copy: "3PRO"
	endif
	if .copy and .peak > 0
		Scale peak: 0.99
	endif
	nocheck nowarn Save as 32-bit WAV file: job$ + "sound.wav"
	if .copy
		removeObject: .copy
	endif
endproc

# For a LongSound whose file 3PRO does not read as Praat does.
procedure saveLongSound
	selectObject: sound
	nocheck nowarn Save as WAV file: job$ + "sound.wav"
	@put: "longSoundFile", ""
	@selectInputs
endproc
