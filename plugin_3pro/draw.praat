# Draws the selected Sound or LongSound in the Picture window, with its pitch, its prominence and the TextGrid's words.

form Draw prominence
	real left_Time_range_(s) 0.0
	real right_Time_range_(s) 0.0 (= all)
	boolean Erase_first 1
	sentence Options (as last detected)
endform

include lib/all.praat

@useSelection
if options$ = "(as last detected)"
	@recallSettings
else
	@entry: "otherOptions", options$
	settings$ = entry.text$
endif
@draw: left_Time_range, right_Time_range, erase_first
