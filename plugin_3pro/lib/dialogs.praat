# The dialogs, which unlike forms can list a TextGrid's tiers. Praat does not remember their values, so a file does.

procedure askAndDetect
	# Praat refuses an unknown variable even in a branch not taken.
	tier = 1
	beginPause: "Detect prominence"
	if grid
		optionMenu: "Tier", 1
		option: "(automatic)"
		@offerTiers
	endif
	boolean: "Choose a transcript file", 0
	@askSettings
	.settings$ = fields$
	@field: "tier", if tier > 1 then string$ (tier - 1) else "" fi
	if choose_a_transcript_file
		.path$ = chooseReadFile$: "Choose the transcript: plain text, subtitles or Whisper's JSON"
		@requireChoice: .path$
		@field: "transcript", .path$
	endif
	@perform: "detect"
	@saveSettings: .settings$
endproc

procedure askAndDetectInFolder
	@askFolder
	beginPause: "Detect prominence in a folder"
	comment: "Each result is saved beside its recording as NAME.prominence.TextGrid."
	sentence: "Tier", "(automatic)"
	@askSettings
	@field: "tier", tier$
	@performInFolder: "folder"
endproc

# `.task$` is "evaluate" or "adapt", which take the selected objects or else a folder.
procedure askAndLearn: .task$
	.evaluates = .task$ = "evaluate"
	if not grid
		@askFolder
	endif
	@recallSettings
	beginPause: if .evaluates then "Evaluate prominence" else "Adapt to my labels" fi
	comment: "Use a prominence tier that you corrected, or your own tier."
	if grid
		selectObject: grid
		optionMenu: "Tier with my labels", do ("Get number of tiers")
		@offerTiers
	else
		sentence: "Tier with my labels", "prominence"
	endif
	@recalledModel
	if .evaluates
		optionMenu: "Method", 1 + recalledModel.isInUse
		option: "3PRO+ and 3PRO"
		if recalledModel.path$ <> ""
			option: recalledModel.name$
		endif
		boolean: "Test whether adapting helps", 0
	endif
	sentence: "Other options", ""
	@endDialog

	fields$ = ""
	@field: "labels", if grid then replace_regex$ (tier_with_my_labels$, "^\d+\. ", "", 1) else tier_with_my_labels$ fi
	@field: "otherOptions", other_options$
	if .evaluates
		@field: "model", if method = 2 then recalledModel.path$ else "" fi
		@field: "refit", string$ (test_whether_adapting_helps)
	else
		.model$ = chooseWriteFile$: "Save the adapted model", "my-model.json"
		@requireChoice: .model$
		@field: "output", .model$
	endif
	if grid
		@perform: .task$
	else
		@performInFolder: .task$
	endif
	if not .evaluates
		fields$ = ""
		@field: "method", "trained model"
		@field: "modelFile", .model$
		@saveSettings: replace_regex$ (recallSettings.text$, "^""(method|modelFile)"" .*\n", "", 0) + fields$
	endif
endproc

procedure offerTiers
	selectObject: grid
	.count = Get number of tiers
	for .tier to .count
		option: string$ (.tier) + ". " + do$ ("Get tier name...", .tier)
	endfor
	@selectInputs
endproc

procedure askFolder
	folder$ = chooseDirectory$: "Choose the folder with the recordings"
	@requireChoice: folder$
endproc

procedure performInFolder: .task$
	@field: "folder", folder$
	appendInfoLine: "3PRO is working on ", folder$, ". Praat does not respond until it is done."
	@perform: .task$
endproc

# Completes and shows a dialog that the caller has begun, and sets `fields$`.
procedure askSettings
	@recallSettings
	@recalledModel
	@recalled: "method", "3PRO+"
	optionMenu: "Method", if recalledModel.isInUse then 4 else 1 + (recalled.value$ = "3PRO") fi
		option: "3PRO+"
		option: "3PRO"
		option: "trained model..."
		if recalledModel.path$ <> ""
			option: recalledModel.name$
		endif
	@recalled: "mark", ""
	optionMenu: "Mark", 1 + (recalled.value$ = "strong and weak") + 2 * (recalled.value$ = "focus")
		option: "prominent words"
		option: "strong and weak"
		option: "focus"
	@recalled: "threshold", "0.5"
	real: "Threshold", recalled.value$
	@recalled: "newTier", "prominence"
	sentence: "New tier", recalled.value$
	@offerOutput: "Score tier", "scoreTier"
	@offerOutput: "Phrase tier", "boundaries"
	@offerOutput: "Accent tier", "accentTier"
	@recalled: "otherOptions", ""
	sentence: "Other options", recalled.value$
	@endDialog

	model_file$ = if method = 4 then recalledModel.path$ else "" fi
	if method = 3
		model_file$ = chooseReadFile$: "Choose a model made by Adapt to my labels or 3pro train"
		@requireChoice: model_file$
	endif
	if method >= 3
		method$ = "trained model"
	endif
	@collectSettings
	@field: "boundaries", string$ (phrase_tier)
	@field: "accentTier", string$ (accent_tier)
endproc

procedure offerOutput: .label$, .option$
	@recalled: .option$, "0"
	boolean: .label$, number (recalled.value$)
endproc

# Cancel ends the command, here and in a file chooser.
procedure endDialog
	.clicked = endPause: "Cancel", "OK", 2, 1
	if .clicked = 1
		exitScript ()
	endif
endproc

procedure requireChoice: .path$
	if .path$ = ""
		exitScript ()
	endif
endproc

procedure recallSettings
	.file$ = preferencesDirectory$ + "/3pro-settings.txt"
	.text$ = if fileReadable (.file$) then readFile$ (.file$) else "" fi
endproc

procedure saveSettings: .text$
	nocheck writeFile: recallSettings.file$, .text$
endproc

procedure recalled: .key$, .default$
	.lead$ = """" + .key$ + """ """
	.value$ = .default$
	if index (recallSettings.text$, .lead$)
		.value$ = replace$ (extractLine$ (recallSettings.text$, .lead$) - """", """""", """", 0)
	endif
endproc

procedure recalledModel
	@recalled: "modelFile", ""
	.path$ = if fileReadable (recalled.value$) then recalled.value$ else "" fi
	.name$ = replace_regex$ (.path$, ".*[/\\]", "", 1)
	@recalled: "method", ""
	.isInUse = recalled.value$ = "trained model" and .path$ <> ""
endproc
