examples += {'office': files('crew.c', 'hand.c', 'main.c', 'room.c')}
