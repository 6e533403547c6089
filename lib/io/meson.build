lib_sources += files(
  'buffer.c',
  'file.c',
  'keyfile.c',
  'number.c',
  'text.c',
)

subdir('gait')
subdir('policy')
subdir('route')
if simulation
  lib_sources += files('terrain_name.c')
  subdir('gltf')
  subdir('robot')
  subdir('xml')
  subdir('load')
  subdir('mjcf')
  subdir('urdf')
  subdir('world')
  if expat_dep.found() # only XML names other files
    lib_sources += files('folder.c', 'package.c', 'path.c', 'reading.c')
    subdir('mesh')
    subdir('xacro')
  endif
endif
