// A tyre's tread: the band of a sphere that lies between the tyre's two walls.
//
// A sphere meets any ground in one point that moves smoothly, where a cylinder would hop from edge
// to edge as the chassis sways. So a tyre is a sphere whose contacts count only on that band, and
// a cylinder within it, which makes the walls. Queries and continuous collision see the cylinder.
#ifndef HEXA_PHYSICS_TREAD_H
#define HEXA_PHYSICS_TREAD_H

#include <hexa/id.h>
#include <hexa/math.h>

// All zero for any other shape.
typedef struct hx_tread {
    double band;      // half its width over its radius, along its body's y; 0 for the whole sphere
    double peak_slip; // these two as in hexa_tyre
    double sliding_grip;
    bool is_wall; // it is the cylinder instead, which is never drawn
} hx_tread;

// Makes a shape that has just been created part of a tyre.
void hx_shape_set_tread(hexa_world *world, hexa_shape_id shape, hx_tread tread);

// The law of a contact for one substep: its tangential force is the slip speed over `give`, up to
// `grip` times Coulomb's limit.
typedef struct hx_tread_law {
    double grip;
    double give; // m/(N s)
} hx_tread_law;

// The law that passes through the slip curve at the present slip. `speed` is the greater of the
// hub's and the rim's, and `limit` is Coulomb's in the last substep, N.
hx_tread_law hx_tread_law_at(const hx_tread *tread, double slip_speed, double speed, double limit);

#endif
