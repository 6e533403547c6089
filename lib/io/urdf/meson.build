lib_sources += files('save.c')
if expat_dep.found()
  lib_sources += files('joints.c', 'links.c', 'read.c', 'unread.c')
endif
