// Boxes on Jolt.
#include "../jolt.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>

#include <vector>

#include "layout.h"

namespace {

// Counts the contact points of one step.
struct PointCounter : JPH::ContactListener {
    void OnContactAdded(const JPH::Body &a, const JPH::Body &b,
                        const JPH::ContactManifold &manifold,
                        JPH::ContactSettings &settings) override {
        OnContactPersisted(a, b, manifold, settings);
    }

    void OnContactPersisted(const JPH::Body & /*a*/, const JPH::Body & /*b*/,
                            const JPH::ContactManifold &manifold,
                            JPH::ContactSettings & /*settings*/) override {
        count += int(manifold.mRelativeContactPointsOn1.size());
    }

    int count = 0;
};

class JoltBoxes {
  public:
    explicit JoltBoxes(const box_layout &given)
        : layout(given), world(given.count + 1, hexa_vec3_make(0, 0, -BOXES_GRAVITY)),
          cube(new JPH::BoxShape(JPH::Vec3::sReplicate(BOXES_SIDE / 2))) {
        if (!layout.at_defaults) {
            JPH::PhysicsSettings settings;
            settings.mNumVelocitySteps = BOXES_ITERATIONS;
            world.system.SetPhysicsSettings(settings);
        }
        for (int i = 0; i < layout.count; i++) {
            add_box(layout.boxes[i]);
        }
        add_box(layout_slab(&layout));
        world.system.OptimizeBroadPhase();
        run(BOXES_WARM_UP);
    }

    void run(int steps) {
        for (int step = 0; step < steps; step++) {
            world.step(layout_step(&layout));
        }
    }

    // The contacts are those of one more step, so that counting them is not timed.
    void report(bench_row *row) {
        box_outcome outcome{};
        for (int i = 0; i < layout.count; i++) {
            if (bodies[i]->IsActive()) {
                boxes_count_awake(&outcome, &layout.boxes[i], from_jolt(bodies[i]->GetPosition()));
            }
        }
        PointCounter counter;
        world.system.SetContactListener(&counter);
        run(1);
        world.system.SetContactListener(nullptr);
        outcome.contacts = counter.count;
        boxes_report(&outcome, row);
    }

  private:
    void add_box(const layout_box &box) {
        JPH::BodyCreationSettings settings(
            box.fixed ? new JPH::BoxShape(to_jolt(box.size) / 2) : cube.GetPtr(),
            to_jolt(box.pose.position), to_jolt(box.pose.rotation),
            box.fixed ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic,
            box.fixed ? JoltWorld::STATIC : JoltWorld::MOVING);
        settings.mFriction = BOXES_FRICTION;
        settings.mLinearVelocity = to_jolt(box.velocity);
        settings.mAllowSleeping = box.asleep;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass =
            float(BOXES_DENSITY * box.size.x * box.size.y * box.size.z);
        if (!layout.at_defaults) {
            settings.mLinearDamping = settings.mAngularDamping = 0;
        }
        bodies.push_back(&world.add(settings, !box.fixed && !box.asleep));
    }

    const box_layout &layout;
    JoltWorld world;
    JPH::Ref<JPH::Shape> cube;
    std::vector<const JPH::Body *> bodies;
};

} // namespace

extern "C" const bench_driver boxes_on_jolt = {
    [](const void *setup) -> void * {
        return new JoltBoxes(*static_cast<const box_layout *>(setup));
    },
    [](void *state, int steps) { static_cast<JoltBoxes *>(state)->run(steps); },
    [](void *state, bench_row *row) { static_cast<JoltBoxes *>(state)->report(row); },
    [](void *state) { delete static_cast<JoltBoxes *>(state); },
};
