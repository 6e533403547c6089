// The benchmark walk on Bullet's Featherstone multibody. Its motors have no compliance, so each
// servo is a capped velocity motor that closes the same share of its error in a step.
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletDynamics/Featherstone/btMultiBody.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>
#include <BulletDynamics/Featherstone/btMultiBodyJointMotor.h>
#include <BulletDynamics/Featherstone/btMultiBodyLinkCollider.h>
#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

#include "course.h"

namespace {

constexpr int solver_iterations = 50;
constexpr btScalar margin = 0.001F; // m; the default of 0.04 suits far larger things
constexpr btScalar tallest_terrain = 0.05F;
constexpr int robot_group = 64;

btVector3 to_bullet(hexa_vec3 v) {
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

btQuaternion to_bullet(hexa_quat q) {
    return {btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)};
}

// Bullet's link frames lie at the centres of mass, and take only principal moments.
btVector3 moments_of(const hexa_mass &mass) {
    const hexa_inertia &i = mass.inertia;
    if (fabs(i.xy) + fabs(i.xz) + fabs(i.yz) > 1e-9 * i.zz) {
        bench_fail("the Bullet walk needs principal axes");
    }
    return to_bullet(hexa_vec3_make(i.xx, i.yy, i.zz));
}

class BulletWalk {
  public:
    explicit BulletWalk(const walk_course &given)
        : course(given), dispatcher(&configuration),
          robot(WALK_JOINTS, btScalar(given.links[0].mass.mass), moments_of(given.links[0].mass),
                false, false),
          world(&dispatcher, &broadphase, &solver, &configuration) {
        world.setGravity(btVector3(0, 0, btScalar(-WALK_GRAVITY)));
        world.getSolverInfo().m_numIterations = solver_iterations;
        world.getSolverInfo().m_leastSquaresResidualThreshold = 1e-7F;
        world.getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
        add_ground();
        add_robot();
        if (course.crate_mass > 0) {
            btCollisionShape *box = keep(new btBoxShape(to_bullet(course.crate_size) / 2));
            crate = add_body(box, course.crate_mass, course.crate_center, WALK_CRATE_FRICTION);
        }
    }

    void run(int steps) {
        for (int step = 0; step < steps; step++) {
            for (int j = 0; j < WALK_JOINTS; j++) {
                const hexa_servo &servo = course.links[j + 1].servo;
                double share = WALK_STEP * servo.kp / (WALK_STEP * servo.kp + servo.kd);
                motors[j]->setPositionTarget(btScalar(course.targets[step % WALK_CYCLE][j]),
                                             btScalar(share));
            }
            world.stepSimulation(btScalar(WALK_STEP), 0);
        }
    }

    void report(bench_row *row) const {
        double crate_x = crate ? crate->getCenterOfMassPosition().x() : 0;
        double torso_x = robot.getBasePos().x();
        walk_report(&course, &torso_x, crate_x, row);
    }

  private:
    btCollisionShape *keep(btCollisionShape *shape) {
        if (shape->getShapeType() == BOX_SHAPE_PROXYTYPE) {
            shape->setMargin(margin);
        }
        shapes.emplace_back(shape);
        return shape;
    }

