# Each folder adds its files, and any package that it needs, to these.
lib_sources = []
lib_objects = []
lib_deps = [math_dep]
# A fused multiply-add rounds once, and only some processors have one, so it would change the bits.
lib_args = ['-DHEXA_BUILDING'] + cc.get_supported_arguments('-fno-math-errno', '-ffp-contract=off')
private_packages = []

subdir('base')
subdir('gait')
subdir('policy')
subdir('servo')
subdir('route')
if simulation
  subdir('collision')
  subdir('dynamics')
  subdir('physics')
  subdir('device')
  subdir('model')
  subdir('legged')
  subdir('terrain')
  subdir('batch')
  subdir('learn')
  subdir('tune')
  subdir('vehicle')
  subdir('record')
endif
if host_machine.system() != 'none' # bare metal has no files
  subdir('io')
endif

hexa_lib = library('hexa', lib_sources,
  objects: lib_objects,
  c_args: strict_warnings + lib_args,
  include_directories: [public_include, private_include],
  dependencies: lib_deps,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  soversion: 1,
  install: not wheel)
