# `npm run fixtures`: makes fixtures/ with Praat's speech synthesiser.
# A word marked with * is raised in pitch on its first syllable, lengthened, and labelled P on the tier "emphasis".

random_initializeWithSeedUnsafelyButPredictably (3)
Text writing preferences: "UTF-8"
createFolder: "../fixtures"
createFolder: "../fixtures/corpus"
lengthening = 1.3
pause = 0.4

@speaker: "Male1", 105, 175
@recording: "example", {"We bought a *yellow bicycle on *Monday.", "My *sister rode it to the *river.", "Now she *never wants to walk."}

@speaker: "Female2", 200, 190
@recording: "corpus/anna_1", {"The *morning train was *very late.", "We must *run all the way *home."}
@recording: "corpus/anna_2", {"I *never said it was *easy.", "Her *brother lives in a *tiny village."}
@recording: "corpus/anna_3", {"They *only sell *lemons in winter.", "You can *leave it by the *window."}

@speaker: "Male3", 100, 185
@recording: "corpus/ben_1", {"I left a *letter under your *pillow.", "*Nobody knew where the *money was."}
@recording: "corpus/ben_2", {"We *always swim before *dinner.", "The *green door is the *wrong one."}
@recording: "corpus/ben_3", {"He *borrowed my *ladder last week.", "It will *rain again on *Friday."}

@speaker: "Female4", 230, 195
@recording: "corpus/cleo_1", {"My *neighbour has *seven brown hens.", "She *gave me a *dozen fresh eggs."}
@recording: "corpus/cleo_2", {"The *garden is *lovely this spring.", "*All her *roses are in bloom."}
@recording: "corpus/cleo_3", {"I would *rather have the *orange one.", "We can *meet at the *library later."}

# A recording that has only its text.
@speaker: "Male1", 105, 175
text$ = "I *never said she *borrowed my bicycle."
@recording: "sentence", {text$}
deleteFile: "../fixtures/sentence.TextGrid"
writeFileLine: "../fixtures/sentence.txt", replace$ (text$, "*", "", 0)

procedure speaker: .voice$, .pitch, .wordsPerMinute
	.synthesiser = Create SpeechSynthesizer: "English (Great Britain)", .voice$
	Speech output settings: 16000, 0.01, 1, 1, .wordsPerMinute, "IPA"
endproc

