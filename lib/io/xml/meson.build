lib_sources += files('write.c')
expat_dep = dependency('expat', version: '>=2.4', required: get_option('urdf'))
if expat_dep.found()
  lib_sources += files('values.c', 'xml.c')
  lib_deps += expat_dep
  private_packages += 'expat'
endif
