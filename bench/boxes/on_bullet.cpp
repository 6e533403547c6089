// Boxes on Bullet's sequential-impulse solver, with its dynamic tree and its own sleep.
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "../to_bullet.hpp"
#include "layout.h"

namespace {

class BulletBoxes {
  public:
    explicit BulletBoxes(const box_layout &given)
        : layout(given), dispatcher(&configuration),
          cube(to_bullet(hexa_vec3_make(BOXES_SIDE, BOXES_SIDE, BOXES_SIDE)) / 2),
          world(&dispatcher, &broadphase, &solver, &configuration) {
        world.setGravity(btVector3(0, 0, btScalar(-BOXES_GRAVITY)));
        world.setForceUpdateAllAabbs(false); // leaves sleepers' bounds alone
        if (!layout.at_defaults) {
            world.getSolverInfo().m_numIterations = BOXES_ITERATIONS;
        }
        for (int i = 0; i < layout.count; i++) {
            add_box(layout.boxes[i]);
        }
        // A slab gives a box all of its contacts at once, where Bullet's plane gives one a step.
        add_box(layout_slab(&layout));
        run(BOXES_WARM_UP);
    }

    void run(int steps) {
        for (int step = 0; step < steps; step++) {
            world.stepSimulation(btScalar(layout_step(&layout)), 0);
        }
    }

    void report(bench_row *row) {
        box_outcome outcome{};
        for (int i = 0; i < dispatcher.getNumManifolds(); i++) {
            outcome.contacts += dispatcher.getManifoldByIndexInternal(i)->getNumContacts();
        }
        for (int i = 0; i < layout.count; i++) {
            const btVector3 &at = bodies[i]->getCenterOfMassPosition();
            if (!layout.boxes[i].fixed && bodies[i]->isActive()) {
                boxes_count_awake(&outcome, &layout.boxes[i],
                                  hexa_vec3_make(at.x(), at.y(), at.z()));
            }
        }
        boxes_report(&outcome, row);
    }

  private:
    void add_box(const layout_box &box) {
        btCollisionShape *shape = &cube;
        btScalar mass = 0;
        btVector3 moments(0, 0, 0);
        if (box.fixed) {
            fixed_shapes.push_back(std::make_unique<btBoxShape>(to_bullet(box.size) / 2));
            shape = fixed_shapes.back().get();
        } else {
            mass = btScalar(BOXES_DENSITY * box.size.x * box.size.y * box.size.z);
            cube.calculateLocalInertia(mass, moments);
        }
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, moments);
        info.m_startWorldTransform =
            btTransform(to_bullet(box.pose.rotation), to_bullet(box.pose.position));
        info.m_friction = btScalar(sqrt(BOXES_FRICTION)); // a pair takes the product
        bodies.push_back(std::make_unique<btRigidBody>(info));
        bodies.back()->setLinearVelocity(to_bullet(box.velocity));
        world.addRigidBody(bodies.back().get());
        if (!box.fixed) {
            bodies.back()->setActivationState(box.asleep ? ISLAND_SLEEPING : DISABLE_DEACTIVATION);
        }
    }

    const box_layout &layout;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btBoxShape cube;
    std::vector<std::unique_ptr<btBoxShape>> fixed_shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    btDiscreteDynamicsWorld world; // last, since it reads its bodies as it goes
};

} // namespace

extern "C" const bench_driver boxes_on_bullet = {
    [](const void *setup) -> void * {
        return new BulletBoxes(*static_cast<const box_layout *>(setup));
    },
    [](void *state, int steps) { static_cast<BulletBoxes *>(state)->run(steps); },
    [](void *state, bench_row *row) { static_cast<BulletBoxes *>(state)->report(row); },
    [](void *state) { delete static_cast<BulletBoxes *>(state); },
};
