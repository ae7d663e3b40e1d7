# Times the words of sentence tiers with Praat's own aligner, and puts them into the request.

# `.tiers$` holds tier numbers, each followed by a space.
procedure alignTiers: .tiers$, .language$
	synthesiser = nocheck Create SpeechSynthesizer: .language$, "Female1"
	if synthesiser = undefined
		@fail: "Praat's aligner has no language """ + .language$ + """. New > Sound > Create SpeechSynthesizer lists them."
	endif
	Speech output settings: 16000, 0.01, 1, 1, 175, "IPA"
	while .tiers$ <> ""
		.tier = extractNumber (.tiers$, "")
		.tiers$ = replace_regex$ (.tiers$, "^\d+ ", "", 1)
		selectObject: grid
		.count = Get number of intervals: .tier
		for .interval to .count
			@alignSentence: .tier, .interval
		endfor
	endwhile
	removeObject: synthesiser
endproc

procedure alignSentence: .tier, .interval
	selectObject: grid
	.text$ = Get label of interval: .tier, .interval
	.start = Get start time of interval: .tier, .interval
	.end = Get end time of interval: .tier, .interval
	# The aligner's memory grows with the square of the duration.
	if index_regex (.text$, "\w") and .end - .start <= 30
		selectObject: sound
		if isLong
			.part = nocheck Extract part: .start, .end, "yes"
		else
			.part = nocheck Extract part: .start, .end, "rectangular", 1, "yes"
		endif
		if .part <> undefined
			.mono = Convert to mono
			.speech = Resample: 16000, 50
			.sentence = To TextGrid: "sentence", ""
			Set interval text: 1, 1, .text$
			plusObject: .speech, synthesiser
			nocheck nowarn noprogress To TextGrid (align): 1, 1, 1, -35, 0.1, 0.1
			if numberOfSelected () = 1
				@putWords: .tier
				Remove
			endif
			removeObject: .part, .mono, .speech, .sentence
		endif
	endif
endproc

# The aligner's third tier holds the words.
procedure putWords: .sentenceTier
	.count = Get number of intervals: 3
	for .word to .count
		.label$ = Get label of interval: 3, .word
		.start = Get start time of interval: 3, .word
		.end = Get end time of interval: 3, .word
		@put: "word", string$ (.sentenceTier) + " " + string$ (.start) + " " + string$ (.end) + " " + .label$
	endfor
endproc

# Sets `language$`, which is empty when the user would rather do without words.
procedure askLanguage
	.file$ = preferencesDirectory$ + "/3pro-language.txt"
	.last$ = if fileReadable (.file$) then readFile$ (.file$) else "English (Great Britain)" fi
	.languages = nocheck Extract espeak data: "Language properties"
	beginPause: "Detect prominence in sentences"
		comment: "The tier holds sentences, not timed words, so 3PRO marks syllables."
		comment: "Praat can align the words first. On average that is less accurate."
		if .languages = undefined
			sentence: "Language", .last$
		else
			optionMenu: "Language", max (1, do ("Search column...", "name", .last$))
			for .row to object [.languages].nrow
				option: object$ [.languages, .row, "name"]
			endfor
			removeObject: .languages
		endif
	@selectInputs
	# Without words is the default because it agrees better with people (npm run bench:aligner).
	.clicked = endPause: "Cancel", "Align words", "Without words", 3, 1
	if .clicked = 1
		exitScript ()
	elsif .clicked = 3
		language$ = ""
	else
		nocheck writeFile: .file$, language$
	endif
endproc
