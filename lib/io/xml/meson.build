lib_sources += files('write.c')
expat_dep = dependency('expat', version: '>=2.4', required: get_option('urdf').disabled() ? get_option('urdf') : false)
if get_option('urdf').enabled() and not expat_dep.found()
  error('Expat 2.4 or later is missing. On Debian or Ubuntu: apt install libexpat1-dev')
endif
if expat_dep.found()
  lib_sources += files('values.c', 'xml.c')
  lib_deps += expat_dep
  private_packages += 'expat'
endif
