// A hash of what a host can read from a world. It leaves out the world's tag, and user pointers.
#include <string.h>

#include "save/listed.h"

typedef struct reader {
    hexa_world *world;
    uint64_t hash;
} reader;

static void take_word(reader *r, uint64_t word) {
    r->hash = (r->hash ^ word) * 0x9E3779B97F4A7C15U;
    r->hash ^= r->hash >> 29U;
}

static void take_doubles(reader *r, const void *first, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(double)) {
        uint64_t bits;
        memcpy(&bits, (const char *)first + at, sizeof bits);
        take_word(r, bits);
    }
}

// Something that holds doubles alone, a run of such members of a struct, and a list of numbers.
#define TAKE(r, value) take_doubles(r, &(value), sizeof(value))
#define TAKE_RUN(r, s, first, last)                                                                \
    take_doubles(r, &(s).first, (size_t)((const char *)(&(s).last + 1) - (const char *)&(s).first))
#define TAKE_EACH(r, ...) take_doubles(r, (double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__})

static void take_id(reader *r, hexa_id id) {
    TAKE_EACH(r, id.slot, id.generation, hexa_id_equal(id, hexa_world_adopt_id(r->world, id)));
}

static void take_geometry(reader *r, const hexa_geometry *form) {
    TAKE_EACH(r, form->kind, form->radius, form->length, form->size.x, form->size.y, form->size.z);
    take_doubles(r, form->heights,
                 form->heights ? sizeof(double) * (size_t)(form->rows * form->columns) : 0);
    take_doubles(r, form->vertices,
                 form->vertices ? sizeof(hexa_vec3) * (size_t)form->vertex_count : 0);
    for (int i = 0; form->triangles && i < 3 * form->triangle_count; i++) {
        take_word(r, (uint64_t)form->triangles[i]);
    }
}

static void take_body(reader *r, hexa_body_id body) {
    hexa_body_state state;
    hexa_body_settings settings;
    hexa_mass mass;
    hexa_vec3 force;
    double gravity;
    unsigned locks;
    bool bullet;
    bool enabled;
    MUST(hexa_body_get_state(r->world, body, &state));
    MUST(hexa_body_get_settings(r->world, body, &settings));
    MUST(hexa_body_get_mass(r->world, body, &mass));
    MUST(hexa_body_get_contact_force(r->world, body, &force));
    MUST(hexa_body_get_gravity_scale(r->world, body, &gravity));
    MUST(hexa_body_get_locks(r->world, body, &locks));
    MUST(hexa_body_get_bullet(r->world, body, &bullet));
    MUST(hexa_body_get_enabled(r->world, body, &enabled));
    take_id(r, body.id);
    TAKE_RUN(r, state, pose, angular_velocity);
    TAKE(r, mass);
    TAKE(r, force);
    TAKE_EACH(r, state.kind, state.asleep, gravity, locks, bullet, enabled, settings.linear_damping,
              settings.angular_damping, settings.finite_rotation, settings.gyroscopic,
              settings.can_sleep);
}

static void take_shape(reader *r, hexa_shape_id shape) {
    hexa_shape_def def;
    hexa_body_id body;
    MUST(hexa_shape_get_def(r->world, shape, &def));
    MUST(hexa_shape_get_body(r->world, shape, &body));
    take_id(r, shape.id);
    take_id(r, body.id);
    take_geometry(r, &def.geometry);
    TAKE_RUN(r, def, pose, material);
    TAKE(r, def.color);
    TAKE(r, def.traction);
    TAKE_EACH(r, def.filter.category, def.filter.mask, def.sensor, def.shared != NULL);
}

static void take_d6(reader *r, hexa_joint_id joint) {
    hexa_d6_def def;
    MUST(hexa_d6_get_def(r->world, joint, &def));
    for (int i = 0; i < HEXA_D6_AXES; i++) {
        TAKE_RUN(r, def.axes[i], lower, drive.max_rate);
        TAKE_RUN(r, def.axes[i], target, friction);
        TAKE_EACH(r, def.axes[i].motion, def.axes[i].drive.per_mass);
    }
    TAKE_RUN(r, def, distance.lower, slerp.max_rate);
    TAKE_EACH(r, def.distance.enabled, def.slerp.per_mass, def.winch_max_force, def.short_twist);
}

static void take_joint(reader *r, hexa_joint_id joint) {
    hexa_joint_state state;
    hexa_joint_base base;
    hexa_joint_def def;
    MUST(hexa_joint_get_state(r->world, joint, &state));
    MUST(hexa_joint_get_base(r->world, joint, &base));
    take_id(r, joint.id);
    take_id(r, base.body_a.id);
    take_id(r, base.body_b.id);
    TAKE_RUN(r, state, position, drive);
    TAKE_RUN(r, base, frame_a, frame_b);
    TAKE_RUN(r, base, break_force, compliance);
    TAKE_EACH(r, state.kind, state.broken, base.collide, base.group);
    if (state.kind == HEXA_JOINT_D6) {
        take_d6(r, joint);
    } else {
        MUST(hexa_joint_get_def(r->world, joint, &def));
        TAKE_RUN(r, def, lower, brake);
    }
}

