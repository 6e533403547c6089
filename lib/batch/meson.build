lib_sources += files(
  'create.c',
  'field.c',
  'ground.c',
  'lane_choice.c',
  'latency.c',
  'lift.c',
  'observe.c',
  'outline.c',
  'placing.c',
  'read.c',
  'reset.c',
  'save.c',
  'scene.c',
  'solids.c',
  'step.c',
  'thread_pool.c',
  'worlds.c',
)

# The solver's sources again for each width of lanes. With no fused multiply-add, all give the same bits.
lane_sources = files(
  'lanes/contacts.c',
  'lanes/field_contacts.c',
  'lanes/ground_contacts.c',
  'lanes/lanes.c',
  'lanes/read.c',
  'lanes/self_contacts.c',
  'lanes/step.c',
)
lane_flags = {'4': []}
# On Windows gcc does not align the stack for wide vectors, so their moves must not assume it.
wide_flags = host_machine.system() == 'windows' and cc.get_id() == 'gcc' ? ['-Wa,-muse-unaligned-vector-move'] : []
if host_machine.cpu_family() == 'x86_64' and cc.has_multi_arguments(wide_flags + '-mavx512dq')
  lane_flags += {'8': wide_flags + '-mavx2', '16': wide_flags + '-mavx512dq'}
  lib_args += '-DHX_WIDE_LANES'
endif
foreach lanes, flags : lane_flags
  lib_objects += static_library('lanes' + lanes, solver_sources, lane_sources,
    c_args: strict_warnings + lib_args + flags + ['-DHX_LANES=' + lanes],
    include_directories: [public_include, private_include],
    gnu_symbol_visibility: 'hidden',
    pic: true).extract_all_objects(recursive: false)
endforeach
