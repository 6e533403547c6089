// The solver's own kinematics and equations of motion, given out to controllers.
#include <hexa/dynamics.h>
#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "dynamics/tree_terms.h"
#include "physics/multibody/multibody.h"

struct hexa_dynamics {
    hx_arena arena;
    hexa_link_def *links; // without their shapes
    int joint_count;
    int first_column; // of the tree's, that the host sees
    hx_tree *coupled; // which keeps followers in line
    hx_tree *tree;    // with every joint free
    hx_placement *placed;
    hx_tree_state *state;
    hx_tree_terms *terms;
};

static int dof_count(const hexa_dynamics *dynamics) {
    return HX_BASE_COLUMNS - dynamics->first_column + dynamics->joint_count;
}

static void place(hexa_dynamics *dynamics) {
    hx_tree_forget_motion(dynamics->coupled, dynamics->state);
    hx_tree_place(dynamics->placed, dynamics->state);
}

static hexa_status fill(hexa_dynamics *made, const hexa_multibody_def *def) {
    made->joint_count = def->link_count - 1;
    made->first_column = def->fixed_base ? HX_BASE_COLUMNS : 0;
    HX_ALLOCATE(&made->arena, made->links, def->link_count);
    for (int i = 0; i < def->link_count; i++) {
        made->links[i] = def->links[i];
        made->links[i].shapes = NULL;
        made->links[i].coupling.leader = 0;
    }
    hexa_multibody_def uncoupled = *def;
    uncoupled.links = made->links;
    HX_TRY(hx_tree_create(def, &made->coupled));
    HX_TRY(hx_tree_create(&uncoupled, &made->tree));
    HX_TRY(hx_placement_create(made->tree, &made->placed));
    HX_TRY(hx_tree_terms_create(made->tree, &made->arena, &made->terms));
    made->state = hx_arena_allocate(&made->arena, 1, hx_tree_state_size(made->tree));
    if (!made->state) {
        return hx_fail_memory();
    }
    made->state->pose = hx_pose_normalize(def->pose);
    for (int j = 0; j < made->joint_count; j++) {
        made->state->joints[j].angle = def->links[j + 1].angle;
    }
    place(made);
    return HEXA_OK;
}

hexa_status hexa_dynamics_create(const hexa_multibody_def *def, hexa_dynamics **dynamics) {
    HX_TRY(hx_check_multibody_def(def));
    HX_REQUIRE(dynamics);
    hexa_dynamics *made = hx_allocate(1, sizeof *made);
    hexa_status status = made ? fill(made, def) : hx_fail_memory();
    if (status != HEXA_OK) {
        hexa_dynamics_destroy(made);
        return status;
    }
    *dynamics = made;
    return HEXA_OK;
}

void hexa_dynamics_destroy(hexa_dynamics *dynamics) {
    if (dynamics) {
        hx_placement_destroy(dynamics->placed);
        hx_tree_destroy(dynamics->tree);
        hx_tree_destroy(dynamics->coupled);
        hx_arena_free(&dynamics->arena);
        hx_free(dynamics);
    }
}

hexa_status hexa_dynamics_get_dof_count(const hexa_dynamics *dynamics, int *count) {
    HX_REQUIRE(dynamics);
    HX_REQUIRE(count);
    *count = dof_count(dynamics);
    return HEXA_OK;
}

static hexa_status check_count(const hexa_dynamics *dynamics, int count) {
    HX_REQUIRE(dynamics);
    return hx_check(count == dof_count(dynamics), "count",
                    "must be the number of degrees of freedom", count);
}

static hexa_status check_values(const char *field, const double *values, int count) {
    for (int i = 0; i < count; i++) {
        HX_TRY(hx_at_index(hx_check(fabs(values[i]) <= HX_MAX_ANGLE, field,
                                    "must be finite and within 1e9", values[i]),
                           i));
    }
    return HEXA_OK;
}

