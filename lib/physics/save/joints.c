// A joint: the def that makes it again, and then what it remembers.
#include "physics/joint/d6.h"
#include "physics/joint/plain.h"
#include "physics/save/sections.h"

#define FRAME_PARTS(f) HX_XYZ((f).anchor), HX_XYZ((f).axis), HX_XYZ((f).secondary_axis)
#define STOP_PARTS(s) &(s).spring, &(s).damper, &(s).bounce
#define DRIVE_PARTS(d) &(d).spring, &(d).damper, &(d).max_force, &(d).max_rate

static void keep_base(hx_archive *archive, hexa_joint_base *base) {
    base->auto_frame_b = false;
    hx_keep_id(archive, 3, &base->body_a.id);
    hx_keep_id(archive, 4, &base->body_b.id);
    HX_KEEP(archive, 5, HX_CHECKED_LATER, FRAME_PARTS(base->frame_a), FRAME_PARTS(base->frame_b));
    HX_KEEP(archive, 6, HX_CHECKED_LATER, &base->break_force, &base->break_torque,
            &base->error_reduction, &base->compliance);
    HX_KEEP_INTEGER(archive, 7, base->group, 0, UINT32_MAX);
    HX_KEEP_FLAGS(archive, 8, &base->collide);
}

// In reading, these two make the joint.
static hexa_status keep_plain_def(hx_archive *archive, hexa_joint_kind kind, hexa_joint_id *id) {
    hexa_joint_def def = hexa_joint_def_default();
    def.kind = kind;
    HX_TRY(archive->reading ? HEXA_OK : hexa_joint_get_def(archive->world, *id, &def));
    keep_base(archive, &def.base);
    HX_KEEP(archive, 9, HX_CHECKED_LATER, &def.lower, &def.upper, STOP_PARTS(def.stop),
            &def.damping, &def.friction, &def.motor_velocity, &def.motor_max_force, &def.force,
            &def.brake);
    return archive->reading ? hexa_joint_create(archive->world, &def, id) : HEXA_OK;
}

static hexa_status keep_d6_def(hx_archive *archive, hexa_joint_id *id) {
    hexa_d6_def def = hexa_d6_def_default();
    hexa_d6_distance *distance = &def.distance;
    HX_TRY(archive->reading ? HEXA_OK : hexa_d6_get_def(archive->world, *id, &def));
    keep_base(archive, &def.base);
    for (int i = 0; i < HEXA_D6_AXES && hx_record_open(archive, 10, true); i++) {
        hexa_d6_axis_def *axis = &def.axes[i];
        HX_KEEP_INTEGER(archive, 1, axis->motion, 0, HEXA_D6_FREE);
        HX_KEEP(archive, 2, HX_CHECKED_LATER, &axis->lower, &axis->upper, DRIVE_PARTS(axis->drive),
                &axis->target, &axis->target_velocity, &axis->damping, &axis->friction);
        HX_KEEP_FLAGS(archive, 3, &axis->drive.per_mass);
        hx_record_close(archive);
    }
    HX_KEEP(archive, 11, HX_CHECKED_LATER, &distance->lower, &distance->upper,
            &distance->winch_speed, &distance->winch_lower, &distance->winch_upper,
            &distance->rope_width, &def.winch_max_force);
    HX_KEEP(archive, 12, HX_CHECKED_LATER, STOP_PARTS(def.linear_stop), STOP_PARTS(def.twist_stop),
            STOP_PARTS(def.swing_stop), DRIVE_PARTS(def.slerp));
    HX_KEEP_FLAGS(archive, 13, &distance->enabled, &def.slerp.per_mass, &def.short_twist);
    return archive->reading ? hexa_d6_create(archive->world, &def, id) : HEXA_OK;
}

static void keep_history(hx_archive *archive, hx_joint *joint) {
    hx_joint_state *state = &joint->state;
    hx_joint_history *history = &state->history;
    HX_KEEP_FLAGS(archive, 14, &joint->constraint.broken, &joint->constraint.disturbed);
    hx_keep_real_array(archive, 15, HX_FAR, state->expected, 3);
    HX_KEEP(archive, 16, HX_FINITE, HX_WRENCH_PARTS(state->constraint),
            HX_WRENCH_PARTS(state->drive));
    HX_KEEP(archive, 17, HX_FINITE, &history->impulse, HX_XYZ(history->calm_spin[0]),
            HX_XYZ(history->calm_spin[1]), HX_XYZ(history->calm_slide), &history->given_speed);
    int row = 0;
    for (; row < HX_MAX_ROWS && hx_comes_next(archive, 18, row < history->row_count); row++) {
        HX_KEEP_INTEGER(archive, 18, history->sides[row], -1, 1);
    }
    history->row_count = archive->reading ? row : history->row_count;
}

static void keep_memory(hx_archive *archive, hx_joint *joint) {
    if (joint->kind != HEXA_JOINT_D6) {
        hx_keep_real_array(archive, 19, HX_FINITE, ((hx_plain *)joint)->impact, 2);
        return;
    }
    hx_d6_memory *memory = &((hx_d6 *)joint)->memory;
    for (int i = 0; i < HEXA_D6_AXES; i++) {
        HX_KEEP(archive, 20, HX_FAR, &memory->goal[i], &memory->impact[i][0],
                &memory->impact[i][1]);
    }
}

hexa_status hx_keep_joint(hx_archive *archive, hx_object *object) {
    hexa_joint_id id = {object ? object->id : (hexa_id){0}};
    hexa_joint_kind kind = object ? ((hx_joint *)object)->kind : HEXA_JOINT_BALL;
    hx_joint *joint;
    int slot;
    HX_TRY(hx_keep_slot(archive, 1, HX_JOINT, object, &slot));
    HX_KEEP_INTEGER(archive, 2, kind, 0, HEXA_JOINT_D6);
    HX_TRY(object ? HEXA_OK : hx_claim_slot(archive->world, HX_JOINT, slot));
    HX_TRY(kind == HEXA_JOINT_D6 ? keep_d6_def(archive, &id) : keep_plain_def(archive, kind, &id));
    HX_TRY(hx_joint_find(archive->world, id, &joint));
    keep_history(archive, joint);
    keep_memory(archive, joint);
    return HEXA_OK;
}

// A root's joints are solved in the order of its list, which depends on all that came and went. In
// reading, the list holds the right joints already, and each is moved to its place.
hexa_status hx_keep_joint_order(hx_archive *archive, hx_body *root, int *places) {
    int count = root->constraints.count;
    hx_constraint **listed = root->constraints.items;
    for (int i = 0; i < count; i++) {
        places[listed[i]->object.id.slot] = i;
    }
    for (int i = 0; i < count; i++) {
        hx_object *joint = &listed[i]->object;
        HX_TRY(hx_keep_reference(archive, 1, HX_JOINT, &joint));
        int from = places[joint->id.slot];
        HX_TRY(hx_check(from >= i && from < count && &listed[from]->object == joint, "slot",
                        "must be of one of the body's joints", joint->id.slot));
        listed[from] = listed[i];
        listed[i] = (hx_constraint *)joint;
        places[listed[from]->object.id.slot] = from;
        places[joint->id.slot] = i;
    }
    return HEXA_OK;
}
