test_sources += files()
test_sources += files('route_file_test.c')
test_sources += files('gait_file_test.c')
test_sources += files('robot_file_test.c', 'urdf_sample.c')
if expat_dep.found()
  test_sources += files('urdf_corpus_test.c', 'urdf_error_test.c', 'urdf_form_test.c',
                        'urdf_mend_test.c', 'urdf_mesh_test.c')
  test_args += assimp_dep.found() ? ['-DHEXA_HAS_ASSIMP'] : []
endif
