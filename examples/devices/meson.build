examples += {'devices': files('main.c', 'quadrotor.c', 'rover.c', 'stands.c')}
