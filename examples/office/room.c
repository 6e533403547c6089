#include "office/room.h"

#include <stdio.h>

#include "common/build.h"

#define FURNITURE 1U // filter categories
#define LAPTOP 2U

#define WALL_THICKNESS 0.1
#define GLASS_OPACITY 0.06
#define LID_LEAN 0.3    // back from upright, rad
#define HAND_FORCE 60.0 // N
#define KNOCK_SPEED 0.2 // m/s

#define SWEEP_START 0.5 // s
#define SWEEP_SECONDS 1.3

static const hexa_vec3 DESK_CENTER = {-0.55, 0.35, DESK_HEIGHT};
static const hexa_vec3 DESK_TOP = {2.0, 1.0, 0.04};
static const hexa_vec3 LAPTOP_BASE = {0.32, 0.22, 0.02};

static const struct {
    hexa_vec3 outward;
    uint32_t rgb;
} WALLS[ROOM_WALLS] = {{{0, 0, -1}, 0x7D8CA3}, {{0, 0, 1}, 0xFFFFFF},  {{-1, 0, 0}, 0xEFE6D5},
                       {{1, 0, 0}, 0xEFE6D5},  {{0, -1, 0}, 0xEFE6D5}, {{0, 1, 0}, 0xEFE6D5}};

static hexa_shape_def box_at(hexa_vec3 size, hexa_vec3 center, uint32_t rgb) {
    hexa_shape_def def = example_shape(hexa_geometry_box(size.x, size.y, size.z),
                                       hexa_pose_make(center, hexa_quat_identity()), rgb);
    def.material.friction = 0.4;
    def.filter.category = FURNITURE;
    return def;
}

static hexa_vec3 wall_center(int wall) {
    hexa_vec3 out = WALLS[wall].outward;
    return (hexa_vec3){out.x * (ROOM_SIZE.x + WALL_THICKNESS) / 2,
                       out.y * (ROOM_SIZE.y + WALL_THICKNESS) / 2,
                       out.z * (ROOM_SIZE.z + WALL_THICKNESS) / 2 + ROOM_SIZE.z / 2};
}

static void add_walls(office_room *room, hexa_body_id building) {
    for (int i = 0; i < ROOM_WALLS; i++) {
        hexa_vec3 out = WALLS[i].outward;
        hexa_vec3 size = {out.x != 0 ? WALL_THICKNESS : ROOM_SIZE.x + 2 * WALL_THICKNESS,
                          out.y != 0 ? WALL_THICKNESS
                                     : ROOM_SIZE.y + 2 * WALL_THICKNESS * fabs(out.z),
                          out.z != 0 ? WALL_THICKNESS : ROOM_SIZE.z};
        hexa_shape_def def = box_at(size, wall_center(i), WALLS[i].rgb);
        def.material.friction = 0.9;
        def.material.bounce = 0.4;
        room->walls[i] = example_add_shape(room->world, building, def);
    }
}

static void add_desk(hexa_world *world, hexa_body_id building) {
    hexa_vec3 leg = {0.05, 0.05, DESK_HEIGHT - DESK_TOP.z};
    hexa_vec3 top = {DESK_CENTER.x, DESK_CENTER.y, DESK_HEIGHT - DESK_TOP.z / 2};
    example_add_shape(world, building, box_at(DESK_TOP, top, 0xB9834F));
    for (int i = 0; i < 4; i++) {
        hexa_vec3 at = {top.x + (i % 2 ? 0.46 : -0.46) * DESK_TOP.x,
                        top.y + (i < 2 ? 0.42 : -0.42) * DESK_TOP.y, leg.z / 2};
        example_add_shape(world, building, box_at(leg, at, 0x3A3F47));
    }
}

// A slab with a panel on its +z face: the base and its keys, or the lid and its screen.
static void add_leaf(hexa_world *world, hexa_body_id body, hexa_pose pose, double thickness,
                     uint32_t rgb, uint32_t panel_rgb) {
    hexa_shape_def slab =
        box_at((hexa_vec3){LAPTOP_BASE.x, LAPTOP_BASE.y, thickness}, pose.position, rgb);
    slab.pose = pose;
    slab.filter.category = LAPTOP;
    example_add_shape(world, body, slab);
    hexa_geometry panel = hexa_geometry_box(0.88 * LAPTOP_BASE.x, 0.78 * LAPTOP_BASE.y, 0.002);
    example_add_trim(
        world, body,
        example_shape(panel, hexa_pose_mul(pose, hexa_pose_at(0, 0, thickness / 2)), panel_rgb));
}

static hexa_body_id add_laptop(hexa_world *world, hexa_pose pose, uint32_t rgb) {
    hexa_body_id body = example_add_body(world, HEXA_BODY_DYNAMIC, pose);
    hexa_pose hinge = {{0, LAPTOP_BASE.y / 2, LAPTOP_BASE.z / 2},
                       hexa_quat_from_rpy(HEXA_PI / 2 - LID_LEAN, 0, 0)};
    add_leaf(world, body, hexa_pose_identity(), LAPTOP_BASE.z, rgb, 0x2B2F36);
    add_leaf(world, body, hexa_pose_mul(hinge, hexa_pose_at(0, LAPTOP_BASE.y / 2, 0)), 0.008, rgb,
             0x9FD8FF);
    return body;
}

