# Makes a Pitch from the contour that 3PRO finds in the selected Sound or LongSound.

form To Pitch (3PRO)
	positive Pitch_floor_(Hz) 60
	positive Pitch_ceiling_(Hz) 600
endform

include lib/fields.praat

fields$ = ""
@field: "pitchFloor", string$ (pitch_floor)
@field: "pitchCeiling", string$ (pitch_ceiling)
runScript: "3pro.praat", "pitch", fields$
