// Joints that follow others.
#include "base/scalar.h"
#include "model/mend.h"

#define MOST_RATIO 1e6

// Follows a chain of mimic joints to its head. False, with a note, if it has none.
static bool find_leader(hx_mending *mending, int joint, hx_mimic *mimic) {
    hexa_mechanism *mechanism = mending->mechanism;
    *mimic = (hx_mimic){joint, joint, 1, 0};
    for (int hop = 0; hop < mechanism->link_count; hop++) {
        const hx_draft_joint *stated = hx_stated_joint(mending, mimic->leader);
        int next = 0;
        if (!stated->mimics ||
            hx_mechanism_find_joint(mechanism, stated->mimics, &next) != HEXA_OK) {
            if (hop > 0 && fabs(mimic->ratio) <= MOST_RATIO && fabs(mimic->offset) <= MOST_RATIO) {
                return true;
            }
            break;
        }
        *mimic = (hx_mimic){joint, next, mimic->ratio * stated->mimic_ratio,
                            mimic->ratio * stated->mimic_offset + mimic->offset};
    }
    hx_note(mechanism, HEXA_NOTE_STRUCTURE, mechanism->joint_labels[joint],
            "mimic joint with no moving leader driven on its own");
    return false;
}

static double followed_angle(const hexa_mechanism *mechanism, const hx_mimic *mimic) {
    return mimic->ratio * mechanism->links[mimic->leader + 1].angle + mimic->offset;
}

void hx_mend_mimic(hx_mending *mending, int joint) {
    hexa_mechanism *mechanism = mending->mechanism;
    hx_mimic mimic;
    if (hx_stated_joint(mending, joint)->mimics && find_leader(mending, joint, &mimic)) {
        hexa_link_def *link = &mechanism->links[joint + 1];
        link->angle =
            hx_clamp(followed_angle(mechanism, &mimic), link->servo.lower, link->servo.upper);
        mechanism->mimics[mechanism->mimic_count++] = mimic;
    }
}

// Exporters copy a leader's stops to a follower that moves the other way, and the two would jam.
static void free_jammed_stops(hexa_mechanism *mechanism, const hx_mimic *mimic) {
    const hexa_servo *leader = &mechanism->links[mimic->leader + 1].servo;
    hexa_servo *servo = &mechanism->links[mimic->joint + 1].servo;
    double angle = followed_angle(mechanism, mimic);
    double one_end = mimic->ratio == 0 ? angle : mimic->ratio * leader->lower + mimic->offset;
    double other_end = mimic->ratio == 0 ? angle : mimic->ratio * leader->upper + mimic->offset;
    double room = hx_min(hx_max(one_end, other_end), servo->upper) -
                  hx_max(hx_min(one_end, other_end), servo->lower);
    if (angle < servo->lower || angle > servo->upper || (room <= 0 && one_end != other_end)) {
        servo->lower = -HEXA_UNLIMITED;
        servo->upper = HEXA_UNLIMITED;
        hx_note(mechanism, HEXA_NOTE_LIMITS, mechanism->joint_labels[mimic->joint],
                "stops of a mimic joint left out, for they would jam its leader");
    }
}

static void couple(hexa_mechanism *mechanism, const hx_mimic *mimic) {
    hexa_link_def *link = &mechanism->links[mimic->joint + 1];
    link->coupling = (hexa_link_coupling){mimic->leader + 1, mimic->ratio, mimic->offset};
    link->angle = followed_angle(mechanism, mimic);
    free_jammed_stops(mechanism, mimic);
}

bool hx_mend_coupling_within(hx_mending *mending, int joint, int first, int count) {
    const double most = 500; // well within what a gait takes
    hx_mimic mimic;
    bool within = find_leader(mending, joint, &mimic) && mimic.leader >= first &&
                  mimic.leader < first + count && fabs(mimic.ratio) < most &&
                  fabs(mimic.offset) < most;
    if (within) {
        couple(mending->mechanism, &mimic);
    }
    return within;
}

void hx_mend_couplings(hx_mending *mending) {
    hexa_mechanism *mechanism = mending->mechanism;
    for (int joint = 0; joint < mechanism->link_count - 1; joint++) {
        hx_mimic mimic;
        if (hx_stated_joint(mending, joint)->mimics && find_leader(mending, joint, &mimic)) {
            couple(mechanism, &mimic);
        }
    }
}
