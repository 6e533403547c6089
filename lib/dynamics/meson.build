tree_sources = files(
  'memory.c',
  'tree.c',
  'tree_couplings.c',
  'tree_equations.c',
  'tree_factor.c',
  'tree_joints.c',
  'tree_kinematics.c',
  'tree_step.c',
)
solver_sources = tree_sources + files('contact_rows.c', 'solve.c', 'sweeps.c')
scalar_sources = files(
  'active_set.c',
  'curved_stops.c',
  'group_assembly.c',
  'group_factor.c',
  'group_nodes.c',
  'group_plan.c',
  'heap.c',
  'heap_colours.c',
  'heap_depth.c',
  'joint_rows.c',
  'refinement.c',
  'stiffness.c',
)
lib_sources += solver_sources + scalar_sources + files('choice.c', 'loose_body.c', 'ordering.c', 'tree_terms.c')

# The flags for each width of vector, in bits. The library chooses among the builds as it runs.
vector_flags = {'128': []}
# On Windows gcc does not align the stack for wide vectors, so their moves must not assume it.
wide_flags = host_machine.system() == 'windows' and cc.get_id() == 'gcc' ? ['-Wa,-muse-unaligned-vector-move'] : []
if (get_option('wide_lanes') and host_machine.cpu_family() == 'x86_64'
    and cc.has_multi_arguments(wide_flags + '-mavx512dq'))
  vector_flags += {'256': wide_flags + '-mavx2', '512': wide_flags + '-mavx512dq'}
  lib_args += '-DHX_WIDE_LANES'
endif
lane_settings = {
  'include_directories': [public_include, private_include],
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
}
if '256' in vector_flags
  avx2_args = strict_warnings + lib_args + vector_flags['256'] + '-DHX_AVX2_BUILD'
  lib_objects += static_library('solver_avx2', solver_sources, scalar_sources,
    c_args: avx2_args, kwargs: lane_settings).extract_all_objects(recursive: false)
endif
float_args = {}
foreach bits, flags : vector_flags
  floats = bits.to_int() / 32
  float_args += {bits: strict_warnings + lib_args + flags + f'-DHX_LANES=@floats@'}
  lib_objects += static_library(f'solver_x@floats@', solver_sources, 'heap_lanes.c',
    c_args: float_args[bits], kwargs: lane_settings).extract_all_objects(recursive: false)
endforeach

if '256' in vector_flags
  # By name: the lanes and the flags. AVX-512 also has twice the registers for four lanes.
  limb_builds = {
    '4': [4, vector_flags['256']],
    '4vl': [4, vector_flags['512'] + ['-mavx512vl', '-mprefer-vector-width=256', '-DHX_USUAL_LIMBS_ONLY']],
    '8': [8, vector_flags['512']],
  }
  foreach name, build : limb_builds
    args = build[1] + ['-DHX_LANES=@0@'.format(build[0]), f'-DHX_LIMB_LANES=@name@']
    # As one file, the build for usual limbs is inlined into its stages.
    unity = '-DHX_USUAL_LIMBS_ONLY' in args ? ['unity=on', 'unity_size=100'] : []
    lib_objects += static_library(f'limbs@name@', tree_sources, 'limbs/bundles.c', 'limbs/stages.c',
      c_args: strict_warnings + lib_args + args, override_options: unity,
      kwargs: lane_settings).extract_all_objects(recursive: false)
  endforeach
endif
