// How far a model's shapes reach. They are spheres, boxes, capsules and cylinders.
#ifndef HEXA_MODEL_EXTENT_H
#define HEXA_MODEL_EXTENT_H

#include <hexa/shape.h>

// The most that any of its points has along a unit `direction`, in the frame that holds the shape.
double hx_shape_extent(const hexa_shape_def *shape, hexa_vec3 direction);

// From its surface to a point of that frame; 0 inside.
double hx_shape_distance(const hexa_shape_def *shape, hexa_vec3 point);

#endif
