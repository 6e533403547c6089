// What all devices share: their hosts, ids, snapshots and drawing.
#include <stdlib.h>

#include "device/rig.h"

enum {
    MOTOR,
    BRAKE,
    ENCODER,
    PROPELLER,
    PEN,
    LED,
    DEVICE_KINDS
};

static hexa_status create(const test_axle *axle, int kind, hexa_device_id *device) {
    hexa_motor_def motor = axle_motor_def(axle);
    hexa_brake_def brake = hexa_brake_def_default();
    hexa_encoder_def encoder = hexa_encoder_def_default();
    hexa_propeller_def propeller = hexa_propeller_def_default();
    hexa_pen_def pen = hexa_pen_def_default();
    hexa_led_def led = hexa_led_def_default();
    brake.mount = encoder.mount = axle->mount;
    propeller.body = pen.body = led.body = axle->body;
    propeller.center = pen.position = led.position = (hexa_vec3){0, 0.5, 0};
    encoder.noise = 0.1;
    propeller.acceleration = 2;
    switch (kind) {
    case MOTOR:
        return hexa_motor_create(axle->world, &motor, device);
    case BRAKE:
        return hexa_brake_create(axle->world, &brake, device);
    case ENCODER:
        return hexa_encoder_create(axle->world, &encoder, device);
    case PROPELLER:
        return hexa_propeller_create(axle->world, &propeller, device);
    case PEN:
        return hexa_pen_create(axle->world, &pen, device);
    default:
        return hexa_led_create(axle->world, &led, device);
    }
}

// One of each, over a floor.
static void fit_all(const test_axle *axle, hexa_device_id *devices) {
    hexa_shape_def floor = hexa_shape_def_default();
    floor.geometry = hexa_geometry_plane();
    floor.pose = hexa_pose_at(0, 0, -5);
    assert_ok(hexa_shape_create(axle->world, HEXA_BODY_WORLD, &floor, NULL));
    for (int kind = 0; kind < DEVICE_KINDS; kind++) {
        assert_ok(create(axle, kind, &devices[kind]));
    }
}

static void command_all(hexa_world *world, const hexa_device_id *devices, double amount) {
    assert_ok(hexa_motor_set_pid(world, devices[MOTOR], (hexa_pid){amount, 1, 0.1}));
    assert_ok(hexa_motor_set_position(world, devices[MOTOR], amount));
    assert_ok(hexa_brake_set_damping(world, devices[BRAKE], amount));
    assert_ok(hexa_propeller_set_velocity(world, devices[PROPELLER], amount));
    assert_ok(hexa_pen_set_ink(world, devices[PEN], (hexa_ink){{0, 0, 1, 1}, 1 / amount, 0.01}));
    assert_ok(hexa_led_set_value(world, devices[LED], amount < 2));
}

Test(device, the_wrong_kind_of_joint_is_refused) {
    test_axle axle = axle_create(AXLE_HINGE);
    hexa_device_id device;
    axle.kind = AXLE_SLIDER;
    assert_fails(create(&axle, MOTOR, &device), HEXA_ERROR_STATE, "a linear motor needs a slider");
    static const hexa_joint_kind kinds[] = {HEXA_JOINT_BALL, HEXA_JOINT_FIXED, HEXA_JOINT_SLIDER};
    axle.kind = AXLE_HINGE;
    for (int i = 0; i < HX_COUNT_OF(kinds); i++) {
        hexa_joint_def def = hexa_joint_def_make(kinds[i], HEXA_BODY_WORLD, axle.body,
                                                 (hexa_vec3){0, 0, 0}, (hexa_vec3){1, 0, 0});
        assert_ok(hexa_joint_create(axle.world, &def, &axle.mount.joint));
        for (int kind = MOTOR; kinds[i] != HEXA_JOINT_SLIDER && kind <= ENCODER; kind++) {
            assert_fails(create(&axle, kind, &device), HEXA_ERROR_STATE,
                         "must be a hinge or a slider");
        }
    }
    assert_fails(create(&axle, MOTOR, &device), HEXA_ERROR_STATE,
                 "a rotational motor needs a hinge");
    hexa_world_destroy(axle.world);
}

