// Over such ground, what is free stays free as it rises. So each solid is looked at once, and
// raises the lift by steps of Newton's method. All is in the ground's frame.
#include "batch/lift.h"

#include "collision/pairs.h"

#define LEAST_UPWARD 0.2 // of a normal, so that a wall lifts a shape by little at a time
#define NEAR_ENOUGH 1e-3 // of a solid's size
#define SLACK (HX_START_GAP / 2)

typedef struct lifting {
    const hx_ground *ground;
    hx_field_bound all; // of the ground within the robot's reach
    double lift;
} lifting;

static void raise_over(lifting *job, hexa_vec3 point) {
    job->lift = hx_max(job->lift, hx_ground_height(job->ground, point) - point.z);
}

// A step can overshoot, and then the next comes back.
static void free_from_triangle(lifting *job, hexa_vec3 center, double radius,
                               hx_triangle triangle) {
    hexa_vec3 normal = hexa_vec3_normalize(hx_triangle_area_vector(triangle));
    double least = job->lift;
    for (int i = 0; i < HX_MOST_LIFTS; i++) {
        hexa_vec3 lifted = {center.x, center.y, center.z + job->lift + SLACK};
        if (i == 0 && ball_to_plane(lifted, radius, triangle.corners[0], normal).distance >= 0) {
            return;
        }
        hx_gap gap = ball_to_triangle(lifted, radius, triangle.corners, normal).gap;
        if (gap.distance >= 0 && (job->lift == least || gap.distance < 2 * SLACK)) {
            return;
        }
        job->lift =
            hx_max(job->lift + (SLACK - gap.distance) / hx_max(gap.normal.z, LEAST_UPWARD), least);
    }
}

static int cell_at(double offset, double pitch, int samples) {
    return (int)hx_clamp(offset / pitch, 0, samples - 2);
}

static void free_ball(lifting *job, hexa_vec3 center, double radius) {
    const hx_field *field = job->ground->field;
    if (center.z - radius + job->lift > (double)job->all.ceiling) {
        return;
    }
    raise_over(job, hexa_vec3_make(center.x, center.y, center.z - radius));
    if (!field || job->lift == -HUGE_VAL) {
        return;
    }
    double x = center.x - field->lower_x;
    double y = center.y - field->lower_y;
    int first = cell_at(x - radius, field->pitch_x, field->columns);
    int last = cell_at(x + radius, field->pitch_x, field->columns);
    int last_row = cell_at(y + radius, field->pitch_y, field->rows);
    for (int row = cell_at(y - radius, field->pitch_y, field->rows); row <= last_row; row++) {
        for (int column = first; column <= last; column++) {
            hexa_vec3 own = hx_field_sample(field, column, row);
            hexa_vec3 far = hx_field_sample(field, column + 1, row + 1);
            free_from_triangle(job, center, radius,
                               (hx_triangle){{own, hx_field_sample(field, column + 1, row), far}});
            free_from_triangle(job, center, radius,
                               (hx_triangle){{own, far, hx_field_sample(field, column, row + 1)}});
        }
    }
}

// After overshooting it sinks by its distance from the ground, which is always safe.
static void free_by_collider(lifting *job, const hx_solid *solid, hx_frame frame) {
    const hx_placed_geometry own = {solid->shape->shared, &frame};
    const hx_placed_geometry ground = {job->ground->shapes->shared, &HX_SAME_FRAME};
    double start = frame.origin.z;
    double least = job->lift;
    for (int i = 0; i < HX_MOST_LIFTS && least > -HUGE_VAL; i++) {
        hx_manifold touches;
        frame.origin.z = start + job->lift + SLACK;
        hx_collide(own, ground, 1, &touches);
        if (touches.count > 0) {
            job->lift +=
                SLACK + touches.points->depth / hx_max(touches.points->normal.z, LEAST_UPWARD);
            continue;
        }
        double room =
            job->lift > least ? hx_separation(own, ground, job->lift - least).distance : 0;
        if (room < NEAR_ENOUGH * solid->bound + SLACK) {
            return;
        }
        job->lift = hx_max(job->lift + SLACK - room, least);
    }
}

// The side of a capsule that is steeper than all the ground near it touches nothing.
static bool may_touch(const lifting *job, const hx_solid *solid, const hx_frame *frame,
                      double lowest, hx_field_bound bound) {
    double gradient = (double)bound.gradient;
    double rise = frame->z.z * frame->z.z;
    return lowest + job->lift <= (double)bound.ceiling &&
           (solid->kind != HEXA_GEOMETRY_CAPSULE || rise < gradient * gradient * (1 - rise));
}

static void free_solid(lifting *job, const hx_solid *solid, const hx_frame *link) {
    hexa_vec3 center = hx_frame_apply(link, solid->center);
    if (solid->kind == HEXA_GEOMETRY_SPHERE) {
        free_ball(job, center, solid->core.radius);
        return;
    }
    if (center.z - solid->bound + job->lift > (double)job->all.ceiling) {
        return;
    }
    hx_frame frame = hx_frame_mul(link, &solid->frame);
    double lowest = hx_geometry_bounds(solid->shape->shared, &frame).lower.z;
    for (int end = 0; solid->kind == HEXA_GEOMETRY_CAPSULE && end < 2; end++) {
        if (!solid->hidden_ends[end]) {
            free_ball(job, hx_frame_apply(link, solid->core.ends[end]), solid->core.radius);
        }
    }
    const hx_field *field = job->ground->field;
    if (!field) {
        job->lift = hx_max(job->lift, -lowest);
    } else if (may_touch(job, solid, &frame, lowest, job->all) &&
               may_touch(job, solid, &frame, lowest,
                         hx_field_bound_near(field, center.x, center.y, solid->bound))) {
        raise_over(job, center);
        free_by_collider(job, solid, frame);
    }
}

// Feet are the likeliest to decide it, so spheres go first.
double hx_lift_off_simple(const hx_batch_scene *scene, const hexa_pose *frames, hexa_pose base,
                          bool lowers) {
    const hx_ground *ground = &scene->plan.ground;
    base = hexa_pose_mul(hexa_pose_invert(ground->pose), base);
    lifting job = {.ground = ground, .lift = lowers ? -HUGE_VAL : -HX_START_GAP};
    if (ground->field) {
        job.all =
            hx_field_bound_near(ground->field, base.position.x, base.position.y, scene->plan.reach);
    }
    hx_frame links[HEXA_MAX_LINKS];
    for (int i = 0; i < scene->plan.robot.link_count; i++) {
        links[i] = hx_frame_from_pose(hexa_pose_mul(base, frames[i]));
    }
    for (int spheres = 1; spheres >= 0; spheres--) {
        for (const hx_solid *own = scene->solids; own < scene->solids + scene->solid_count; own++) {
            if ((own->kind == HEXA_GEOMETRY_SPHERE) == spheres) {
                free_solid(&job, own, &links[own->link]);
            }
        }
    }
    return job.lift > -HUGE_VAL ? job.lift + HX_START_GAP : 0;
}
