// Joins a file's links by name into one tree, or says why they make none.
#include <stdlib.h>
#include <string.h>

#include "model/mend.h"

#define MAX_PLAY 0.1 // a hinge with no more range than this is not meant to be driven, rad

typedef struct named {
    hx_label label;
    int index;
} named;

// How each of the draft's links is joined. Links are numbered as in the draft; -1 is none.
typedef struct link_relations {
    const hx_draft_joint *joint;
    const hx_draft_joint *self_joint;
    int parent;
    int first_child;
    int sibling;
    int node;
} link_relations;

static int by_name(const void *a, const void *b) {
    return strcmp(((const named *)a)->label.name, ((const named *)b)->label.name);
}

static hexa_status sort_unique(const char *field, named *names, int count) {
    qsort(names, (size_t)count, sizeof *names, by_name);
    for (int i = 1; i < count; i++) {
        if (by_name(&names[i - 1], &names[i]) == 0) {
            int later = names[i].index > names[i - 1].index ? i : i - 1;
            return hx_fail_at(field, names[later].label, "is defined twice");
        }
    }
    return HEXA_OK;
}

static hexa_status check_joint_names(hx_mending *mending) {
    const hx_draft *draft = mending->draft;
    named *names;
    HX_ALLOCATE(&mending->scratch, names, draft->joint_count);
    for (int i = 0; i < draft->joint_count; i++) {
        names[i] = (named){draft->joints[i].label, i};
    }
    return sort_unique("joint", names, draft->joint_count);
}

static hexa_status look_up(const hx_mending *mending, const named *links, hx_label wanted,
                           int *index) {
    named key = {wanted, 0};
    const named *found =
        bsearch(&key, links, (size_t)mending->draft->link_count, sizeof key, by_name);
    if (!found) {
        return hx_fail_at("link", wanted, "is missing: a joint names it");
    }
    *index = found->index;
    return HEXA_OK;
}

static hexa_status join(hx_mending *mending, const named *links, const hx_draft_joint *joint,
                        link_relations *relations) {
    int parent = 0;
    int child = 0;
    HX_TRY(look_up(mending, links, joint->parent, &parent));
    HX_TRY(look_up(mending, links, joint->child, &child));
    if (parent == child) {
        relations[child].self_joint = joint;
        hx_note(mending->mechanism, HEXA_NOTE_STRUCTURE, joint->label,
                "joint from a link to itself left out");
        return HEXA_OK;
    }
    if (relations[child].joint) {
        return hx_fail_at("joint", joint->label,
                          "closes a cycle: its child link already has a parent");
    }
    relations[child].joint = joint;
    relations[child].parent = parent;
    return HEXA_OK;
}

static hexa_status join_all(hx_mending *mending, link_relations *relations) {
    const hx_draft *draft = mending->draft;
    named *links;
    HX_ALLOCATE(&mending->scratch, links, draft->link_count);
    for (int i = 0; i < draft->link_count; i++) {
        links[i] = (named){draft->links[i].label, i};
        relations[i] = (link_relations){.parent = -1, .first_child = -1, .sibling = -1, .node = -1};
    }
    HX_TRY(sort_unique("link", links, draft->link_count));
    for (int i = 0; i < draft->joint_count; i++) {
        HX_TRY(join(mending, links, &draft->joints[i], relations));
    }
    for (int i = draft->link_count - 1; i >= 0; i--) {
        if (relations[i].parent >= 0) {
            relations[i].sibling = relations[relations[i].parent].first_child;
            relations[relations[i].parent].first_child = i;
        }
    }
    return HEXA_OK;
}

// A walk toward the root that takes as many steps as there are links must be on a cycle. The error
// names that cycle's last joint in the file.
static hexa_status check_no_cycle(const hx_mending *mending, const link_relations *relations) {
    int count = mending->draft->link_count;
    for (int start = 0; start < count; start++) {
        int link = start;
        for (int step = 0; step < count && link >= 0; step++) {
            link = relations[link].parent;
        }
        if (link < 0) {
            continue;
        }
        const hx_draft_joint *last = relations[link].joint;
        for (int other = relations[link].parent; other != link; other = relations[other].parent) {
            last = relations[other].joint > last ? relations[other].joint : last;
        }
        return hx_fail_at("joint", last->label, "closes a cycle");
    }
    return HEXA_OK;
}

