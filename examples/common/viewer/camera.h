// A camera that orbits a target, with z up. Drawing is relative to its eye, so that single
// precision serves as well 5 km from the origin as beside it.
#ifndef EXAMPLES_VIEWER_CAMERA_H
#define EXAMPLES_VIEWER_CAMERA_H

#include "common/example.h"

typedef struct orbit_camera {
    hexa_vec3 focus; // the point that it follows
    hexa_vec3 pan;   // from there to its target
    double distance;
    double azimuth;
    double elevation;
    int width; // of the picture, in pixels
    int height;
} orbit_camera;

// Where a camera is and how it sees.
typedef struct camera_view {
    hexa_vec3 eye;
    hexa_vec3 right;
    hexa_vec3 up;
    hexa_vec3 forward;
    double distance;   // to the target
    double near;       // what is closer is not drawn
    double far;        // nor what is further
    double pixel_size; // at a depth of 1
    int width;
    int height;
} camera_view;

// Column-major, as OpenGL takes it.
typedef struct matrix4 {
    float cells[16];
} matrix4;

void camera_reset(orbit_camera *camera, const example_scene *scene, double zoom);

// Moves `share` of the way to the scene's focus.
void camera_follow(orbit_camera *camera, const example_scene *scene, double share);

// These two take a drag, in pixels right and down.
void camera_orbit(orbit_camera *camera, double x, double y);
void camera_pan(orbit_camera *camera, double x, double y);

void camera_zoom(orbit_camera *camera, double notches);

camera_view camera_look(const orbit_camera *camera);

// The unit direction through a pixel, counted from the top left.
hexa_vec3 camera_ray(const camera_view *view, double x, double y);

// From points relative to the eye to clip space.
matrix4 camera_projection(const camera_view *view);

// The matrix with these three rows and offsets, over the row 0 0 0 1.
matrix4 matrix_from_rows(hexa_vec3 x, hexa_vec3 y, hexa_vec3 z, hexa_vec3 offset);

#endif
