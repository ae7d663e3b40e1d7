# One exchange with `3pro praat`: a request of keys and values goes out beside the saved objects, and a reply comes back.
# Whatever can fail while temporary files exist runs under nocheck, so that they are always deleted.

procedure perform: .task$
	@newRequest: .task$
	@send
	@finish
endproc

procedure newRequest: .task$
	task$ = .task$
	request$ = "ooTextFile" + newline$ + """3PRO request""" + newline$ + fields$
	@put: "task", task$
	@put: "preferences", preferencesDirectory$
	if inEditor
		@putNumber: "selectedTier", selectedTier
		@putNumber: "selectionStart", selectionStart
		@putNumber: "selectionEnd", selectionEnd
	endif
endproc

procedure put: .key$, .value$
	@entry: .key$, .value$
	request$ += entry.text$
endproc

procedure putNumber: .key$, .value
	@put: .key$, string$ (.value)
endproc

# Sends the request with the objects, and carries out the reply. Sets `status$` and `detail$`.
procedure send
	if inEditor and sound = 0 and task$ <> "locate"
		@borrowEditorSound
	endif
	@openJob
	@saveObjects
	@exchange
	if status$ = "unreadable"
		@saveLongSound
		@exchange
	endif
	if status$ = "error"
		@fail: detail$
	endif
	if fileReadable (job$ + "result.praat")
		# Its last line deletes it.
		nocheck runScript: job$ + "result.praat"
		if fileReadable (job$ + "result.praat")
			@fail: "Praat could not take over the result. Please report this, with Praat's version: " + praatVersion$ + "."
		endif
		if task$ = "draw"
			@selectInputs
		endif
	endif
	@closeJob
endproc

procedure exchange
	deleteFile: job$ + "reply"
	nocheck writeFile: job$ + "request", request$
	if not fileReadable (job$ + "request")
		@fail: "Nothing can be saved in " + openJobIn.parent$ + ". Check that this folder exists and has room."
	endif
	@launch: job$ + "request"
	if not fileReadable (job$ + "reply")
		@fail: launch.program$ + " did not answer. " + launch.advice$ + " Also check that " + openJobIn.parent$ + " has room."
	endif
	.reply$ = readFile$ (job$ + "reply")
	status$ = left$ (.reply$, index (.reply$, newline$) - 1)
	detail$ = right$ (.reply$, length (.reply$) - length (status$) - 1)
endproc

procedure openJob
	# Praat's temporaryDirectory$ is the home folder on Linux and Windows.
	.temporary$ = environment$ (if windows then "TEMP" else "TMPDIR" fi)
	@openJobIn: if .temporary$ <> "" then .temporary$ else if windows then preferencesDirectory$ else "/tmp" fi fi
	if not fileReadable (job$ + "request")
		# On Windows, Praat garbles the accents in TEMP, but not those in its own folder.
		@closeJob
		@openJobIn: preferencesDirectory$
	endif
endproc

procedure openJobIn: .parent$
	repeat
		# The number fits the integers of a 32-bit Praat.
		.name$ = .parent$ + "/3pro-" + string$ (randomInteger (1e9, 2e9))
		# Other users can read /tmp, hence a private folder. On Windows TEMP is private, and Praat cannot delete a folder.
		job$ = .name$ + if windows then "-" else "/" fi
	until not fileReadable (.name$) and not fileReadable (job$ + "request")
	if not windows
		nocheck createDirectory: .name$
		nocheck runSubprocess: "chmod", "700", .name$
	endif
	nocheck writeFile: job$ + "request", ""
endproc

procedure closeJob
	if job$ <> ""
		deleteFile: job$ + "request"
		deleteFile: job$ + "sound.wav"
		deleteFile: job$ + "sound.TextGrid"
		deleteFile: job$ + "sound.Pitch"
		deleteFile: job$ + "reply"
		deleteFile: job$ + "result.praat"
		deleteFile: job$ + "result.object"
		deleteFile: openJobIn.name$
		job$ = ""
	endif
endproc

# Ends a command that succeeded.
procedure finish
	@releaseObjects
	if status$ = "done" and detail$ <> ""
		appendInfoLine: detail$
	endif
endproc

procedure fail: .message$
	@closeJob
	@releaseObjects
	@selectInputs
	exitScript: "3PRO: ", .message$, newline$
endproc
