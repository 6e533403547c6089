// From a driver's controls to the wheels' joints.
#include <hexa/d6.h>

#include "base/check.h"
#include "base/maths.h"
#include "base/scalar.h"
#include "vehicle/vehicle.h"

// The drive's torque fades over this last share of the top speed.
#define GOVERNOR_BAND 0.01

// Ackermann's rule: each wheel's axle points at the centre of the turn, which is level with the
// rear axle.
static double wheel_angle(const hexa_vehicle_def *def, int wheel, double steering_angle) {
    double curvature = hx_tan(steering_angle) / def->wheelbase;
    return hx_atan2(curvature * def->wheelbase, 1 - curvature * hx_wheel_hub(def, wheel).y);
}

void hx_vehicle_steer(hx_part *part, double h) {
    hx_vehicle *vehicle = (hx_vehicle *)part;
    double angle = hx_approach(vehicle->steering_angle, vehicle->controls.steering_angle,
                               vehicle->def.steering_rate * h);
    if (angle == vehicle->steering_angle) {
        return;
    }
    vehicle->steering_angle = angle;
    for (int wheel = HX_FRONT_LEFT; wheel <= HX_FRONT_RIGHT; wheel++) {
        hexa_joint_id joint = vehicle->parts.joints[wheel];
        if (hexa_joint_exists(part->world, joint)) {
            (void)hexa_d6_set_target(part->world, joint, HEXA_D6_SWING_Z,
                                     wheel_angle(&vehicle->def, wheel, angle), 0);
        }
    }
}

// The drive is a motor that aims at the top speed with a capped torque; the brake is dry friction.
static hexa_status power_wheel(const hx_vehicle *vehicle, int wheel) {
    const hexa_vehicle_def *def = &vehicle->def;
    double torque = vehicle->controls.drive_torque * hx_wheel_share(wheel, def->front_drive);
    double top_spin = def->top_speed / def->wheel_radius;
    hexa_d6_def joint;
    HX_TRY(hexa_d6_get_def(vehicle->part.world, vehicle->parts.joints[wheel], &joint));
    hexa_d6_axis_def *roll = &joint.axes[HEXA_D6_TWIST];
    roll->target_velocity = copysign(top_spin, torque);
    roll->drive.max_force = fabs(torque);
    roll->drive.damper = fabs(torque) / (GOVERNOR_BAND * top_spin);
    roll->friction = vehicle->controls.brake_torque * hx_wheel_share(wheel, def->front_brake);
    return hexa_d6_set_def(vehicle->part.world, vehicle->parts.joints[wheel], &joint);
}

static hexa_vehicle_controls capped(const hexa_vehicle_def *def, hexa_vehicle_controls controls) {
    return (hexa_vehicle_controls){
        hx_clamp(controls.steering_angle, -def->max_steering, def->max_steering),
        hx_clamp(controls.drive_torque, -def->max_drive_torque, def->max_drive_torque),
        hx_min(controls.brake_torque, def->max_brake_torque),
    };
}

hexa_status hexa_vehicle_set_controls(hexa_world *world, hexa_vehicle_id vehicle,
                                      hexa_vehicle_controls controls) {
    hx_vehicle *found = NULL;
    HX_TRY(hx_world_check(world));
    HX_TRY(hx_vehicle_find(world, vehicle, &found));
    HX_TRY(hx_check_finite("steering_angle", controls.steering_angle));
    HX_TRY(hx_check_finite("drive_torque", controls.drive_torque));
    HX_TRY(hx_check_cap("brake_torque", controls.brake_torque));
    hexa_vehicle_controls before = found->controls;
    found->controls = capped(&found->def, controls);
    if (found->controls.drive_torque == before.drive_torque &&
        found->controls.brake_torque == before.brake_torque) {
        return HEXA_OK; // which lets a parked vehicle sleep
    }
    for (int wheel = 0; wheel < HEXA_VEHICLE_WHEELS; wheel++) {
        if (hexa_joint_exists(world, found->parts.joints[wheel])) {
            HX_TRY(power_wheel(found, wheel));
        }
    }
    return HEXA_OK;
}
