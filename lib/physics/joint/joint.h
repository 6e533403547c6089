// What joints of every kind share: frames, counted turns, the load read back, and breaking.
#ifndef HEXA_PHYSICS_JOINT_JOINT_H
#define HEXA_PHYSICS_JOINT_JOINT_H

#include "physics/constraint.h"
#include "physics/joint/angles.h"
#include "physics/joint/rows.h"
#include "physics/joint/span.h"

// What the next solve starts from.
typedef struct hx_joint_history {
    int row_count;
    signed char sides[HX_MAX_ROWS];
    double impulse; // its load times the recent substep, so a blow in a short one is no great load
    hexa_vec3 calm_spin[2]; // these two as in hx_joint_input
    hexa_vec3 calm_slide;
    double given_speed; // up to which its hard rows do the host's work, and so make no error
} hx_joint_history;

// All of an hx_joint that a snapshot keeps.
typedef struct hx_joint_state {
    hexa_joint_base base; // without its bodies and its user pointer
    hexa_pose frames[2];  // `base`'s, each in its body's frame
    hx_chart chart;
    double expected[3]; // the angles to within half a turn, which is how turns are counted
    hexa_joint_wrench constraint;
    hexa_joint_wrench drive;
    hx_joint_history history;
} hx_joint_state;

// The first member of each kind's own struct.
typedef struct hx_joint {
    hx_constraint constraint;
    hexa_joint_kind kind;
    hx_joint_state state;

    // From `prepare` to `finish`.
    hx_angles angles;
    hx_frame axes; // A's frame
} hx_joint;

// ---- joint_base.c

hexa_joint_base hx_joint_base_default(void);

// Between two bodies, at a frame that is given in the world.
hexa_joint_base hx_joint_base_at(hexa_body_id a, hexa_body_id b, hexa_vec3 anchor, hexa_vec3 axis);

hexa_status hx_check_joint_base(const hexa_joint_base *base);

// `fields` names the stop's spring, damper and bounce.
hexa_status hx_check_joint_stop(const char *const fields[3], const hexa_joint_stop *stop);

hexa_status hx_check_joint_range(double lower, double upper);

// Finite, and small enough that no row overflows.
hexa_status hx_check_joint_gain(const char *field, double value); // not negative
hexa_status hx_check_joint_position(const char *field, double value);
hexa_status hx_check_joint_velocity(const char *field, double value);

// Takes on a base that has been checked. New frames restart the count of turns.
void hx_joint_set_base(hx_joint *joint, const hexa_joint_base *base);
hexa_joint_base hx_joint_get_base(const hx_joint *joint);

// Refuses a base that names other bodies than the joint's.
hexa_status hx_check_same_bodies(const hx_joint *joint, const hexa_joint_base *base);

// ---- joint.c

// Adds a joint of `size` bytes, from a def that has been checked but for its bodies.
hexa_status hx_joint_create(hexa_world *world, const hx_constraint_class *type, size_t size,
                            const hexa_joint_base *base, hx_joint **joint);

hexa_status hx_joint_find(const hexa_world *world, hexa_joint_id id, hx_joint **joint);

// Sets one number of a def, and wakes the bodies if that is news.
void hx_joint_change(hx_joint *joint, double *setting, double value);

void hx_joint_measure(const hx_joint *joint, hx_joint_span *span, hx_angles *angles);

// If a range is clearly less than a turn, the angle is next read in the turn that is nearest to it.
void hx_joint_count_within(hx_joint *joint, int angle, double lower, double upper);

// ---- joint_step.c

// Starts an empty list of its rows, which go in `items`.
void hx_joint_start_rows(const hx_joint *joint, const hx_pace *pace, hx_row *items, hx_rows *rows);

// The start of `prepare`: measures the span and `joint->angles`, and begins a list of rows.
void hx_joint_begin(hx_joint *joint, const hx_island_problem *problem, hx_joint_input *input,
                    hx_joint_span *span, hx_rows *rows);

// The end of `prepare`. A `tethered` joint pulls along the line between its anchors.
void hx_joint_submit(hx_joint *joint, const hx_joint_span *span, hx_rows *rows,
                     hx_joint_input *input, bool tethered);

// The end of `finish`.
void hx_joint_finish(hx_joint *joint, hx_island_problem *problem, const hx_joint_input *input);

// ---- joint_draw.c

void hx_joint_draw_frames(const hx_joint_span *span, const hexa_draw *draw);

// The range of a linear axis, or the arc of a turning one; `axis` is a hexa_d6_axis.
void hx_joint_draw_range(const hx_joint_span *span, int axis, double lower, double upper,
                         const hexa_draw *draw);

void hx_joint_draw_cone(const hx_joint_span *span, hx_swing_cone cone, const hexa_draw *draw);

// A circle about A's anchor, at right angles to one of its axes.
void hx_joint_draw_ring(const hx_joint_span *span, int normal, double radius,
                        const hexa_draw *draw);

// A rope from anchor to anchor, which hangs along `gravity` while it is slack.
void hx_joint_draw_rope(const hx_joint_span *span, double length, double width, hexa_vec3 gravity,
                        const hexa_draw *draw);

#endif
