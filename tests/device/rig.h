// Things for devices to be fitted to, in worlds with no gravity.
#ifndef HEXA_TESTS_DEVICE_RIG_H
#define HEXA_TESTS_DEVICE_RIG_H

#include <hexa/hexa.h>

#include "support/scene.h"

#define DEVICE_STEP 0.001  // s; closed forms are those of continuous time
#define DEVICE_INERTIA 0.1 // kg m^2 of what turns, and kg of what slides

typedef enum axle_kind {
    AXLE_HINGE,
    AXLE_SLIDER,
    AXLE_D6_TWIST,
    AXLE_D6_SWING,
    AXLE_D6_SLIDE,
    AXLE_MULTIBODY,
    AXLE_MULTIBODY_ON_ODE,
    AXLE_KINDS
} axle_kind;

// One degree of freedom along or about z.
typedef struct test_axle {
    axle_kind kind;
    hexa_world *world;
    hexa_body_id body; // that moves
    hexa_mount mount;
} test_axle;

// Runs the body of a test with `axle` of each kind in turn.
#define FOR_EACH_AXLE(axle)                                                                        \
    for (test_axle axle = axle_create(0); (axle).world; (axle) = axle_next(&(axle)))

static inline bool axle_slides(const test_axle *axle) {
    return axle->kind == AXLE_SLIDER || axle->kind == AXLE_D6_SLIDE;
}

hexa_world *weightless_world(void);
hexa_body_id add_free_body(hexa_world *world, hexa_pose pose, double mass, double inertia);
void advance(hexa_world *world, double seconds);

test_axle axle_create(axle_kind kind);
test_axle axle_next(test_axle *axle); // destroys it, and after the last kind gives no world
void axle_set_losses(const test_axle *axle, double damping, double friction);
void axle_load(const test_axle *axle, double force, double seconds);
double axle_speed(const test_axle *axle); // read from the body, not from a device

hexa_motor_def axle_motor_def(const test_axle *axle);
hexa_device_id axle_add_motor(const test_axle *axle, const hexa_motor_def *def); // or null
hexa_device_id axle_add_brake(const test_axle *axle, double damping);
hexa_motor_state motor_state(const test_axle *axle, hexa_device_id motor);

// Within 1%.
#define assert_close(value, expected)                                                              \
    assert_near((value), (expected), 0.01 * fabs((double)(expected)))

#endif
