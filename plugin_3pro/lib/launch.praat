# Starts `3pro praat REQUEST` and waits for it. Older Praats ignore its exit status, so only its reply counts.

procedure launch: .request$
	.executable$ = defaultDirectory$ + if windows then "/bin/3pro.exe" else "/bin/3pro" fi
	if fileReadable (.executable$)
		.program$ = .executable$
		.script$ = ""
		.advice$ = "Check that this download of 3PRO is the one for your system, and that the system allows it to run."
		if not windows
			# Unzipping can lose the execute bit.
			nocheck runSubprocess: "chmod", "+x", .executable$
		endif
	else
		@findScript
		@findNode
		.program$ = findNode.path$
		.script$ = findScript.path$
		.advice$ = "Install Node.js 20.5 or later and run ""3pro install praat"" again."
	endif

	if windows and praatVersion < 6444
		# There runSubprocess does nothing, or from 6.3.17 leaves some paths unquoted. cmd removes the outermost quotes.
		.quotedScript$ = if .script$ = "" then "" else " """ + .script$ + """" fi
		.line$ = """" + .program$ + """" + .quotedScript$ + " praat """ + .request$ + """"
		nocheck runSystem: """" + .line$ + """"
	elsif .script$ = ""
		nocheck runSubprocess: .program$, "praat", .request$
	else
		nocheck runSubprocess: .program$, .script$, "praat", .request$
	endif
endproc

# An installed plugin holds its own copy of the program. In a checkout or an npm package, the program lies beside it.
procedure findScript
	.path$ = defaultDirectory$ + "/dist/3pro.cjs"
	if not fileReadable (.path$)
		# The child starts in this folder, where a relative path also works when the plugin is a symbolic link.
		.path$ = if windows then defaultDirectory$ + "/" else "" fi + "../dist/3pro.cjs"
		if not fileReadable (defaultDirectory$ + "/../dist/3pro.cjs")
			@fail: "The program is missing from " + defaultDirectory$ + ". Run ""3pro install praat"", or download 3PRO again."
		endif
	endif
endproc

# Praat's PATH often lacks Node, so the installer notes where it is. The rest is for when Node has moved since.
procedure findNode
	.path$ = ""
	if fileReadable (defaultDirectory$ + "/node-path.txt")
		.path$ = readFile$ (defaultDirectory$ + "/node-path.txt")
	endif
	if macintosh
		@orNodeAt: "/opt/homebrew/bin/node"
		@orNodeAt: "/usr/local/bin/node"
	endif
	@orNodeAt: "node"
endproc

procedure orNodeAt: .path$
	if findNode.path$ = ""
		findNode.path$ = .path$
	elsif not fileReadable (findNode.path$)
		findNode.path$ = .path$
	endif
endproc
