// Short ways to fill a world. They end the program if the library refuses.
#ifndef EXAMPLES_COMMON_BUILD_H
#define EXAMPLES_COMMON_BUILD_H

#include <hexa/body.h>
#include <hexa/shape.h>

#include "common/report.h"

static inline hexa_body_id example_add_body(hexa_world *world, hexa_body_kind kind,
                                            hexa_pose pose) {
    hexa_body_def def = hexa_body_def_default();
    def.kind = kind;
    def.pose = pose;
    hexa_body_id body;
    example_require(hexa_body_create(world, &def, &body));
    return body;
}

static inline hexa_shape_def example_shape(hexa_geometry geometry, hexa_pose pose, uint32_t rgb) {
    hexa_shape_def def = hexa_shape_def_default();
    def.geometry = geometry;
    def.pose = pose;
    def.color = hexa_color_from_rgb(rgb);
    return def;
}

static inline hexa_shape_id example_add_shape(hexa_world *world, hexa_body_id body,
                                              hexa_shape_def def) {
    hexa_shape_id shape;
    example_require(hexa_shape_create(world, body, &def, &shape));
    return shape;
}

static inline void example_add_floor(hexa_world *world) {
    hexa_shape_def def = hexa_shape_def_default();
    def.geometry = hexa_geometry_plane();
    example_add_shape(world, HEXA_BODY_WORLD, def);
}

// A shape that is only seen: it weighs nothing and meets nothing.
static inline void example_add_trim(hexa_world *world, hexa_body_id body, hexa_shape_def def) {
    def.density = 0;
    def.filter = (hexa_filter){0, 0};
    example_add_shape(world, body, def);
}

#endif
