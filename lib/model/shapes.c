// Each link's collision shapes. A mesh becomes its convex hull, or for a walker a box or a capsule,
// which is faster and steadier.
#include <hexa/world.h>

#include "model/mend.h"

#define LEAST_THICKNESS 0.005 // of a fitted shape, in the mechanism's lengths

hexa_shape_def *hx_mend_add_shape(hx_mending *mending, int body, uint32_t rgb) {
    hexa_shape_def *shape = &mending->shapes[body][mending->mechanism->links[body].shape_count++];
    *shape = hexa_shape_def_default();
    shape->color = hexa_color_from_rgb(rgb);
    return shape;
}

static hexa_status fit_mesh(hx_mending *mending, const hx_draft_node *node,
                            const hx_draft_shape *stated, hexa_shape_def *shape) {
    mending->cloud.count = 0;
    HX_TRY(hx_cloud_add(&mending->cloud, stated, node->in_body));
    hexa_shape_def fitted = hexa_shape_def_default();
    bool hull = false;
    if (mending->faithful) {
        HX_TRY(hx_fit_hull(&mending->cloud, &mending->mechanism->arena, &fitted.geometry, &hull));
    }
    if (!hull) {
        fitted =
            hx_fit_shape(&mending->cloud, shape->pose.rotation, LEAST_THICKNESS * mending->length);
    }
    shape->pose = fitted.pose;
    shape->geometry = fitted.geometry;
    hx_note(mending->mechanism, HEXA_NOTE_SHAPES, node->link->label,
            hull ? "convex hull fitted to a mesh" : "box or capsule fitted to a mesh");
    return HEXA_OK;
}

static hexa_status add_shape(hx_mending *mending, hx_draft_node *node,
                             const hx_draft_shape *stated) {
    hexa_shape_def *shape =
        hx_mend_add_shape(mending, node->body, node->body ? HX_LINK_RGB : HX_BASE_RGB);
    node->shape_count++;
    shape->pose = hexa_pose_mul(node->in_body, stated->pose);
    shape->geometry = stated->geometry;
    if (stated->geometry.kind == HEXA_GEOMETRY_MESH) {
        HX_TRY(fit_mesh(mending, node, stated, shape));
    }
    bool overridden = mending->def->friction != shape->material.friction;
    shape->material.friction =
        stated->has_friction && !overridden ? stated->friction : mending->def->friction;
    shape->geometry = hx_geometry_at_least(shape->geometry, HEXA_MIN_SIZE);
    shape->color = node->link->color.a > 0 ? node->link->color : shape->color;
    shape->color = stated->color.a > 0 ? stated->color : shape->color;
    return HEXA_OK;
}

hexa_status hx_mend_shapes(hx_mending *mending, int spare) {
    int counts[HEXA_MAX_LINKS] = {0};
    for (int i = 0; i < mending->node_count; i++) {
        counts[mending->nodes[i].body] += mending->nodes[i].link->shape_count;
    }
    for (int body = 0; body < mending->mechanism->link_count; body++) {
        HX_ALLOCATE(&mending->mechanism->arena, mending->shapes[body], counts[body] + spare);
        mending->mechanism->links[body].shapes = mending->shapes[body];
    }
    for (int i = 0; i < mending->node_count; i++) {
        hx_draft_node *node = &mending->nodes[i];
        node->first_shape = mending->mechanism->links[node->body].shape_count;
        for (int k = 0; k < node->link->shape_count; k++) {
            HX_TRY(add_shape(mending, node, &node->link->shapes[k]));
        }
    }
    return HEXA_OK;
}
