// A truck crane and its load. Every joint in it is the 6-DoF joint.
#ifndef EXAMPLES_CRANE_CRANE_H
#define EXAMPLES_CRANE_CRANE_H

#include <hexa/body.h>
#include <hexa/d6.h>
#include <hexa/world.h>

// Lengths are in metres.
#define CRANE_WHEELS 4 // the front pair first, and of each pair the right one first
#define CRANE_WHEEL_RADIUS 0.55
#define CRANE_WHEELBASE 4.4
#define CRANE_TRACK 2.7
#define CRANE_MAX_STEER 0.45 // rad
#define CRANE_SHORTEST_ROPE 1.0
#define CRANE_HOOK_DROP 0.45 // from the rope's end to the hook's point
#define CRANE_HOOK_RANGE 0.3 // from its point to the middle of the load's top
#define CRANE_HOOK_MASS 25.0 // kg
#define CRANE_LOAD_SIZE 0.9
#define CRANE_MARK_RADIUS 0.25

// Where the truck's turntable should park, where the load stands, and where it is wanted.
#define CRANE_PARKING ((hexa_vec3){12, 0, 0})
#define CRANE_PICKUP ((hexa_vec3){15.2, 3.8, 0})
#define CRANE_MARK ((hexa_vec3){13.2, -4.6, 0})

typedef struct crane_rig {
    hexa_world *world;
    hexa_body_id chassis, turntable, boom, hook, load;
    hexa_joint_id wheels[CRANE_WHEELS];
    hexa_joint_id slew, strut, rope;
    hexa_joint_id weld; // null while the hook is empty
    hexa_vec3 tip;      // where the rope leaves the boom, in the boom's frame
    double load_mass;   // kg
} crane_rig;

// What the operator asks for.
typedef struct crane_controls {
    double speed; // of the truck, m/s
    double steer; // to the left, rad
    double slew;  // to the left, rad/s
    double strut; // outward, which raises the boom, m/s
    double winch; // paying out, m/s
    bool latch;   // takes the load if it is in range, or lets it go
} crane_controls;

// What the operator sees. Points are in the world.
typedef struct crane_view {
    hexa_body_state turntable, hook, load;
    hexa_vec3 tip;
    double rope_length; // what the winch has paid out
    double rope_span;   // between the rope's ends
    double rope_pull;   // N
    double hook_gap;    // from the hook's point to the middle of the load's top
    bool holding;
} crane_view;

// Builds the yard, the truck and the load in a new world, or ends the program.
crane_rig crane_build(double load_mass);

// Sets the rope's angular drive for a hanging mass, whose centre is `drop` below the rope's end.
hexa_status crane_calm_hook(const crane_rig *crane, double mass, double drop);

hexa_status crane_control(crane_rig *crane, const crane_controls *controls);
hexa_status crane_look(const crane_rig *crane, crane_view *view);

// How far a point is from another, seen from above.
static inline double crane_level_distance(hexa_vec3 a, hexa_vec3 b) {
    return hypot(a.x - b.x, a.y - b.y);
}

#endif
