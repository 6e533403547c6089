examples += {'tune': files('main.c', 'player.c', 'search.c', 'space.c', 'track.c', 'trial.c')}
