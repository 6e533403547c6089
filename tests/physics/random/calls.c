#include <stdlib.h>

#include "physics/random/player.h"

// It tends to forget ids of earlier worlds first, so that live ones abound.
static hexa_status remember(player *p, player_kind kind, hexa_status status, const hexa_id *id) {
    int at = any_below(p, PLAYER_IDS);
    for (int i = 0; i < PLAYER_IDS; i++) {
        at = p->ids[kind][i].world != id->world && any_below(p, 2) ? i : at;
    }
    if (status == HEXA_OK) {
        p->ids[kind][at] = *id;
    }
    return status;
}

static hexa_status create_body(player *p) {
    hexa_body_def def = hexa_body_def_default();
    hexa_body_id body = {0};
    def.kind = any_below(p, 2) ? def.kind : (hexa_body_kind)any_index(p, HEXA_BODY_STATIC + 1);
    def.pose = any_pose(p);
    def.linear_velocity = any_vec3(p, any_below(p, 2));
    def.mass = any_mass(p);
    def.mass_from_shapes = any_below(p, 2);
    def.asleep = any_below(p, 4) == 0;
    def.bullet = any_below(p, 4) == 0;
    return remember(p, BODIES, hexa_body_create(p->world, &def, &body), &body.id);
}

static hexa_status create_shape(player *p) {
    hexa_shape_def def = any_shape_def(p);
    hexa_shape_id shape = {0};
    return remember(p, SHAPES, hexa_shape_create(p->world, any_body(p), &def, &shape), &shape.id);
}

static hexa_status create_joint(player *p) {
    hexa_joint_kind kind = (hexa_joint_kind)any_index(p, HEXA_JOINT_D6 + 1);
    hexa_body_id a = any_body(p);
    hexa_body_id b = any_body(p);
    hexa_vec3 anchor = any_vec3(p, 1);
    hexa_vec3 axis = any_vec3(p, 1);
    hexa_joint_id joint = {0};
    if (kind == HEXA_JOINT_D6) {
        hexa_d6_def def = any_below(p, 2)
                              ? hexa_d6_def_character(a, b, anchor, axis, 0.5, any_number(p, 0, 2))
                              : hexa_d6_def_rope(a, b, anchor, axis, any_number(p, 0, 2));
        return remember(p, JOINTS, hexa_d6_create(p->world, &def, &joint), &joint.id);
    }
    hexa_joint_def def = hexa_joint_def_make(kind, a, b, anchor, axis);
    def.base.collide = any_below(p, 2);
    def.base.break_force = any_number(p, 10, 1e4);
    return remember(p, JOINTS, hexa_joint_create(p->world, &def, &joint), &joint.id);
}

static hexa_status create_multibody(player *p) {
    hexa_shape_def shape = any_shape_def(p);
    hexa_link_def links[3];
    for (int i = 0; i < HX_COUNT_OF(links); i++) {
        links[i] = hexa_link_def_default();
        links[i].parent = i > 0 ? any_index(p, i) : 0;
        links[i].pose = any_pose(p);
        links[i].mass = any_below(p, 2) ? any_mass(p) : links[i].mass;
        links[i].servo = any_servo(p);
        links[i].shapes = &shape;
        links[i].shape_count = any_below(p, 2);
    }
    hexa_multibody_def def = hexa_multibody_def_default();
    hexa_multibody_id multibody = {0};
    def.links = links;
    def.link_count = any_below(p, 4) ? HX_COUNT_OF(links) : any_below(p, HX_COUNT_OF(links));
    def.pose = any_pose(p);
    def.solver = (hexa_solver)any_index(p, HEXA_SOLVER_ODE + 1);
    def.self_collision = any_below(p, 2);
    return remember(p, MULTIBODIES, hexa_multibody_create(p->world, &def, &multibody),
                    &multibody.id);
}

