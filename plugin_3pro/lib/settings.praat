# The choices that the forms and dialogs share. Praat does not remember a dialog's values, so a file does.

# Turns the variables of a form or dialog into `settings$`.
procedure collectSettings
	settings$ = ""
	@setting: "method", method$
	@setting: "modelFile", model_file$
	@setting: "mark", mark$
	@setting: "threshold", string$ (threshold)
	@setting: "newTier", new_tier$
	@setting: "scoreTier", string$ (score_tier)
	@setting: "otherOptions", other_options$
endproc

procedure setting: .key$, .value$
	@entry: .key$, .value$
	settings$ += entry.text$
endproc

procedure recallSettings
	.file$ = preferencesDirectory$ + "/3pro-settings.txt"
	if fileReadable (.file$)
		settings$ = readFile$ (.file$)
	endif
endproc

procedure rememberSettings
	nocheck writeFile: recallSettings.file$, settings$
endproc

procedure recalled: .key$, .default$
	.lead$ = """" + .key$ + """ """
	.value$ = .default$
	if index (settings$, .lead$)
		.value$ = replace$ (extractLine$ (settings$, .lead$) - """", """""", """", 0)
	endif
endproc

# Completes and shows a dialog that the caller has begun, and sets `settings$`. Cancel ends the script.
procedure askSettings
	@recallSettings
	@recalled: "modelFile", ""
	.lastModel$ = if fileReadable (recalled.value$) then recalled.value$ else "" fi
	@recalled: "method", "3PRO+"
	.usedModel = recalled.value$ = "trained model" and .lastModel$ <> ""
	optionMenu: "Method", if .usedModel then 4 else 1 + (recalled.value$ = "3PRO") fi
		option: "3PRO+"
		option: "3PRO"
		option: "trained model..."
		if .lastModel$ <> ""
			option: replace_regex$ (.lastModel$, ".*[/\\]", "", 1)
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
	@recalled: "scoreTier", "0"
	boolean: "Score tier", number (recalled.value$)
	@recalled: "otherOptions", ""
	sentence: "Other options", recalled.value$
	.clicked = endPause: "Cancel", "OK", 2, 1
	if .clicked = 1
		exitScript ()
	endif

	model_file$ = if method = 4 then .lastModel$ else "" fi
	if method = 3
		model_file$ = chooseReadFile$: "Choose a model made by 3pro train"
		if model_file$ = ""
			exitScript ()
		endif
	endif
	if method >= 3
		method$ = "trained model"
	endif
	@collectSettings
endproc
