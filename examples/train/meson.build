examples += {'train': files('main.c', 'showing.c')}
