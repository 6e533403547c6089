// How far a model's shapes reach. They are spheres, boxes, capsules, cylinders and hulls.
#ifndef HEXA_MODEL_EXTENT_H
#define HEXA_MODEL_EXTENT_H

#include <hexa/shape.h>

#include "collision/bounds.h"

// A primitive with no dimension under `least`.
hexa_geometry hx_geometry_at_least(hexa_geometry form, double least);

// The most that any of its points has along a unit `direction`, in the frame that holds the shape.
double hx_shape_extent(const hexa_shape_def *shape, hexa_vec3 direction);

// The tightest box about some shapes, in the parent of their frame, `pose`.
hx_bounds hx_shapes_bounds(const hexa_shape_def *shapes, int count, hexa_pose pose);

// From its surface to a point of that frame; 0 inside. It takes no hull.
double hx_shape_distance(const hexa_shape_def *shape, hexa_vec3 point);

#endif