hexa_status hexa_dynamics_set_position(hexa_dynamics *dynamics, hexa_pose pose,
                                       const double *angles, int joint_count) {
    HX_REQUIRE(dynamics);
    HX_REQUIRE(angles);
    HX_TRY(hx_check_placement("pose", pose));
    HX_TRY(hx_check(joint_count == dynamics->joint_count, "joint_count",
                    "must be the number of joints", joint_count));
    HX_TRY(check_values("angles", angles, joint_count));
    memset(dynamics->state, 0, hx_tree_state_size(dynamics->tree));
    dynamics->state->pose = hx_pose_normalize(pose);
    for (int j = 0; j < joint_count; j++) {
        dynamics->state->joints[j].angle = angles[j];
    }
    place(dynamics);
    return HEXA_OK;
}

// Where the state keeps the speed of one of the host's degrees of freedom.
static double *speed_of(const hexa_dynamics *dynamics, int dof) {
    hx_tree_state *state = dynamics->state;
    double *const base[] = {&state->linear.x,  &state->linear.y,  &state->linear.z,
                            &state->angular.x, &state->angular.y, &state->angular.z};
    int column = dynamics->first_column + dof;
    return column >= 0 && column < HX_BASE_COLUMNS ? base[column]
                                                   : &state->joints[column - HX_BASE_COLUMNS].speed;
}

hexa_status hexa_dynamics_set_velocity(hexa_dynamics *dynamics, const double *velocity, int count) {
    HX_TRY(check_count(dynamics, count));
    HX_REQUIRE(velocity);
    HX_TRY(check_values("velocity", velocity, count));
    for (int dof = 0; dof < count; dof++) {
        *speed_of(dynamics, dof) = velocity[dof];
    }
    place(dynamics);
    return HEXA_OK;
}

hexa_status hexa_dynamics_get_velocity(const hexa_dynamics *dynamics, double *velocity, int count) {
    HX_TRY(check_count(dynamics, count));
    HX_REQUIRE(velocity);
    for (int dof = 0; dof < count; dof++) {
        velocity[dof] = *speed_of(dynamics, dof);
    }
    return HEXA_OK;
}

hexa_status hexa_dynamics_read_state(hexa_dynamics *dynamics, const hexa_world *world,
                                     hexa_multibody_id multibody) {
    HX_REQUIRE(dynamics);
    hx_multibody *found;
    HX_TRY(hx_multibody_find(world, multibody, &found));
    HX_TRY(hx_check(hx_joint_count(found) == dynamics->joint_count, "multibody",
                    "must have as many joints", hx_joint_count(found)));
    memcpy(dynamics->state, found->state, hx_tree_state_size(dynamics->tree));
    if (dynamics->first_column > 0) {
        dynamics->state->linear = dynamics->state->angular = (hexa_vec3){0, 0, 0};
    }
    place(dynamics);
    return HEXA_OK;
}

static const hx_frame *frame_of(const hexa_dynamics *dynamics, int link) {
    return &hx_tree_frames(dynamics->placed)[link];
}

hexa_status hexa_dynamics_get_link_pose(const hexa_dynamics *dynamics, int link, hexa_pose *pose) {
    HX_REQUIRE(dynamics);
    HX_REQUIRE(pose);
    HX_TRY(hx_check_index("link", link, dynamics->joint_count + 1));
    *pose = hx_frame_to_pose(frame_of(dynamics, link));
    return HEXA_OK;
}

// A Jacobian of 3 or 6 rows, to which links add their own.
typedef struct jacobian_sum {
    double *entries;
    int rows;
} jacobian_sum;

static jacobian_sum start_sum(const hexa_dynamics *dynamics, double *entries, int rows) {
    memset(entries, 0, (size_t)rows * (size_t)dof_count(dynamics) * sizeof *entries);
    return (jacobian_sum){entries, rows};
}