static hexa_status create_device(player *p) {
    hexa_device_id device = {0};
    hexa_motor_def motor = hexa_motor_def_default();
    hexa_propeller_def propeller = hexa_propeller_def_default();
    hexa_pen_def pen = hexa_pen_def_default();
    switch (any_below(p, 3)) {
    case 0:
        motor.mount.joint.id = any_id(p, JOINTS);
        motor.max_force = any_number(p, 0, 100);
        return remember(p, DEVICES, hexa_motor_create(p->world, &motor, &device), &device.id);
    case 1:
        propeller.body = any_body(p);
        propeller.axis = any_vec3(p, 1);
        return remember(p, DEVICES, hexa_propeller_create(p->world, &propeller, &device),
                        &device.id);
    default:
        pen.body = any_body(p);
        pen.direction = any_vec3(p, 1);
        pen.capacity = 8;
        return remember(p, DEVICES, hexa_pen_create(p->world, &pen, &device), &device.id);
    }
}

static hexa_status create_grab(player *p) {
    hexa_grab_def def = hexa_grab_def_default();
    hexa_grab_id grab = {0};
    def.body = any_body(p);
    def.point = any_vec3(p, 1);
    def.max_force = any_number(p, 0, 100);
    def.frequency = any_number(p, 1, 100);
    return remember(p, GRABS, hexa_grab_create(p->world, &def, &grab), &grab.id);
}

static hexa_status create_character(player *p) {
    hexa_character_def def = hexa_character_def_default();
    hexa_character_id character = {0};
    hexa_character_state state = {0};
    if (any_below(p, 2) &&
        hexa_character_get_state(p->world, (hexa_character_id){any_id(p, CHARACTERS)}, &state) ==
            HEXA_OK) {
        return remember(p, BODIES, HEXA_OK, &state.body.id);
    }
    def.position = any_vec3(p, 1);
    def.radius = any_number(p, 0.1, 0.5);
    def.step_height = any_number(p, 0, 1);
    def.max_slope = any_number(p, 0, 1.5);
    def.push_force = any_number(p, 0, 500);
    return remember(p, CHARACTERS, hexa_character_create(p->world, &def, &character),
                    &character.id);
}

static hexa_status destroy(player *p) {
    player_kind kind = (player_kind)any_below(p, PLAYER_KINDS);
    hexa_id id = any_id(p, kind);
    switch (kind) {
    case BODIES:
        return hexa_body_destroy(p->world, (hexa_body_id){id});
    case SHAPES:
        return hexa_shape_destroy(p->world, (hexa_shape_id){id});
    case JOINTS:
        return hexa_joint_destroy(p->world, (hexa_joint_id){id});
    case MULTIBODIES:
        return hexa_multibody_destroy(p->world, (hexa_multibody_id){id});
    case DEVICES:
        return hexa_device_destroy(p->world, (hexa_device_id){id});
    case CHARACTERS:
        return hexa_character_destroy(p->world, (hexa_character_id){id});
    default:
        return hexa_grab_destroy(p->world, (hexa_grab_id){id});
    }
}

static hexa_status change_body(player *p) {
    hexa_body_id body = any_body(p);
    hexa_vec3 v = any_vec3(p, 3);
    hexa_mass mass = any_mass(p);
    switch (any_below(p, 9)) {
    case 0:
        return hexa_body_set_pose(p->world, body, any_pose(p));
    case 1:
        return hexa_body_set_velocity(p->world, body, v, any_vec3(p, 10));
    case 2:
        return hexa_body_set_target(p->world, body, any_pose(p));
    case 3:
        return hexa_body_set_kind(p->world, body,
                                  (hexa_body_kind)any_index(p, HEXA_BODY_STATIC + 1));
    case 4:
        return hexa_body_set_mass(p->world, body, any_below(p, 2) ? &mass : NULL);
    case 5:
        return hexa_body_set_settings(
            p->world, body, (hexa_body_settings){fabs(v.x), fabs(v.y), v.z > 0, v.x > 0, v.y > 0});
    case 6:
        return hexa_body_apply_force_at(p->world, body, v, any_vec3(p, 1));
    case 7:
        return hexa_body_apply_impulse_at(p->world, body, v, any_vec3(p, 1));
    default:
        return hexa_body_apply_angular_impulse(p->world, body, v);
    }
}

