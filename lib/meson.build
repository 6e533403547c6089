# Each folder adds its files, and any package that it needs, to these.
lib_sources = []
lib_objects = []
lib_deps = [math_dep]
# A fused multiply-add rounds once, and only some processors have one, so it would change the bits.
lib_args = ['-DHEXA_BUILDING'] + cc.get_supported_arguments('-fno-math-errno', '-ffp-contract=off')
# Where the flags allow them, as -march=native does, gcc's vectoriser fuses some all the same.
if cc.get_id() == 'gcc' and cc.get_define('__FMA__') + cc.get_define('__ARM_FEATURE_COMPLEX') != ''
  lib_args += '-fno-tree-vectorize'
endif
private_packages = []

subdir('base')
subdir('gait')
subdir('policy')
subdir('servo')
subdir('route')
if simulation
  subdir('dynamics')
  subdir('collision')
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
if host_machine.system() != 'none' # bare metal has no files or threads
  subdir('system')
  subdir('io')
endif

lib_settings = {
  'objects': lib_objects,
  'include_directories': [public_include, private_include],
  'dependencies': lib_deps,
  'gnu_symbol_visibility': 'hidden',
  'install': not wheel,
}
shared_settings = lib_settings + {'version': meson.project_version(), 'soversion': 1}
lib_args += strict_warnings
if host_machine.cpu_family() == 'x86_64' and cc.get_id() == 'gcc'
  # It pairs up loads of numbers that were just stored one by one, and each such load stalls.
  lib_args += '-fno-tree-slp-vectorize'
endif

# On Windows each library has objects of its own, or a static link would export the API from the host.
if host_machine.system() == 'windows' and get_option('default_library') != 'static'
  hexa_lib = shared_library('hexa', lib_sources, c_args: lib_args + '-DHEXA_BUILDING_DLL',
    link_args: cc.get_supported_link_arguments('-static-libgcc'), kwargs: shared_settings)
  if get_option('default_library') == 'both'
    static_library('hexa', lib_sources, c_args: lib_args, kwargs: lib_settings)
  endif
else
  hexa_lib = library('hexa', lib_sources, c_args: lib_args, kwargs: shared_settings)
endif
