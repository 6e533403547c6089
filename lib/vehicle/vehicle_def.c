// A vehicle's defaults, scale models of it, and its checks.
#include <hexa/world.h>

#include "base/check.h"
#include "base/scalar.h"
#include "vehicle/vehicle.h"

hexa_tyre hexa_tyre_road(void) {
    return (hexa_tyre){.peak_slip = 0.15, .sliding_loss = 0.2, .rolling_resistance = 0.012};
}

hexa_vehicle_def hexa_vehicle_def_default(void) {
    return (hexa_vehicle_def){
        .cookie = HX_COOKIE(hexa_vehicle_def),
        .pose = hexa_pose_identity(),
        .wheelbase = 2.7,
        .track = 1.6,
        .wheel_radius = 0.33,
        .wheel_width = 0.24,
        .wheel_mass = 20,
        .chassis_mass = 1200,
        .chassis_size = {4.4, 1.7, 0.6},
        .chassis_center = {1.35, 0, 0.55},
        .spring = 40000,
        .damper = 4000,
        .travel = 0.12,
        .max_steering = 0.7,
        .steering_rate = 2.5,
        .max_drive_torque = 3000,
        .max_brake_torque = 4000,
        .front_drive = 0.4,
        .front_brake = 0.65,
        .top_speed = 60,
        .friction = 1,
        .filter = hexa_shape_def_default().filter,
        .color = hexa_color_from_rgb(0xC8402F),
    };
}

// Froude's similarity: gravity stays as it is.
hexa_vehicle_def hexa_vehicle_def_scale(hexa_vehicle_def def, double factor) {
    double mass = factor * factor * factor;
    double time = sqrt(factor);
    def.wheelbase *= factor;
    def.track *= factor;
    def.wheel_radius *= factor;
    def.wheel_width *= factor;
    def.wheel_mass *= mass;
    def.chassis_mass *= mass;
    def.chassis_size = hexa_vec3_scale(def.chassis_size, factor);
    def.chassis_center = hexa_vec3_scale(def.chassis_center, factor);
    def.spring *= mass / factor;
    def.damper *= mass / time;
    def.travel *= factor;
    def.steering_rate /= time;
    def.max_drive_torque *= mass * factor;
    def.max_brake_torque *= mass * factor;
    def.top_speed *= time;
    return def;
}

static hexa_status check_length(const char *field, double length) {
    return hx_check(length >= 1e-4 && length <= 1e3, field, "must be from 1e-4 to 1000 m", length);
}

static hexa_status check_mass(const char *field, double mass) {
    return hx_check(mass >= 1e-6 && mass <= 1e9, field, "must be from 1e-6 to 1e9 kg", mass);
}

static hexa_status check_strength(const char *field, double value) {
    return hx_check(value >= 0 && value <= 1e12, field, "must be from 0 to 1e12", value);
}

static hexa_status check_chassis(const hexa_vehicle_def *def) {
    HX_TRY(hx_check_pose("pose", def->pose));
    HX_TRY(check_length("wheelbase", def->wheelbase));
    HX_TRY(check_length("track", def->track));
    HX_TRY(check_mass("chassis_mass", def->chassis_mass));
    HX_TRY(check_length("chassis_size", def->chassis_size.x));
    HX_TRY(check_length("chassis_size", def->chassis_size.y));
    HX_TRY(check_length("chassis_size", def->chassis_size.z));
    hexa_vec3 center = def->chassis_center;
    HX_TRY(hx_check(center.x > 0 && center.x < def->wheelbase, "chassis_center",
                    "must be between the axles", center.x));
    HX_TRY(hx_check(fabs(center.y) < def->track / 2, "chassis_center", "must be between the wheels",
                    center.y));
    return hx_check(center.z > def->chassis_size.z / 2 && center.z <= 1e3, "chassis_center",
                    "must hold the chassis clear of the ground", center.z);
}

static hexa_status check_wheels(const hexa_vehicle_def *def) {
    HX_TRY(check_length("wheel_radius", def->wheel_radius));
    HX_TRY(hx_check(2 * def->wheel_radius < hx_min(def->track, def->wheelbase), "wheel_radius",
                    "must be under half the track and half the wheelbase", def->wheel_radius));
    HX_TRY(check_length("wheel_width", def->wheel_width));
    HX_TRY(check_mass("wheel_mass", def->wheel_mass));
    HX_TRY(hx_check_positive("spring", def->spring));
    HX_TRY(check_strength("spring", def->spring));
    HX_TRY(check_strength("damper", def->damper));
    HX_TRY(hx_check(def->travel >= 0 && def->travel <= 1e3, "travel", "must be from 0 to 1000 m",
                    def->travel));
    return hx_check(def->friction >= 0 && def->friction <= 1000, "friction",
                    "must be from 0 to 1000", def->friction);
}

static hexa_status check_controls(const hexa_vehicle_def *def) {
    HX_TRY(hx_check(def->max_steering >= 0 && def->max_steering <= 1.2, "max_steering",
                    "must be from 0 to 1.2", def->max_steering));
    HX_TRY(hx_check_cap("steering_rate", def->steering_rate));
    HX_TRY(check_strength("max_drive_torque", def->max_drive_torque));
    HX_TRY(check_strength("max_brake_torque", def->max_brake_torque));
    HX_TRY(hx_check_fraction("front_drive", def->front_drive));
    HX_TRY(hx_check_fraction("front_brake", def->front_brake));
    return hx_check(def->top_speed > 0 && def->top_speed <= HEXA_MAX_SPEED * def->wheel_radius,
                    "top_speed", "must be positive, and turn a wheel at most 1e4 rad/s",
                    def->top_speed);
}

hexa_status hx_vehicle_check_def(const hexa_vehicle_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(check_chassis(def));
    HX_TRY(check_wheels(def));
    HX_TRY(hx_check_within("tyre.peak_slip", def->tyre.peak_slip, 0, 0.9));
    HX_TRY(hx_check_fraction("tyre.sliding_loss", def->tyre.sliding_loss));
    HX_TRY(hx_check(def->tyre.sliding_loss == 0 || def->tyre.peak_slip > 0, "tyre.sliding_loss",
                    "needs a peak_slip", def->tyre.sliding_loss));
    HX_TRY(hx_check_fraction("tyre.rolling_resistance", def->tyre.rolling_resistance));
    return check_controls(def);
}
