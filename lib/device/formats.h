// How each kind of device is saved and loaded.
#ifndef HEXA_DEVICE_FORMATS_H
#define HEXA_DEVICE_FORMATS_H

#include "physics/save/part_format.h"

extern const hx_part_format hx_motor_format, hx_brake_format, hx_encoder_format,
    hx_propeller_format, hx_pen_format, hx_led_format, hx_distance_sensor_format, hx_lidar_format,
    hx_gps_format, hx_compass_format, hx_imu_format, hx_touch_sensor_format;

#endif