static void take_multibody(reader *r, hexa_multibody_id multibody) {
    hexa_multibody_info info;
    hexa_imu imu;
    MUST(hexa_multibody_get_info(r->world, multibody, &info));
    MUST(hexa_multibody_get_imu(r->world, multibody, &imu));
    take_id(r, multibody.id);
    TAKE_EACH(r, info.link_count, info.mass, info.reduced);
    TAKE(r, imu);
    for (int j = 0; j < info.joint_count; j++) {
        hexa_servo servo;
        hexa_servo_state state;
        hexa_body_id link;
        MUST(hexa_multibody_get_servo(r->world, multibody, j, &servo));
        MUST(hexa_multibody_get_servo_state(r->world, multibody, j, &state));
        MUST(hexa_multibody_get_link(r->world, multibody, j + 1, &link));
        take_id(r, link.id);
        TAKE(r, servo);
        TAKE_RUN(r, state, angle, positive_work);
        TAKE_EACH(r, state.mode, state.command, state.current, state.charge);
    }
}

static void take_robot(reader *r, hexa_robot_id robot) {
    hexa_robot_state state;
    hexa_gait *gait;
    hexa_gait_state walk;
    const hexa_watch *watch;
    hexa_watch_state seen;
    hexa_fault fault = {0};
    MUST(hexa_robot_get_state(r->world, robot, &state));
    MUST(hexa_robot_get_gait(r->world, robot, &gait));
    MUST(hexa_gait_get_state(gait, &walk));
    MUST(hexa_robot_get_watch(r->world, robot, &watch));
    MUST(hexa_watch_get_state(watch, &seen));
    (void)hexa_watch_get_fault(watch, seen.fault_count - 1, &fault);
    take_id(r, robot.id);
    TAKE_RUN(r, walk, phase, pose_scale);
    TAKE_RUN(r, walk, body, stability_margin);
    TAKE_EACH(r, state.fell, walk.activity, walk.pattern, walk.changing_pattern, walk.pose_arrived,
              seen.fault_count, seen.halted, fault.kind, fault.leg, fault.time);
    for (int leg = 0; leg < walk.leg_count; leg++) {
        hexa_gait_foot foot;
        MUST(hexa_gait_get_foot(gait, leg, &foot));
        TAKE_RUN(r, foot, position, offset);
        TAKE_EACH(r, foot.planted, foot.lost, foot.limited, state.contacts[leg]);
    }
}

static void take_actuator(reader *r, hexa_device_id device) {
    hexa_motor_def def;
    hexa_motor_state motor;
    hexa_propeller_state propeller;
    hexa_color light;
    if (hexa_motor_get_def(r->world, device, &def) == HEXA_OK) {
        MUST(hexa_motor_get_state(r->world, device, &motor));
        take_id(r, def.mount.joint.id);
        take_id(r, def.mount.multibody.id);
        take_id(r, def.coupled_to.id);
        TAKE_RUN(r, def, pid, max_position);
        TAKE_RUN(r, motor, target_position, feedback);
        TAKE_EACH(r, def.kind, def.mount.index, def.multiplier, motor.mode);
    } else if (hexa_propeller_get_state(r->world, device, &propeller) == HEXA_OK) {
        TAKE_RUN(r, propeller, target_velocity, torque);
        TAKE_EACH(r, propeller.fast, propeller.mode, propeller.position);
    } else if (hexa_led_get_color(r->world, device, &light) == HEXA_OK) {
        TAKE(r, light);
    }
}

// Each device refuses the calls that are for other kinds. A pen's strokes are in the drawing.
static void take_device(reader *r, hexa_device_id device) {
    hexa_device_kind kind;
    double values[16] = {0};
    hexa_vec3 north = {0};
    hexa_gps_reading gps = {0};
    hexa_imu_reading imu = {0};
    hexa_touch_reading touch = {0};
    int count = 0;
    MUST(hexa_device_get_kind(r->world, device, &kind));
    (void)hexa_brake_get_damping(r->world, device, values);
    (void)hexa_encoder_get_position(r->world, device, values);
    (void)hexa_distance_sensor_get_value(r->world, device, values);
    (void)hexa_lidar_get_ranges(r->world, device, values, 16, &count);
    (void)hexa_compass_get_north(r->world, device, &north);
    (void)hexa_gps_get_reading(r->world, device, &gps);
    (void)hexa_imu_get_reading(r->world, device, &imu);
    (void)hexa_touch_sensor_get_reading(r->world, device, &touch);
    take_id(r, device.id);
    TAKE_EACH(r, kind, count, touch.touching);
    TAKE(r, values);
    TAKE(r, north);
    TAKE(r, gps);
    TAKE(r, imu);
    TAKE(r, touch.force);
    take_actuator(r, device);
}

