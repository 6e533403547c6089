test_sources += files('common_test.c', 'output_test.c', 'record_test.c', 'replay.c', 'screen.c')

test_sources += files('tune_test.c')
if get_variable('has_viewer', false)
  test_sources += files('picture.c', 'picture_test.c', 'window_test.c')
  test_deps += dependency('libpng')
  test_args += '-DHEXA_HAS_VIEWER'
endif

test_sources += files('crane_test.c', 'devices_test.c', 'office_test.c', 'playground_test.c')
test_sources += files('taxi_test.c', 'walk_route_test.c')
test_sources += expat_dep.found() ? files('inspect_test.c', 'walk_test.c') : []
test_sources += files('show_test.c', 'terrain_test.c', 'walk_faults_test.c', 'walk_gait_test.c')

if host_machine.system() == 'linux'
  test_sources += files('drive_test.c', 'puppet.c')
  example_programs += shared_module('mock_i2c', 'mock_i2c.c', override_options: ['b_sanitize=none', 'b_coverage=false'])
endif
