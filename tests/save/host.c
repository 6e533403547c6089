// A host that keeps nothing of its own: it finds its objects by listing them.
#include "save/listed.h"

// What it makes is marked by its gravity, so that the scene's own bodies stay.
#define GUEST_GRAVITY 1.25

static void spawn(hexa_world *world, int turn) {
    hexa_vec3 place = {0.05 * (turn % 5), -0.04 * (turn % 3), 0.9};
    hexa_body_id body =
        every_kind_drop(world, hexa_geometry_capsule(0.05, 0.02 * (turn % 4)), place);
    hexa_joint_def leash = hexa_joint_def_make(HEXA_JOINT_BALL, HEXA_BODY_WORLD, body,
                                               (hexa_vec3){0.3, 0.2, 0.6}, (hexa_vec3){1, 0, 0});
    hexa_led_def led = hexa_led_def_default();
    hexa_device_id made;
    led.body = body;
    MUST(hexa_body_set_gravity_scale(world, body, GUEST_GRAVITY));
    MUST(hexa_joint_create(world, &leash, NULL));
    MUST(hexa_led_create(world, &led, &made));
}

static void meddle_with_body(hexa_world *world, hexa_body_id body, int turn) {
    hexa_body_state state;
    double gravity = 0;
    bool enabled = true;
    int chance = (turn + 7 * (int)body.id.slot) % 97;
    MUST(hexa_body_get_state(world, body, &state));
    MUST(hexa_body_get_gravity_scale(world, body, &gravity));
    MUST(hexa_body_get_enabled(world, body, &enabled));
    if (gravity == GUEST_GRAVITY && chance % 19 == 0) {
        MUST(hexa_body_destroy(world, body));
    } else if (state.kind == HEXA_BODY_KINEMATIC && state.pose.position.y > -3 && turn % 3 == 0) {
        state.pose.position.z += 0.002;
        (void)hexa_body_set_target(world, body, state.pose);
    } else if (chance == 0) {
        (void)hexa_body_apply_force(world, body, (hexa_vec3){0.5, 0, 1});
        (void)hexa_body_apply_angular_impulse(world, body, (hexa_vec3){0, 1e-4, 0});
    } else if (chance == 1 && turn > 100) {
        MUST(hexa_body_set_enabled(world, body, true));
        (void)hexa_body_set_mass(world, body, NULL);
    }
}

// Each device refuses the calls that are for other kinds.
static void meddle_with_device(hexa_world *world, hexa_device_id device, int turn) {
    if (turn % 23 == 0) {
        (void)hexa_motor_set_position(world, device, 0.01 * (turn % 50));
        (void)hexa_brake_set_damping(world, device, 0.001 * (turn % 50));
        (void)hexa_propeller_set_torque(world, device, 0.3);
        (void)hexa_led_set_value(world, device, turn % 3);
    } else if (turn % 31 == 0) {
        (void)hexa_motor_set_force(world, device, 0.2);
        (void)hexa_propeller_set_position(world, device, 9);
        (void)hexa_pen_set_ink(world, device,
                               (hexa_ink){{0.01 * (turn % 100), 0, 1, 1}, 0.7, 0.002});
    }
}

static void meddle_with_gait(hexa_gait *gait, int turn) {
    hexa_classic classic = hexa_classic_default();
    switch (turn % 200) {
    case 20:
        (void)hexa_gait_set_pose(gait, (hexa_pose){{0.01, 0, 0.01}, {1, 0.03, 0, 0.02}});
        break;
    case 45:
        (void)hexa_gait_set_pattern(gait, HEXA_PATTERN_RIPPLE);
        break;
    case 120:
        (void)hexa_gait_set_classic(gait, &classic);
        break;
    case 150:
        (void)hexa_gait_lift_leg(gait, 0, (hexa_vec3){0.01, 0, 0.03});
        break;
    case 180:
        (void)hexa_gait_sit(gait);
        break;
    default:
        break;
    }
}

static void meddle_with_machines(hexa_world *world, int turn) {
    FOR_EACH(hexa_multibody_id, multibody, hexa_world_get_multibodies, world) {
        (void)hexa_multibody_set_command(world, *multibody, 0, HEXA_SERVO_POSITION,
                                         0.01 * (turn % 40));
    }
    FOR_EACH(hexa_robot_id, robot, hexa_world_get_robots, world) {
        hexa_gait *gait;
        MUST(hexa_robot_get_gait(world, *robot, &gait));
        meddle_with_gait(gait, turn);
        if (turn % 200 == 195) {
            (void)hexa_robot_reset(world, *robot, hexa_pose_at(-7, robot->id.slot, 0));
        }
    }
    FOR_EACH(hexa_vehicle_id, vehicle, hexa_world_get_vehicles, world) {
        if (turn % 60 == 59) {
            (void)hexa_vehicle_set_controls(world, *vehicle,
                                            (hexa_vehicle_controls){-0.3, 1000, turn});
        }
    }
}

void every_kind_meddle(hexa_world *world) {
    hexa_world_stats stats;
    MUST(hexa_world_get_stats(world, &stats));
    int turn = (int)(stats.substeps / 2 % 1000);
    FOR_EACH(hexa_body_id, body, hexa_world_get_bodies, world) {
        if (hexa_body_exists(world, *body)) {
            meddle_with_body(world, *body, turn);
        }
    }
    FOR_EACH(hexa_device_id, device, hexa_world_get_devices, world) {
        meddle_with_device(world, *device, turn);
    }
    meddle_with_machines(world, turn);
    FOR_EACH(hexa_character_id, character, hexa_world_get_characters, world) {
        if (turn % 70 == 35) {
            MUST(hexa_character_jump(world, *character, 1.5));
        }
    }
    FOR_EACH(hexa_grab_id, grab, hexa_world_get_grabs, world) {
        if (turn % 25 == 5) {
            MUST(hexa_grab_set_target(world, *grab, (hexa_vec3){-5, -7, 0.01 * (turn % 100)}));
        }
    }
    if (turn % 6 == 0) {
        spawn(world, turn);
    }
}

uint64_t every_kind_play(hexa_world *world, int steps) {
    uint64_t digest = 0;
    for (int i = 0; i < steps; i++) {
        MUST(hexa_world_step(world, EVERY_KIND_STEP));
        every_kind_meddle(world);
        digest = 31 * digest + world_digest(world);
    }
    return digest;
}
