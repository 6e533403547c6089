// The inside of a model: a mechanism, the legs in it, and a gait that suits them.
#ifndef HEXA_LEGGED_MODEL_H
#define HEXA_LEGGED_MODEL_H

#include <hexa/robot.h>

#include "model/mechanism.h"
#include "servo/travel.h"

#define HX_REFERENCE_LENGTH 0.205 // L of the reference robot, m

// A walk that any robot should manage.
#define HX_EASY_SPEED 0.15 // leg lengths a second
#define HX_EASY_TURN 0.15  // rad/s

#define HX_FOOT_RGB 0x20242AU

struct hexa_model {
    hexa_mechanism mechanism;
    hexa_model_info info;
    hexa_model_leg legs[HEXA_MAX_LEGS];
    hexa_gait_def gait;
    hexa_servo_map servo_map;
    bool has_travel;                             // the next bounds the stance and the gait
    hx_angle_range travel[HEXA_MAX_GAIT_JOINTS]; // of the servos
};

// Makes a model with `build`, and frees it again if that fails.
hexa_status hx_model_make(hexa_status (*build)(hexa_model *model, const void *context),
                          const void *context, hexa_model **model);

// A leg as the gait sees it, standing at the links' own angles.
hexa_leg_def hx_model_describe_leg(const hexa_model *model, int leg);

// Sets the counts, the mass and the leg length in `info`, from the links and legs.
void hx_model_measure(hexa_model *model);

// Adapts the gait's steps to slow servos, and notes a robot that cannot walk at an easy pace.
hexa_status hx_model_fit_pace(hexa_model *model);

// Sets a gait's give_ahead and give_aside. A null `actuator` means the model's own servos.
void hx_model_find_compliance(const hexa_model *model, const hexa_actuator *actuator,
                              hexa_gait_def *gait);

// The last step, once it stands: fills in the gait, the servo map and the rest of `info`.
hexa_status hx_model_finish(hexa_model *model);

// Adds the plane z = 0 to a world, and a robot at its origin.
hexa_status hx_robot_create_on_plane(hexa_world *world, hexa_robot_def def, hexa_robot_id *robot);

// Where a leg comes in their order: the angle about `center` from just right of forward, 0 to 2 pi.
double hx_hip_bearing(const hexa_hip *hip, hexa_vec3 center);

hexa_status hx_check_model_def(const hexa_model_def *def); // each value alone

// In a given servo map, an offset that is NaN stands for the standing angle, if `centers` allows
// it.
hexa_status hx_model_build(hexa_model *model, const hexa_model_def *def, bool centers);

#endif
