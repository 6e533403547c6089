examples += {'tune': files('main.c')}
