lib_sources += files(
  'buffer.c',
  'file.c',
  'keyfile.c',
  'number.c',
  'text.c',
)

lib_sources += files(
  'csv.c',
  'route_cells.c',
  'route_layout.c',
  'route_read.c',
  'route_words.c',
  'route_write.c',
)

lib_sources += files('gait_emit.c', 'gait_fields.c', 'gait_read.c', 'gait_write.c')
if simulation
  lib_sources += files('robot_file.c', 'robot_keys.c', 'urdf_save.c')
  expat_dep = dependency('expat', version: '>=2.4', required: get_option('urdf'))
  if expat_dep.found()
    lib_sources += files('mesh.c', 'mesh_path.c', 'stl.c', 'urdf_joints.c', 'urdf_links.c',
                         'urdf_load.c', 'urdf_values.c', 'xml.c')
    lib_deps += expat_dep
    private_packages += 'expat'
    assimp_dep = dependency('assimp', required: get_option('assimp'), include_type: 'system')
    lib_sources += files(assimp_dep.found() ? 'mesh_assimp.c' : 'mesh_assimp_absent.c')
    lib_deps += assimp_dep
    private_packages += assimp_dep.found() ? ['assimp'] : []
  else
    lib_sources += files('urdf_load_absent.c')
  endif
endif
