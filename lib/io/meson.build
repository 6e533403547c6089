lib_sources += files(
  'buffer.c',
  'file.c',
  'keyfile.c',
  'number.c',
  'text.c',
)

subdir('gait')
subdir('route')
if simulation
  subdir('robot')
  subdir('urdf')
  if expat_dep.found() # only URDF names meshes
    subdir('mesh')
  endif
endif
