# Adds the prominence tiers to the selected TextGrid, or makes a TextGrid for a Sound or LongSound alone.
# A selected Pitch or PitchTier replaces 3PRO's own. Users' scripts rely on the order of the fields.

form Detect prominence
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
	sentence Transcript_file (none)
endform

include lib/fields.praat

@collectSettings
@field: "tier", tier$
@field: "transcript", transcript_file$
runScript: "3pro.praat", "detect", fields$