    btRigidBody *add_body(btCollisionShape *shape, double mass, hexa_vec3 center, double friction) {
        btVector3 moments(0, 0, 0);
        if (mass > 0) {
            shape->calculateLocalInertia(btScalar(mass), moments);
        }
        auto *body = new btRigidBody(btScalar(mass), nullptr, shape, moments);
        objects.emplace_back(body);
        body->setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), to_bullet(center)));
        body->setFriction(btScalar(friction));
        world.addRigidBody(body);
        return body;
    }

    btCollisionShape *make_terrain() {
        const hexa_geometry &ground = course.ground;
        heights.assign(ground.heights, ground.heights + ptrdiff_t{ground.rows} * ground.columns);
        auto *terrain = new btHeightfieldTerrainShape(ground.columns, ground.rows, heights.data(),
                                                      -tallest_terrain, tallest_terrain, 2, true);
        terrain->setLocalScaling(to_bullet(hexa_vec3_make(ground.size.x / (ground.columns - 1),
                                                          ground.size.y / (ground.rows - 1), 1)));
        return terrain;
    }

    void add_ground() {
        bool flat = course.ground.kind == HEXA_GEOMETRY_PLANE;
        add_body(keep(flat ? new btStaticPlaneShape(btVector3(0, 0, 1), 0) : make_terrain()), 0,
                 course.ground_center, WALK_FRICTION);
    }

    btCollisionShape *make_shape(const hexa_geometry &geometry) {
        if (geometry.kind == HEXA_GEOMETRY_BOX) {
            return keep(new btBoxShape(to_bullet(geometry.size) / 2));
        }
        if (geometry.kind == HEXA_GEOMETRY_CAPSULE) {
            return keep(new btCapsuleShapeZ(btScalar(geometry.radius), btScalar(geometry.length)));
        }
        return keep(new btSphereShape(btScalar(geometry.radius)));
    }

    btMultiBodyLinkCollider *add_collider(int index, hexa_pose pose) {
        const hexa_link_def &link = course.links[index];
        auto *compound = new btCompoundShape(false);
        for (int i = 0; i < link.shape_count; i++) {
            hexa_pose place = link.shapes[i].pose;
            btVector3 offset = to_bullet(hexa_vec3_sub(place.position, link.mass.center));
            compound->addChildShape(btTransform(to_bullet(place.rotation), offset),
                                    make_shape(link.shapes[i].geometry));
        }
        auto *collider = new btMultiBodyLinkCollider(&robot, index - 1);
        objects.emplace_back(collider);
        collider->setCollisionShape(keep(compound));
        collider->setFriction(btScalar(WALK_FRICTION));
        collider->setWorldTransform(btTransform(
            to_bullet(pose.rotation), to_bullet(hexa_pose_apply(pose, link.mass.center))));
        world.addCollisionObject(collider, robot_group, ~robot_group);
        return collider;
    }

    void set_up_link(int index) {
        const hexa_link_def &link = course.links[index];
        hexa_vec3 pivot = hexa_vec3_sub(link.pose.position, course.links[link.parent].mass.center);
        robot.setupRevolute(index - 1, btScalar(link.mass.mass), moments_of(link.mass),
                            link.parent - 1, to_bullet(link.pose.rotation).inverse(),
                            to_bullet(link.axis), to_bullet(pivot), to_bullet(link.mass.center));
    }

    void add_motor(int joint) {
        const hexa_link_def &link = course.links[joint + 1];
        robot.setJointPos(joint, btScalar(link.angle));
        motors.emplace_back(new btMultiBodyJointMotor(&robot, joint, 0,
                                                      btScalar(link.servo.max_torque * WALK_STEP)));
        world.addMultiBodyConstraint(motors.back().get());
        motors.back()->finalizeMultiDof();
    }

    void add_robot() {
        hexa_pose poses[WALK_LINKS];
        walk_course_place(&course, 0, poses);
        for (int i = 1; i < WALK_LINKS; i++) {
            set_up_link(i);
        }
        robot.finalizeMultiDof();
        robot.setBasePos(to_bullet(poses[0].position));
        robot.setLinearDamping(0);
        robot.setAngularDamping(0);
        robot.setHasSelfCollision(false);
        world.addMultiBody(&robot);
        robot.setBaseCollider(add_collider(0, poses[0]));
        for (int j = 0; j < WALK_JOINTS; j++) {
            add_motor(j);
            robot.getLink(j).m_collider = add_collider(j + 1, poses[j + 1]);
        }
    }

    // The world comes last, since it must go before all that it points to.
    const walk_course &course;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher;
    btDbvtBroadphase broadphase;
    btMultiBodyConstraintSolver solver;
    std::vector<float> heights;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btCollisionObject>> objects;
    btMultiBody robot;
    std::vector<std::unique_ptr<btMultiBodyJointMotor>> motors;
    btRigidBody *crate = nullptr;
    btMultiBodyDynamicsWorld world;
};

void *create(const void *setup) {
    return new BulletWalk(*static_cast<const walk_course *>(setup));
}

void run(void *state, int steps) {
    static_cast<BulletWalk *>(state)->run(steps);
}

void report(void *state, bench_row *row) {
    static_cast<BulletWalk *>(state)->report(row);
}

void destroy(void *state) {
    delete static_cast<BulletWalk *>(state);
}

} // namespace

const bench_driver walk_on_bullet = {create, run, report, destroy};
