// Checks of defs, for code that makes them before there is a world.
#ifndef HEXA_PHYSICS_DEF_CHECKS_H
#define HEXA_PHYSICS_DEF_CHECKS_H

#include <hexa/multibody.h>

hexa_status hx_check_color(hexa_color color);
hexa_status hx_check_mass(const hexa_mass *mass);
hexa_status hx_check_material(const hexa_material *material);
hexa_status hx_check_servo(const hexa_servo *servo);
hexa_status hx_check_multibody_def(const hexa_multibody_def *def);

#endif
