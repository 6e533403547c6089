lib_sources += files(
  'clearance.c',
  'confirm.c',
  'gait_player.c',
  'search.c',
  'space.c',
  'evaluator.c',
  'trial.c',
  'tune.c',
)
