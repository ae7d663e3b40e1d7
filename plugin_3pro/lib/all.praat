# What every command shares. These scripts only move data: `3pro praat` makes the decisions.
# They keep to what Praat 6.1 understands, and Praat resolves each include from the plugin's own folder.

# The objects to work on, by id; 0 for one that is absent.
sound = 0
grid = 0
pitch = 0
inEditor = 0
settings$ = ""
# The start of the temporary files' paths, while there are any.
job$ = ""

if praatVersion >= 7000
	# One question now, in place of one for each temporary file.
	askForTrust ()
endif

include lib/launch.praat
include lib/request.praat
include lib/objects.praat
include lib/settings.praat
include lib/align.praat
include lib/commands.praat