Test(device, a_joint_takes_one_motor_and_one_brake) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id devices[DEVICE_KINDS];
        hexa_device_id second;
        fit_all(&axle, devices);
        assert_fails(create(&axle, MOTOR, &second), HEXA_ERROR_STATE, "already has a motor");
        assert_fails(create(&axle, BRAKE, &second), HEXA_ERROR_STATE, "already has a brake");
        assert_ok(create(&axle, ENCODER, &second));
        if (axle.kind >= AXLE_MULTIBODY) {
            axle.mount.index = 0;
            assert_ok(create(&axle, MOTOR, &second));
            axle.mount.index = 2;
            assert_fails(create(&axle, MOTOR, &second), HEXA_ERROR_ARGUMENT, "mount.index");
        }
    }
}

Test(device, goes_with_its_host_and_cannot_be_fitted_to_a_destroyed_one) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id devices[DEVICE_KINDS];
        fit_all(&axle, devices);
        if (axle.kind < AXLE_MULTIBODY) {
            assert_ok(hexa_joint_destroy(axle.world, axle.mount.joint));
            assert_true(!hexa_device_exists(axle.world, devices[BRAKE]));
            assert_true(hexa_device_exists(axle.world, devices[LED]));
            assert_ok(hexa_body_destroy(axle.world, axle.body));
        } else {
            assert_ok(hexa_multibody_destroy(axle.world, axle.mount.multibody));
        }
        assert_fails(hexa_motor_run(axle.world, devices[MOTOR], 1), HEXA_ERROR_ID, "device");
        for (int kind = 0; kind < DEVICE_KINDS; kind++) {
            assert_fails(hexa_device_destroy(axle.world, devices[kind]), HEXA_ERROR_ID, "device");
            assert_fails(create(&axle, kind, &devices[kind]), HEXA_ERROR_ID,
                         kind <= ENCODER ? "mount" : "body");
        }
        advance(axle.world, 0.01);
    }
}

Test(device, a_call_for_another_kind_or_another_world_is_refused) {
    test_axle axle = axle_create(AXLE_HINGE);
    test_axle twin = axle_create(AXLE_HINGE);
    hexa_device_id devices[DEVICE_KINDS];
    hexa_device_id twins[DEVICE_KINDS];
    fit_all(&axle, devices);
    fit_all(&twin, twins);
    assert_fails(hexa_motor_run(axle.world, devices[BRAKE], 1), HEXA_ERROR_STATE, "not a motor");
    assert_fails(hexa_led_set_value(axle.world, devices[PEN], 1), HEXA_ERROR_STATE, "not an LED");
    assert_fails(hexa_motor_run(axle.world, twins[MOTOR], 1), HEXA_ERROR_ID, "device");
    void *user = NULL;
    assert_ok(hexa_device_set_user(axle.world, devices[PEN], &twin));
    assert_ok(hexa_device_get_user(axle.world, devices[PEN], &user));
    assert_true(user == &twin);
    hexa_world_destroy(axle.world);
    hexa_world_destroy(twin.world);
}

Test(device, a_motor_on_a_joint_that_breaks_drives_nothing_more) {
    test_axle axle = axle_create(AXLE_HINGE);
    hexa_joint_def def;
    assert_ok(hexa_joint_get_def(axle.world, axle.mount.joint, &def));
    def.base.break_force = 5;
    assert_ok(hexa_joint_set_def(axle.world, axle.mount.joint, &def));
    hexa_device_id motor = axle_add_motor(&axle, NULL);
    assert_ok(hexa_body_apply_force(axle.world, axle.body, (hexa_vec3){10, 0, 0}));
    advance(axle.world, 0.01);
    assert_ok(hexa_motor_run(axle.world, motor, 5));
    advance(axle.world, 0.1);
    assert_near(axle_speed(&axle), 0, 1e-9);
    assert_fails(create(&axle, BRAKE, &motor), HEXA_ERROR_STATE, "broken");
    hexa_world_destroy(axle.world);
}

// Sums all that is drawn.
typedef struct test_canvas {
    int solids;
    int glowing;
    int lines;
    int strips;
    double sum;
    hexa_vec3 light;
} test_canvas;

