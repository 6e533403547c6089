#include "batch/ground.h"

#include <hexa/query.h>

#include "base/check.h"
#include "physics/shape.h"

// Every copy's world shares the arrays.
static hexa_status copy_shapes(hx_ground *ground, const hexa_shape_def *given, int count) {
    HX_ALLOCATE(&ground->arena, ground->shapes, count);
    for (int i = 0; i < count; i++) {
        hexa_shape_id shape;
        hx_shape *stored;
        HX_TRY(
            hx_at_index(hexa_shape_create(ground->store, HEXA_BODY_WORLD, &given[i], &shape), i));
        HX_TRY(hexa_shape_get_def(ground->store, shape, &ground->shapes[i]));
        HX_TRY(hx_shape_find(ground->store, shape, "ground", &stored));
        ground->shapes[i].shared = &stored->geometry;
    }
    ground->count = count;
    return HEXA_OK;
}

static void find_frame(hx_ground *ground, hexa_vec3 gravity) {
    ground->pose = ground->simple ? hx_pose_normalize(ground->shapes->pose) : hexa_pose_identity();
    if (!ground->simple && hexa_vec3_length(gravity) > 0) {
        ground->pose.rotation =
            hexa_quat_between((hexa_vec3){0, 0, -1}, hexa_vec3_normalize(gravity));
    }
    ground->frame = hx_frame_from_pose(ground->pose);
    ground->moved = hexa_vec3_length(ground->pose.position) > 0 ||
                    hexa_vec3_length(hexa_quat_to_vector(ground->pose.rotation)) > 0;
}

hexa_status hx_ground_make(hx_ground *ground, const hexa_world_def *world,
                           const hexa_shape_def *shapes, int count) {
    HX_TRY(hx_check_non_negative("ground_count", count));
    if (count > 0 && !shapes) {
        return hx_fail(HEXA_ERROR_ARGUMENT, "ground", "must not be null");
    }
    hexa_shape_def plane = hexa_shape_def_default();
    plane.geometry = hexa_geometry_plane();
    ground->given = count > 0;
    HX_TRY(hexa_world_create(world, &ground->store));
    HX_TRY(ground->given ? copy_shapes(ground, shapes, count) : copy_shapes(ground, &plane, 1));
    const hexa_geometry *form = &ground->shapes->shared->form;
    ground->simple = ground->count == 1 && hx_is_ground(form->kind) && !ground->shapes->sensor;
    find_frame(ground, world->gravity);
    if (!ground->simple || form->kind == HEXA_GEOMETRY_PLANE) {
        return HEXA_OK;
    }
    HX_ALLOCATE(&ground->arena, ground->field, 1);
    return hx_field_build(ground->field, form, &ground->arena);
}

void hx_ground_free(hx_ground *ground) {
    hexa_world_destroy(ground->store);
    hx_arena_free(&ground->arena);
}

double hx_ground_height(const hx_ground *ground, hexa_vec3 point) {
    if (ground->simple) {
        return ground->field ? hx_field_height(ground->field, point.x, point.y) : 0;
    }
    hexa_ray_hit hit = {0};
    hexa_world_cast_ray(ground->store, hx_frame_apply(&ground->frame, point),
                        hexa_vec3_scale(ground->frame.z, -1), HEXA_UNLIMITED, NULL, &hit);
    return hit.found ? point.z - hit.distance : -HUGE_VAL;
}
