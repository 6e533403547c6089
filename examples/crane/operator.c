#include "crane/operator.h"

#define HOVER 0.1           // of the hook's point over the load, m
#define CARRYING_HEIGHT 3.3 // of the load's centre, m: it passes over the cab
#define ON_TARGET 0.04      // m, and m/s
#define APPROACH 0.5        // the rate at which the boom's tip closes on its goal, 1/s
#define SWAY_GAIN 1.6       // and on the hook, 1/s
#define STRUT_LEVERAGE 4.0  // about how much faster the tip moves in than the strut moves out

static double clamp_magnitude(double value, double bound) {
    return fmax(-bound, fmin(value, bound));
}

// Slews and luffs the tip toward a point. It also chases the hook, which kills the swing.
static void aim_boom(const crane_view *view, hexa_vec3 goal, crane_controls *controls) {
    hexa_vec3 pivot = view->turntable.pose.position;
    hexa_vec3 arm = hexa_vec3_sub(view->tip, pivot);
    double reach = hypot(arm.x, arm.y);
    double turn = hexa_angle_wrap(atan2(goal.y - pivot.y, goal.x - pivot.x) - atan2(arm.y, arm.x));
    hexa_vec3 sway = hexa_vec3_sub(view->hook.pose.position, view->tip);
    double across = clamp_magnitude(APPROACH * turn * reach, 1.3) +
                    SWAY_GAIN * (arm.x * sway.y - arm.y * sway.x) / reach;
    double outward = clamp_magnitude(APPROACH * (crane_level_distance(goal, pivot) - reach), 0.4) +
                     SWAY_GAIN * (arm.x * sway.x + arm.y * sway.y) / reach;
    controls->slew = across / reach;
    controls->strut = -outward / STRUT_LEVERAGE;
}

// The winch speed that brings something on the rope to a height.
static double hoist(double height, double goal) {
    return clamp_magnitude(1.5 * (height - goal), 1);
}

static bool hangs_over(const hexa_body_state *body, hexa_vec3 point, double margin) {
    return crane_level_distance(body->center, point) < margin &&
           hypot(body->linear_velocity.x, body->linear_velocity.y) < margin;
}

static bool drive(const crane_view *view, crane_controls *controls) {
    double left = CRANE_PARKING.x - view->turntable.pose.position.x;
    controls->speed = clamp_magnitude(0.8 * left, 2);
    return fabs(left) < 0.2;
}

static bool hook_load(const crane_view *view, crane_controls *controls) {
    double goal = view->load.center.z + CRANE_LOAD_SIZE / 2 + HOVER + CRANE_HOOK_DROP;
    controls->winch = hoist(view->hook.pose.position.z, goal);
    controls->latch = !view->holding && view->hook_gap < 1.3 * HOVER &&
                      hangs_over(&view->hook, view->load.center, ON_TARGET);
    return view->holding;
}

// It creeps the last of the way, and lets go once the ground has taken the weight.
static bool land_load(const crane_view *view, crane_controls *controls) {
    double clearance = view->load.center.z - CRANE_LOAD_SIZE / 2;
    controls->winch = hoist(clearance, -0.08);
    controls->latch = view->holding && clearance < 0.01 && view->rope_pull == 0;
    return !view->holding;
}

static bool do_task(operator_task task, const crane_view *view, crane_controls *controls) {
    if (task >= TASK_REACH && task <= TASK_LAND) {
        aim_boom(view, task < TASK_CARRY ? CRANE_PICKUP : CRANE_MARK, controls);
    }
    switch (task) {
    case TASK_DRIVE:
        return drive(view, controls);
    case TASK_REACH:
        return hangs_over(&view->hook, view->load.center, 1);
    case TASK_HOOK:
        return hook_load(view, controls);
    case TASK_LIFT:
        controls->winch = hoist(view->load.center.z, CARRYING_HEIGHT);
        return view->load.center.z > CARRYING_HEIGHT - 0.5;
    case TASK_CARRY:
        controls->winch = hoist(view->load.center.z, CARRYING_HEIGHT);
        return hangs_over(&view->load, CRANE_MARK, 0.2);
    case TASK_LAND:
        return land_load(view, controls);
    case TASK_LEAVE:
        controls->winch = -1;
        return view->hook_gap > 1.5;
    default:
        return false;
    }
}

crane_controls operator_work(operator_task *task, const crane_view *view) {
    crane_controls controls = {0};
    if (do_task(*task, view, &controls)) {
        *task = (operator_task)(*task + 1);
    }
    return controls;
}

const char *operator_describe(operator_task task) {
    static const char *const doing[] = {
        [TASK_DRIVE] = "driving over the bump", [TASK_REACH] = "reaching for the load",
        [TASK_HOOK] = "lowering the hook",      [TASK_LIFT] = "lifting",
        [TASK_CARRY] = "slewing to the mark",   [TASK_LAND] = "setting down",
        [TASK_LEAVE] = "raising the hook",      [TASK_DONE] = "done"};
    return doing[task];
}
