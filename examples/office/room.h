// A room is a world of its own: six walls, a desk and four laptops.
#ifndef EXAMPLES_OFFICE_ROOM_H
#define EXAMPLES_OFFICE_ROOM_H

#include <hexa/hexa.h>

#define ROOM_WALLS 6
#define ROOM_LAPTOPS 4
#define DESK_HEIGHT 0.74

static const hexa_vec3 ROOM_SIZE = {3.8, 3.0, 2.2};

typedef struct office_room {
    hexa_world *world;
    int number;
    hexa_vec3 origin; // the middle of its floor
    hexa_shape_id walls[ROOM_WALLS];
    hexa_body_id laptops[ROOM_LAPTOPS];
    hexa_grab_id grab; // or null
    int knocks;        // of one laptop on another
    char failure[256]; // empty while all is well
} office_room;

void room_build(office_room *room, int number, hexa_vec3 origin);

// Where a laptop starts.
hexa_pose room_laptop_home(const office_room *room, int laptop);

// Makes glass of the walls that stand between the room and an eye.
hexa_status room_open_toward(office_room *room, hexa_vec3 eye);

// The first laptop that a ray meets, through any wall.
hexa_status room_pick(const office_room *room, hexa_vec3 origin, hexa_vec3 direction,
                      hexa_ray_hit *hit);

hexa_status room_grab(office_room *room, hexa_body_id laptop, hexa_vec3 point);
hexa_status room_let_go(office_room *room);
hexa_status room_tidy(office_room *room);

// Steps it. With `scripted`, an unseen hand sweeps the first laptop off the desk. A room that fails
// keeps the reason, since another thread may have to report it, and stays as it is.
void room_step(office_room *room, double time, double seconds, bool scripted);

#endif
