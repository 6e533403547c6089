/** @file
 * All of libhexa. */
#ifndef HEXA_HEXA_H
#define HEXA_HEXA_H

#include <hexa/base.h>
#include <hexa/batch.h>
#include <hexa/body.h>
#include <hexa/brake.h>
#include <hexa/car.h>
#include <hexa/character.h>
#include <hexa/d6.h>
#include <hexa/device.h>
#include <hexa/draw.h>
#include <hexa/encoder.h>
#include <hexa/follower.h>
#include <hexa/gait.h>
#include <hexa/gait_def.h>
#include <hexa/gait_file.h>
#include <hexa/geometry.h>
#include <hexa/id.h>
#include <hexa/joint.h>
#include <hexa/led.h>
#include <hexa/leg.h>
#include <hexa/mass.h>
#include <hexa/math.h>
#include <hexa/model.h>
#include <hexa/motor.h>
#include <hexa/multibody.h>
#include <hexa/pen.h>
#include <hexa/propeller.h>
#include <hexa/query.h>
#include <hexa/robot.h>
#include <hexa/route.h>
#include <hexa/route_file.h>
#include <hexa/servo_map.h>
#include <hexa/shape.h>
#include <hexa/snapshot.h>
#include <hexa/traffic.h>
#include <hexa/urdf.h>
#include <hexa/vehicle.h>
#include <hexa/world.h>

#endif
