# Each scene adds its name and its files here, and any files that need a peer to that peer's list.
scenes = {}
mujoco_sources = []
bullet_sources = []
jolt_sources = []

scenes += {
  'pile': files('boxes/layout.c', 'boxes/on_hexa.c', 'boxes/on_ode.c', 'scenes/boxes.c'),
  'heap': [],
  'sleepers': [],
  'piles': [],
  'walls': [],
  'rooms': files('scenes/rooms.c'),
}
bullet_sources += files('boxes/on_bullet.cpp')
jolt_sources += files('boxes/on_jolt.cpp')
walk_sources = files(
  'scenes/walks.c', 'walk/course.c', 'walk/on_hexa.c', 'walk/on_ode.c')
mujoco_sources += files('walk/on_mujoco.c')
bullet_sources += files('walk/on_bullet.cpp')
scenes += {'flat': walk_sources, 'heightfield': [], 'mesh': [], 'push': [], 'carry': [], 'robots': []}
scenes += {'tow': [], 'crowd': []}
scenes += {'arm': files('arm/motion.c', 'arm/on_hexa.c', 'scenes/arm.c')}
mujoco_sources += files('arm/on_mujoco.c')
scenes += {'batch': files('scenes/batch.c'), 'copies': [], 'explore': [], 'rough': [], 'trot': []}
scenes += {'resets': files('scenes/resets.c')}
scenes += {'gait': files('scenes/gait.c')}
scenes += {'tune': files('scenes/tune.c')}
scenes += {'chain': files('scenes/chain.c')}
scenes += {'ragdoll': files('dolls/doll.c', 'dolls/on_hexa.c', 'scenes/dolls.c'), 'ragdolls': []}
bullet_sources += files('dolls/on_bullet.cpp')
jolt_sources += files('dolls/on_jolt.cpp')
scenes += {'traffic': files('scenes/traffic.c'), 'junctions': []}

bench_sources = files('harness.c', 'main.c')
bench_deps = [hexa_dep, cjson_dep, dependency('ode'), dependency('threads')]
bench_args = ['-DBENCH_SOURCE_DIR="@0@"'.format(meson.project_source_root())]

scene_list = ''
foreach name, sources : scenes
  scene_list += 'SCENE(@0@) '.format(name)
  bench_sources += sources
endforeach
bench_args += '-DBENCH_SCENES=' + scene_list

if mujoco_dep.found()
  bench_sources += mujoco_sources
  bench_deps += mujoco_dep
  bench_args += '-DBENCH_MUJOCO'
endif

bullet_dep = dependency('bullet', required: false, include_type: 'system')
if bullet_dep.found() and add_languages('cpp', required: false, native: false)
  bench_sources += bullet_sources
  bench_deps += bullet_dep
  bench_args += '-DBENCH_BULLET'
endif

# Jolt's headers must be compiled with the very flags that built it, which only its CMake package lists.
bench_rpath = [mujoco_rpath]
jolt_prefix = get_option('jolt_prefix')
if jolt_prefix != '' and add_languages('cpp', required: false, native: false)
  jolt_flags = run_command('jolt_flags.sh', jolt_prefix, check: true).stdout().split()
  bench_rpath += jolt_prefix / 'lib'
  bench_args += '-DBENCH_JOLT'
  bench_deps += declare_dependency(
    link_with: static_library('on_jolt', jolt_sources,
      cpp_args: bench_args + jolt_flags + ['-isystem', jolt_prefix / 'include'],
      override_options: ['cpp_std=c++17'],
      include_directories: public_include),
    dependencies: cc.find_library('Jolt', dirs: jolt_prefix / 'lib'))
endif

executable('hexa-bench', bench_sources,
  c_args: strict_warnings + bench_args,
  cpp_args: bench_args,
  include_directories: '../examples',
  dependencies: bench_deps,
  build_rpath: ':'.join(bench_rpath))
