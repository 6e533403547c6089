// Servos. URDF has no gains and often no limits, so those follow from the robot's weight W, its
// typical length L, and the time sqrt(L / g) in which things of that size fall.
#include <string.h>

#include "base/scalar.h"
#include "model/mend.h"

#define FRICTION_ERROR 0.002 // by which dry friction may hold a joint back, rad
#define HALF_RANGE 1.57      // of a joint that states none, rad

// Limits that are no more than these are placeholders.
#define PLACEHOLDER_SPEED 0.01 // rad/s; for a slider, hundredths of the mechanism's length a second
#define PLACEHOLDER_EFFORT 0.01 // of what the joint's own link takes to hold level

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

static bool has_stops(const hx_draft_joint *stated) {
    return stated->kind == HX_DRAFT_REVOLUTE || stated->kind == HX_DRAFT_PRISMATIC;
}

// Stops that are both zero were never filled in.
static bool states_range(const hx_mending *mending, const hx_draft_joint *stated) {
    return has_stops(stated) && (stated->servo.lower != stated->servo.upper ||
                                 (mending->faithful && stated->servo.lower != 0));
}

static bool slides(const hx_mending *mending, int joint) {
    return mending->mechanism->links[joint + 1].joint == HEXA_LINK_SLIDER;
}

// Friction and damping need more stiffness; kd then keeps every joint's lag the same.
static void guess_gains(const hx_mending *mending, int joint, unsigned given, double stiffness) {
    hexa_mechanism *mechanism = mending->mechanism;
    hexa_servo *servo = &mechanism->links[joint + 1].servo;
    double lag = 0.1 * sqrt(mending->length / HX_GRAVITY);
    bool slider = slides(mending, joint);
    double travel = slider ? mending->length : 1; // that stands for a radian
    if (!(given & HEXA_OVERRIDE_KP)) {
        servo->kp = stiffness / (travel * travel) + servo->friction / (FRICTION_ERROR * travel) +
                    servo->damping / lag;
        hx_note_value(mechanism, HEXA_NOTE_GAINS, mechanism->joint_labels[joint],
                      slider ? "a slider's kp" : "kp", servo->kp, slider ? "N/m" : "N m/rad");
    }
    if (!(given & HEXA_OVERRIDE_KD)) {
        servo->kd = hx_max(lag * servo->kp - servo->damping, 0);
        hx_note_value(mechanism, HEXA_NOTE_GAINS, mechanism->joint_labels[joint],
                      slider ? "a slider's kd" : "kd", servo->kd, slider ? "N s/m" : "N m s/rad");
    }
}

// A walker's missing limit is guessed. Any other mechanism does without.
static void replace_limit(const hx_mending *mending, int joint, bool speed, double guess) {
    static const char *const texts[2][2][2] = {
        {{"no effort, so", "no effort, so unlimited"},
         {"effort taken for a placeholder, so", "effort taken for a placeholder, so unlimited"}},
        {{"no velocity, so", "no velocity, so unlimited"},
         {"velocity taken for a placeholder, so",
          "velocity taken for a placeholder, so unlimited"}}};
    hexa_mechanism *mechanism = mending->mechanism;
    hexa_servo *servo = &mechanism->links[joint + 1].servo;
    double *limit = speed ? &servo->max_speed : &servo->max_torque;
    const char *text = texts[speed][*limit > 0][mending->faithful];
    const char *unit = speed ? "rad/s" : "N m";
    *limit = mending->faithful ? HEXA_UNLIMITED : guess;
    hx_note_value(mechanism, HEXA_NOTE_LIMITS, mechanism->joint_labels[joint], text, *limit,
                  mending->faithful ? NULL : unit);
}

static void guess_limits(const hx_mending *mending, int joint, unsigned given) {
    const hexa_link_def *link = &mending->mechanism->links[joint + 1];
    const hexa_servo *servo = &link->servo;
    double length = mending->length;
    double pace = sqrt(HX_GRAVITY / length);
    double doubt = mending->draft->was_saved ? 0 : 1;
    bool slider = slides(mending, joint);
    double lever = slider ? 0 : hexa_vec3_length(hexa_vec3_cross(link->axis, link->mass.center));
    if (!(given & HEXA_OVERRIDE_MAX_SPEED) &&
        servo->max_speed <= doubt * PLACEHOLDER_SPEED * (slider ? 0.01 * length : 1)) {
        replace_limit(mending, joint, true, pace);
    }
    if (!(given & HEXA_OVERRIDE_MAX_TORQUE) &&
        servo->max_torque <= doubt * PLACEHOLDER_EFFORT * link->mass.mass * HX_GRAVITY * lever) {
        replace_limit(mending, joint, false,
                      0.5 * hx_mechanism_mass(mending->mechanism) * HX_GRAVITY * length +
                          servo->friction + servo->damping * pace);
    }
}

static hexa_status mend_servo(hx_mending *mending, int joint, double stiffness) {
    hexa_mechanism *mechanism = mending->mechanism;
    const hx_draft_joint *stated = hx_stated_joint(mending, joint);
    hexa_link_def *link = &mechanism->links[joint + 1];
    hexa_servo *servo = &link->servo;
    *servo = stated->servo;
    bool ranged = states_range(mending, stated);
    servo->lower = ranged ? hx_min(stated->servo.lower, stated->servo.upper) : -HEXA_UNLIMITED;
    servo->upper = ranged ? hx_max(stated->servo.lower, stated->servo.upper) : HEXA_UNLIMITED;
    unsigned given = apply_overrides(mending, joint, servo);
    given |= stated->gains;
    if (ranged && stated->servo.lower > stated->servo.upper && !(given & HEXA_OVERRIDE_RANGE)) {
        hx_note(mechanism, HEXA_NOTE_LIMITS, mechanism->joint_labels[joint],
                "lower and upper swapped");
    }
    guess_limits(mending, joint, given);
    guess_gains(mending, joint, given, stiffness);
    link->angle = hx_clamp(stated->stand, servo->lower, servo->upper);
    return hx_with_name(hx_check_mechanism_servo(servo), stated->label.name);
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

// A zero pose may be anywhere, so a walker's missing range is put about the resting angle.
void hx_mend_range(hx_mending *mending, int joint) {
    hexa_mechanism *mechanism = mending->mechanism;
    const hx_draft_joint *stated = hx_stated_joint(mending, joint);
    hexa_link_def *link = &mechanism->links[joint + 1];
    if (!has_stops(stated) || states_range(mending, stated) ||
        hx_range_is_overridden(mending->def, stated->label.name)) {
        return;
    }
    if (mending->faithful) {
        hx_note(mechanism, HEXA_NOTE_LIMITS, mechanism->joint_labels[joint],
                "no range, so unlimited");
        return;
    }
    link->servo.lower = link->angle - HALF_RANGE;
    link->servo.upper = link->angle + HALF_RANGE;
    hx_note_value(mechanism, HEXA_NOTE_LIMITS, mechanism->joint_labels[joint],
                  "no range, so to either side of standing", HALF_RANGE, "rad");
}
