// The mouse as a hand that drags a laptop over a level plane.
#ifndef EXAMPLES_OFFICE_HAND_H
#define EXAMPLES_OFFICE_HAND_H

#include "common/example.h"
#include "office/room.h"

typedef struct mouse_hand {
    office_room *room; // in which it holds something, or null
    double height;     // of the plane
} mouse_hand;

hexa_status hand_follow(mouse_hand *hand, office_room *rooms, int count, const example_input *input,
                        double seconds);

#endif
