/** @file
 * A character: an upright capsule that the host steers, and that the world moves as it steps. It
 * slides along walls, climbs steps and slopes, rides what it stands on, and pushes what is loose.
 * Up is against the world's gravity, or stays as it last was, at first +z, while there is none. */
#ifndef HEXA_CHARACTER_H
#define HEXA_CHARACTER_H

#include <hexa/shape.h>

/** Describes a character. */
typedef struct hexa_character_def {
    uint32_t cookie;    ///< Set by hexa_character_def_default().
    hexa_vec3 position; ///< Where its feet are, m.
    double radius;      ///< m. Default 0.3.
    double height;      ///< From its feet to its crown, at least twice `radius`, m. Default 1.8.
    double step_height; ///< The highest step that it walks up or down, m. Default 0.35.
    double max_slope; ///< The steepest ground that it stands on, under pi / 2, rad. Default 50 deg.
    double mass; ///< The mass with which it presses on dynamic bodies underfoot, kg. Default 80.
    double push_force;  ///< The greatest force with which it pushes dynamic bodies, N. Default 400.
    hexa_filter filter; ///< What it collides with.
    hexa_color color;   ///< For drawing.
    void *user;         ///< The host's own.
} hexa_character_def;

/** A character. */
typedef struct hexa_character_id {
    hexa_id id; ///< For hexa_id_equal() and hexa_id_is_null().
} hexa_character_id;

/** Where a character is, and what it stands on. */
typedef struct hexa_character_state {
    hexa_vec3 position;       ///< Where its feet are, m.
    hexa_vec3 velocity;       ///< Over the last substep, m/s.
    bool on_ground;           ///< If false it falls or slides, and the next two are zero.
    hexa_body_id ground_body; ///< What it stands on.
    hexa_vec3 ground_normal;  ///< The unit normal of the ground there.
    /** Its own kinematic body, whose origin is at its feet. Events and queries name it, and
     * hexa_body_set_pose() puts the character elsewhere. */
    hexa_body_id body;
} hexa_character_state;

/** A person of 1.8 m and 80 kg, at the origin. */
HEXA_API hexa_character_def hexa_character_def_default(void);

/** Adds a character, with a body and a shape of its own. Destroying that body destroys it. */
HEXA_API hexa_status hexa_character_create(hexa_world *world, const hexa_character_def *def,
                                           hexa_character_id *character);

/** Removes it and its body. */
HEXA_API hexa_status hexa_character_destroy(hexa_world *world, hexa_character_id character);

/** Whether the id names a character of this world. */
HEXA_API bool hexa_character_exists(const hexa_world *world, hexa_character_id character);

/** Its def, with its present position, and its shape's filter and colour. */
HEXA_API hexa_status hexa_character_get_def(const hexa_world *world, hexa_character_id character,
                                            hexa_character_def *def);

/** Sets its walking velocity, relative to whatever it stands on, m/s. That holds until it is set
 * again. The vertical part is ignored. It steers in the air too. */
HEXA_API hexa_status hexa_character_set_velocity(hexa_world *world, hexa_character_id character,
                                                 hexa_vec3 velocity);

/** Sends it upward at `speed`, m/s, whether or not it is on the ground. */
HEXA_API hexa_status hexa_character_jump(hexa_world *world, hexa_character_id character,
                                         double speed);

/** Where it is, and what it stands on. */
HEXA_API hexa_status hexa_character_get_state(const hexa_world *world, hexa_character_id character,
                                              hexa_character_state *state);

/** The host's pointer. */
HEXA_API hexa_status hexa_character_get_user(const hexa_world *world, hexa_character_id character,
                                             void **user);

/** Changes the host's pointer. */
HEXA_API hexa_status hexa_character_set_user(hexa_world *world, hexa_character_id character,
                                             void *user);

#endif
