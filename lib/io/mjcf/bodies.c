// The tree of bodies. The robot is the part of the world that has the most joints.
#include <hexa/world.h>
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "io/mjcf/read.h"
#include "io/text.h"
#include "model/mechanism.h"

#define JOINT_TAGS "joint freejoint"
#define UNREAD_BODIES "attach replicate composite flexcomp"

// A joint needs a link of its own. One that is made up for it borrows this share of its body's
// mass, which changes no result within a millionth.
#define BORROWED_SHARE 1e-7

// The joints of one body as a chain, from its parent's link outward.
typedef struct joint_chain {
    hx_label parent;
    hexa_pose body; // its frame, in that link's
    int first_link; // of those that are made up
    hx_draft_joint *last;
} joint_chain;

typedef struct part_counts {
    int joints;
    int positions;
    bool is_free;
} part_counts;

typedef struct world_reader {
    const hx_xml *robot;
    part_counts most;
} world_reader;

static hexa_status make_name(hx_mjcf *mjcf, const char *start, int number, const char **name) {
    char text[32];
    (void)snprintf(text, sizeof text, "%s %d", start, number);
    return hx_arena_copy_text(&mjcf->draft->arena, text, name);
}

// One with no name gets its tag and a number.
static hexa_status label_of(hx_mjcf *mjcf, const hx_xml *element, int number, hx_label *label) {
    *label = hx_xml_label(element, hx_xml_attribute(element, "name"));
    return label->name && *label->name ? HEXA_OK
                                       : make_name(mjcf, element->name, number, &label->name);
}

static hx_draft_link *add_link(hx_draft *draft, hx_label label) {
    draft->links[draft->link_count].label = label;
    return &draft->links[draft->link_count++];
}

// Ends the chain's last joint at a made-up link, which the next joint starts from.
static hexa_status add_between_link(hx_mjcf *mjcf, joint_chain *chain) {
    hx_label label = chain->last->label;
    HX_TRY(make_name(mjcf, "link", mjcf->draft->link_count, &label.name));
    hx_draft_link *between = add_link(mjcf->draft, label);
    between->made_up = true;
    between->mass.center = chain->body.position; // of the body's frame, until it is weighed
    chain->parent = chain->last->child = label;
    return HEXA_OK;
}

static hexa_status add_joint(hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                             void *context) {
    joint_chain *chain = context;
    hx_draft *draft = mjcf->draft;
    HX_TRY(chain->last ? add_between_link(mjcf, chain) : HEXA_OK);
    int index = draft->joint_count++;
    hx_draft_joint *joint = chain->last = &draft->joints[index];
    hexa_vec3 anchor;
    HX_TRY(label_of(mjcf, element, index, &joint->label));
    HX_TRY(hx_mjcf_read_joint(mjcf, element, place, joint, &anchor));
    hexa_pose undone =
        hx_joint_motion(hx_draft_is_hinge(joint) ? HEXA_LINK_HINGE : HEXA_LINK_SLIDER, joint->axis,
                        -mjcf->joints[index].reference);
    joint->parent = chain->parent;
    joint->pose = hexa_pose_mul(
        hexa_pose_mul(chain->body, hexa_pose_at(anchor.x, anchor.y, anchor.z)), undone);
    chain->body = hexa_pose_at(-anchor.x, -anchor.y, -anchor.z);
    return HEXA_OK;
}

// A body is fixed to the end of the chain, unless its last joint is at its own origin.
static hexa_status end_chain(hx_mjcf *mjcf, joint_chain *chain, hx_label body) {
    if (chain->last && hexa_vec3_length(chain->body.position) == 0) {
        chain->last->child = body;
        return HEXA_OK;
    }
    HX_TRY(chain->last ? add_between_link(mjcf, chain) : HEXA_OK);
    hx_draft_joint *weld = &mjcf->draft->joints[mjcf->draft->joint_count++];
    *weld = (hx_draft_joint){
        .label = body, .parent = chain->parent, .child = body, .pose = chain->body};
    return make_name(mjcf, "\1weld", mjcf->draft->joint_count, &weld->label.name);
}

static void lend_mass(hx_draft_link *first_between, hx_draft_link *body) {
    double own = body->mass.mass;
    double share = own > 0 ? hx_max(BORROWED_SHARE, 2 * HEXA_MIN_MASS / own) : 0;
    share = share * (double)(body - first_between) < 0.5 ? share : 0;
    for (hx_draft_link *between = first_between; between < body; between++) {
        hexa_pose frame = hexa_pose_make(between->mass.center, hexa_quat_identity());
        between->mass = hexa_mass_transform(hexa_mass_scale(body->mass, share), frame);
    }
    body->mass = hexa_mass_scale(body->mass, 1 - share * (double)(body - first_between));
}

static hexa_status note_unread(hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                               void *context) {
    (void)place, (void)context;
    mjcf->lacks_bodies = true;
    return hx_reading_note(mjcf->reading, HEXA_NOTE_STRUCTURE, element, element->name,
                           "element left out, with the bodies that it makes");
}

static hexa_status enter(hx_mjcf *mjcf, const hx_xml *body, hx_mjcf_place place,
                         hx_mjcf_place *inside) {
    *inside = (hx_mjcf_place){place.class, hexa_pose_identity()};
    return hx_mjcf_find_class(mjcf, body, "childclass", &inside->class);
}