static void take_solid(void *context, const hexa_draw_solid *solid) {
    test_canvas *canvas = context;
    canvas->solids++;
    canvas->glowing += solid->glowing;
    canvas->light = solid->glowing ? solid->pose.position : canvas->light;
    canvas->sum += solid->pose.rotation.x + solid->color.r;
}

static void take_line(void *context, hexa_vec3 from, hexa_vec3 to, double width, hexa_color color) {
    test_canvas *canvas = context;
    canvas->lines++;
    canvas->sum += from.x + to.y + width + color.r;
}

static void take_strip(void *context, hexa_vec3 from, hexa_vec3 to, hexa_vec3 normal, double width,
                       hexa_color color) {
    test_canvas *canvas = context;
    canvas->strips++;
    canvas->sum += from.x + to.y + normal.z + width + color.a;
}

static test_canvas draw_layers(const hexa_world *world, unsigned layers) {
    test_canvas canvas = {0};
    hexa_draw draw = hexa_draw_default();
    draw.context = &canvas;
    draw.layers = layers;
    draw.solid = take_solid;
    draw.line = take_line;
    draw.strip = take_strip;
    assert_ok(hexa_world_draw(world, &draw));
    return canvas;
}

Test(device, each_is_drawn_on_the_devices_layer) {
    FOR_EACH_AXLE(axle) {
        hexa_device_id devices[DEVICE_KINDS];
        fit_all(&axle, devices);
        command_all(axle.world, devices, 1.5);
        advance(axle.world, 0.3);
        test_canvas canvas = draw_layers(axle.world, 0);
        assert_equal(canvas.solids + canvas.lines + canvas.strips, 0);
        canvas = draw_layers(axle.world, HEXA_DRAW_DEVICES);
        assert_equal(canvas.glowing, 1);
        assert_vec3_near(
            canvas.light,
            hexa_pose_apply(scene_state(axle.world, axle.body).pose, (hexa_vec3){0, 0.5, 0}), 1e-9);
        for (int kind = 0; kind < DEVICE_KINDS; kind++) {
            int before = canvas.solids + canvas.lines + canvas.strips;
            assert_ok(hexa_device_destroy(axle.world, devices[kind]));
            canvas = draw_layers(axle.world, HEXA_DRAW_DEVICES);
            assert_equal(canvas.solids + canvas.lines + canvas.strips < before, kind != ENCODER);
        }
    }
}

typedef struct run_outcome {
    uint64_t hash;
    double reading;
    double drawn;
} run_outcome;

static run_outcome run_on(hexa_world *world, const hexa_device_id *devices) {
    run_outcome outcome;
    advance(world, 0.2);
    assert_ok(hexa_world_get_hash(world, &outcome.hash));
    assert_ok(hexa_encoder_get_position(world, devices[ENCODER], &outcome.reading));
    outcome.drawn = draw_layers(world, HEXA_DRAW_DEVICES).sum;
    return outcome;
}

static void assert_continues(hexa_world *world, const hexa_device_id *devices, const void *snapshot,
                             size_t size, run_outcome expected) {
    command_all(world, devices, 3);
    advance(world, 0.1);
    assert_ok(hexa_world_restore_snapshot(world, snapshot, size));
    run_outcome outcome = run_on(world, devices);
    assert_true(outcome.hash == expected.hash);
    assert_near(outcome.reading, expected.reading, 0);
    assert_near(outcome.drawn, expected.drawn, 0);
}

Test(device, a_snapshot_restores_each_bit_for_bit_in_its_world_or_a_twin) {
    FOR_EACH_AXLE(axle) {
        test_axle twin = axle_create(axle.kind);
        hexa_device_id devices[DEVICE_KINDS];
        hexa_device_id twins[DEVICE_KINDS];
        fit_all(&axle, devices);
        fit_all(&twin, twins);
        command_all(axle.world, devices, 1.5);
        advance(axle.world, 0.2);
        size_t size = 0;
        assert_ok(hexa_world_get_snapshot_size(axle.world, &size));
        void *snapshot = malloc(size);
        assert_ok(hexa_world_save_snapshot(axle.world, snapshot, size, NULL));
        run_outcome expected = run_on(axle.world, devices);
        assert_continues(axle.world, devices, snapshot, size, expected);
        assert_continues(twin.world, twins, snapshot, size, expected);
        free(snapshot);
        hexa_world_destroy(twin.world);
    }
}
