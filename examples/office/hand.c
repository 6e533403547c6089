#include "office/hand.h"

#define LIFT_SPEED 0.8 // m/s

static hexa_status let_go(mouse_hand *hand) {
    office_room *room = hand->room;
    hand->room = NULL;
    return room ? room_let_go(room) : HEXA_OK;
}

static hexa_status take_nearest(mouse_hand *hand, office_room *rooms, int count,
                                const example_mouse *mouse) {
    hexa_ray_hit nearest = {.distance = HUGE_VAL};
    for (int i = 0; i < count; i++) {
        hexa_ray_hit hit;
        EXAMPLE_TRY(room_pick(&rooms[i], mouse->origin, mouse->direction, &hit));
        if (hit.found && hit.distance < nearest.distance) {
            nearest = hit;
            *hand = (mouse_hand){&rooms[i], hit.point.z};
        }
    }
    return hand->room ? room_grab(hand->room, nearest.body, nearest.point) : HEXA_OK;
}

static double clamp_to_span(double value, double middle, double span) {
    return fmin(fmax(value, middle - span / 2), middle + span / 2);
}

static hexa_status drag(mouse_hand *hand, const example_input *input, double seconds) {
    const example_mouse *mouse = &input->mouse;
    double lift = LIFT_SPEED * seconds * (input->held['w'] - input->held['s']);
    hand->height = clamp_to_span(hand->height + lift, ROOM_SIZE.z / 2, ROOM_SIZE.z);
    double distance = (hand->height - mouse->origin.z) / mouse->direction.z;
    if (!isfinite(distance) || distance <= 0) {
        return HEXA_OK; // the pointer is beyond the plane's horizon
    }
    hexa_vec3 target = hexa_vec3_add_scaled(mouse->origin, mouse->direction, distance);
    target.x = clamp_to_span(target.x, hand->room->origin.x, ROOM_SIZE.x);
    target.y = clamp_to_span(target.y, hand->room->origin.y, ROOM_SIZE.y);
    return hexa_grab_set_target(hand->room->world, hand->room->grab, target);
}

hexa_status hand_follow(mouse_hand *hand, office_room *rooms, int count, const example_input *input,
                        double seconds) {
    if (input->mouse.pressed || !input->mouse.held) {
        EXAMPLE_TRY(let_go(hand));
    }
    if (input->mouse.pressed) {
        EXAMPLE_TRY(take_nearest(hand, rooms, count, &input->mouse));
    }
    return hand->room ? drag(hand, input, seconds) : HEXA_OK;
}
