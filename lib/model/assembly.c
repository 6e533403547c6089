// A CAD exporter sometimes writes the whole assembly into each link's mesh. Such meshes show
// nothing of their links, so they are left out.
#include "collision/bounds.h"
#include "model/mend.h"

static bool holds(const hx_bounds *bounds, hexa_vec3 point) {
    hx_bounds grown = *bounds;
    hx_bounds_add(&grown, point);
    return hexa_vec3_distance(hx_bounds_size(&grown), hx_bounds_size(bounds)) <=
           0.01 * hx_bounds_longest(bounds);
}

static hexa_status holds_every_hinge(hx_mending *mending, const hx_draft_node *node,
                                     const hx_draft_shape *shape, bool *whole) {
    *whole = shape->geometry.kind == HEXA_GEOMETRY_MESH;
    mending->cloud.count = 0;
    HX_TRY(*whole ? hx_cloud_add(&mending->cloud, shape, node->pose) : HEXA_OK);
    hx_bounds bounds = hx_bounds_empty();
    for (int i = 0; i < mending->cloud.count; i++) {
        hx_bounds_add(&bounds, mending->cloud.items[i]);
    }
    for (int i = 0; i < mending->node_count && *whole; i++) {
        *whole = !mending->nodes[i].moves || holds(&bounds, mending->nodes[i].pose.position);
    }
    return HEXA_OK;
}

static hexa_status drop_whole_meshes(hx_mending *mending, const hx_draft_node *node) {
    hx_draft_link *link = node->link;
    int kept = 0;
    for (int k = 0; k < link->shape_count; k++) {
        bool whole = false;
        HX_TRY(holds_every_hinge(mending, node, &link->shapes[k], &whole));
        if (whole) {
            hx_note(mending->mechanism, HEXA_NOTE_SHAPES, link->label,
                    "mesh of the whole robot left out");
        } else {
            link->shapes[kept++] = link->shapes[k];
        }
    }
    link->shape_count = kept;
    return HEXA_OK;
}

// A torso or a shell may rightly hold every hinge. Six moving links cannot.
hexa_status hx_mend_assembly(hx_mending *mending) {
    int suspects = 0;
    for (int i = 0; i < mending->node_count; i++) {
        const hx_draft_node *node = &mending->nodes[i];
        bool whole = false;
        if (node->moves && node->link->shape_count > 0) {
            HX_TRY(holds_every_hinge(mending, node, &node->link->shapes[0], &whole));
        }
        suspects += whole;
    }
    for (int i = 0; suspects >= 6 && i < mending->node_count; i++) {
        HX_TRY(drop_whole_meshes(mending, &mending->nodes[i]));
    }
    return HEXA_OK;
}
