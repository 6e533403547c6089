// Where a copy's base starts: on its feet, and out of the ground.
#include <hexa/query.h>

#include "base/frame.h"
#include "base/scalar.h"
#include "batch/lift.h"

#define LEAST_LIFT 1e-3 // m

// Each link's frame, in the base's.
static void place_links(const hx_copy_plan *plan, const double *angles, hexa_pose *frames) {
    frames[0] = hexa_pose_identity();
    for (int i = 1; i < plan->robot.link_count; i++) {
        const hexa_link_def *link = &plan->robot.links[i];
        frames[i] = hexa_pose_mul(hexa_pose_mul(frames[link->parent], link->pose),
                                  hx_joint_motion(link->joint, link->axis, angles[i - 1]));
    }
}

// The height at which a level base puts the lowest foot on the ground.
static double standing_height(const hx_copy_plan *plan, const hexa_pose *frames) {
    double height = -HUGE_VAL;
    for (const hx_ball *foot = plan->feet; foot < plan->feet + plan->leg_count; foot++) {
        height = hx_max(height, foot->radius - hexa_pose_apply(frames[foot->link], foot->center).z);
    }
    return height;
}

// How far a shape could move `down`, up to `most`. It is 0 for one that is in the ground.
static double room_under(const hexa_world *ground, const hexa_geometry *solid, hexa_pose pose,
                         hexa_vec3 down, double most) {
    hexa_nearest overlap = {0};
    hexa_world_find_nearest(ground, solid, pose, 0, NULL, &overlap);
    if (overlap.found) {
        return 0;
    }
    hexa_ray_hit hit = {0};
    hexa_world_cast_shape(ground, solid, pose, down, most, NULL, &hit);
    return hit.found ? hit.distance : most;
}

static double find_room(const hx_batch_scene *scene, const hexa_pose *frames, hexa_pose base,
                        double most) {
    const hexa_multibody_def *robot = &scene->plan.robot;
    hexa_vec3 down = hexa_quat_rotate(base.rotation, (hexa_vec3){0, 0, -1});
    for (int i = robot->link_count - 1; i >= 0; i--) {
        for (int s = 0; s < robot->links[i].shape_count && most > 0; s++) {
            const hexa_shape_def *shape = &robot->links[i].shapes[s];
            hexa_pose pose = hexa_pose_mul(base, hexa_pose_mul(frames[i], shape->pose));
            most = room_under(scene->plan.ground.store, &shape->geometry, pose, down, most);
        }
    }
    return most;
}

// With ground over it and none under it, it is below a terrain: how far, or else 0.
static double depth_under_terrain(const hexa_world *ground, hexa_pose base) {
    hexa_vec3 up = hexa_quat_rotate(base.rotation, (hexa_vec3){0, 0, 1});
    hexa_ray_hit under = {0};
    hexa_ray_hit over = {0};
    hexa_world_cast_ray(ground, base.position, hexa_vec3_scale(up, -1), HEXA_UNLIMITED, NULL,
                        &under);
    hexa_world_cast_ray(ground, base.position, up, HEXA_UNLIMITED, NULL, &over);
    return under.found ? 0 : over.distance;
}

// It rises by growing steps until it is free, and then sinks until it touches. So it stays under a
// roof that it fits under.
static double lift_by_casts(const hx_batch_scene *scene, const hexa_pose *frames, hexa_pose base,
                            bool lowers) {
    double lift = depth_under_terrain(scene->plan.ground.store, base);
    double step = hx_max(scene->plan.feet[0].radius, LEAST_LIFT);
    for (int i = 0; i < HX_MOST_LIFTS; i++) {
        hexa_pose lifted = hexa_pose_mul(base, hexa_pose_at(0, 0, lift));
        double room =
            find_room(scene, frames, lifted, lowers ? HEXA_MAX_POSITION : lift + HX_START_GAP);
        if (room > 0) {
            return room < HEXA_MAX_POSITION ? lift + HX_START_GAP - room : 0;
        }
        lift += step;
        step *= 1.5;
    }
    return 0;
}

hexa_pose hx_batch_place(const hx_batch_scene *scene, const hexa_copy_def *def,
                         const double *angles) {
    const hx_copy_plan *plan = &scene->plan;
    hexa_pose base = hx_pose_normalize(def->pose);
    if (def->placing == HEXA_PLACE_EXACTLY) {
        return base;
    }
    hexa_pose frames[HEXA_MAX_LINKS];
    place_links(plan, angles, frames);
    base = hexa_pose_mul(
        base, plan->leg_count > 0 ? hexa_pose_at(0, 0, standing_height(plan, frames) + HX_START_GAP)
                                  : plan->robot.pose);
    bool lowers = def->placing == HEXA_PLACE_ON_GROUND;
    if (plan->robot.fixed_base || !(plan->whole_body || plan->ground.given || lowers)) {
        return base;
    }
    if (plan->whole_body && plan->ground.simple) {
        base.position = hexa_vec3_add_scaled(base.position, plan->ground.frame.z,
                                             hx_lift_off_simple(scene, frames, base, lowers));
        return base;
    }
    return hexa_pose_mul(base, hexa_pose_at(0, 0, lift_by_casts(scene, frames, base, lowers)));
}
