// A multibody: the def that makes its tree and its links again, and then its state.
#include "physics/multibody/multibody.h"
#include "physics/save/sections.h"

typedef struct plan {
    hexa_multibody_def def;
    hexa_link_def links[HEXA_MAX_LINKS];
    int link_slots[HEXA_MAX_LINKS];
    hexa_appearance appearance;
} plan;

static hexa_link_def def_of_link(const hx_multibody *multibody, int index) {
    hexa_link_def link = hexa_link_def_default();
    link.mass = multibody->links[index]->mass;
    if (index > 0) {
        const hx_link_joint *joint = &multibody->joints[index - 1];
        link.parent = joint->parent;
        link.pose = joint->given_pose;
        link.axis = joint->given_axis;
        link.servo = multibody->drives[index - 1].servo;
        link.angle = joint->first_angle;
        link.joint = joint->slides ? HEXA_LINK_SLIDER : HEXA_LINK_HINGE;
        link.rotor_inertia = joint->rotor_inertia;
        link.coupling = joint->coupling;
    }
    return link;
}

static void describe(const hx_multibody *multibody, plan *out) {
    out->def.link_count = multibody->link_count;
    out->def.pose = multibody->state->pose;
    out->def.solver = multibody->links[0]->reduced ? HEXA_SOLVER_AUTO : HEXA_SOLVER_ODE;
    out->def.fixed_base = multibody->links[0]->anchored;
    out->appearance = multibody->appearance;
    for (int i = 0; i < multibody->link_count; i++) {
        out->links[i] = def_of_link(multibody, i);
        out->link_slots[i] = (int)multibody->links[i]->object.id.slot;
    }
}

static void keep_link(hx_archive *archive, int index, hexa_link_def *link, int *slot) {
    hexa_servo *servo = &link->servo;
    HX_KEEP_INTEGER(archive, 1, *slot, 1, INT32_MAX);
    HX_KEEP(archive, 2, HX_CHECKED_LATER, HX_MASS_PARTS(link->mass));
    if (index == 0) {
        return;
    }
    HX_KEEP_INTEGER(archive, 3, link->parent, 0, index - 1);
    HX_KEEP_INTEGER(archive, 4, link->joint, 0, HEXA_LINK_SLIDER);
    HX_KEEP(archive, 5, HX_CHECKED_LATER, HX_POSE_PARTS(link->pose), HX_XYZ(link->axis),
            &link->angle, &link->rotor_inertia);
    HX_KEEP(archive, 6, HX_CHECKED_LATER, &servo->kp, &servo->kd, &servo->max_torque,
            &servo->max_speed, &servo->lower, &servo->upper, &servo->damping, &servo->friction);
    HX_KEEP_INTEGER(archive, 7, link->coupling.leader, 0, HEXA_MAX_LINKS - 1);
    if (link->coupling.leader > 0) {
        HX_KEEP(archive, 8, HX_CHECKED_LATER, &link->coupling.ratio, &link->coupling.offset);
    }
}

static hexa_status keep_plan(hx_archive *archive, int slot, plan *own) {
    hexa_multibody_def *def = &own->def;
    HX_KEEP_INTEGER(archive, 2, def->solver, 0, HEXA_SOLVER_ODE);
    HX_KEEP_FLAGS(archive, 3, &def->fixed_base);
    hx_keep_pose(archive, 4, &def->pose);
    int count = 0;
    for (; count < HEXA_MAX_LINKS && hx_record_open(archive, 5, count < def->link_count); count++) {
        if (archive->reading) {
            own->links[count] = hexa_link_def_default();
            own->link_slots[count] = 0;
        }
        keep_link(archive, count, &own->links[count], &own->link_slots[count]);
        hx_record_close(archive);
    }
    def->link_count = count;
    if (hx_record_open(archive, 6, own->appearance.store != NULL)) {
        hx_archive_note(archive, hx_keep_appearance(archive, slot, &own->appearance));
        hx_record_close(archive);
    }
    return hx_archive_status(archive);
}

// It is left asleep, as every body is until the record of those that are awake.
static hexa_status make_multibody(hexa_world *world, int slot, plan *own) {
    hexa_multibody_id id;
    own->def.links = own->links;
    own->def.appearance = own->appearance.store ? &own->appearance : NULL;
    HX_TRY(hx_claim_slot(world, HX_MULTIBODY, slot));
    for (int i = own->def.link_count - 1; i >= 0; i--) {
        HX_TRY(hx_claim_slot(world, HX_BODY, own->link_slots[i]));
    }
    HX_TRY(hexa_multibody_create(world, &own->def, &id));
    hx_awake_remove(world, hx_body_at(world, (uint32_t)own->link_slots[0]));
    ((hx_multibody *)hx_object_at(world, HX_MULTIBODY, slot))->state->pose = own->def.pose;
    return HEXA_OK;
}

