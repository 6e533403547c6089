// The four exhibits. Each is built at a place on the floor, and then commanded before each step.
#ifndef EXAMPLES_DEVICES_EXHIBITS_H
#define EXAMPLES_DEVICES_EXHIBITS_H

#include <hexa/hexa.h>

#define ROTORS 4
#define STAND_COLOR 0x5C636E

// A wheel in velocity mode, and then under a constant torque while its brake goes on and off.
typedef struct braked_wheel {
    hexa_device_id motor;
    hexa_device_id brake;
    bool braking;
} braked_wheel;

void wheel_build(braked_wheel *wheel, hexa_world *world, hexa_vec3 place);
hexa_status wheel_command(braked_wheel *wheel, hexa_world *world, double time);

// A carriage whose linear motor follows a sine.
void slider_build(hexa_device_id *motor, hexa_world *world, hexa_vec3 place);
hexa_status slider_command(hexa_device_id motor, hexa_world *world, double time);

// It takes off, holds its height, and yaws by its propellers' reaction torques.
typedef struct quadrotor {
    hexa_body_id body;
    hexa_device_id propellers[ROTORS];
    hexa_vec3 pad;
    hexa_mass mass;
} quadrotor;

void quadrotor_build(quadrotor *craft, hexa_world *world, hexa_vec3 place);
hexa_status quadrotor_command(const quadrotor *craft, hexa_world *world, double time);

// A two-wheeled robot that blinks. It draws a figure of eight by its encoders, and then roams its
// yard by its lidar.
typedef struct drawing_rover {
    hexa_body_id body;
    hexa_device_id motors[2]; // left and right
    hexa_device_id encoders[2];
    hexa_device_id lidar;
    hexa_device_id bumper;
    double dodge;   // the way that it turns from a wall: 1 for left, -1 for right, or 0
    double nearest; // that a wall has been so far, m
    int bumps;      // steps in which it touched one
    hexa_device_id pen;
    hexa_device_id listed_led;
    hexa_device_id gradual_led;
    hexa_device_id rgb_led;
} drawing_rover;

void rover_build(drawing_rover *rover, hexa_world *world, hexa_vec3 place);
hexa_status rover_command(drawing_rover *rover, hexa_world *world, double time);

// Joins two bodies at a point of the world, and returns the joint as a place for devices.
hexa_mount exhibit_join(hexa_world *world, hexa_joint_kind kind, hexa_body_id a, hexa_body_id b,
                        hexa_vec3 anchor, hexa_vec3 axis);

// The pose of a cylinder at `center` whose axis is y.
hexa_pose exhibit_across(hexa_vec3 center);

#endif
