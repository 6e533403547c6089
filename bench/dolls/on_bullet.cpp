// Ragdolls on Bullet: cone-twist joints and hinges, on its sequential-impulse solver at its default
// settings.
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "../to_bullet.hpp"
#include "engine.h"

namespace {

class BulletDolls {
  public:
    explicit BulletDolls(int doll_count)
        : dispatcher(&configuration), world(&dispatcher, &broadphase, &solver, &configuration) {
        world.setGravity(btVector3(0, btScalar(-DOLL_GRAVITY), 0));
        for (int i = 0; i < doll_count; i++) {
            add_doll(doll_lay_out(i));
        }
        shapes.push_back(std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0));
        add_body({0, nullptr, shapes.back().get()});
    }

    void step() {
        world.stepSimulation(btScalar(DOLL_STEP), 0);
    }

    hexa_pose pose(int doll, int part) const {
        const btRigidBody &body = *bodies[doll * DOLL_PARTS + part];
        const btVector3 &at = body.getCenterOfMassPosition();
        btQuaternion turn = body.getOrientation();
        return {{at.x(), at.y(), at.z()},
                hexa_quat_normalize({turn.w(), turn.x(), turn.y(), turn.z()})};
    }

  private:
    btRigidBody &add_body(btRigidBody::btRigidBodyConstructionInfo info) {
        info.m_friction = btScalar(sqrt(DOLL_FRICTION)); // a pair takes the product
        bodies.push_back(std::make_unique<btRigidBody>(info));
        world.addRigidBody(bodies.back().get());
        return *bodies.back();
    }

    btRigidBody &add_part(const doll_part &part) {
        shapes.push_back(
            std::make_unique<btCapsuleShapeZ>(btScalar(part.radius), btScalar(part.length)));
        const hexa_inertia &inertia = part.mass.inertia;
        btRigidBody::btRigidBodyConstructionInfo info(
            btScalar(part.mass.mass), nullptr, shapes.back().get(),
            to_bullet(hexa_vec3_make(inertia.xx, inertia.yy, inertia.zz)));
        info.m_startWorldTransform =
            btTransform(to_bullet(part.pose.rotation), to_bullet(part.pose.position));
        // Bullet's damping is the share that is lost in a second.
        info.m_linearDamping = info.m_angularDamping = btScalar(1 - exp(-DOLL_DAMPING));
        btRigidBody &body = add_body(info);
        body.setActivationState(DISABLE_DEACTIVATION);
        return body;
    }

    // A cone lies about its frames' x, and a hinge turns about their z.
    void add_joint(const doll_part &part, btRigidBody &parent, btRigidBody &body) {
        hexa_vec3 own_axis = part.swing > 0 ? hexa_vec3_make(1, 0, 0) : hexa_vec3_make(0, 0, 1);
        btTransform frame(to_bullet(hexa_quat_between(own_axis, part.axis)),
                          to_bullet(part.anchor));
        btTransform in_parent = parent.getWorldTransform().inverseTimes(frame);
        btTransform in_body = body.getWorldTransform().inverseTimes(frame);
        if (part.swing > 0) {
            auto cone = std::make_unique<btConeTwistConstraint>(parent, body, in_parent, in_body);
            cone->setLimit(btScalar(part.swing), btScalar(part.swing), btScalar(part.upper));
            joints.push_back(std::move(cone));
        } else {
            auto hinge = std::make_unique<btHingeConstraint>(parent, body, in_parent, in_body,
                                                             /*useReferenceFrameA=*/true);
            hinge->setLimit(btScalar(part.lower), btScalar(part.upper));
            joints.push_back(std::move(hinge));
        }
        world.addConstraint(joints.back().get(), /*disableCollisionsBetweenLinkedBodies=*/true);
    }

    void add_doll(const doll_layout &doll) {
        size_t first = bodies.size();
        for (const doll_part &part : doll.parts) {
            btRigidBody &body = add_part(part);
            if (part.parent >= 0) {
                add_joint(part, *bodies[first + part.parent], body);
            }
        }
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    std::vector<std::unique_ptr<btTypedConstraint>> joints;
    btDiscreteDynamicsWorld world; // last, since it reads its bodies as it goes
};

} // namespace

extern "C" const doll_engine dolls_on_bullet = {
    [](int doll_count) -> void * { return new BulletDolls(doll_count); },
    [](void *state) { static_cast<BulletDolls *>(state)->step(); },
    [](const void *state, int doll, int part) {
        return static_cast<const BulletDolls *>(state)->pose(doll, part);
    },
    [](void *state) { delete static_cast<BulletDolls *>(state); },
};
