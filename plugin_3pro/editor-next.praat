# Selects the most doubtful word that has not been visited yet, and plays it in context.
# The list is a Table in the Objects window, so it lasts from one click to the next.

include lib/all.praat

@useEditor
@locateMarks
listName$ = "3PRO_doubts_" + string$ (grid) + "_" + string$ (marksTier)
selectObject: grid
nocheck selectObject: "Table " + listName$
if numberOfSelected ("Table") = 0
	@requireEditorSound
	@newRequest: "doubts"
	@put: "listName", listName$
	@send
endif

list = selected ("Table")
next = Search column: "visited", "no"
if next = 0
	@fail: "You have visited every word. To start again, remove the Table " + listName$ + " from the Objects window."
endif
Set string value: next, "visited", "yes"
@finish

editor: grid
	for step to marksTier - selectedTier
		Select next tier
	endfor
	for step to selectedTier - marksTier
		Select previous tier
	endfor
	Zoom: object [list, next, "from"], object [list, next, "to"]
	Select: object [list, next, "start"], object [list, next, "end"]
	# A computer without loudspeakers can still show the word.
	nocheck asynchronous Play: object [list, next, "from"], object [list, next, "to"]
endeditor
