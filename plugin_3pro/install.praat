# To install 3PRO, choose Run from the Run menu of this window, and then restart Praat.

include lib/all.praat

@newRequest: "install"
@put: "folder", preferencesDirectory$
@send
@finish
