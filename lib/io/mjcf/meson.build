lib_sources += files('save.c')
if expat_dep.found()
  lib_sources += files(
    'actuators.c',
    'bodies.c',
    'defaults.c',
    'geoms.c',
    'includes.c',
    'inertia.c',
    'joints.c',
    'meshes.c',
    'poses.c',
    'read.c',
  )
endif
