# Makes a Table with a row for each word of the selected TextGrid: its label, its score and its measurements.

form To Table (prominence)
	comment Tiers whose labels become further columns, with commas between them:
	sentence Tiers (none)
endform

include lib/fields.praat

fields$ = ""
@field: "columns", tiers$
runScript: "3pro.praat", "table", fields$
