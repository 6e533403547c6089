lib_sources += files(
  'evaluate.c',
  'expand.c',
  'format.c',
  'functions.c',
  'include.c',
  'macro.c',
  'memory.c',
  'methods.c',
  'operators.c',
  'parse.c',
  'scope.c',
  'substitute.c',
  'tokens.c',
  'value.c',
)
yaml_dep = dependency('yaml-0.1', required: get_option('yaml'), include_type: 'system')
lib_sources += files(yaml_dep.found() ? 'yaml.c' : 'yaml_absent.c')
lib_deps += yaml_dep
private_packages += yaml_dep.found() ? ['yaml-0.1'] : []
