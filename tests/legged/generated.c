#include "legged/generated.h"

#include <stdio.h>

#include "support/support.h"

enum {
    MAX_JOINTS = 5
};

typedef enum range_style {
    RANGE_STATED,
    RANGE_ZERO,
    RANGE_CONTINUOUS
} range_style;

// In the plan each leg lies straight along x, and bends down about y.
typedef struct plan {
    generated_robot robot;
    uint64_t seed;
    bool round;
    bool sphere_feet;
    bool boxes;
    range_style ranges;
    int twisting_joint; // turns about its link's length; -1 for none
    double taper;       // by which front legs are longer than the mean, and rear ones shorter
    double half_length; // of the torso, m
    double half_width;
    double lengths[MAX_JOINTS];
    double bends[MAX_JOINTS]; // in a pose that it could stand in, rad
    double link_mass;
    double effort;
    double velocity;
} plan;

static double draw(plan *p, double lower, double upper) {
    return hx_random_uniform(&p->seed, lower, upper);
}

static bool toss(plan *p) {
    return hx_random_below(&p->seed, 2);
}

static void put(plan *p, const char *before, const double *values, int count) {
    hx_buffer_printf(&p->robot.urdf, "%s=\"", before);
    for (int i = 0; i < count; i++) {
        hx_buffer_number(&p->robot.urdf, values[i]);
        hx_buffer_text(&p->robot.urdf, i + 1 < count ? " " : "\"");
    }
}

static void put_number(plan *p, const char *before, double value) {
    put(p, before, &value, 1);
}

static void put_vec3(plan *p, const char *before, hexa_vec3 v) {
    put(p, before, (double[]){v.x, v.y, v.z}, 3);
}

static void put_origin(plan *p, hexa_pose pose) {
    put_vec3(p, "<origin xyz", pose.position);
    put_vec3(p, " rpy", hexa_quat_to_rpy(pose.rotation));
    hx_buffer_text(&p->robot.urdf, "/>");
}

// Leaves the link open. A rod lies along the z of `pose`.
static void put_solid(plan *p, hexa_pose pose, hexa_vec3 size, double mass, bool box) {
    hx_buffer_text(&p->robot.urdf, "<inertial>");
    put_origin(p, pose);
    put_number(p, "<mass value", mass);
    put_number(p, "/><inertia ixy=\"0\" ixz=\"0\" iyz=\"0\" ixx",
               mass * (size.y * size.y + size.z * size.z) / 12);
    put_number(p, " iyy", mass * (size.x * size.x + size.z * size.z) / 12);
    put_number(p, " izz", mass * (size.x * size.x + size.y * size.y) / 12);
    hx_buffer_text(&p->robot.urdf, "/></inertial>\n<collision>");
    put_origin(p, pose);
    if (box) {
        put_vec3(p, "<geometry><box size", size);
    } else {
        put_number(p, "<geometry><cylinder radius", size.x / 2);
        put_number(p, " length", size.z);
    }
    hx_buffer_text(&p->robot.urdf, "/></geometry></collision>\n");
}

// `bone` is the plan's frame of the link, seen from the file's.
static void put_link(plan *p, int leg, int joint, hexa_pose bone, double length) {
    double thickness = 0.05 * p->robot.leg_length;
    hexa_pose middle = {{length / 2, 0, 0}, hexa_quat_from_rpy(0, HEXA_PI / 2, 0)};
    hx_buffer_printf(&p->robot.urdf, "<link name=\"l%d_%d\">", leg, joint);
    put_solid(p, hexa_pose_mul(bone, middle), (hexa_vec3){thickness, thickness, length},
              p->link_mass, p->boxes);
    if (p->sphere_feet && joint == p->robot.leg_joints - 1) {
        hx_buffer_text(&p->robot.urdf, "<collision>");
        put_origin(p, hexa_pose_mul(bone, hexa_pose_at(length, 0, 0)));
        put_number(p, "<geometry><sphere radius", 0.9 * thickness);
        hx_buffer_text(&p->robot.urdf, "/></geometry></collision>\n");
    }
    hx_buffer_text(&p->robot.urdf, "</link>\n");
}

// Writes a joint that is at `mount` in its parent. Returns the child's bone.
static hexa_pose put_joint(plan *p, int leg, int joint, hexa_pose mount) {
    hexa_vec3 axis = joint == 0 ? (hexa_vec3){0, 0, 1} : (hexa_vec3){0, 1, 0};
    axis = joint == p->twisting_joint ? (hexa_vec3){1, 0, 0} : axis;
    double zero = draw(p, -HEXA_PI, HEXA_PI);
    double sign = toss(p) ? 1 : -1;
    hexa_pose frame = {hexa_vec3_scale(axis, draw(p, -0.2, 0.2) * p->robot.leg_length),
                       random_quat(&p->seed)};
    hexa_pose turned = {{0, 0, 0}, hexa_quat_from_axis_angle(axis, zero)};
    char parent[32] = "torso";
    if (joint > 0) {
        (void)snprintf(parent, sizeof parent, "l%d_%d", leg, joint - 1);
    }
    hx_buffer_printf(&p->robot.urdf,
                     "<joint name=\"j%d_%d\" type=\"%s\"><parent link=\"%s\"/>"
                     "<child link=\"l%d_%d\"/>\n",
                     leg, joint, p->ranges == RANGE_CONTINUOUS ? "continuous" : "revolute", parent,
                     leg, joint);
    put_origin(p, hexa_pose_mul(mount, hexa_pose_mul(turned, frame)));
    put_vec3(p, "\n<axis xyz", hexa_quat_unrotate(frame.rotation, hexa_vec3_scale(axis, sign)));
    double standing = sign * (p->bends[joint] - zero);
    put_number(p, "/>\n<limit lower", p->ranges == RANGE_STATED ? standing - draw(p, 0.8, 1.6) : 0);
    put_number(p, " upper", p->ranges == RANGE_STATED ? standing + draw(p, 0.8, 1.6) : 0);
    put_number(p, " effort", p->effort);
    put_number(p, " velocity", p->velocity);
    hx_buffer_text(&p->robot.urdf, "/></joint>\n");
    return hexa_pose_invert(frame);
}

