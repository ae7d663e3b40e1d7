# Marks the word at the cursor as prominent, or takes its mark away.

include lib/all.praat

@useEditor
@locateMarks
selectObject: grid
interval = Get interval at time: marksTier, (selectionStart + selectionEnd) / 2
label$ = Get label of interval: marksTier, interval
Set interval text: marksTier, interval, if index_regex (label$, "\S") then "" else "P" fi
@finish
