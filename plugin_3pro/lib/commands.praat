# The commands that more than one script offers.

# `.language$` is the aligner's, for a tier of sentences; "?" asks the user for it.
procedure detect: .tier$, .language$
	@newRequest: "detect"
	@put: "tier", .tier$
	.request$ = request$
	@put: "alignerLanguage", .language$
	@send
	if status$ = "sentences"
		request$ = .request$
		if .language$ = "?"
			@releaseObjects
			@askLanguage
			.language$ = language$
		endif
		if .language$ <> ""
			if sound = 0
				@borrowEditorSound
			endif
			@put: "alignedTiers", detail$
			@alignTiers: detail$, .language$
		endif
		@send
	endif
	@finish
endproc

procedure askAndDetect
	# Without a TextGrid the dialog has no such field, and Praat refuses an unknown variable even in a branch not taken.
	tier = 1
	if grid
		selectObject: grid
		.tiers = Get number of tiers
	endif
	beginPause: "Detect prominence"
		if grid
			optionMenu: "Tier", 1
			option: "(automatic)"
			for .tier to .tiers
				option: string$ (.tier) + ". " + do$ ("Get tier name...", .tier)
			endfor
		endif
	@selectInputs
	@askSettings
	@detect: if tier > 1 then string$ (tier - 1) else "" fi, "?"
	@rememberSettings
endproc

procedure detectInFolder: .folder$, .tier$
	@newRequest: "folder"
	@put: "folder", .folder$
	@put: "tier", .tier$
	@send
	@finish
endproc

procedure draw: .from, .to, .erase
	@newRequest: "draw"
	@putNumber: "from", .from
	@putNumber: "to", .to
	@putNumber: "erase", .erase
	@send
	@selectInputs
	@finish
endproc

# Sets `marksTier`, the number of the prominence tier that goes with the editor's selected tier.
procedure locateMarks
	@recallSettings
	@newRequest: "locate"
	@send
	marksTier = number (detail$)
endproc