// A link whose only joint is to itself is the root only if there is no other.
static hexa_status find_root(hx_mending *mending, const link_relations *relations, int *root) {
    const hx_draft *draft = mending->draft;
    *root = -1;
    for (int i = 0; i < draft->link_count; i++) {
        if (relations[i].parent >= 0) {
            continue;
        }
        if (*root >= 0 && !relations[*root].self_joint && !relations[i].self_joint) {
            int stray = relations[*root].first_child < 0 ? *root : i;
            return hx_fail_at("link", draft->links[stray].label,
                              "is a second root: no joint ties it to the rest");
        }
        int other = *root;
        *root = other < 0 || !relations[i].self_joint ? i : other;
        if (other >= 0) {
            mending->self_joint = relations[*root == i ? other : i].self_joint;
        }
    }
    return HEXA_OK;
}

// Limits that are both zero were never filled in.
static bool is_locked(const hx_mending *mending, const hx_draft_joint *joint) {
    const hexa_servo *servo = &joint->servo;
    return !mending->faithful && joint->kind == HX_DRAFT_REVOLUTE &&
           fabs(servo->upper - servo->lower) <= MAX_PLAY &&
           (servo->lower != 0 || servo->upper != 0) && !joint->gains &&
           !hx_range_is_overridden(mending->def, joint->label.name);
}

static void add_node(hx_mending *mending, link_relations *relations, int link) {
    link_relations *own = &relations[link];
    hx_draft_node *node = &mending->nodes[own->node = mending->node_count++];
    *node = (hx_draft_node){.link = &mending->draft->links[link],
                            .joint = own->joint,
                            .parent = -1,
                            .pose = hexa_pose_identity()};
    const hx_draft_joint *joint = own->joint;
    if (!joint) {
        return;
    }
    node->parent = relations[own->parent].node;
    node->pose = hexa_pose_mul(mending->nodes[node->parent].pose, joint->pose);
    if (is_locked(mending, joint)) {
        double middle = (joint->servo.lower + joint->servo.upper) / 2;
        node->pose.rotation =
            hexa_quat_mul(node->pose.rotation, hexa_quat_from_axis_angle(joint->axis, middle));
    } else {
        node->moves = mending->faithful
                          ? hx_draft_has_axis(joint) && hexa_vec3_length(joint->axis) > 0
                          : hx_draft_is_hinge(joint);
    }
}

static void add_depth_first(hx_mending *mending, link_relations *relations, int root) {
    for (int link = root; link >= 0;) {
        add_node(mending, relations, link);
        int next = relations[link].first_child;
        for (; next < 0 && link >= 0; link = relations[link].parent) {
            mending->nodes[relations[link].node].end = mending->node_count;
            next = relations[link].sibling;
        }
        link = next;
    }
}

static void normalize_axes(hx_mending *mending) {
    for (int i = 0; i < mending->draft->joint_count; i++) {
        hx_draft_joint *joint = &mending->draft->joints[i];
        if (hx_draft_is_hinge(joint) && fabs(hexa_vec3_length(joint->axis) - 1) > 1e-3) {
            hx_note(mending->mechanism, HEXA_NOTE_STRUCTURE, joint->label,
                    "axis scaled to unit length");
        }
        joint->axis = hexa_vec3_normalize(joint->axis);
    }
}

hexa_status hx_mend_tree(hx_mending *mending) {
    int count = mending->draft->link_count;
    if (count == 0) {
        return hx_fail_at("the robot", hx_robot_label(mending->draft), "has no links");
    }
    link_relations *relations;
    int root = 0;
    HX_ALLOCATE(&mending->scratch, relations, count);
    HX_ALLOCATE(&mending->scratch, mending->nodes, count);
    HX_TRY(check_joint_names(mending));
    HX_TRY(join_all(mending, relations));
    HX_TRY(check_no_cycle(mending, relations));
    HX_TRY(find_root(mending, relations, &root));
    normalize_axes(mending);
    add_depth_first(mending, relations, root);
    return HEXA_OK;
}
