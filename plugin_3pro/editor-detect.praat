include lib/all.praat

@useEditor
@requireEditorSound
@askAndDetect
