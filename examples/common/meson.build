common_sources = files('options.c', 'output.c', 'report.c', 'run.c', 'trace.c')
common_deps = [hexa_dep, cjson_dep, dependency('threads')]

common_lib = static_library('example', common_sources,
  c_args: strict_warnings + ['-D_XOPEN_SOURCE=700'],
  include_directories: example_include,
  dependencies: common_deps)

example_dep = declare_dependency(
  link_with: common_lib,
  include_directories: example_include,
  dependencies: [hexa_dep, cjson_dep, dependency('threads')])
