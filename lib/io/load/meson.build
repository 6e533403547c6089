lib_sources += files('formats.c', 'load.c', expat_dep.found() ? 'read.c' : 'read_absent.c')
