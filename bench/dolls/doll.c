#include "doll.h"

#include <hexa/body.h>
#include <hexa/d6.h>
#include <hexa/shape.h>

#define DEGREE (HEXA_PI / 180)
#define HINGE_RANGE (140 * DEGREE)
#define SHORTEST_CAPSULE 0.01 // m

// A part of a doll that stands on the origin with its arms out, and faces +z.
typedef struct bone {
    int parent;
    hexa_vec3 from, to; // from its joint outward
    double radius, mass;
    double twist, swing; // half-angles, in degrees
    hexa_vec3 hinge;     // its axis, for a part with no swing
} bone;

static const bone FIGURE[DOLL_PARTS] = {
    {-1, {0, 0.9, 0}, {0, 1.05, 0}, 0.1, .mass = 11},                         // pelvis
    {0, {0, 1.05, 0}, {0, 1.27, 0}, 0.1, 10, .twist = 20, .swing = 25},       // belly
    {1, {0, 1.27, 0}, {0, 1.52, 0}, 0.11, 14, .twist = 20, .swing = 25},      // chest
    {2, {0, 1.52, 0}, {0, 1.78, 0}, 0.1, 5, .twist = 45, .swing = 35},        // head
    {2, {0.17, 1.45, 0}, {0.46, 1.45, 0}, 0.05, 2, .twist = 45, .swing = 80}, // left arm
    {4, {0.46, 1.45, 0}, {0.74, 1.45, 0}, 0.04, 1.6, .hinge = {0, 1, 0}},
    {2, {-0.17, 1.45, 0}, {-0.46, 1.45, 0}, 0.05, 2, .twist = 45, .swing = 80}, // right arm
    {6, {-0.46, 1.45, 0}, {-0.74, 1.45, 0}, 0.04, 1.6, .hinge = {0, 1, 0}},
    {0, {0.1, 0.9, 0}, {0.1, 0.48, 0}, 0.07, 8, .twist = 20, .swing = 60}, // left leg
    {8, {0.1, 0.48, 0}, {0.1, 0.07, 0}, 0.05, 3.5, .hinge = {1, 0, 0}},
    {9, {0.1, 0.05, 0}, {0.1, 0.05, 0.22}, 0.04, 1, .twist = 15, .swing = 30},
    {0, {-0.1, 0.9, 0}, {-0.1, 0.48, 0}, 0.07, 8, .twist = 20, .swing = 60}, // right leg
    {11, {-0.1, 0.48, 0}, {-0.1, 0.07, 0}, 0.05, 3.5, .hinge = {1, 0, 0}},
    {12, {-0.1, 0.05, 0}, {-0.1, 0.05, 0.22}, 0.04, 1, .twist = 15, .swing = 30},
    {5, {0.74, 1.45, 0}, {0.88, 1.45, 0}, 0.035, 0.5, .twist = 20, .swing = 40}, // left hand
};

// Nearly face down, each with its waist above the last one's, and turned from it.
static hexa_pose drop_pose(int index) {
    hexa_quat turn = hexa_quat_mul(hexa_quat_from_vector(hexa_vec3_make(0, 2.4 * index, 0)),
                                   hexa_quat_from_vector(hexa_vec3_make(1.4, 0, 0)));
    hexa_vec3 waist = {0.15 * sin(1.7 * index), 0.8 + 0.55 * index, 0.15 * cos(2.3 * index)};
    return hexa_pose_mul(hexa_pose_make(waist, turn), hexa_pose_at(0, -1, 0));
}

// That of the box round the capsule.
static hexa_mass capsule_mass(double mass, double radius, double length) {
    double width = 2 * radius;
    double height = length + width;
    double across = mass * (width * width + height * height) / 12;
    return (hexa_mass){.mass = mass,
                       .inertia = {.xx = across, .yy = across, .zz = mass * width * width / 6}};
}

static doll_part place_part(const bone *given, hexa_pose drop) {
    hexa_vec3 from = hexa_pose_apply(drop, given->from);
    hexa_vec3 along = hexa_vec3_sub(hexa_pose_apply(drop, given->to), from);
    double length = fmax(hexa_vec3_length(along) - 2 * given->radius, SHORTEST_CAPSULE);
    bool hinged = given->swing == 0;
    return (doll_part){
        .pose = {hexa_vec3_add_scaled(from, along, 0.5),
                 hexa_quat_between(hexa_vec3_make(0, 0, 1), along)},
        .radius = given->radius,
        .length = length,
        .mass = capsule_mass(given->mass, given->radius, length),
        .parent = given->parent,
        .anchor = from,
        .axis = hinged ? hexa_quat_rotate(drop.rotation, given->hinge) : hexa_vec3_normalize(along),
        .lower = hinged ? 0 : -given->twist * DEGREE,
        .upper = hinged ? HINGE_RANGE : given->twist * DEGREE,
        .swing = given->swing * DEGREE,
    };
}

