// Seeded random trees in flight: the reduced-coordinate solver against bodies and hinges made with
// ODE's own calls. Both are first-order, so their gap must shrink with the step.
#include <hexa/multibody.h>
#include <ode/ode.h>

#include "dynamics/rig.h"
#include "physics/ode/guard_private.h"
#include "support/scene.h"

#define MOST_LINKS 12
#define SECONDS 0.25

typedef struct tree_pair {
    int link_count;
    hexa_world *world;
    hexa_multibody_id id;
    hexa_body_id links[MOST_LINKS];
    double torques[MOST_LINKS];
    dWorldID ode;
    dBodyID bodies[MOST_LINKS];
    dJointID hinges[MOST_LINKS];
} tree_pair;

static void spawn(tree_pair *pair, const hexa_link_def *links, uint64_t *seed, hexa_solver solver) {
    hexa_multibody_def def = hexa_multibody_def_default();
    def.links = links;
    def.link_count = pair->link_count;
    def.pose = (hexa_pose){random_vec3(seed, 1), random_quat(seed)};
    def.solver = solver;
    double speeds[MOST_LINKS];
    int joints = pair->link_count - 1;
    for (int i = 0; i < joints; i++) {
        speeds[i] = hx_random_uniform(seed, -3, 3);
        pair->torques[i] = hx_random_uniform(seed, -0.01, 0.01);
    }
    pair->world = scene_wakeful(VEC(0, 0, -SCENE_GRAVITY));
    assert_ok(hexa_multibody_create(pair->world, &def, &pair->id));
    hexa_vec3 linear = random_vec3(seed, 1);
    assert_ok(hexa_multibody_set_velocity(pair->world, pair->id, linear, random_vec3(seed, 3),
                                          speeds, joints));
    assert_ok(hexa_multibody_set_commands(pair->world, pair->id, HEXA_SERVO_TORQUE, pair->torques,
                                          joints));
}

static void copy_link(tree_pair *pair, int index, const hexa_link_def *def) {
    assert_ok(hexa_multibody_get_link(pair->world, pair->id, index, &pair->links[index]));
    hexa_body_state s = scene_state(pair->world, pair->links[index]);
    hexa_quat q = s.pose.rotation;
    const hexa_inertia *i = &def->mass.inertia;
    dMass mass;
    dBodyID body = pair->bodies[index] = dBodyCreate(pair->ode);
    dMassSetParameters(&mass, def->mass.mass, 0, 0, 0, i->xx, i->yy, i->zz, i->xy, i->xz, i->yz);
    dBodySetMass(body, &mass);
    dBodySetPosition(body, s.center.x, s.center.y, s.center.z);
    dBodySetQuaternion(body, (dQuaternion){q.w, q.x, q.y, q.z});
    dBodySetLinearVel(body, s.linear_velocity.x, s.linear_velocity.y, s.linear_velocity.z);
    dBodySetAngularVel(body, s.angular_velocity.x, s.angular_velocity.y, s.angular_velocity.z);
    if (index > 0) {
        hexa_vec3 axis = hexa_quat_rotate(q, def->axis);
        dJointID hinge = pair->hinges[index - 1] = dJointCreateHinge(pair->ode, NULL);
        dJointAttach(hinge, body, pair->bodies[def->parent]);
        dJointSetHingeAnchor(hinge, s.pose.position.x, s.pose.position.y, s.pose.position.z);
        dJointSetHingeAxis(hinge, axis.x, axis.y, axis.z);
    }
}

// The farthest that any link ends from its twin, m.
static double gap_at(uint64_t seed, hexa_solver solver, double h) {
    tree_pair pair = {.link_count = 2 + hx_random_below(&seed, MOST_LINKS - 1)};
    hexa_link_def links[MOST_LINKS];
    for (int i = 0; i < pair.link_count; i++) {
        hexa_link_def random = random_link(&seed, i);
        links[i] = hexa_link_def_default();
        links[i].parent = random.parent;
        links[i].pose = random.pose;
        links[i].axis = random.axis;
        links[i].mass = random.mass;
    }
    spawn(&pair, links, &seed, solver);
    assert_true(hx_ode_start());
    pair.ode = dWorldCreate();
    dWorldSetGravity(pair.ode, 0, 0, -SCENE_GRAVITY);
    for (int i = 0; i < pair.link_count; i++) {
        copy_link(&pair, i, &links[i]);
    }
    for (long step = lround(SECONDS / h); step > 0; step--) {
        for (int i = 0; i < pair.link_count - 1; i++) {
            dJointAddHingeTorque(pair.hinges[i], pair.torques[i]);
        }
        dWorldStep(pair.ode, h);
        scene_run(pair.world, h);
    }
    double gap = 0;
    for (int i = 0; i < pair.link_count; i++) {
        const dReal *p = dBodyGetPosition(pair.bodies[i]);
        gap = hx_max(gap, hexa_vec3_distance(scene_state(pair.world, pair.links[i]).center,
                                             VEC(p[0], p[1], p[2])));
    }
    dWorldDestroy(pair.ode);
    hexa_world_destroy(pair.world);
    return gap;
}

Test(tree_against_ode, random_trees_converge_on_odes_motion) {
    for (int seed = 0; seed < sweep_size(12, 400); seed++) {
        double coarse = gap_at((uint64_t)seed, HEXA_SOLVER_AUTO, 0.0025);
        double fine = gap_at((uint64_t)seed, HEXA_SOLVER_AUTO, 0.00025);
        assert_below(fine, 5e-4);
        assert_below(fine, coarse / 5);
    }
}

Test(tree_against_ode, the_ode_solver_is_odes_motion) {
    for (int seed = 0; seed < sweep_size(6, 100); seed++) {
        assert_below(gap_at((uint64_t)seed, HEXA_SOLVER_ODE, 0.0025), 1e-4);
    }
}