static hexa_status keep_self_pairs(hx_archive *archive, hx_multibody *multibody) {
    _Static_assert(sizeof(hx_link_pair) == 2 * sizeof(int), "pairs are saved as a list of numbers");
    int links = multibody->link_count;
    int count = multibody->self_pairs.count;
    const hx_link_pair *pairs =
        hx_keep_list(archive, 7, multibody->self_pairs.items, &count, 2, sizeof(int));
    for (int i = 0; archive->reading && i < count; i++) {
        hx_link_pair pair = pairs[i];
        hx_link_pair last = i > 0 ? pairs[i - 1] : (hx_link_pair){0, 0};
        HX_TRY(hx_check_index("self_pairs", pair.second, links));
        HX_TRY(hx_check_index("self_pairs", pair.first, pair.second));
        HX_TRY(hx_check(pair.second * links + pair.first > last.second * links + last.first,
                        "self_pairs", "must be in order", i));
        if (!HX_APPEND(multibody->self_pairs, pair)) {
            return hx_fail_memory();
        }
    }
    return HEXA_OK;
}

static hexa_status keep_actuation(hx_archive *archive, hx_actuation *own) {
    HX_KEEP(archive, 6, HX_FINITE, &own->period, &own->latency, &own->resolution, &own->horn_error,
            &own->slack, &own->braking, &own->amperes_per_torque, &own->idle_current, &own->until);
    hx_keep_real_array(archive, 7, HX_FAR, own->taken, HX_COMMANDS_KEPT);
    HX_TRY(hx_check_non_negative("slack", own->slack));
    return hx_check_non_negative("braking", own->braking);
}

static hexa_status keep_joint_state(hx_archive *archive, hx_multibody *multibody, int joint) {
    hx_tree_joint *now = &multibody->state->joints[joint];
    hx_servo_meter *meter = &multibody->meters[joint];
    hx_drive *drive = &multibody->drives[joint];
    HX_KEEP(archive, 1, HX_FAR, &now->angle, &now->speed, &drive->command);
    HX_KEEP(archive, 2, HX_FINITE, &now->acceleration, &now->torque, &now->friction);
    HX_KEEP(archive, 3, 1, &now->servo_side, &now->friction_side, &now->stop_side);
    HX_KEEP_INTEGER(archive, 4, drive->mode, 0, HEXA_SERVO_TORQUE);
    HX_KEEP(archive, 5, HX_FINITE, &meter->peak_torque, &meter->work, &meter->positive_work,
            &meter->charge);
    return multibody->actuations ? keep_actuation(archive, &multibody->actuations[joint]) : HEXA_OK;
}

static hexa_status keep_state(hx_archive *archive, hx_multibody *multibody) {
    hx_tree_state *state = multibody->state;
    hx_multibody_motion *motion = &multibody->motion;
    bool actuated = multibody->actuations != NULL;
    HX_KEEP_FLAGS(archive, 8, &actuated);
    if (actuated && !multibody->actuations && !hx_multibody_allocate_actuators(multibody)) {
        return hx_fail_memory();
    }
    HX_KEEP(archive, 9, HX_FAR, HX_XYZ(state->linear), HX_XYZ(state->angular));
    HX_KEEP(archive, 10, HX_FINITE, HX_XYZ(state->angular_acceleration), &state->momentum.open,
            HX_XYZ(state->momentum.leaving), HX_XYZ(state->momentum.excess));
    HX_KEEP(archive, 11, HX_FINITE, HX_XYZ(motion->velocity), HX_XYZ(motion->acceleration),
            &motion->fastest, &motion->power);
    for (int j = 0; j < hx_joint_count(multibody) && hx_record_open(archive, 12, true); j++) {
        hx_archive_note(archive, keep_joint_state(archive, multibody, j));
        hx_record_close(archive);
    }
    if (archive->reading) {
        hx_tree_place(multibody->placed, state);
    }
    return HEXA_OK;
}

hexa_status hx_keep_multibody(hx_archive *archive, hx_object *object) {
    plan own;
    int slot;
    own.def = hexa_multibody_def_default();
    own.appearance = (hexa_appearance){0};
    if (object) {
        describe((hx_multibody *)object, &own);
    }
    HX_TRY(hx_keep_slot(archive, 1, HX_MULTIBODY, object, &slot));
    hexa_status status = keep_plan(archive, slot, &own);
    if (archive->reading) {
        status = status == HEXA_OK ? make_multibody(archive->world, slot, &own) : status;
        hx_appearance_release(&own.appearance);
    }
    HX_TRY(status);
    hx_multibody *multibody = (hx_multibody *)hx_object_at(archive->world, HX_MULTIBODY, slot);
    HX_TRY(keep_self_pairs(archive, multibody));
    return keep_state(archive, multibody);
}
