// Whether a file has what physics needs, in metres.
#include "collision/bounds.h"
#include "model/mend.h"

#define MAX_SPAN 50.0  // of a robot's hinges, m; a wider one is in millimetres
#define MAX_EXCESS 5.0 // a mesh may reach this many spans from its origin
#define LEAST_SPAN 1.0 // that a mechanism is taken to have, for it may have few joints, m

static double hinge_span(const hx_mending *mending) {
    hx_bounds bounds = hx_bounds_empty();
    for (int i = 0; i < mending->node_count; i++) {
        if (mending->nodes[i].moves) {
            hx_bounds_add(&bounds, mending->nodes[i].pose.position);
        }
    }
    return hx_max(hx_bounds_longest(&bounds), 0);
}

static bool has_collisions(const hx_mending *mending) {
    for (int i = 0; i < mending->node_count; i++) {
        if (mending->nodes[i].link->shape_count > 0) {
            return true;
        }
    }
    return false;
}

static bool has_visuals(const hx_mending *mending) {
    for (int i = 0; i < mending->node_count; i++) {
        if (mending->nodes[i].link->visual_count > 0) {
            return true;
        }
    }
    return false;
}

static bool is_for_display_only(const hx_mending *mending) {
    for (int i = 0; i < mending->node_count; i++) {
        if (mending->nodes[i].link->mass.mass > 0) {
            return false;
        }
    }
    return !has_collisions(mending) && mending->def->mass_count == 0;
}

// `reach` gets how far it lies from its origin, after any change.
static hexa_status mend_mesh_scale(hx_mending *mending, const hx_draft_link *link,
                                   hx_draft_shape *shape, double span, double *reach) {
    mending->cloud.count = 0;
    HX_TRY(hx_cloud_add(&mending->cloud, shape, hexa_pose_invert(shape->pose)));
    *reach = 0;
    for (int i = 0; i < mending->cloud.count; i++) {
        *reach = hx_max(*reach, hexa_vec3_length(mending->cloud.items[i]));
    }
    if (shape->geometry.kind == HEXA_GEOMETRY_MESH && *reach > MAX_EXCESS * span) {
        shape->scale = hexa_vec3_scale(shape->scale, 0.001);
        *reach *= 0.001;
        hx_note(mending->mechanism, HEXA_NOTE_SHAPES, link->label,
                "mesh taken to be in millimetres");
    }
    return HEXA_OK;
}

static hexa_status mend_scales(hx_mending *mending, hx_draft_link *link, double span) {
    double reach = 0;
    for (int k = 0; k < link->shape_count; k++) {
        HX_TRY(mend_mesh_scale(mending, link, &link->shapes[k], span, &reach));
        if (reach + hexa_vec3_length(link->shapes[k].pose.position) > 20 * MAX_SPAN) {
            return hx_fail_at("link", link->label, "has a shape that reaches over a kilometre");
        }
    }
    for (int k = 0; mending->def->visuals && !link->stood_in && k < link->visual_count; k++) {
        HX_TRY(mend_mesh_scale(mending, link, &link->visuals[k], span, &reach));
    }
    return HEXA_OK;
}

// Whether a node is on the last link of a chain, which has nothing to stand on.
static bool ends_bare(const hx_mending *mending, int node) {
    const hx_draft_node *nodes = mending->nodes;
    while (node > 0 && !nodes[node].moves) {
        node = nodes[node].parent;
    }
    for (int i = node; i < nodes[node].end; i++) {
        const hx_draft_link *link = nodes[i].link;
        if ((i > node && nodes[i].moves) || (link->shape_count > 0 && !link->stood_in)) {
            return false;
        }
    }
    return true;
}

// Why the file cannot be simulated, or null. One that was made only for display takes its masses
// from its visuals, so it needs some, in metres.
static const char *reason_to_refuse(const hx_mending *mending, bool millimetres) {
    bool display_only = is_for_display_only(mending);
    if (millimetres) {
        return display_only ? "cannot be simulated: it has no <inertial> and no <collision>, and "
                              "its lengths look like millimetres, where URDF takes metres"
                            : "is over 50 m across: its lengths look like millimetres, where URDF "
                              "takes metres";
    }
    return display_only && !has_visuals(mending) && !mending->faithful
               ? "cannot be simulated: it has no <inertial>, no <collision> and no <visual> that "
                 "can be read"
               : NULL;
}

hexa_status hx_mend_units(hx_mending *mending) {
    double span = hinge_span(mending);
    const char *reason = reason_to_refuse(mending, span > MAX_SPAN);
    if (reason) {
        return hx_fail_at("the robot", hx_robot_label(mending->draft), reason);
    }
    bool collides = has_collisions(mending);
    for (int i = 0; i < mending->node_count; i++) {
        hx_draft_link *link = mending->nodes[i].link;
        bool needed = !collides || (!mending->faithful && ends_bare(mending, i));
        if (link->shape_count == 0 && link->visual_count > 0 && needed) {
            link->shapes = link->visuals;
            link->shape_count = link->visual_count;
            link->stood_in = true;
            hx_note(mending->mechanism, HEXA_NOTE_SHAPES, link->label,
                    "no <collision>, so <visual> stands in");
        }
        HX_TRY(mend_scales(mending, link, mending->faithful ? hx_max(span, LEAST_SPAN) : span));
    }
    return HEXA_OK;
}
