# Every command runs inside this one script, because Praat 7 asks for trust once for each script.
# The scripts only move data: `3pro praat` makes the decisions. They keep to what Praat 6.1 understands.

form 3PRO
	word Command
	text Fields
endform

if praatVersion >= 7000
	# These can run under --run, where askForTrust crashes an untrusted script. A first action lets Praat refuse in words.
	if not endsWith (command$, "-dialog") and not startsWith (command$, "editor-")
		tryToAppendFile (preferencesDirectory$ + "/3pro-settings.txt")
	endif
	# One question now, in place of one for each temporary file.
	askForTrust ()
endif

# The objects to work on, by id; 0 for one that is absent.
sound = 0
grid = 0
pitch = 0
inEditor = 0
# The start of the temporary files' paths, while there are any.
job$ = ""

include lib/fields.praat
include lib/launch.praat
include lib/request.praat
include lib/objects.praat
include lib/dialogs.praat
include lib/review.praat

# Where 3PRO does not know how a tier was made, these go by the dialog's last settings.
if command$ = "draw" or command$ = "table" or startsWith (command$, "editor-")
	@recallSettings
	fields$ = recallSettings.text$ + fields$
endif

if startsWith (command$, "editor-")
	@useEditor
elsif not index (command$, "folder") and command$ <> "install"
	@useSelection
endif

if command$ = "detect-dialog"
	@askAndDetect
	# Ready for View & Edit.
	plusObject: sound
elsif command$ = "editor-detect"
	@requireEditorSound
	@askAndDetect
elsif command$ = "editor-draw"
	@drawVisible
elsif command$ = "editor-next"
	@nextDoubt
elsif command$ = "editor-flip"
	@flip
elsif command$ = "editor-review"
	@review
elsif command$ = "folder-dialog"
	@askAndDetectInFolder
elsif index (command$, "evaluate")
	@askAndLearn: "evaluate"
elsif index (command$, "adapt")
	@askAndLearn: "adapt"
else
	@perform: command$
endif
