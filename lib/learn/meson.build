lib_sources += files(
  'episode.c',
  'first_guess.c',
  'reward.c',
  'task.c',
  'task_def.c',
  'train.c',
)
