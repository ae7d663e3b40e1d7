include lib/all.praat

folder$ = chooseDirectory$: "Choose the folder with the recordings"
if folder$ <> ""
	beginPause: "Detect prominence in a folder"
		comment: "Each result is saved beside its recording as NAME.prominence.TextGrid."
		sentence: "Tier", "(automatic)"
	@askSettings
	appendInfoLine: "3PRO is working on ", folder$, ". Praat does not respond until it is done."
	@detectInFolder: folder$, tier$
endif