static void take_vehicle(reader *r, hexa_vehicle_id vehicle) {
    hexa_vehicle_def def;
    hexa_vehicle_state state;
    MUST(hexa_vehicle_get_def(r->world, vehicle, &def));
    MUST(hexa_vehicle_get_state(r->world, vehicle, &state));
    take_id(r, vehicle.id);
    TAKE_RUN(r, def, pose, friction);
    TAKE_RUN(r, def.tyre, peak_slip, rolling_resistance);
    TAKE(r, state);
}

static void take_character(reader *r, hexa_character_id character) {
    hexa_character_state state;
    MUST(hexa_character_get_state(r->world, character, &state));
    take_id(r, character.id);
    take_id(r, state.ground_body.id);
    take_id(r, state.body.id);
    TAKE(r, state.ground_normal);
}

static void take_solid(void *context, const hexa_draw_solid *solid) {
    take_geometry(context, &solid->geometry);
    TAKE_RUN(context, *solid, pose, color);
}

static void take_line(void *context, hexa_vec3 from, hexa_vec3 to, double width, hexa_color color) {
    TAKE_EACH(context, from.x, from.y, from.z, to.x, to.y, to.z, width, color.r, color.a);
}

static void take_strip(void *context, hexa_vec3 from, hexa_vec3 to, hexa_vec3 normal, double width,
                       hexa_color color) {
    TAKE(context, normal);
    take_line(context, from, to, width, color);
}

static void take_reports(reader *r) {
    hexa_world_def def;
    hexa_world_stats stats;
    const hexa_event *events;
    int count;
    MUST(hexa_world_get_def(r->world, &def));
    MUST(hexa_world_get_stats(r->world, &stats));
    MUST(hexa_world_get_events(r->world, &events, &count));
    TAKE_RUN(r, def, gravity, bounce_speed);
    TAKE_RUN(r, def, sleep_speed, ink_evaporation);
    TAKE_RUN(r, def, lower_bound, upper_bound);
    TAKE_EACH(r, def.pair_contacts, def.stepper, def.exact_rows, def.iterations, def.continuous,
              stats.time, stats.awake_bodies, stats.contacts, stats.exact_islands,
              stats.iterative_islands, stats.reduced_islands, stats.ode_islands,
              (double)stats.substeps, (double)stats.reduced_solves, (double)stats.unconverged,
              (double)stats.solver_work);
    for (int i = 0; i < count; i++) {
        TAKE_EACH(r, events[i].kind, events[i].time);
        TAKE_RUN(r, events[i], point, speed);
        take_id(r, events[i].body_a.id);
        take_id(r, events[i].body_b.id);
        take_id(r, events[i].shape_a.id);
        take_id(r, events[i].shape_b.id);
        take_id(r, events[i].joint.id);
    }
    FOR_EACH(hexa_contact, contact, hexa_world_get_contacts, r->world) {
        take_id(r, contact->shape_a.id);
        take_id(r, contact->shape_b.id);
        TAKE_RUN(r, *contact, point, force);
    }
}

uint64_t world_digest(hexa_world *world) {
    reader r = {world, 1};
    FOR_EACH(hexa_body_id, body, hexa_world_get_bodies, world) {
        take_body(&r, *body);
    }
    FOR_EACH(hexa_shape_id, shape, hexa_world_get_shapes, world) {
        take_shape(&r, *shape);
    }
    FOR_EACH(hexa_joint_id, joint, hexa_world_get_joints, world) {
        take_joint(&r, *joint);
    }
    FOR_EACH(hexa_multibody_id, multibody, hexa_world_get_multibodies, world) {
        take_multibody(&r, *multibody);
    }
    FOR_EACH(hexa_robot_id, robot, hexa_world_get_robots, world) {
        take_robot(&r, *robot);
    }
    FOR_EACH(hexa_device_id, device, hexa_world_get_devices, world) {
        take_device(&r, *device);
    }
    FOR_EACH(hexa_vehicle_id, vehicle, hexa_world_get_vehicles, world) {
        take_vehicle(&r, *vehicle);
    }
    FOR_EACH(hexa_character_id, character, hexa_world_get_characters, world) {
        take_character(&r, *character);
    }
    take_reports(&r);
    hexa_draw draw = hexa_draw_default();
    draw.context = &r;
    draw.layers =
        HEXA_DRAW_SHAPES | HEXA_DRAW_VISUALS | HEXA_DRAW_DEVICES | HEXA_DRAW_ROPES | HEXA_DRAW_GAIT;
    draw.solid = take_solid;
    draw.line = take_line;
    draw.strip = take_strip;
    MUST(hexa_world_draw(world, &draw));
    return r.hash;
}
