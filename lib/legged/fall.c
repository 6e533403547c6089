#include "legged/fall.h"

#include <hexa/body.h>
#include <hexa/query.h>

#include "base/scalar.h"
#include "legged/model.h"

#define COS_MAX_TILT 0.70710678118654752 // 45 degrees
#define MAX_TIME_ON_TORSO 1.0            // s
#define RESTING_SHARE 0.05               // of its weight, borne by a torso that is down
#define STRANDED_SHARE 0.5               // and by one that is caught on something higher

// The plane through the ground under four points around the robot; level if any finds none.
static hexa_vec3 ground_normal(const hx_fall_view *robot) {
    double radius = robot->radius;
    hexa_vec3 across = hexa_vec3_perpendicular(robot->up);
    hexa_vec3 above = hexa_vec3_add_scaled(robot->pose.position, robot->up, 2 * radius);
    hexa_query_def query = hexa_query_def_default();
    query.ignore = robot->base;
    hexa_ray_hit hits[4];
    for (int i = 0; i < 4; i++) {
        if (hexa_world_cast_ray(robot->world, hexa_vec3_add_scaled(above, across, radius),
                                hexa_vec3_scale(robot->up, -1), 6 * radius, &query,
                                &hits[i]) != HEXA_OK ||
            !hits[i].found) {
            return robot->up;
        }
        across = hexa_vec3_cross(robot->up, across);
    }
    return hexa_vec3_normalize(hexa_vec3_cross(hexa_vec3_sub(hits[0].point, hits[2].point),
                                               hexa_vec3_sub(hits[1].point, hits[3].point)));
}

static bool has_toppled(const hx_fall_view *robot) {
    hexa_vec3 top = hexa_quat_rotate(robot->pose.rotation, (hexa_vec3){0, 0, 1});
    return hexa_vec3_dot(robot->up, robot->up) > 0 &&
           hexa_vec3_dot(top, robot->up) < COS_MAX_TILT &&
           hexa_vec3_dot(top, ground_normal(robot)) < COS_MAX_TILT;
}

static bool torso_is_down(const hx_fall_view *robot) {
    hexa_query_def query = hexa_query_def_default();
    query.ignore = robot->base;
    hexa_ray_hit hit;
    return hexa_world_cast_ray(robot->world, robot->pose.position, hexa_vec3_scale(robot->up, -1),
                               robot->down_height, &query, &hit) == HEXA_OK &&
           hit.found;
}

// Whether it walks with weight on its torso. An obstacle may bear a little of a robot that stands
// at full height, so a small load counts only if the torso is low too.
static bool walks_on_torso(const hx_fall_view *robot) {
    hexa_vec3 force = {0, 0, 0};
    hexa_body_get_contact_force(robot->world, robot->base, &force);
    double share = hexa_vec3_dot(force, robot->up) / (robot->mass * HX_GRAVITY);
    if (share < RESTING_SHARE || (share < STRANDED_SHARE && !torso_is_down(robot))) {
        return false;
    }
    hexa_gait_state state;
    return robot->strides || (hexa_gait_get_state(robot->gait, &state) == HEXA_OK &&
                              state.activity == HEXA_GAIT_WALKING);
}

// A dragged torso bounces, so time off the ground counts the timer down and does not reset it.
void hx_fall_update(hx_fall *fall, const hx_fall_view *robot, double dt) {
    if (!fall->fell) {
        fall->time_on_torso = hx_max(fall->time_on_torso + (walks_on_torso(robot) ? dt : -dt), 0);
        fall->fell = fall->time_on_torso >= MAX_TIME_ON_TORSO || has_toppled(robot);
    }
}
