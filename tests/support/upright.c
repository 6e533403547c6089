#include "support/upright.h"

#include <hexa/geo.h>

static hexa_vec3 up = {0, 0, 1};

void turn_y_up(void) {
    up = (hexa_vec3){0, 1, 0};
}

hexa_pose scene_frame(void) {
    return hexa_level_frame(up);
}

hexa_world_def upright_world_def(void) {
    hexa_world_def def = hexa_world_def_default();
    def.gravity = hexa_vec3_scale(up, def.gravity.z);
    return def;
}

// These swap axes by hand, and so check the library's frames.
hexa_vec3 placed(hexa_vec3 v) {
    return up.y > 0 ? (hexa_vec3){v.x, v.z, -v.y} : v;
}

hexa_vec3 in_scene(hexa_vec3 v) {
    return up.y > 0 ? (hexa_vec3){v.x, -v.z, v.y} : v;
}

static hexa_quat tilt(void) {
    return hexa_quat_from_rpy(-up.y * HEXA_PI / 2, 0, 0);
}

hexa_pose placed_pose(hexa_pose pose) {
    return (hexa_pose){placed(pose.position), hexa_quat_mul(tilt(), pose.rotation)};
}

hexa_pose pose_in_scene(hexa_pose pose) {
    return (hexa_pose){in_scene(pose.position),
                       hexa_quat_mul(hexa_quat_invert(tilt()), pose.rotation)};
}
