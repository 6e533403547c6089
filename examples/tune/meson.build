examples += {'tune': files('main.c', 'search.c', 'space.c', 'trial.c')}
