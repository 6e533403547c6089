// The crane's controls and readings.
#include "common/report.h"
#include "crane/crane.h"

#define GRAVITY 9.81
#define SWING_RATE 1.4 // rad/s, on a rope of middling length

// A hanging mass leans with its rope, so a damper on its turning draws energy from the swing. It
// draws most when it matches the mass's own righting torque at the rate of the swing.
hexa_status crane_calm_hook(const crane_rig *crane, double mass, double drop) {
    hexa_d6_def def;
    EXAMPLE_TRY(hexa_d6_get_def(crane->world, crane->rope, &def));
    def.slerp.damper = mass * GRAVITY * drop / SWING_RATE;
    return hexa_d6_set_def(crane->world, crane->rope, &def);
}

// Each wheel is aimed and paced about one point on the line of the rear axle.
static hexa_status drive_wheel(const crane_rig *crane, int wheel, double speed, double steer) {
    double curvature = tan(steer) / CRANE_WHEELBASE;
    double ahead = 1 - curvature * (wheel % 2 ? 0.5 : -0.5) * CRANE_TRACK;
    double aside = wheel < 2 ? curvature * CRANE_WHEELBASE : 0;
    double spin = speed * hypot(ahead, aside) / CRANE_WHEEL_RADIUS;
    hexa_joint_id joint = crane->wheels[wheel];
    EXAMPLE_TRY(hexa_d6_set_target(crane->world, joint, HEXA_D6_TWIST, 0, spin));
    return hexa_d6_set_target(crane->world, joint, HEXA_D6_SWING_Z, atan2(aside, ahead), 0);
}

static hexa_status take_load(crane_rig *crane) {
    crane_view view;
    EXAMPLE_TRY(crane_look(crane, &view));
    if (view.hook_gap > CRANE_HOOK_RANGE) {
        return HEXA_OK;
    }
    hexa_d6_def weld = hexa_d6_def_fixed(crane->hook, crane->load, view.hook.center);
    EXAMPLE_TRY(hexa_d6_create(crane->world, &weld, &crane->weld));
    double drop = hexa_vec3_distance(view.hook.pose.position, view.load.center);
    return crane_calm_hook(crane, CRANE_HOOK_MASS + crane->load_mass, drop);
}

static hexa_status let_go(crane_rig *crane) {
    EXAMPLE_TRY(hexa_joint_destroy(crane->world, crane->weld));
    crane->weld = (hexa_joint_id){0};
    return crane_calm_hook(crane, CRANE_HOOK_MASS, CRANE_HOOK_DROP / 2);
}

hexa_status crane_control(crane_rig *crane, const crane_controls *controls) {
    for (int wheel = 0; wheel < CRANE_WHEELS; wheel++) {
        EXAMPLE_TRY(drive_wheel(crane, wheel, controls->speed, controls->steer));
    }
    EXAMPLE_TRY(hexa_d6_set_target(crane->world, crane->slew, HEXA_D6_TWIST, 0, controls->slew));
    EXAMPLE_TRY(hexa_d6_set_target(crane->world, crane->strut, HEXA_D6_X, 0, controls->strut));
    EXAMPLE_TRY(hexa_d6_set_winch(crane->world, crane->rope, controls->winch));
    if (!controls->latch) {
        return HEXA_OK;
    }
    return hexa_id_is_null(crane->weld.id) ? take_load(crane) : let_go(crane);
}

hexa_status crane_look(const crane_rig *crane, crane_view *view) {
    hexa_pose boom;
    hexa_d6_def rope_def;
    hexa_joint_state rope;
    EXAMPLE_TRY(hexa_body_get_state(crane->world, crane->turntable, &view->turntable));
    EXAMPLE_TRY(hexa_body_get_state(crane->world, crane->hook, &view->hook));
    EXAMPLE_TRY(hexa_body_get_state(crane->world, crane->load, &view->load));
    EXAMPLE_TRY(hexa_body_get_pose(crane->world, crane->boom, &boom));
    EXAMPLE_TRY(hexa_d6_get_def(crane->world, crane->rope, &rope_def));
    EXAMPLE_TRY(hexa_joint_get_state(crane->world, crane->rope, &rope));
    view->tip = hexa_pose_apply(boom, crane->tip);
    view->rope_length = rope_def.distance.upper;
    view->rope_span = hexa_vec3_distance(view->tip, view->hook.pose.position);
    view->rope_pull = hexa_vec3_length(rope.constraint.force);
    hexa_vec3 point = hexa_pose_apply(view->hook.pose, (hexa_vec3){0, 0, -CRANE_HOOK_DROP});
    hexa_vec3 top = hexa_vec3_add(view->load.center, (hexa_vec3){0, 0, CRANE_LOAD_SIZE / 2});
    view->hook_gap = hexa_vec3_distance(point, top);
    view->holding = !hexa_id_is_null(crane->weld.id);
    return HEXA_OK;
}
