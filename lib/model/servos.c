// Servos. URDF has no gains and often no limits, so those follow from the robot's weight W, its
// typical length L, and the time sqrt(L / g) in which things of that size fall.
#include <string.h>

#include "base/scalar.h"
#include "model/mend.h"

#define FRICTION_ERROR 0.002 // by which dry friction may hold a joint back, rad
#define HALF_RANGE 1.57      // of a joint that states none, rad

static bool applies(const hexa_servo_override *override, const char *joint) {
    return !override->joint || strcmp(override->joint, joint) == 0;
}

bool hx_range_is_overridden(const hexa_urdf_def *def, const char *joint) {
    for (int i = 0; i < def->servo_count; i++) {
        if (applies(&def->servos[i], joint) && def->servos[i].fields & HEXA_OVERRIDE_RANGE) {
            return true;
        }
    }
    return false;
}

// Returns the fields that were overridden.
static unsigned apply_overrides(const hx_mending *mending, int joint, hexa_servo *servo) {
    unsigned given = 0;
    for (int i = 0; i < mending->def->servo_count; i++) {
        const hexa_servo_override *override = &mending->def->servos[i];
        const hexa_servo *new = &override->servo;
        unsigned fields =
            applies(override, mending->mechanism->joint_labels[joint].name) ? override->fields : 0;
        servo->kp = fields & HEXA_OVERRIDE_KP ? new->kp : servo->kp;
        servo->kd = fields & HEXA_OVERRIDE_KD ? new->kd : servo->kd;
        servo->max_torque = fields & HEXA_OVERRIDE_MAX_TORQUE ? new->max_torque : servo->max_torque;
        servo->max_speed = fields & HEXA_OVERRIDE_MAX_SPEED ? new->max_speed : servo->max_speed;
        servo->lower = fields & HEXA_OVERRIDE_RANGE ? new->lower : servo->lower;
        servo->upper = fields & HEXA_OVERRIDE_RANGE ? new->upper : servo->upper;
        servo->damping = fields & HEXA_OVERRIDE_DAMPING ? new->damping : servo->damping;
        servo->friction = fields & HEXA_OVERRIDE_FRICTION ? new->friction : servo->friction;
        given |= fields;
    }
    return given;
}

static bool states_range(const hx_draft_joint *stated) {
    return stated->kind == HX_DRAFT_REVOLUTE && stated->servo.lower != stated->servo.upper;
}

// Friction and damping need more stiffness; kd then keeps every joint's lag the same.
static void guess_gains(const hx_mending *mending, int joint, unsigned given, double stiffness) {
    hx_mechanism *mechanism = mending->mechanism;
    hexa_servo *servo = &mechanism->links[joint + 1].servo;
    double lag = 0.1 * sqrt(mending->length / HX_GRAVITY);
    if (!(given & HEXA_OVERRIDE_KP)) {
        servo->kp = stiffness + servo->friction / FRICTION_ERROR + servo->damping / lag;
        hx_note_value(mechanism, HEXA_NOTE_GAINS, mechanism->joint_labels[joint], "kp", servo->kp,
                      "N m/rad");
    }
    if (!(given & HEXA_OVERRIDE_KD)) {
        servo->kd = hx_max(lag * servo->kp - servo->damping, 0);
        hx_note_value(mechanism, HEXA_NOTE_GAINS, mechanism->joint_labels[joint], "kd", servo->kd,
                      "N m s/rad");
    }
}

static void guess_limits(const hx_mending *mending, int joint, unsigned given) {
    hx_mechanism *mechanism = mending->mechanism;
    hexa_servo *servo = &mechanism->links[joint + 1].servo;
    double length = mending->length;
    if (!(given & HEXA_OVERRIDE_MAX_SPEED) && servo->max_speed <= 0) {
        servo->max_speed = sqrt(HX_GRAVITY / length);
        hx_note_value(mechanism, HEXA_NOTE_LIMITS, mechanism->joint_labels[joint],
                      "no velocity, so", servo->max_speed, "rad/s");
    }
    if (!(given & HEXA_OVERRIDE_MAX_TORQUE) && servo->max_torque <= 0) {
        servo->max_torque = 0.5 * hx_mechanism_mass(mechanism) * HX_GRAVITY * length +
                            servo->friction + servo->damping * sqrt(HX_GRAVITY / length);
        hx_note_value(mechanism, HEXA_NOTE_LIMITS, mechanism->joint_labels[joint], "no effort, so",
                      servo->max_torque, "N m");
    }
}

