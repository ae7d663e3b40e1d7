# Draws the selection or, when there is only a cursor, the visible part.

include lib/all.praat

@useEditor
@requireEditorSound
@recallSettings
if selectionEnd > selectionStart
	@draw: selectionStart, selectionEnd, 1
else
	@draw: extractNumber (editorInfo$, "Window start:"), extractNumber (editorInfo$, "Window end:"), 1
endif
