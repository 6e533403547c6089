examples += {'office': files('hand.c', 'main.c', 'room.c', 'thread_pool.c')}
