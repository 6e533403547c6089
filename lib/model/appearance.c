// How the links look: their visuals, or where one is missing the collision shapes that the file
// gave.
#include <hexa/world.h>
#include <string.h>

#include "base/memory.h"
#include "model/mend.h"

#define PLAIN_RGB 0xA9B0B8U

typedef struct scaled_part {
    const hx_mesh_part *part;
    hexa_vec3 scale;
    hexa_geometry geometry;
} scaled_part;

typedef struct visual_list {
    hx_mending *mending;
    HX_ARRAY(hexa_visual) visuals;
    HX_ARRAY(scaled_part) scaled;
    long vertex_count; // of those
} visual_list;

static hexa_status find_scaled(visual_list *list, const hx_mesh_part *part, hexa_vec3 scale,
                               hexa_geometry *geometry) {
    for (int i = 0; i < list->scaled.count; i++) {
        const scaled_part *known = &list->scaled.items[i];
        if (known->part == part && hexa_vec3_distance(known->scale, scale) == 0) {
            *geometry = known->geometry;
            return HEXA_OK;
        }
    }
    list->vertex_count += part->geometry.vertex_count + part->geometry.triangle_count / 2;
    if (list->vertex_count > HEXA_MAX_MESH_POINTS) {
        return hx_fail(HEXA_ERROR_LIMIT, "visuals", "pass the limit in points");
    }
    HX_TRY(hx_scale_mesh(&list->mending->scratch, &part->geometry, scale, geometry));
    return HX_APPEND(list->scaled, ((scaled_part){part, scale, *geometry})) ? HEXA_OK
                                                                            : hx_fail_memory();
}

static hexa_status add_visual(visual_list *list, hexa_visual visual) {
    if (list->visuals.count == HEXA_MAX_VISUALS) {
        return hx_fail(HEXA_ERROR_LIMIT, "visuals", "pass the limit on their number");
    }
    return HX_APPEND(list->visuals, visual) ? HEXA_OK : hx_fail_memory();
}

static hexa_color first_given(hexa_color color, hexa_color otherwise) {
    return color.a > 0 ? color : otherwise;
}

// A mesh's own colours come before those that the robot's file gives it, as in RViz.
static hexa_status add_shape(visual_list *list, const hx_draft_node *node,
                             const hx_draft_shape *shape, hexa_color plain) {
    hexa_color color = first_given(shape->color, plain);
    hexa_visual visual = {node->body, hx_geometry_at_least(shape->geometry, HEXA_MIN_SIZE),
                          hexa_pose_mul(node->in_body, shape->pose), color};
    if (shape->geometry.kind != HEXA_GEOMETRY_MESH) {
        return add_visual(list, visual);
    }
    for (int i = 0; i < shape->surface.count; i++) {
        visual.color = first_given(shape->surface.parts[i].color, color);
        HX_TRY(find_scaled(list, &shape->surface.parts[i], shape->scale, &visual.geometry));
        HX_TRY(add_visual(list, visual));
    }
    return HEXA_OK;
}

static bool has_mesh(const hx_draft_link *link) {
    for (int k = 0; k < link->shape_count; k++) {
        if (link->shapes[k].geometry.kind == HEXA_GEOMETRY_MESH) {
            return true;
        }
    }
    return false;
}

// A body that has no visual at all looks like its collision meshes, or is left to its own shapes.
static hexa_status add_links(visual_list *list) {
    const hx_mending *mending = list->mending;
    bool has_visuals[HEXA_MAX_LINKS] = {false};
    bool has_meshes[HEXA_MAX_LINKS] = {false};
    for (int i = 0; i < mending->node_count; i++) {
        const hx_draft_node *node = &mending->nodes[i];
        has_visuals[node->body] |= node->link->visual_count > 0 || node->link->lacks_visual;
        has_meshes[node->body] |= has_mesh(node->link);
    }
    for (int i = 0; i < mending->node_count; i++) {
        const hx_draft_node *node = &mending->nodes[i];
        const hx_draft_link *link = node->link;
        bool by_shapes = link->stood_in || (link->lacks_visual && link->shape_count > 0) ||
                         (!has_visuals[node->body] && has_meshes[node->body]);
        hexa_color plain = hexa_color_from_rgb(PLAIN_RGB);
        for (int k = 0; k < (by_shapes ? link->shape_count : link->visual_count); k++) {
            HX_TRY(by_shapes
                       ? add_shape(list, node, &link->shapes[k], first_given(link->color, plain))
                       : add_shape(list, node, &link->visuals[k], plain));
        }
    }
    return HEXA_OK;
}

hexa_status hx_mend_appearance(hx_mending *mending) {
    visual_list list = {.mending = mending};
    hexa_status status = mending->def->visuals ? add_links(&list) : HEXA_OK;
    if (status == HEXA_OK && list.visuals.count > 0) {
        status = hexa_appearance_create(list.visuals.items, list.visuals.count,
                                        &mending->mechanism->appearance);
    }
    hx_free(list.visuals.items);
    hx_free(list.scaled.items);
    if (status != HEXA_OK && status != HEXA_ERROR_MEMORY) {
        hx_note(mending->mechanism, HEXA_NOTE_SHAPES, HX_WHOLE_ROBOT,
                "visuals past their limits, so the collision shapes are drawn");
        return HEXA_OK;
    }
    return status;
}