// They stand a little differently in each room, so that no two rooms run alike.
hexa_pose room_laptop_home(const office_room *room, int laptop) {
    static const hexa_vec3 places[ROOM_LAPTOPS] = {
        {-0.75, 0, 0}, {-0.25, 0.2, 0}, {0.2, -0.2, 0}, {0.65, 0.2, 0}};
    hexa_vec3 at = hexa_vec3_add(hexa_vec3_add(room->origin, DESK_CENTER), places[laptop]);
    at.z += LAPTOP_BASE.z / 2;
    return hexa_pose_make(at,
                          hexa_quat_from_rpy(0, 0, 0.15 * sin(1.7 * room->number + 2.3 * laptop)));
}

void room_build(office_room *room, int number, hexa_vec3 origin) {
    static const uint32_t colors[ROOM_LAPTOPS] = {0xD9480F, 0xC5CAD1, 0x495057, 0x2F9E44};
    *room = (office_room){.number = number, .origin = origin};
    hexa_world_def def = hexa_world_def_default();
    example_require(hexa_world_create(&def, &room->world));
    hexa_body_id building = example_add_body(room->world, HEXA_BODY_STATIC,
                                             hexa_pose_make(origin, hexa_quat_identity()));
    add_walls(room, building);
    add_desk(room->world, building);
    for (int i = 0; i < ROOM_LAPTOPS; i++) {
        room->laptops[i] = add_laptop(room->world, room_laptop_home(room, i), colors[i]);
    }
}

hexa_status room_open_toward(office_room *room, hexa_vec3 eye) {
    for (int i = 1; i < ROOM_WALLS; i++) {
        hexa_vec3 to_eye = hexa_vec3_sub(eye, hexa_vec3_add(room->origin, wall_center(i)));
        hexa_color color = hexa_color_from_rgb(WALLS[i].rgb);
        bool in_the_way =
            WALLS[i].outward.z > 0 || hexa_vec3_dot(to_eye, WALLS[i].outward) > -WALL_THICKNESS;
        color.a = in_the_way ? GLASS_OPACITY : 1;
        EXAMPLE_TRY(hexa_shape_set_color(room->world, room->walls[i], color));
    }
    return HEXA_OK;
}

hexa_status room_pick(const office_room *room, hexa_vec3 origin, hexa_vec3 direction,
                      hexa_ray_hit *hit) {
    hexa_query_def query = hexa_query_def_default();
    query.mask = LAPTOP;
    return hexa_world_cast_ray(room->world, origin, direction, HEXA_UNLIMITED, &query, hit);
}

hexa_status room_grab(office_room *room, hexa_body_id laptop, hexa_vec3 point) {
    hexa_grab_def def = hexa_grab_def_default();
    def.body = laptop;
    def.point = point;
    def.max_force = HAND_FORCE;
    return hexa_grab_create(room->world, &def, &room->grab);
}

hexa_status room_let_go(office_room *room) {
    hexa_grab_id grab = room->grab;
    room->grab = (hexa_grab_id){0};
    return hexa_id_is_null(grab.id) ? HEXA_OK : hexa_grab_destroy(room->world, grab);
}

hexa_status room_tidy(office_room *room) {
    hexa_vec3 still = {0, 0, 0};
    for (int i = 0; i < ROOM_LAPTOPS; i++) {
        EXAMPLE_TRY(hexa_body_set_pose(room->world, room->laptops[i], room_laptop_home(room, i)));
        EXAMPLE_TRY(hexa_body_set_velocity(room->world, room->laptops[i], still, still));
    }
    return HEXA_OK;
}

// The hand gathers speed, and lets go short of the edge: the laptop slides the rest.
static hexa_status sweep(office_room *room, double time) {
    double share = (time - SWEEP_START) / SWEEP_SECONDS;
    if (share < 0 || share > 1) {
        return room_let_go(room);
    }
    hexa_vec3 hand = room_laptop_home(room, 0).position;
    if (hexa_id_is_null(room->grab.id)) {
        EXAMPLE_TRY(room_grab(room, room->laptops[0], hand));
    }
    hand.x += 0.8 * DESK_TOP.x * share * share;
    return hexa_grab_set_target(room->world, room->grab, hand);
}

static bool is_laptop(const office_room *room, hexa_body_id body) {
    bool found = false;
    for (int i = 0; i < ROOM_LAPTOPS; i++) {
        found = found || hexa_id_equal(room->laptops[i].id, body.id);
    }
    return found;
}

static hexa_status advance(office_room *room, double time, double seconds, bool scripted) {
    const hexa_event *events = NULL;
    int count = 0;
    EXAMPLE_TRY(scripted ? sweep(room, time) : HEXA_OK);
    EXAMPLE_TRY(hexa_world_step(room->world, seconds));
    EXAMPLE_TRY(hexa_world_get_events(room->world, &events, &count));
    for (int i = 0; i < count; i++) {
        room->knocks += events[i].kind == HEXA_EVENT_CONTACT_BEGIN &&
                        events[i].speed > KNOCK_SPEED && is_laptop(room, events[i].body_a) &&
                        is_laptop(room, events[i].body_b);
    }
    return HEXA_OK;
}

void room_step(office_room *room, double time, double seconds, bool scripted) {
    if (!room->failure[0] && advance(room, time, seconds, scripted) != HEXA_OK) {
        (void)snprintf(room->failure, sizeof room->failure, "room %d at %.3f s: %s", room->number,
                       time, hexa_error_message());
    }
}
