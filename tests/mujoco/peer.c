#include "mujoco/peer.h"

#include <string.h>

#include "support/support.h"

#define MAX_DOFS (HEXA_MAX_LINKS + 5)
#define WITHIN 1e-6

typedef struct pairing {
    const hexa_mechanism *mechanism;
    hexa_multibody_def def;
    hexa_dynamics *dynamics;
    mjModel *model;
    mjData *data;
    int count;                      // of degrees of freedom
    int first_joint;                // among them
    int peer_joint[HEXA_MAX_LINKS]; // for each of ours
    bool saved;                     // by libhexa, so that each body has the frame of a link
    hexa_pose pose;                 // of the base
    double map[MAX_DOFS][MAX_DOFS]; // our velocity, for each unit of the peer's
} pairing;

mjModel *peer_load(const char *path) {
    char error[1000] = "";
    mjModel *model = mj_loadXML(path, NULL, error, sizeof error);
    if (!model) {
        fail_at(HERE, "MuJoCo refuses %s: %s", path, error);
    }
    return model;
}

static hexa_vec3 vec3_at(const double *array, int index) {
    const double *v = array + (ptrdiff_t)3 * index;
    return (hexa_vec3){v[0], v[1], v[2]};
}

static void put_vec3(double *array, hexa_vec3 v) {
    memcpy(array, (const double[]){v.x, v.y, v.z}, 3 * sizeof *array);
}

// A coupled joint takes its leader's value times its ratio, and for an angle its offset.
static void draw_joints(const pairing *pair, uint64_t *seed, double offsets, double *values) {
    const hexa_link_def *links = pair->def.links;
    for (int j = 0; j < pair->def.link_count - 1; j++) {
        values[j] = random_vec3(seed, 1).x;
    }
    for (int j = 0; j < pair->def.link_count - 1; j++) {
        hexa_link_coupling tie = links[j + 1].coupling;
        values[j] =
            tie.leader ? tie.ratio * values[tie.leader - 1] + offsets * tie.offset : values[j];
    }
}

// MuJoCo's free joint has the velocity of the body's origin, and the spin in its own frame.
static void map_base(pairing *pair) {
    hexa_vec3 arm = hexa_quat_rotate(pair->pose.rotation, pair->def.links[0].mass.center);
    for (int k = 0; k < 3; k++) {
        hexa_vec3 spin = hexa_quat_rotate(pair->pose.rotation, (hexa_vec3){k == 0, k == 1, k == 2});
        pair->map[k][k] = 1;
        put_vec3(pair->map[3 + k], hexa_vec3_cross(spin, arm));
        put_vec3(pair->map[3 + k] + 3, spin);
    }
}

static void set_state(pairing *pair, uint64_t *seed) {
    double angles[HEXA_MAX_LINKS];
    double speeds[HEXA_MAX_LINKS];
    draw_joints(pair, seed, 1, angles);
    draw_joints(pair, seed, 0, speeds);
    for (int j = 0; j < pair->def.link_count - 1; j++) {
        int dof = pair->model->jnt_dofadr[pair->peer_joint[j]];
        pair->data->qpos[pair->model->jnt_qposadr[pair->peer_joint[j]]] = angles[j];
        pair->data->qvel[dof] = speeds[j];
        pair->map[dof][pair->first_joint + j] = 1;
    }
    if (!pair->def.fixed_base) {
        hexa_quat q = random_quat(seed);
        pair->pose = hexa_pose_make(random_vec3(seed, 1), q);
        put_vec3(pair->data->qpos, pair->pose.position);
        memcpy(pair->data->qpos + 3, (const double[]){q.w, q.x, q.y, q.z}, 4 * sizeof q.w);
        put_vec3(pair->data->qvel, random_vec3(seed, 1));
        put_vec3(pair->data->qvel + 3, random_vec3(seed, 1));
        map_base(pair);
    }
    assert_ok(
        hexa_dynamics_set_position(pair->dynamics, pair->pose, angles, pair->def.link_count - 1));
    mj_fwdPosition(pair->model, pair->data);
    mj_fwdVelocity(pair->model, pair->data);
}

static void from_peer(const pairing *pair, const double *theirs, double *ours) {
    for (int i = 0; i < pair->count; i++) {
        ours[i] = 0;
        for (int k = 0; k < pair->count; k++) {
            ours[i] += pair->map[k][i] * theirs[k];
        }
    }
}

// For forces, and for rows of Jacobians.
static void assert_row_agrees(const pairing *pair, const double *ours, const double *theirs) {
    double size = 1 + mju_norm(theirs, pair->count) / pair->count;
    for (int k = 0; k < pair->count; k++) {
        assert_near(mju_dot(pair->map[k], ours, pair->count), theirs[k], WITHIN * size);
    }
}