doll_layout doll_lay_out(int index) {
    doll_layout doll = {0};
    for (int i = 0; i < DOLL_PARTS; i++) {
        doll.parts[i] = place_part(&FIGURE[i], drop_pose(index));
    }
    return doll;
}

// `turn` is the part's since the drop, as its parent sees it.
static double overshoot(const doll_part *part, hexa_quat turn) {
    double along = hexa_vec3_dot(hexa_vec3_make(turn.x, turn.y, turn.z), part->axis);
    double off_middle = hexa_angle_wrap(2 * atan2(along, turn.w) - (part->lower + part->upper) / 2);
    double swing = 2 * acos(fmin(hypot(along, turn.w), 1));
    return fmax(fabs(off_middle) - (part->upper - part->lower) / 2, swing - part->swing);
}

void doll_measure(const doll_layout *doll, const hexa_pose poses[DOLL_PARTS], doll_errors *worst) {
    hexa_pose moves[DOLL_PARTS];
    for (int i = 0; i < DOLL_PARTS; i++) {
        moves[i] = hexa_pose_mul(poses[i], hexa_pose_invert(doll->parts[i].pose));
    }
    for (int i = 1; i < DOLL_PARTS; i++) {
        const doll_part *part = &doll->parts[i];
        hexa_pose move = hexa_pose_mul(hexa_pose_invert(moves[part->parent]), moves[i]);
        double gap = hexa_vec3_distance(hexa_pose_apply(move, part->anchor), part->anchor);
        worst->gap = fmax(worst->gap, gap);
        worst->overshoot = fmax(worst->overshoot, overshoot(part, move.rotation));
    }
}

hexa_status doll_create_world(double sleep_time, hexa_world **world) {
    hexa_world_def def = hexa_world_def_default();
    def.gravity = hexa_vec3_make(0, -DOLL_GRAVITY, 0);
    def.max_substep = DOLL_STEP;
    def.sleep_time = sleep_time;
    hexa_shape_def ground = hexa_shape_def_default();
    ground.geometry = hexa_geometry_plane();
    ground.pose.rotation = hexa_quat_from_rpy(-HEXA_PI / 2, 0, 0);
    ground.material.friction = DOLL_FRICTION;
    hexa_status status = hexa_world_create(&def, world);
    return status == HEXA_OK ? hexa_shape_create(*world, HEXA_BODY_WORLD, &ground, NULL) : status;
}

static hexa_status create_body(hexa_world *world, const doll_part *part, hexa_body_id *body) {
    hexa_body_def def = hexa_body_def_default();
    def.pose = part->pose;
    def.mass_from_shapes = false;
    def.mass = part->mass;
    def.settings.linear_damping = def.settings.angular_damping = DOLL_DAMPING;
    hexa_shape_def shape = hexa_shape_def_default();
    shape.geometry = hexa_geometry_capsule(part->radius, part->length);
    shape.material.friction = DOLL_FRICTION;
    hexa_status status = hexa_body_create(world, &def, body);
    return status == HEXA_OK ? hexa_shape_create(world, *body, &shape, NULL) : status;
}

static hexa_status create_joint(hexa_world *world, const doll_part *part, double friction,
                                hexa_body_id parent, hexa_body_id body) {
    if (part->swing > 0) {
        hexa_d6_def cone =
            hexa_d6_def_character(parent, body, part->anchor, part->axis, part->upper, part->swing);
        for (int axis = HEXA_D6_TWIST; axis < HEXA_D6_AXES; axis++) {
            cone.axes[axis].friction = friction;
        }
        return hexa_d6_create(world, &cone, NULL);
    }
    hexa_joint_def hinge =
        hexa_joint_def_make(HEXA_JOINT_HINGE, parent, body, part->anchor, part->axis);
    hinge.lower = part->lower;
    hinge.upper = part->upper;
    hinge.friction = friction;
    return hexa_joint_create(world, &hinge, NULL);
}

hexa_status doll_create(hexa_world *world, const doll_layout *doll,
                        hexa_body_id bodies[DOLL_PARTS]) {
    hexa_status status = HEXA_OK;
    for (int i = 0; i < DOLL_PARTS && status == HEXA_OK; i++) {
        const doll_part *part = &doll->parts[i];
        status = create_body(world, part, &bodies[i]);
        if (i > 0 && status == HEXA_OK) {
            status = create_joint(world, part, doll->friction, bodies[part->parent], bodies[i]);
        }
    }
    return status;
}
