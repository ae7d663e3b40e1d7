# `fields$` holds what the user chose, as lines of a quoted key and a quoted value. A later line overrides an earlier.

procedure entry: .key$, .value$
	.text$ = """" + .key$ + """ """ + replace$ (.value$, """", """""", 0) + """" + newline$
endproc

procedure field: .key$, .value$
	@entry: .key$, .value$
	fields$ += entry.text$
endproc

# Starts `fields$` from the variables that detection's forms and dialogs share.
procedure collectSettings
	fields$ = ""
	@field: "method", method$
	@field: "modelFile", model_file$
	@field: "mark", mark$
	@field: "threshold", string$ (threshold)
	@field: "newTier", new_tier$
	@field: "scoreTier", string$ (score_tier)
	@field: "otherOptions", other_options$
endproc
