// Balls that meet a plane no later than a robot's shapes do, its feet apart.
#include "batch/batch.h"

#define PRISM_SIDES 8                // round a cylinder
#define MOST_BALLS (2 * PRISM_SIDES) // for one shape
#define HIDDEN_SLACK 1e-6            // m

static int box_corners(hexa_vec3 size, hexa_vec3 *points) {
    for (int i = 0; i < 8; i++) {
        points[i] = hexa_vec3_make(size.x * (i % 2 - 0.5), size.y * ((i >> 1) % 2 - 0.5),
                                   size.z * ((i >> 2) - 0.5));
    }
    return 8;
}

static int prism_corners(const hexa_geometry *cylinder, hexa_vec3 *points) {
    double radius = cylinder->radius / cos(HEXA_PI / PRISM_SIDES);
    for (int i = 0; i < PRISM_SIDES; i++) {
        double angle = 2 * HEXA_PI * i / PRISM_SIDES;
        points[i] = hexa_vec3_make(radius * cos(angle), radius * sin(angle), cylinder->length / 2);
        points[PRISM_SIDES + i] = hexa_vec3_scale(points[i], -1);
    }
    return 2 * PRISM_SIDES;
}

// A model's shapes are of these four kinds.
static int find_centers(const hexa_geometry *form, hexa_vec3 *points, double *radius) {
    *radius = 0;
    if (form->kind == HEXA_GEOMETRY_BOX) {
        return box_corners(form->size, points);
    }
    if (form->kind == HEXA_GEOMETRY_CYLINDER) {
        return prism_corners(form, points);
    }
    bool capsule = form->kind == HEXA_GEOMETRY_CAPSULE;
    *radius = form->radius;
    points[0] = hexa_vec3_make(0, 0, capsule ? form->length / 2 : 0);
    points[1] = hexa_vec3_scale(points[0], -1);
    return capsule ? 2 : 1;
}

static bool is_inside_a_foot(const hx_copy_plan *plan, const hx_ball *ball) {
    for (int leg = 0; leg < plan->leg_count; leg++) {
        const hx_ball *foot = &plan->feet[leg];
        double reach = hexa_vec3_distance(foot->center, ball->center) + ball->radius;
        if (foot->link == ball->link && reach <= foot->radius + HIDDEN_SLACK) {
            return true;
        }
    }
    return false;
}

static int trace_shape(const hx_copy_plan *plan, int link, const hexa_shape_def *shape,
                       hx_ball *balls) {
    hexa_vec3 points[MOST_BALLS];
    double radius;
    int point_count = find_centers(&shape->geometry, points, &radius);
    int count = 0;
    for (int i = 0; i < point_count; i++) {
        balls[count] = (hx_ball){link, hexa_pose_apply(shape->pose, points[i]), radius};
        count += !is_inside_a_foot(plan, &balls[count]);
    }
    return count;
}

hexa_status hx_trace_outline(hx_copy_plan *plan, hx_arena *arena) {
    const hexa_link_def *links = plan->robot.links;
    int shape_count = 0;
    for (int i = 0; i < plan->robot.link_count; i++) {
        shape_count += links[i].shape_count;
    }
    hx_ball *balls;
    HX_ALLOCATE(arena, balls, MOST_BALLS * shape_count);
    plan->outline = balls;
    for (int i = 0; i < plan->robot.link_count; i++) {
        for (int s = 0; s < links[i].shape_count; s++) {
            plan->outline_count +=
                trace_shape(plan, i, &links[i].shapes[s], balls + plan->outline_count);
        }
    }
    return HEXA_OK;
}
