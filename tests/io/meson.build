test_sources += files(
  'gait/gait_file_test.c',
  'robot/robot_file_test.c',
  'route/route_file_test.c',
  'route/track_file_test.c',
  'urdf/urdf_sample.c',
)
if expat_dep.found()
  test_sources += files(
    'folder_test.c',
    'release_test.c',
    'load/loaded.c',
    'load/mechanism_corpus_test.c',
    'load/mechanism_test.c',
    'load/visual_test.c',
    'mesh/urdf_mesh_test.c',
    'mjcf/mjcf_test.c',
    'urdf/urdf_corpus_test.c',
    'urdf/urdf_error_test.c',
    'urdf/urdf_form_test.c',
    'urdf/urdf_mend_test.c',
    'xacro/xacro_test.c',
  )
  test_args += yaml_dep.found() ? ['-DHEXA_HAS_YAML'] : []
  test_args += assimp_dep.found() ? ['-DHEXA_HAS_ASSIMP'] : []
endif
