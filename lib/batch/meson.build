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

# These are compiled for each width of lanes, as the solver is.
lane_sources = files(
  'lanes/contacts.c',
  'lanes/field_contacts.c',
  'lanes/ground_contacts.c',
  'lanes/lanes.c',
  'lanes/read.c',
  'lanes/self_contacts.c',
  'lanes/step.c',
)
foreach bits, args : float_args
  lib_objects += static_library(f'lanes@bits@', lane_sources,
    c_args: args, kwargs: lane_settings).extract_all_objects(recursive: false)
endforeach
