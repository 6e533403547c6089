test_sources += files('allocator_test.c', 'process_test.c', 'samples.c', 'strict_heap.c')
test_sources += expat_dep.found() ? files('files_test.c') : []
test_args += '-DHEXA_PROJECT_VERSION="@0@"'.format(meson.project_version())

example_programs += executable('hexa-plugin-host', 'plugin_host.c',
  include_directories: public_include,
  dependencies: [dependency('threads'), cc.find_library('dl', required: false)])