static hexa_status read_body(hx_mjcf *mjcf, const hx_xml *body, hx_mjcf_place place, void *parent) {
    hx_draft *draft = mjcf->draft;
    joint_chain chain = {.parent = *(const hx_label *)parent, .first_link = draft->link_count};
    hx_mjcf_place inside;
    hx_label label;
    double compensation = 0;
    HX_TRY(enter(mjcf, body, place, &inside));
    HX_TRY(label_of(mjcf, body, draft->link_count, &label));
    HX_TRY(hx_mjcf_pose(mjcf, &(hx_mjcf_layer){body, NULL}, &chain.body));
    chain.body = hexa_pose_mul(place.frame, chain.body);
    HX_TRY(hx_mjcf_visit(mjcf, body, inside, JOINT_TAGS, add_joint, &chain));
    HX_TRY(end_chain(mjcf, &chain, label));
    hx_draft_link *link = add_link(draft, label);
    HX_TRY(hx_mjcf_fill_link(mjcf, body, inside, link));
    lend_mass(&draft->links[chain.first_link], link);
    HX_TRY(hx_xml_numbers(body, "gravcomp", &compensation, 1));
    HX_TRY(compensation == 0 ? HEXA_OK
                             : hx_mjcf_note(mjcf, HEXA_NOTE_INERTIA, body, "gravcomp left out"));
    HX_TRY(hx_mjcf_visit(mjcf, body, inside, UNREAD_BODIES, note_unread, NULL));
    return hx_mjcf_visit(mjcf, body, inside, "body", read_body, &link->label);
}

static hexa_status count_parts(hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                               void *context) {
    part_counts *sum = context;
    if (hx_xml_is(element, "body")) {
        HX_TRY(enter(mjcf, element, place, &place));
        return hx_mjcf_visit(mjcf, element, place, "body " JOINT_TAGS, count_parts, sum);
    }
    hx_draft_joint_kind kind = HX_DRAFT_FIXED;
    HX_TRY(hx_mjcf_joint_kind(mjcf, element, place, &kind));
    sum->joints++;
    sum->positions += hx_mjcf_position_count(kind);
    sum->is_free = sum->is_free || kind == HX_DRAFT_FLOATING;
    return HEXA_OK;
}

// A free joint counts as half, so that a ball is the robot only where nothing else moves.
static hexa_status choose_robot(hx_mjcf *mjcf, const hx_xml *body, hx_mjcf_place place,
                                void *context) {
    world_reader *world = context;
    part_counts own = {0};
    HX_TRY(count_parts(mjcf, body, place, &own));
    if (!world->robot ||
        2 * own.joints - own.is_free > 2 * world->most.joints - world->most.is_free) {
        *world = (world_reader){body, own};
    }
    return HEXA_OK;
}

// Beside a robot that is bolted down, so is every other tree that is: a pair of arms is one robot.
static hexa_status read_top(hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                            void *context) {
    const world_reader *world = context;
    part_counts own = {0};
    HX_TRY(hx_xml_is(element, "body") ? count_parts(mjcf, element, place, &own) : HEXA_OK);
    if (element == world->robot || (own.joints > 0 && !own.is_free && !world->most.is_free)) {
        return read_body(mjcf, element, place, &mjcf->draft->links[0].label);
    }
    mjcf->position_count += own.positions;
    return hx_mjcf_note(mjcf, HEXA_NOTE_STRUCTURE, element, "part of the scene left out");
}

static hexa_status visit_world(hx_mjcf *mjcf, const char *tags, hx_mjcf_visitor *visit,
                               world_reader *world) {
    hx_mjcf_place place = {mjcf->main_class, hexa_pose_identity()};
    for (const hx_xml *at = hx_xml_child(mjcf->root, "worldbody"); at; at = hx_xml_next(at)) {
        HX_TRY(hx_mjcf_visit(mjcf, at, place, tags, visit, world));
    }
    return HEXA_OK;
}

// Each body or joint makes at most one link and one joint of the draft.
static hexa_status make_room(hx_mjcf *mjcf) {
    hx_draft *draft = mjcf->draft;
    int count = 1;
    for (const hx_xml *at = mjcf->root; at; at = hx_xml_following(at, mjcf->root, true)) {
        count += hx_is_among(at->name, "body " JOINT_TAGS);
        HX_TRY(hx_xml_check_count(at, "bodies and joints", count));
    }
    HX_ALLOCATE(&draft->arena, draft->links, count);
    HX_ALLOCATE(&draft->arena, draft->joints, count);
    HX_ALLOCATE(&draft->arena, mjcf->joints, count);
    return HEXA_OK;
}

hexa_status hx_mjcf_read_bodies(hx_mjcf *mjcf) {
    world_reader world = {0};
    HX_TRY(make_room(mjcf));
    add_link(mjcf->draft, hx_xml_label(mjcf->root, "world"));
    HX_TRY(visit_world(mjcf, UNREAD_BODIES, note_unread, &world));
    HX_TRY(visit_world(mjcf, "body", choose_robot, &world));
    if (!world.robot) {
        return hx_xml_fail(mjcf->root, "the model", NULL,
                           mjcf->lacks_bodies
                               ? "has no <body> of its own: give the file that it attaches"
                               : "has no <body> in its <worldbody>");
    }
    return visit_world(mjcf, "body geom", read_top, &world);
}
