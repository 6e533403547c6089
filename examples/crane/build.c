// Builds the crane at rest, facing +x with its turntable above the origin. Every body but the
// wheels and the load has the world's frame as its own, so all parts are placed in the world.
#include <hexa/shape.h>

#include "common/build.h"
#include "common/report.h"
#include "crane/crane.h"

#define YELLOW 0xF2B705
#define STEEL 0x455A64
#define CHROME 0xCFD8DC
#define RED 0xD84315

#define SUSPENSION 3e5   // N/m
#define HYDRAULIC 1e9    // a damper that makes a drive hold its speed, N s/m or N m s/rad
#define BOOM_LENGTH 7.0  // m
#define BOOM_RISE 0.8    // rad
#define STRUT_BRACES 2.6 // m along the boom

static const hexa_vec3 LEFT = {0, 1, 0};
static const hexa_vec3 UP = {0, 0, 1};
static const hexa_vec3 BOOM_FOOT = {-0.5, 0, 2.2};
static const hexa_vec3 STRUT_FOOT = {0.8, 0, 1.6};

static hexa_body_id add_body(hexa_world *world, hexa_pose pose) {
    return example_add_body(world, HEXA_BODY_DYNAMIC, pose);
}

// A mass of 0 is for the ground.
static void add_part(hexa_world *world, hexa_body_id body, hexa_geometry geometry, hexa_pose pose,
                     double mass, uint32_t rgb) {
    hexa_shape_def def = hexa_shape_def_default();
    def.geometry = geometry;
    def.pose = pose;
    def.color = hexa_color_from_rgb(rgb);
    if (mass > 0) {
        hexa_mass unit;
        example_require(hexa_mass_from_geometry(&geometry, 1, &unit));
        def.density = mass / unit.mass;
    }
    example_require(hexa_shape_create(world, body, &def, NULL));
}

// The frame halfway between two points whose z runs through them.
static hexa_pose between(hexa_vec3 from, hexa_vec3 to) {
    hexa_vec3 along = hexa_vec3_sub(to, from);
    return hexa_pose_make(hexa_vec3_add_scaled(from, along, 0.5), hexa_quat_between(UP, along));
}

static hexa_joint_id join(hexa_world *world, const hexa_d6_def *def) {
    hexa_joint_id joint;
    example_require(hexa_d6_create(world, def, &joint));
    return joint;
}

static void limit(hexa_d6_axis_def *axis, double lower, double upper) {
    axis->motion = HEXA_D6_LIMITED;
    axis->lower = lower;
    axis->upper = upper;
}

// The bump is two ramps that meet in a ridge 0.15 m high.
static void build_yard(hexa_world *world) {
    add_part(world, HEXA_BODY_WORLD, hexa_geometry_plane(), hexa_pose_identity(), 0, 0xB8B8B0);
    for (int side = -1; side <= 1; side += 2) {
        hexa_pose ridge = {{5.5, 0, 0.15}, hexa_quat_from_axis_angle(LEFT, 0.2 * side)};
        add_part(world, HEXA_BODY_WORLD, hexa_geometry_box(1, 5, 0.2),
                 hexa_pose_mul(ridge, hexa_pose_at(0.5 * side, 0, -0.1)), 0, 0x8D6E63);
    }
}

