# To install 3PRO, choose Run from the Run menu of this window, and then restart Praat.

runScript: "3pro.praat", "install", ""