procedure recording: .name$, .sentences$#
	.sound = Create Sound from formula: "lead", 1, 0, 0.2, 16000, "0"
	grid = Create TextGrid: 0, 60, "words syllables phones sentences emphasis", ""
	for .i to size (.sentences$#)
		selectObject: .sound
		offset = Get total duration
		@sentence: .sentences$# [.i]
		.pause = Create Sound from formula: "pause", 1, 0, if .i < size (.sentences$#) then pause else 0.2 fi, 16000, "0"
		selectObject: .sound, sentence.sound, .pause
		.sound = Concatenate
	endfor
	Scale peak: 0.7
	# No real recording is digitally silent.
	Formula: "self + randomGauss (0, 0.0003)"
	Save as WAV file: "../fixtures/" + .name$ + ".wav"
	.duration = Get total duration
	selectObject: grid
	Extract part: 0, .duration, "yes"
	Save as text file: "../fixtures/" + .name$ + ".TextGrid"
endproc

procedure sentence: .marked$
	.text$ = replace$ (.marked$, "*", "", 0)
	.words$# = splitByWhitespace$# (.marked$ - ".")
	selectObject: speaker.synthesiser
	To Sound: .text$, "yes"
	.plain = selected ("Sound")
	alignment = selected ("TextGrid")
	@readAlignment
	# The synthesiser runs a few pairs together, such as "in the".
	assert wordCount = size (.words$#)

	melody = Create PitchTier: "melody", 0, wordStart [wordCount + 1]
	tempo = Create DurationTier: "tempo", 0, wordStart [wordCount + 1]
	now = offset
	for .w to wordCount
		@word: .w, .words$# [.w]
	endfor
	@label: 4, offset, now, .text$

	selectObject: .plain
	.manipulation = To Manipulation: 0.01, 60, 400
	plusObject: melody
	Replace pitch tier
	selectObject: .manipulation, tempo
	Replace duration tier
	selectObject: .manipulation
	.sound = Get resynthesis (overlap-add)
endproc

# The synthesiser leaves small gaps after words and phones, so only their starts are used.
procedure readAlignment
	selectObject: alignment
	wordCount = 0
	.count = Get number of intervals: 3
	for .i to .count
		.label$ = Get label of interval: 3, .i
		if .label$ <> ""
			wordCount += 1
			wordStart [wordCount] = Get start time of interval: 3, .i
		endif
	endfor
	phoneCount = 0
	.count = Get number of intervals: 4
	for .i to .count
		.label$ = Get label of interval: 4, .i
		if .label$ <> ""
			phoneCount += 1
			phone$ [phoneCount] = .label$
			isVowel [phoneCount] = index_regex (.label$, "^[aeiouæɐɑɒɔəɛɜɪʊʌ]") > 0
			phoneStart [phoneCount] = Get start time of interval: 4, .i
			phoneStart [phoneCount + 1] = Get end time of interval: 4, .i
		endif
	endfor
	wordStart [wordCount + 1] = phoneStart [phoneCount + 1]
endproc

# Shapes the word's pitch and length, and labels it from `now` on.
procedure word: .w, .marked$
	.stressed = startsWith (.marked$, "*")
	.stretch = if .stressed then lengthening else 1 fi
	.start = wordStart [.w]
	.end = wordStart [.w + 1]
	selectObject: tempo
	Add point: .start + 0.0001, .stretch
	Add point: .end - 0.0001, .stretch

	.wordStart = now
	.syllableStart = now
	.syllable$ = ""
	.vowels = 0
	for .p to phoneCount
		if phoneStart [.p] >= .start and phoneStart [.p] < .end
			# After a vowel, the consonant just before the next vowel begins a syllable.
			.isOnset = 0
			if .p < phoneCount and not isVowel [.p]
				.isOnset = isVowel [.p + 1] and phoneStart [.p + 1] < .end
			endif
			if .vowels > 0 and .isOnset
				@label: 2, .syllableStart, now, .syllable$
				.syllableStart = now
				.syllable$ = ""
			endif
			.vowels += isVowel [.p]
			if .vowels = 1 and isVowel [.p]
				.peak = (phoneStart [.p] + 2 * phoneStart [.p + 1]) / 3
			endif
			.next = round ((now + .stretch * (phoneStart [.p + 1] - phoneStart [.p])) * 1000) / 1000
			@label: 3, now, .next, phone$ [.p]
			.syllable$ += phone$ [.p]
			now = .next
		endif
	endfor
	@label: 2, .syllableStart, now, .syllable$
	@label: 1, .wordStart, now, replace$ (.marked$, "*", "", 1)

	@pitchPoint: .start, 0
	if .stressed
		@label: 5, .wordStart, now, "P"
		@pitchPoint: .peak, randomUniform (5.5, 8)
		@pitchPoint: min (.peak + 0.22, .end - 0.001), 0
	else
		@pitchPoint: .peak, randomUniform (-0.3, 1)
	endif
endproc

# A point so many semitones above a line that falls through the sentence.
procedure pitchPoint: .time, .semitones
	selectObject: melody
	Add point: .time, speaker.pitch * 2 ^ ((.semitones + 1.5 - 3 * .time / wordStart [wordCount + 1]) / 12)
endproc

procedure label: .tier, .start, .end, .text$
	selectObject: grid
	.existing = Get interval boundary from time: .tier, .start
	if .existing = 0
		Insert boundary: .tier, .start
	endif
	Insert boundary: .tier, .end
	.interval = Get low interval at time: .tier, .end
	Set interval text: .tier, .interval, .text$
endproc