// One joint does it all: the twist is the axle, z the suspension, and swing z the steering.
static hexa_joint_id add_wheel(const crane_rig *crane, hexa_vec3 hub, bool steers) {
    hexa_body_def def = hexa_body_def_default();
    def.pose = hexa_pose_make(hub, hexa_quat_between(UP, LEFT));
    def.settings.gyroscopic = false;
    hexa_body_id wheel;
    example_require(hexa_body_create(crane->world, &def, &wheel));
    add_part(crane->world, wheel, hexa_geometry_cylinder(CRANE_WHEEL_RADIUS, 0.4),
             hexa_pose_identity(), 120, 0x263238);
    add_part(crane->world, wheel, hexa_geometry_box(0.6, 0.14, 0.44), hexa_pose_identity(), 10,
             CHROME);

    hexa_d6_def joint = hexa_d6_def_hinge(crane->chassis, wheel, hub, LEFT);
    joint.axes[HEXA_D6_TWIST].drive.damper = 1e6;
    joint.axes[HEXA_D6_TWIST].drive.max_force = 6000;
    hexa_d6_axis_def *suspension = &joint.axes[HEXA_D6_Z];
    limit(suspension, -0.2, 0.2);
    suspension->drive.spring = SUSPENSION;
    suspension->drive.damper = 4e4;
    suspension->target = -2e4 / SUSPENSION; // the preload bears its share of the truck
    if (steers) {
        hexa_d6_axis_def *steering = &joint.axes[HEXA_D6_SWING_Z];
        steering->motion = HEXA_D6_FREE;
        steering->drive.spring = 1e7;
        steering->drive.max_rate = 0.8;
    }
    return join(crane->world, &joint);
}

static void build_truck(crane_rig *crane) {
    hexa_world *world = crane->world;
    crane->chassis = add_body(world, hexa_pose_identity());
    add_part(world, crane->chassis, hexa_geometry_box(6.6, 1.9, 0.5), hexa_pose_at(0, 0, 0.85),
             5500, STEEL);
    add_part(world, crane->chassis, hexa_geometry_box(1.3, 1.8, 1.1), hexa_pose_at(2.6, 0, 1.65),
             500, YELLOW);
    add_part(world, crane->chassis, hexa_geometry_box(0.8, 1.84, 0.45), hexa_pose_at(2.87, 0, 1.87),
             20, 0x81C7E8);
    for (int i = 0; i < CRANE_WHEELS; i++) {
        hexa_vec3 hub = {(i < 2 ? 0.5 : -0.5) * CRANE_WHEELBASE, (i % 2 ? 0.5 : -0.5) * CRANE_TRACK,
                         CRANE_WHEEL_RADIUS};
        crane->wheels[i] = add_wheel(crane, hub, i < 2);
    }
}

// A disc, with a pedestal for the boom and a counterweight.
static void build_turntable(crane_rig *crane) {
    hexa_world *world = crane->world;
    crane->turntable = add_body(world, hexa_pose_identity());
    add_part(world, crane->turntable, hexa_geometry_cylinder(0.95, 0.4), hexa_pose_at(0, 0, 1.32),
             500, YELLOW);
    add_part(world, crane->turntable, hexa_geometry_box(0.6, 0.7, 0.9), hexa_pose_at(-0.5, 0, 1.95),
             200, YELLOW);
    add_part(world, crane->turntable, hexa_geometry_box(0.7, 1.4, 0.7), hexa_pose_at(-1.2, 0, 1.8),
             1200, STEEL);
    hexa_d6_def slew = hexa_d6_def_hinge(crane->chassis, crane->turntable, UP, UP);
    slew.axes[HEXA_D6_TWIST].drive.damper = HYDRAULIC;
    slew.axes[HEXA_D6_TWIST].drive.max_force = 6e4;
    crane->slew = join(world, &slew);
}

static hexa_body_id add_tube(hexa_world *world, hexa_vec3 from, hexa_vec3 to, double radius,
                             uint32_t rgb) {
    hexa_body_id tube = add_body(world, hexa_pose_identity());
    add_part(world, tube, hexa_geometry_capsule(radius, hexa_vec3_distance(from, to)),
             between(from, to), 40, rgb);
    return tube;
}

