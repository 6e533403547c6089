lib_sources += files('save.c')
expat_dep = dependency('expat', version: '>=2.4', required: get_option('urdf'))
if expat_dep.found()
  lib_sources += files('joints.c', 'links.c', 'load.c', 'values.c', 'xml.c')
  lib_deps += expat_dep
  private_packages += 'expat'
else
  lib_sources += files('load_absent.c')
endif