static hexa_status change_options(player *p) {
    hexa_body_id body = any_body(p);
    hexa_vec3 v = any_vec3(p, 3);
    hexa_character_id character = {any_id(p, CHARACTERS)};
    switch (any_below(p, 8)) {
    case 0:
        return hexa_body_set_gravity_scale(p->world, body, v.x);
    case 1:
        return hexa_body_set_locks(p->world, body, (unsigned)any_index(p, 64));
    case 2:
        return hexa_body_set_bullet(p->world, body, v.x > 0);
    case 3:
        return hexa_body_set_enabled(p->world, body, v.x > -1);
    case 4:
        return hexa_body_sleep(p->world, body);
    case 5:
        return hexa_shape_set_traction(p->world, (hexa_shape_id){any_id(p, SHAPES)},
                                       (hexa_traction){fabs(v.x), fabs(v.y), v});
    case 6:
        return hexa_character_set_velocity(p->world, character, v);
    default:
        return hexa_character_jump(p->world, character, v.x);
    }
}

static hexa_status change_multibody(player *p) {
    hexa_multibody_id multibody = {any_id(p, MULTIBODIES)};
    hexa_vec3 v = any_vec3(p, 3);
    const double values[] = {v.x, v.y};
    int joint = any_index(p, 2);
    hexa_body_id link = {0};
    switch (any_below(p, 5)) {
    case 0:
        return hexa_multibody_reset(p->world, multibody, any_pose(p), values, 2);
    case 1:
        return hexa_multibody_set_velocity(p->world, multibody, v, any_vec3(p, 3), values, 2);
    case 2:
        return hexa_multibody_set_command(
            p->world, multibody, joint, (hexa_servo_mode)any_index(p, HEXA_SERVO_TORQUE + 1), v.x);
    case 3:
        return hexa_multibody_set_servo(p->world, multibody, joint, any_servo(p));
    default:
        return remember(p, BODIES, hexa_multibody_get_link(p->world, multibody, joint, &link),
                        &link.id);
    }
}

static hexa_status change_other(player *p) {
    hexa_vec3 v = any_vec3(p, 3);
    hexa_shape_id shape = {any_id(p, SHAPES)};
    hexa_device_id device = {any_id(p, DEVICES)};
    switch (any_below(p, 6)) {
    case 0:
        return hexa_shape_set_material(p->world, shape, any_material(p));
    case 1:
        return hexa_shape_set_filter(p->world, shape, (hexa_filter){1 + (v.x > 2), 1 + (v.y > 2)});
    case 2:
        return hexa_joint_set_motor(p->world, (hexa_joint_id){any_id(p, JOINTS)}, v.x, fabs(v.y));
    case 3:
        return hexa_motor_set_position(p->world, device, v.x);
    case 4:
        return hexa_propeller_set_velocity(p->world, device, v.x);
    default:
        return hexa_grab_set_target(p->world, (hexa_grab_id){any_id(p, GRABS)}, v);
    }
}

static hexa_status change_world(player *p) {
    hexa_world_def def = hexa_world_def_default();
    def.gravity = any_below(p, 2) ? def.gravity : any_vec3(p, 10);
    def.error_reduction = any_number(p, 0, 1);
    def.compliance = any_number(p, 1e-10, 1e-6);
    def.contact_layer = any_number(p, 0, 1e-3);
    def.max_push_speed = any_number(p, 0, 3);
    def.pair_contacts = any_index(p, HEXA_MAX_PAIR_CONTACTS + 1);
    def.stepper = (hexa_stepper)any_index(p, HEXA_STEPPER_ITERATIVE + 1);
    def.exact_rows = any_index(p, 100);
    def.sleep_speed = any_number(p, 0, 1);
    def.sleep_time = any_number(p, 0, 0.02);
    def.continuous = (hexa_continuous)any_index(p, HEXA_CONTINUOUS_ALL + 1);
    return hexa_world_set_def(p->world, &def);
}