// A barrel and a rod close the loop. With a universal joint at the foot and a ball at the head, no
// row of it is redundant.
static void build_strut(crane_rig *crane, hexa_vec3 head) {
    hexa_world *world = crane->world;
    hexa_vec3 along = hexa_vec3_sub(head, STRUT_FOOT);
    hexa_vec3 mouth = hexa_vec3_add_scaled(STRUT_FOOT, along, 0.65);
    hexa_body_id barrel = add_tube(world, STRUT_FOOT, mouth, 0.11, STEEL);
    hexa_body_id rod =
        add_tube(world, hexa_vec3_add_scaled(STRUT_FOOT, along, 0.35), head, 0.06, CHROME);

    hexa_d6_def end = hexa_d6_def_fixed(crane->turntable, barrel, STRUT_FOOT);
    end.base.frame_a.axis = along;
    end.axes[HEXA_D6_SWING_Y].motion = end.axes[HEXA_D6_SWING_Z].motion = HEXA_D6_FREE;
    join(world, &end);
    end.base = hexa_d6_def_fixed(rod, crane->boom, head).base;
    end.axes[HEXA_D6_TWIST].motion = HEXA_D6_FREE;
    join(world, &end);

    hexa_d6_def ram = hexa_d6_def_fixed(barrel, rod, mouth);
    ram.base.frame_a.axis = along;
    limit(&ram.axes[HEXA_D6_X], -0.65, 0.5);
    ram.axes[HEXA_D6_X].drive.damper = HYDRAULIC;
    ram.axes[HEXA_D6_X].drive.max_force = 4e5;
    crane->strut = join(world, &ram);
}

static void build_boom(crane_rig *crane) {
    hexa_vec3 along = {cos(BOOM_RISE), 0, sin(BOOM_RISE)};
    crane->tip = hexa_vec3_add_scaled(BOOM_FOOT, along, BOOM_LENGTH);
    crane->boom = add_body(crane->world, hexa_pose_identity());
    add_part(crane->world, crane->boom, hexa_geometry_box(0.36, 0.3, BOOM_LENGTH),
             between(BOOM_FOOT, crane->tip), 450, YELLOW);
    hexa_d6_def foot = hexa_d6_def_hinge(crane->turntable, crane->boom, BOOM_FOOT, LEFT);
    join(crane->world, &foot);
    build_strut(crane, hexa_vec3_add_scaled(BOOM_FOOT, along, STRUT_BRACES));
}

// The hook's origin is the rope's end.
static void build_hook(crane_rig *crane) {
    const double length = 2;
    hexa_vec3 eye = hexa_vec3_add_scaled(crane->tip, UP, -length);
    crane->hook = add_body(crane->world, hexa_pose_make(eye, hexa_quat_identity()));
    add_part(crane->world, crane->hook, hexa_geometry_sphere(0.15), hexa_pose_at(0, 0, -0.15),
             0.8 * CRANE_HOOK_MASS, RED);
    add_part(crane->world, crane->hook, hexa_geometry_capsule(0.05, 0.2),
             hexa_pose_at(0, 0, 0.15 - CRANE_HOOK_DROP), 0.2 * CRANE_HOOK_MASS, RED);
    hexa_d6_def rope = hexa_d6_def_rope(crane->boom, crane->hook, crane->tip, eye, length);
    rope.distance.winch_lower = CRANE_SHORTEST_ROPE;
    rope.distance.winch_upper = 12;
    rope.distance.rope_width = 0.04;
    crane->rope = join(crane->world, &rope);
    example_require(crane_calm_hook(crane, CRANE_HOOK_MASS, CRANE_HOOK_DROP / 2));
}

static void build_load(crane_rig *crane) {
    const double size = CRANE_LOAD_SIZE;
    crane->load = add_body(crane->world, hexa_pose_at(CRANE_PICKUP.x, CRANE_PICKUP.y, size / 2));
    add_part(crane->world, crane->load, hexa_geometry_box(size, size, size), hexa_pose_identity(),
             crane->load_mass, 0x1E88E5);
}

crane_rig crane_build(double load_mass) {
    crane_rig crane = {.load_mass = load_mass};
    hexa_world_def def = hexa_world_def_default();
    example_require(hexa_world_create(&def, &crane.world));
    build_yard(crane.world);
    build_truck(&crane);
    build_turntable(&crane);
    build_boom(&crane);
    build_hook(&crane);
    build_load(&crane);
    return crane;
}
