examples += {'show': files('main.c', 'performer.c', 'script.c')}
