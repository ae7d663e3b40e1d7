# Draws the selected Sound or LongSound in the Picture window, with its pitch, its prominence and the TextGrid's words.

form Draw prominence
	real left_Time_range_(s) 0.0
	real right_Time_range_(s) 0.0 (= all)
	boolean Erase_first 1
	sentence Options (as last detected)
endform

include lib/fields.praat

fields$ = ""
@field: "from", string$ (left_Time_range)
@field: "to", string$ (right_Time_range)
@field: "erase", string$ (erase_first)
if options$ <> "(as last detected)"
	@field: "options", options$
endif
runScript: "3pro.praat", "draw", fields$
