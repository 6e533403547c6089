#include "model/draft.h"

#include "base/memory.h"
#include "collision/bounds.h"

hexa_status hx_draft_add_note(hx_draft *draft, hexa_note_topic topic, hx_label subject,
                              const char *text) {
    hx_draft_note *note;
    HX_ALLOCATE(&draft->arena, note, 1);
    *note = (hx_draft_note){topic, subject, text, NULL};
    *(draft->last_note ? &draft->last_note->next : &draft->first_note) = note;
    draft->last_note = note;
    return HEXA_OK;
}

static hexa_status copy_shapes(hx_arena *arena, hx_draft_shape **shapes, int count) {
    const hx_draft_shape *given = *shapes;
    HX_ALLOCATE(arena, *shapes, count);
    for (int i = 0; i < count; i++) {
        (*shapes)[i] = given[i];
    }
    return HEXA_OK;
}

hexa_status hx_draft_copy(const hx_draft *draft, hx_arena *arena, hx_draft **copy) {
    hx_draft *made;
    HX_ALLOCATE(arena, made, 1);
    *made = *draft;
    made->arena = (hx_arena){0};
    HX_ALLOCATE(arena, made->links, draft->link_count);
    HX_ALLOCATE(arena, made->joints, draft->joint_count);
    for (int i = 0; i < draft->link_count; i++) {
        hx_draft_link *link = &made->links[i];
        *link = draft->links[i];
        HX_TRY(copy_shapes(arena, &link->shapes, link->shape_count));
        HX_TRY(copy_shapes(arena, &link->visuals, link->visual_count));
    }
    for (int i = 0; i < draft->joint_count; i++) {
        made->joints[i] = draft->joints[i];
    }
    *copy = made;
    return HEXA_OK;
}

hexa_status hx_scale_mesh(hx_arena *arena, const hexa_geometry *mesh, hexa_vec3 scale,
                          hexa_geometry *scaled) {
    hexa_vec3 *vertices;
    int *corners;
    HX_ALLOCATE(arena, vertices, mesh->vertex_count);
    HX_ALLOCATE(arena, corners, 3 * (size_t)mesh->triangle_count);
    for (int i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = hx_vec3_times(mesh->vertices[i], scale);
    }
    bool mirrored = scale.x * scale.y * scale.z < 0;
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        corners[i] = mesh->triangles[mirrored ? i + 2 - 2 * (i % 3) : i];
    }
    *scaled = hexa_geometry_mesh(vertices, mesh->vertex_count, corners, mesh->triangle_count);
    return HEXA_OK;
}

void hx_draft_destroy(hx_draft *draft) {
    if (draft) {
        hx_arena_free(&draft->arena);
        hx_free(draft);
    }
}

hexa_status hx_at_label(hexa_status status, hx_label label) {
    if (status != HEXA_OK) {
        hx_error_set_place(label.file, label.line);
        hx_error_set_macro(label.macro);
    }
    return status;
}
