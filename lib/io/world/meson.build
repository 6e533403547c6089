lib_sources += files('envelope.c', 'save.c')