static hexa_pose place_hip(const plan *p, int leg) {
    int side = p->robot.leg_count / 2;
    if (p->round) {
        double heading = (leg + 0.5) * HEXA_PI / side;
        return (hexa_pose){{p->half_width * cos(heading), p->half_width * sin(heading), 0},
                           hexa_quat_from_rpy(0, 0, heading)};
    }
    double along = 1 - 2.0 * (leg % side) / (side - 1);
    double left = leg < side ? 1 : -1;
    return (hexa_pose){{along * p->half_length, left * p->half_width, 0},
                       hexa_quat_from_rpy(0, 0, left * (HEXA_PI / 2 - 0.4 * along))};
}

// The links' slopes run from a femur that is about level to a last link that is about upright.
static void plan_legs(plan *p) {
    int count = p->robot.leg_joints;
    double shares = 0;
    for (int j = 1; j < count; j++) {
        shares += p->lengths[j] = draw(p, 0.8, 1.2) * (j == 2 ? 1.5 : 1);
    }
    double first = draw(p, -0.5, 0);
    double last = draw(p, 1.3, 1.6);
    double before = 0;
    for (int j = 1; j < count; j++) {
        double slope =
            j == p->twisting_joint ? before : first + (last - first) * (j - 1) / (count - 2);
        p->bends[j] = slope - before;
        p->lengths[j] *= p->robot.leg_length / shares;
        before = slope;
    }
    p->lengths[0] = draw(p, 0.1, 0.3) * p->robot.leg_length;
}

static plan make_plan(uint64_t seed) {
    plan p = {.seed = seed};
    generated_robot *robot = &p.robot;
    robot->across = seed % 10 == 0 ? 0.1 : seed % 10 == 1 ? 3 : 0.1 * pow(30, draw(&p, 0, 1));
    robot->leg_count = toss(&p) ? 6 : 8;
    robot->leg_joints = 3 + hx_random_below(&p.seed, 3);
    p.round = toss(&p);
    p.sphere_feet = toss(&p);
    p.boxes = toss(&p);
    p.ranges = toss(&p) ? RANGE_STATED : toss(&p) ? RANGE_ZERO : RANGE_CONTINUOUS;
    p.twisting_joint = robot->leg_joints == 5 && toss(&p) ? 2 + toss(&p) : -1;
    p.taper = toss(&p) ? draw(&p, -0.1, 0.1) : 0;
    double width = draw(&p, 0.3, 0.6); // this and the next are in leg lengths
    double length = p.round ? width : draw(&p, 0.2, 0.35) * robot->leg_count / 2;
    robot->leg_length = robot->across / (2 * (width + 0.7));
    p.half_width = width * robot->leg_length;
    p.half_length = length * robot->leg_length;
    robot->mass = draw(&p, 10, 40) * pow(robot->across, 2.7);
    p.link_mass = draw(&p, 0.3, 0.6) * robot->mass / (robot->leg_count * robot->leg_joints);
    p.effort = draw(&p, 0.5, 2) * robot->mass * 9.81 * robot->leg_length;
    p.velocity = draw(&p, 0.8, 2) * sqrt(9.81 / robot->leg_length);
    plan_legs(&p);
    return p;
}

generated_robot generate_robot(uint64_t seed) {
    plan p = make_plan(seed);
    const generated_robot *robot = &p.robot;
    hexa_pose torso = {.position = random_vec3(&p.seed, robot->across)};
    torso.rotation = hexa_quat_from_rpy(0, 0, draw(&p, -HEXA_PI, HEXA_PI));
    hx_buffer_printf(&p.robot.urdf, "<robot name=\"seed %d\">\n<link name=\"torso\">", (int)seed);
    put_solid(&p, torso, (hexa_vec3){2 * p.half_length, 2 * p.half_width, 0.2 * robot->leg_length},
              robot->mass - robot->leg_count * robot->leg_joints * p.link_mass, !p.round);
    hx_buffer_text(&p.robot.urdf, "</link>\n");
    for (int leg = 0; leg < robot->leg_count; leg++) {
        hexa_pose hip = place_hip(&p, leg);
        hexa_pose mount = hexa_pose_mul(torso, hip);
        double scale = 1 + p.taper * hip.position.x / p.half_length;
        for (int j = 0; j < robot->leg_joints; j++) {
            hexa_pose bone = put_joint(&p, leg, j, mount);
            put_link(&p, leg, j, bone, scale * p.lengths[j]);
            mount = hexa_pose_mul(bone, hexa_pose_at(scale * p.lengths[j], 0, 0));
        }
    }
    hx_buffer_text(&p.robot.urdf, "</robot>\n");
    assert_ok(hx_buffer_status(&robot->urdf));
    return p.robot;
}
