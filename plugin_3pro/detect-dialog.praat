include lib/all.praat

@useSelection
@askAndDetect
# Ready for View & Edit.
plusObject: sound
