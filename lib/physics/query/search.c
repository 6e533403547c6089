#include "physics/query/search.h"

#include "base/check.h"

hexa_query_def hexa_query_def_default(void) {
    return (hexa_query_def){.cookie = HX_COOKIE(hexa_query_def), .mask = UINT32_MAX};
}

hexa_status hx_make_filter(const hexa_world *world, const hexa_query_def *query,
                           hx_shape_filter *filter) {
    hexa_query_def every = hexa_query_def_default();
    query = query ? query : &every;
    HX_REQUIRE(world);
    HX_REQUIRE_DEF(query);
    hx_body *ignored = NULL;
    if (!hexa_id_is_null(query->ignore.id)) {
        HX_TRY(hx_body_find(world, query->ignore, "ignore", &ignored));
    }
    *filter =
        (hx_shape_filter){query->mask, query->sensors, {ignored ? ignored->root : NULL}, NULL};
    return HEXA_OK;
}

hexa_status hx_make_query_solid(const hexa_geometry *geometry, hexa_pose pose,
                                hx_query_solid *solid) {
    HX_REQUIRE(geometry);
    HX_TRY(hx_check_geometry(geometry));
    HX_TRY(hx_check(hx_is_convex_solid(geometry->kind), "geometry.kind", "must be a convex solid",
                    geometry->kind));
    HX_TRY(hx_check_placement("pose", pose));
    solid->frame = hx_frame_from_pose(hx_pose_normalize(pose));
    return hx_geometry_copy(geometry, &solid->geometry);
}