static hexa_status mend_servo(hx_mending *mending, int joint, double stiffness) {
    hx_mechanism *mechanism = mending->mechanism;
    const hx_draft_joint *stated = hx_stated_joint(mending, joint);
    hexa_link_def *link = &mechanism->links[joint + 1];
    hexa_servo *servo = &link->servo;
    *servo = stated->servo;
    bool ranged = states_range(stated);
    servo->lower = ranged ? hx_min(stated->servo.lower, stated->servo.upper) : -HEXA_UNLIMITED;
    servo->upper = ranged ? hx_max(stated->servo.lower, stated->servo.upper) : HEXA_UNLIMITED;
    unsigned given = apply_overrides(mending, joint, servo);
    given |= stated->has_gains ? HEXA_OVERRIDE_KP | HEXA_OVERRIDE_KD : 0U;
    if (ranged && stated->servo.lower > stated->servo.upper && !(given & HEXA_OVERRIDE_RANGE)) {
        hx_note(mechanism, HEXA_NOTE_LIMITS, mechanism->joint_labels[joint],
                "lower and upper swapped");
    }
    guess_limits(mending, joint, given);
    guess_gains(mending, joint, given, stiffness);
    link->angle = hx_clamp(stated->stand, servo->lower, servo->upper);
    return hx_with_name(hx_check_mechanism_servo(servo), stated->name);
}

hexa_status hx_mend_servos(hx_mending *mending, double stiffness) {
    for (int i = 0; i < mending->def->servo_count; i++) {
        const char *name = mending->def->servos[i].joint;
        int joint;
        HX_TRY(name ? hx_mechanism_find_joint(mending->mechanism, name, &joint) : HEXA_OK);
    }
    for (int joint = 0; joint < mending->mechanism->link_count - 1; joint++) {
        HX_TRY(mend_servo(mending, joint, stiffness));
    }
    return HEXA_OK;
}

// A leader that was welded leaves nothing to follow.
void hx_mend_mimic(hx_mending *mending, int joint) {
    hx_mechanism *mechanism = mending->mechanism;
    const hx_draft_joint *stated = hx_stated_joint(mending, joint);
    hx_mimic mimic = {joint, 0, stated->mimic_ratio, stated->mimic_offset};
    if (stated->mimics &&
        hx_mechanism_find_joint(mechanism, stated->mimics, &mimic.leader) == HEXA_OK &&
        mimic.leader != joint) {
        hexa_link_def *link = &mechanism->links[joint + 1];
        link->angle =
            hx_clamp(mimic.ratio * mechanism->links[mimic.leader + 1].angle + mimic.offset,
                     link->servo.lower, link->servo.upper);
        mechanism->mimics[mechanism->mimic_count++] = mimic;
    }
}

// A zero pose may be anywhere, so a missing range is put about the resting angle.
void hx_mend_range(hx_mending *mending, int joint) {
    hx_mechanism *mechanism = mending->mechanism;
    const hx_draft_joint *stated = hx_stated_joint(mending, joint);
    hexa_link_def *link = &mechanism->links[joint + 1];
    if (stated->kind == HX_DRAFT_REVOLUTE && !states_range(stated) &&
        !hx_range_is_overridden(mending->def, stated->name)) {
        link->servo.lower = link->angle - HALF_RANGE;
        link->servo.upper = link->angle + HALF_RANGE;
        hx_note_value(mechanism, HEXA_NOTE_LIMITS, mechanism->joint_labels[joint],
                      "no range, so to either side of standing", HALF_RANGE, "rad");
    }
}