static void compare_body(const pairing *pair, int body, const char *name, hexa_vec3 lift) {
    static double ours[6 * MAX_DOFS];
    static double theirs[6 * MAX_DOFS];
    size_t count = (size_t)pair->count;
    int link = 0;
    hexa_pose frame;
    hexa_pose pose;
    assert_ok(hexa_mechanism_find_link(pair->mechanism, name, &link, &frame));
    assert_ok(hexa_dynamics_get_link_pose(pair->dynamics, link, &pose));
    frame = pair->saved ? hexa_pose_identity() : frame;
    pose = hexa_pose_mul(pose, frame);
    const double *q = pair->data->xquat + (ptrdiff_t)4 * body;
    assert_vec3_near(hexa_vec3_sub(pose.position, lift), vec3_at(pair->data->xpos, body), WITHIN);
    assert_below(angle_between(pose.rotation, (hexa_quat){q[0], q[1], q[2], q[3]}), WITHIN);
    assert_ok(hexa_dynamics_get_jacobian(pair->dynamics, link, frame.position, ours, pair->count));
    mj_jacBody(pair->model, pair->data, theirs, theirs + 3 * count, body);
    for (size_t row = 0; row < 6; row++) {
        assert_row_agrees(pair, ours + row * count, theirs + row * count);
    }
}

// A bolted mechanism is lifted clear of the floor, and one that is saved stays so.
static void compare_bodies(const pairing *pair) {
    bool lifted = pair->def.fixed_base && !pair->saved;
    for (int body = 1; body < pair->model->nbody; body++) {
        const char *name = mj_id2name(pair->model, mjOBJ_BODY, body);
        if (name && pair->model->body_weldid[body] != 0) {
            compare_body(pair, body, name, lifted ? pair->pose.position : (hexa_vec3){0, 0, 0});
        }
    }
}

static void compare_mass_matrix(const pairing *pair) {
    static double ours[MAX_DOFS * MAX_DOFS];
    assert_ok(hexa_dynamics_get_mass_matrix(pair->dynamics, ours, pair->count));
    for (int k = 0; k < pair->count; k++) {
        double unit[MAX_DOFS] = {0};
        double our_row[MAX_DOFS];
        double their_row[MAX_DOFS];
        unit[k] = 1;
        mj_mulM(pair->model, pair->data, their_row, unit);
        mju_mulMatVec(our_row, ours, pair->map[k], pair->count, pair->count);
        assert_row_agrees(pair, our_row, their_row);
    }
}

static void compare_forces(const pairing *pair, uint64_t *seed) {
    double velocity[MAX_DOFS];
    double acceleration[MAX_DOFS];
    double ours[MAX_DOFS];
    double theirs[MAX_DOFS];
    for (int k = 0; k < pair->count; k++) {
        pair->data->qacc[k] = random_vec3(seed, 5).x;
    }
    from_peer(pair, pair->data->qvel, velocity);
    from_peer(pair, pair->data->qacc, acceleration);
    if (!pair->def.fixed_base) {
        hexa_vec3 arm = hexa_quat_rotate(pair->pose.rotation, pair->def.links[0].mass.center);
        hexa_vec3 spin = vec3_at(velocity, 1);
        put_vec3(acceleration, hexa_vec3_add(vec3_at(acceleration, 0),
                                             hexa_vec3_cross(spin, hexa_vec3_cross(spin, arm))));
    }
    assert_ok(hexa_dynamics_set_velocity(pair->dynamics, velocity, pair->count));
    assert_ok(hexa_dynamics_get_forces(pair->dynamics, vec3_at(pair->model->opt.gravity, 0),
                                       acceleration, ours, pair->count));
    mj_mulM(pair->model, pair->data, theirs, pair->data->qacc);
    mju_addTo(theirs, pair->data->qfrc_bias, pair->count);
    assert_row_agrees(pair, ours, theirs);
}

static void compare_totals(const pairing *pair) {
    hexa_mechanism_info info;
    hexa_vec3 center;
    assert_ok(hexa_mechanism_get_info(pair->mechanism, &info));
    assert_ok(hexa_dynamics_get_center_of_mass(pair->dynamics, &center));
    if (!pair->def.fixed_base) {
        int root = pair->model->jnt_bodyid[0];
        assert_near(info.mass, pair->model->body_subtreemass[root], WITHIN * info.mass);
        assert_vec3_near(center, vec3_at(pair->data->subtree_com, root), WITHIN);
    }
}

void assert_peer_agrees(const char *path, const hexa_mechanism *mechanism) {
    static pairing pair;
    pair = (pairing){.mechanism = mechanism, .model = peer_load(path)};
    pair.data = mj_makeData(pair.model);
    assert_ok(hexa_mechanism_get_multibody_def(mechanism, &pair.def));
    assert_ok(hexa_dynamics_create(&pair.def, &pair.dynamics));
    assert_ok(hexa_dynamics_get_dof_count(pair.dynamics, &pair.count));
    assert_equal(pair.count, pair.model->nv);
    pair.first_joint = pair.def.fixed_base ? 0 : 6;
    pair.pose = pair.def.pose;
    pair.saved = mj_name2id(pair.model, mjOBJ_NUMERIC, "hexa.version") >= 0;
    for (int j = 0; j < pair.def.link_count - 1; j++) {
        const char *name = NULL;
        assert_ok(hexa_mechanism_get_joint_name(mechanism, j, &name));
        pair.peer_joint[j] = mj_name2id(pair.model, mjOBJ_JOINT, name);
        assert_above(pair.peer_joint[j], -0.5);
    }
    for (uint64_t seed = 1, round = 0; round < 3; round++) {
        set_state(&pair, &seed);
        compare_totals(&pair);
        compare_bodies(&pair);
        compare_mass_matrix(&pair);
        compare_forces(&pair, &seed);
    }
    hexa_dynamics_destroy(pair.dynamics);
    mj_deleteData(pair.data);
    mj_deleteModel(pair.model);
}
