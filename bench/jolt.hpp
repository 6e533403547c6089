// A Jolt world on one thread, set up as its HelloWorld and its notes on performance advise.
#ifndef HEXA_BENCH_JOLT_HPP
#define HEXA_BENCH_JOLT_HPP

#include <Jolt/Jolt.h> // before any other header of Jolt

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <hexa/math.h>

#include <memory>

#include "bench.h"

inline JPH::Vec3 to_jolt(hexa_vec3 v) {
    return {float(v.x), float(v.y), float(v.z)};
}

inline JPH::Quat to_jolt(hexa_quat q) {
    return JPH::Quat(float(q.x), float(q.y), float(q.z), float(q.w)).Normalized();
}

inline hexa_vec3 from_jolt(JPH::Vec3Arg v) {
    return hexa_vec3_make(v.GetX(), v.GetY(), v.GetZ());
}

// What Jolt needs once in a process, before anything of its own is made.
struct JoltLibrary {
    JoltLibrary() {
        if (JPH::Factory::sInstance == nullptr) {
            JPH::RegisterDefaultAllocator();
            JPH::Factory::sInstance = new JPH::Factory();
            JPH::RegisterTypes();
        }
    }
};

class JoltWorld : JoltLibrary {
  public:
    // Static and moving bodies each have a tree of their own in the broad phase.
    enum Layer : JPH::ObjectLayer {
        STATIC,
        MOVING,
        LAYER_COUNT
    };

    JoltWorld(int body_count, hexa_vec3 gravity)
        : trees(LAYER_COUNT, LAYER_COUNT), pairs(LAYER_COUNT),
          scratch(SCRATCH_BYTES + SCRATCH_BYTES_A_BODY * size_t(body_count)),
          jobs(JPH::cMaxPhysicsJobs) {
        trees.MapObjectToBroadPhaseLayer(STATIC, JPH::BroadPhaseLayer(STATIC));
        trees.MapObjectToBroadPhaseLayer(MOVING, JPH::BroadPhaseLayer(MOVING));
        pairs.EnableCollision(MOVING, STATIC);
        pairs.EnableCollision(MOVING, MOVING);
        filter = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees, LAYER_COUNT,
                                                                           pairs, LAYER_COUNT);
        auto bodies = JPH::uint(body_count);
        system.Init(bodies, 0, 2 * MANIFOLDS_A_BODY * bodies, MANIFOLDS_A_BODY * bodies, trees,
                    *filter, pairs);
        system.SetGravity(to_jolt(gravity));
    }

    // One thread needs no locks.
    JPH::BodyInterface &bodies() {
        return system.GetBodyInterfaceNoLock();
    }

    JPH::Body &add(const JPH::BodyCreationSettings &settings, bool awake) {
        JPH::Body &body = *bodies().CreateBody(settings);
        bodies().AddBody(body.GetID(),
                         awake ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
        return body;
    }

    // One collision step, as it advises for any step of up to 1/60 s.
    void step(double seconds) {
        if (system.Update(float(seconds), 1, &scratch, &jobs) != JPH::EPhysicsUpdateError::None) {
            bench_fail("Jolt ran out of room for contacts");
        }
    }

  private:
    static constexpr JPH::uint MANIFOLDS_A_BODY = 8;
    static constexpr size_t SCRATCH_BYTES = 1U << 20U;
    static constexpr size_t SCRATCH_BYTES_A_BODY = 1U << 13U;

    JPH::BroadPhaseLayerInterfaceTable trees;
    JPH::ObjectLayerPairFilterTable pairs;
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> filter;
    JPH::TempAllocatorImpl scratch;
    JPH::JobSystemSingleThreaded jobs;

  public:
    JPH::PhysicsSystem system; // last, since it refers to the others
};

#endif