static void add_column(const hexa_dynamics *dynamics, int column, hexa_vec3 point, double weight,
                       jacobian_sum sum) {
    hexa_vec3 linear;
    hexa_vec3 angular;
    hx_tree_column_motion(dynamics->placed, column, point, &linear, &angular);
    const double motion[] = {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
    for (int row = 0; row < sum.rows; row++) {
        sum.entries[row * dof_count(dynamics) + column - dynamics->first_column] +=
            weight * motion[row];
    }
}

static void add_link(const hexa_dynamics *dynamics, int link, hexa_vec3 point, double weight,
                     jacobian_sum sum) {
    point = hx_frame_apply(frame_of(dynamics, link), point);
    for (int column = dynamics->first_column; column < HX_BASE_COLUMNS; column++) {
        add_column(dynamics, column, point, weight, sum);
    }
    for (; link > 0; link = dynamics->links[link].parent) {
        add_column(dynamics, HX_BASE_COLUMNS + link - 1, point, weight, sum);
    }
}

hexa_status hexa_dynamics_get_jacobian(const hexa_dynamics *dynamics, int link, hexa_vec3 point,
                                       double *jacobian, int count) {
    HX_TRY(check_count(dynamics, count));
    HX_TRY(hx_check_index("link", link, dynamics->joint_count + 1));
    HX_TRY(hx_check_vec3("point", point));
    HX_REQUIRE(jacobian);
    add_link(dynamics, link, point, 1, start_sum(dynamics, jacobian, 6));
    return HEXA_OK;
}

static hexa_mass whole_mass(const hexa_dynamics *dynamics) {
    hexa_mass sum = {0};
    for (int i = 0; i <= dynamics->joint_count; i++) {
        hexa_mass point = {.mass = dynamics->links[i].mass.mass};
        point.center = hx_frame_apply(frame_of(dynamics, i), dynamics->links[i].mass.center);
        sum = hexa_mass_add(sum, point);
    }
    return sum;
}

hexa_status hexa_dynamics_get_center_of_mass(const hexa_dynamics *dynamics, hexa_vec3 *center) {
    HX_REQUIRE(dynamics);
    HX_REQUIRE(center);
    *center = whole_mass(dynamics).center;
    return HEXA_OK;
}

hexa_status hexa_dynamics_get_center_jacobian(const hexa_dynamics *dynamics, double *jacobian,
                                              int count) {
    HX_TRY(check_count(dynamics, count));
    HX_REQUIRE(jacobian);
    jacobian_sum sum = start_sum(dynamics, jacobian, 3);
    double total = whole_mass(dynamics).mass;
    for (int i = 0; i <= dynamics->joint_count; i++) {
        const hexa_mass *mass = &dynamics->links[i].mass;
        add_link(dynamics, i, mass->center, mass->mass / total, sum);
    }
    return HEXA_OK;
}

static double mass_entry(const hexa_dynamics *dynamics, int row, int column) {
    return hx_tree_terms_mass(dynamics->terms, dynamics->first_column + row,
                              dynamics->first_column + column);
}

hexa_status hexa_dynamics_get_mass_matrix(hexa_dynamics *dynamics, double *matrix, int count) {
    HX_TRY(check_count(dynamics, count));
    HX_REQUIRE(matrix);
    hx_tree_terms_update(dynamics->terms, dynamics->placed, dynamics->state, (hexa_vec3){0, 0, 0});
    for (int row = 0; row < count; row++) {
        for (int column = 0; column <= row; column++) {
            matrix[row * count + column] = matrix[column * count + row] =
                mass_entry(dynamics, row, column);
        }
    }
    return HEXA_OK;
}

hexa_status hexa_dynamics_get_forces(hexa_dynamics *dynamics, hexa_vec3 gravity,
                                     const double *acceleration, double *forces, int count) {
    HX_TRY(check_count(dynamics, count));
    HX_TRY(hx_check_vec3("gravity", gravity));
    HX_TRY(acceleration ? check_values("acceleration", acceleration, count) : HEXA_OK);
    HX_REQUIRE(forces);
    hx_tree_terms_update(dynamics->terms, dynamics->placed, dynamics->state, gravity);
    double sums[HX_BASE_COLUMNS + HEXA_MAX_LINKS]; // `forces` may be `acceleration` itself
    for (int row = 0; row < count; row++) {
        sums[row] = hx_tree_terms_bias(dynamics->terms, dynamics->first_column + row);
        for (int column = 0; acceleration && column < count; column++) {
            sums[row] += mass_entry(dynamics, row, column) * acceleration[column];
        }
    }
    memcpy(forces, sums, (size_t)count * sizeof *forces);
    return HEXA_OK;
}
