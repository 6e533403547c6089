// Ragdolls on Jolt: swing-twist joints and hinges, at its default settings. As it advises, the
// joints nearest the root are solved last. Its Stabilize() is left out, since that changes the
// masses.
#include "../jolt.hpp"

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>

#include <vector>

#include "engine.h"

namespace {

// Jolt's capsule lies along y, and a part's along z.
hexa_quat capsule_turn() {
    return hexa_quat_from_rpy(HEXA_PI / 2, 0, 0);
}

JPH::Ref<JPH::TwoBodyConstraintSettings> joint_of(const doll_part &part) {
    JPH::Vec3 axis = to_jolt(part.axis);
    if (part.swing > 0) {
        auto *cone = new JPH::SwingTwistConstraintSettings();
        cone->mPosition1 = cone->mPosition2 = to_jolt(part.anchor);
        cone->mTwistAxis1 = cone->mTwistAxis2 = axis;
        cone->mPlaneAxis1 = cone->mPlaneAxis2 = axis.GetNormalizedPerpendicular();
        cone->mNormalHalfConeAngle = cone->mPlaneHalfConeAngle = float(part.swing);
        cone->mTwistMinAngle = float(part.lower);
        cone->mTwistMaxAngle = float(part.upper);
        return cone;
    }
    auto *hinge = new JPH::HingeConstraintSettings();
    hinge->mPoint1 = hinge->mPoint2 = to_jolt(part.anchor);
    hinge->mHingeAxis1 = hinge->mHingeAxis2 = axis;
    hinge->mNormalAxis1 = hinge->mNormalAxis2 = axis.GetNormalizedPerpendicular();
    hinge->mLimitsMin = float(part.lower);
    hinge->mLimitsMax = float(part.upper);
    return hinge;
}

class JoltDolls {
  public:
    explicit JoltDolls(int doll_count)
        : world(doll_count * DOLL_PARTS + 1, hexa_vec3_make(0, -DOLL_GRAVITY, 0)),
          jointed(new JPH::GroupFilterTable(DOLL_PARTS)) {
        for (int i = 0; i < doll_count; i++) {
            add_doll(i);
        }
        JPH::BodyCreationSettings ground(new JPH::BoxShape(JPH::Vec3(50, 1, 50)),
                                         JPH::RVec3(0, -1, 0), JPH::Quat::sIdentity(),
                                         JPH::EMotionType::Static, JoltWorld::STATIC);
        ground.mFriction = DOLL_FRICTION;
        world.add(ground, false);
        world.system.OptimizeBroadPhase();
    }

    void step() {
        world.step(DOLL_STEP);
    }

    hexa_pose pose(int doll, int part) const {
        const JPH::Body &body = *bodies[doll * DOLL_PARTS + part];
        JPH::Quat q = body.GetRotation();
        hexa_quat turn = hexa_quat_normalize({q.GetW(), q.GetX(), q.GetY(), q.GetZ()});
        return {from_jolt(body.GetPosition()),
                hexa_quat_mul(turn, hexa_quat_invert(capsule_turn()))};
    }

  private:
    JPH::Body &add_part(const doll_part &part, int doll, int index) {
        JPH::BodyCreationSettings settings(
            new JPH::CapsuleShape(float(part.length / 2), float(part.radius)),
            to_jolt(part.pose.position), to_jolt(hexa_quat_mul(part.pose.rotation, capsule_turn())),
            JPH::EMotionType::Dynamic, JoltWorld::MOVING);
        const hexa_inertia &inertia = part.mass.inertia;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.mMass = float(part.mass.mass);
        settings.mMassPropertiesOverride.mInertia =
            JPH::Mat44::sScale(to_jolt(hexa_vec3_make(inertia.xx, inertia.zz, inertia.yy)));
        settings.mFriction = DOLL_FRICTION;
        settings.mLinearDamping = settings.mAngularDamping = DOLL_DAMPING;
        settings.mAllowSleeping = false;
        settings.mCollisionGroup = JPH::CollisionGroup(jointed, doll, index);
        bodies.push_back(&world.add(settings, true));
        return *bodies.back();
    }

    void add_doll(int index) {
        doll_layout doll = doll_lay_out(index);
        size_t first = bodies.size();
        for (int i = 0; i < DOLL_PARTS; i++) {
            const doll_part &part = doll.parts[i];
            JPH::Body &body = add_part(part, index, i);
            if (part.parent >= 0) {
                jointed->DisableCollision(part.parent, i);
                JPH::Ref<JPH::TwoBodyConstraintSettings> joint = joint_of(part);
                joint->mConstraintPriority = DOLL_PARTS - i;
                world.system.AddConstraint(joint->Create(*bodies[first + part.parent], body));
            }
        }
    }

    JoltWorld world;
    JPH::Ref<JPH::GroupFilterTable> jointed; // parts that do not collide
    std::vector<JPH::Body *> bodies;
};

} // namespace

extern "C" const doll_engine dolls_on_jolt = {
    [](int doll_count) -> void * { return new JoltDolls(doll_count); },
    [](void *state) { static_cast<JoltDolls *>(state)->step(); },
    [](const void *state, int doll, int part) {
        return static_cast<const JoltDolls *>(state)->pose(doll, part);
    },
    [](void *state) { delete static_cast<JoltDolls *>(state); },
};