static void check_line(void *context, hexa_vec3 from, hexa_vec3 to, double width,
                       hexa_color color) {
    (void)context;
    assert_true(isfinite(hexa_vec3_distance(from, to) + width + color.a));
}

static hexa_status look(player *p) {
    hexa_geometry geometry = any_geometry(p);
    hexa_pose pose = any_pose(p);
    hexa_draw draw = hexa_draw_default();
    hexa_shape_id shapes[2];
    hexa_contact contacts[3];
    hexa_ray_hit hit = {0};
    int count;
    draw.layers = ~0U;
    draw.line = check_line;
    switch (any_below(p, 4)) {
    case 0:
        return hexa_world_find_overlaps(p->world, &geometry, pose, NULL, shapes, 2, &count);
    case 1:
        return hexa_world_get_contacts(p->world, contacts, 3, &count);
    case 2:
        return hexa_world_draw(p->world, &draw);
    default: {
        hexa_status status = hexa_world_cast_ray(p->world, pose.position, any_pose(p).position,
                                                 geometry.size.x, NULL, &hit);
        assert_near(hexa_vec3_length(hit.normal), hit.found, 1e-9);
        return status;
    }
    }
}

static hexa_status measure(player *p) {
    hexa_geometry geometry = any_geometry(p);
    hexa_pose pose = any_pose(p);
    hexa_vec3 direction = any_vec3(p, 1);
    hexa_shape_id shape = {any_id(p, SHAPES)};
    hexa_ray_hit hit = {0};
    hexa_nearest nearest = {0};
    hexa_status status;
    switch (any_below(p, 3)) {
    case 0:
        status = hexa_world_cast_shape(p->world, &geometry, pose, direction, any_number(p, 0, 9),
                                       NULL, &hit);
        break;
    case 1:
        status =
            hexa_world_find_nearest(p->world, &geometry, pose, any_number(p, 0, 9), NULL, &nearest);
        break;
    default:
        status = hexa_shape_get_separation(p->world, shape, (hexa_shape_id){any_id(p, SHAPES)},
                                           &nearest.separation);
        nearest.found = status == HEXA_OK;
    }
    assert_near(hexa_vec3_length(hit.normal), hit.found, 1e-6);
    assert_near(hexa_vec3_length(nearest.separation.normal), nearest.found, 1e-6);
    assert_true(isfinite(hit.distance + nearest.separation.distance +
                         hexa_vec3_distance(hit.point, nearest.separation.point_b)));
    return status;
}

static hexa_status save_or_restore(player *p) {
    if (p->skips_snapshots) {
        return HEXA_OK;
    }
    if (p->snapshot.bytes && any_below(p, 2)) {
        return hexa_world_restore_snapshot(p->world, p->snapshot.bytes, p->snapshot.size);
    }
    free(p->snapshot.bytes);
    p->snapshot = scene_save(p->world);
    return HEXA_OK;
}

hexa_status any_call(player *p) {
    static hexa_status (*const calls[])(player *) = {
        create_body,      create_body,      create_shape,   create_shape,     create_joint,
        create_multibody, create_device,    create_grab,    destroy,          destroy,
        destroy,          change_body,      change_body,    change_body,      change_other,
        change_other,     change_world,     look,           change_multibody, change_multibody,
        save_or_restore,  create_character, change_options, measure,          create_body,
        create_shape,     create_shape};
    return calls[any_below(p, HX_COUNT_OF(calls))](p);
}
