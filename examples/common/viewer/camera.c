#include "common/viewer/camera.h"

#define HALF_ANGLE 0.3 // of the view across the picture's shorter side, rad
#define DEFAULT_AZIMUTH (-0.95)
#define DEFAULT_ELEVATION 0.48
#define MAX_ELEVATION 1.57
#define NEAR_SHARE 0.03 // of the distance to the target
#define FAR_SHARE 400
#define ZOOM_PER_NOTCH 1.15

void camera_reset(orbit_camera *camera, const example_scene *scene, double zoom) {
    const example_view *view = &scene->view;
    bool aimed = view->azimuth != 0 || view->elevation != 0;
    camera->focus = view->target;
    camera->pan = (hexa_vec3){0, 0, 0};
    camera->distance = scene_radius(scene) / sin(HALF_ANGLE) / zoom;
    camera->azimuth = aimed ? view->azimuth : DEFAULT_AZIMUTH;
    camera->elevation = aimed ? view->elevation : DEFAULT_ELEVATION;
    camera_follow(camera, scene, 1);
}

void camera_follow(orbit_camera *camera, const example_scene *scene, double share) {
    if (!scene->focus) {
        return;
    }
    hexa_vec3 gap = hexa_vec3_sub(scene->focus(scene->context), camera->focus);
    double length = hexa_vec3_length(gap);
    if (length > 0 && isfinite(length)) {
        // However fast the target and however close the eye, the target stays in the picture.
        double most_lag = 0.3 * HALF_ANGLE * camera->distance;
        camera->focus =
            hexa_vec3_add_scaled(camera->focus, gap, fmax(share, 1 - most_lag / length));
    }
}

void camera_orbit(orbit_camera *camera, double x, double y) {
    double turn_per_pixel = HEXA_PI / camera->height;
    camera->azimuth -= x * turn_per_pixel;
    camera->elevation = fmin(fmax(camera->elevation + y * turn_per_pixel, 0), MAX_ELEVATION);
}

void camera_pan(orbit_camera *camera, double x, double y) {
    camera_view view = camera_look(camera);
    double pixel = view.pixel_size * view.distance;
    camera->pan = hexa_vec3_add_scaled(camera->pan, view.right, -x * pixel);
    camera->pan = hexa_vec3_add_scaled(camera->pan, view.up, y * pixel);
}

void camera_zoom(orbit_camera *camera, double notches) {
    camera->distance = fmin(fmax(camera->distance / pow(ZOOM_PER_NOTCH, notches), 0.01), 1e5);
}

camera_view camera_look(const orbit_camera *camera) {
    double level = cos(camera->elevation);
    camera_view view = {
        .forward = {-level * cos(camera->azimuth), -level * sin(camera->azimuth),
                    -sin(camera->elevation)},
        .right = {-sin(camera->azimuth), cos(camera->azimuth), 0},
        .distance = camera->distance,
        .near = NEAR_SHARE * camera->distance,
        .far = FAR_SHARE * camera->distance,
        .pixel_size = 2 * tan(HALF_ANGLE) / fmin(camera->width, camera->height),
        .width = camera->width,
        .height = camera->height,
    };
    view.up = hexa_vec3_cross(view.right, view.forward);
    view.eye = hexa_vec3_add_scaled(hexa_vec3_add(camera->focus, camera->pan), view.forward,
                                    -camera->distance);
    return view;
}

hexa_vec3 camera_ray(const camera_view *view, double x, double y) {
    hexa_vec3 ray = view->forward;
    ray = hexa_vec3_add_scaled(ray, view->right, (x - view->width / 2.0) * view->pixel_size);
    ray = hexa_vec3_add_scaled(ray, view->up, (view->height / 2.0 - y) * view->pixel_size);
    return hexa_vec3_normalize(ray);
}

static void set_row(matrix4 *matrix, int row, hexa_vec3 v, double offset) {
    matrix->cells[row] = (float)v.x;
    matrix->cells[4 + row] = (float)v.y;
    matrix->cells[8 + row] = (float)v.z;
    matrix->cells[12 + row] = (float)offset;
}

matrix4 matrix_from_rows(hexa_vec3 x, hexa_vec3 y, hexa_vec3 z, hexa_vec3 offset) {
    matrix4 matrix = {.cells[15] = 1};
    set_row(&matrix, 0, x, offset.x);
    set_row(&matrix, 1, y, offset.y);
    set_row(&matrix, 2, z, offset.z);
    return matrix;
}

matrix4 camera_projection(const camera_view *view) {
    double depth = view->far - view->near;
    matrix4 matrix =
        matrix_from_rows(hexa_vec3_scale(view->right, 2 / (view->pixel_size * view->width)),
                         hexa_vec3_scale(view->up, 2 / (view->pixel_size * view->height)),
                         hexa_vec3_scale(view->forward, (view->far + view->near) / depth),
                         (hexa_vec3){0, 0, -2 * view->far * view->near / depth});
    set_row(&matrix, 3, view->forward, 0);
    return matrix;
}
