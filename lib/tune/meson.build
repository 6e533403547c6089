lib_sources += files(
  'clearance.c',
  'finals.c',
  'player.c',
  'search.c',
  'space.c',
  'track.c',
  'trial.c',
  'tune.c',
)
