# Writes NAME.prominence.TextGrid or .eaf beside each recording in a folder and its subfolders.
# Users' scripts rely on the order of the fields.

form Detect prominence in a folder
	sentence Folder
	sentence Tier (automatic)
	optionmenu Method 1
		option 3PRO+
		option 3PRO
		option trained model
	sentence Model_file (none)
	optionmenu Mark 1
		option prominent words
		option strong and weak
		option focus
	real Threshold 0.5
	sentence New_tier prominence
	boolean Score_tier 0
	sentence Other_options (none)
endform

include lib/fields.praat

@collectSettings
@field: "tier", tier$
@field: "folder", folder$
runScript: "3pro.praat", "folder", fields$
