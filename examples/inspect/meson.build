examples += {'inspect': files('listing.c', 'main.c', 'stand.c')}
