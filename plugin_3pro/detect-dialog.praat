include lib/all.praat

@useSelection
@askAndDetect
