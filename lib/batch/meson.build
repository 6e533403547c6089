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
foreach bits, flags : vector_flags
  lanes = bits.to_int() / 32
  lib_objects += static_library(f'lanes@lanes@', solver_sources, lane_sources,
    c_args: strict_warnings + lib_args + flags + [f'-DHX_LANES=@lanes@'],
    kwargs: lane_settings).extract_all_objects(recursive: false)
endforeach
