/** @file
 * A mechanism: any tree of named links and joints, from a URDF, xacro, MJCF or robot file.
 *
 * Loading one guesses nothing about legs, and repairs only what cannot be simulated. It never
 * changes once made, so threads and worlds may share one, and what it gives out lasts as long as it
 * does. Joint j carries link j + 1, in the order of a walk down the file's tree. */
#ifndef HEXA_MECHANISM_H
#define HEXA_MECHANISM_H

#include <hexa/urdf.h>

/** A tree of links. */
typedef struct hexa_mechanism hexa_mechanism;

/** How to load a file of any format. A mechanism ignores what it says of legs. */
typedef hexa_urdf_def hexa_load_def;

/** Facts about a mechanism. */
typedef struct hexa_mechanism_info {
    const char *name;   ///< As its file gives it.
    int joint_count;    ///< The joints that move, coupled ones included.
    int link_count;     ///< One more than `joint_count`.
    int note_count;     ///< The notes on what was repaired or left out.
    int keyframe_count; ///< Poses that its file names.
    double mass;        ///< Of all its links, kg.
    bool fixed_base;    ///< Its base is bolted to the world.
    /** The centre of a sphere that holds it in its starting pose, in the world, m. */
    hexa_vec3 center;
    double radius; ///< The radius of that sphere, m.
} hexa_mechanism_info;

/** A pose that a file names. */
typedef struct hexa_keyframe {
    const char *name;     ///< Or "".
    hexa_pose pose;       ///< Of the base, in the world.
    const double *angles; ///< One for each joint, rad or m.
} hexa_keyframe;

/** No overrides, and visuals are read. */
HEXA_API hexa_load_def hexa_load_def_default(void);

/** Loads a file, whose format is told by its content. A null `def` means the default. */
HEXA_API hexa_status hexa_mechanism_load(const char *path, const hexa_load_def *def,
                                         hexa_mechanism **mechanism);

/** The same from memory. `name`, which may be null, stands for the file in errors. Other files come
 * from `read_mesh`, `mesh_folder` or `package_path`; with none of them, no file is opened. */
HEXA_API hexa_status hexa_mechanism_parse(const void *bytes, size_t size, const char *name,
                                          const hexa_load_def *def, hexa_mechanism **mechanism);

/** Frees a mechanism. What was made from it lives on. Null is ignored. */
HEXA_API void hexa_mechanism_destroy(hexa_mechanism *mechanism);

/** Its counts and sizes. */
HEXA_API hexa_status hexa_mechanism_get_info(const hexa_mechanism *mechanism,
                                             hexa_mechanism_info *info);

/** A def for hexa_multibody_create(). It is posed at its first keyframe if it has one, and clear of
 * the plane z = 0. */
HEXA_API hexa_status hexa_mechanism_get_multibody_def(const hexa_mechanism *mechanism,
                                                      hexa_multibody_def *def);

/** A link's name. Links that a file fixes together are one, named after the first. */
HEXA_API hexa_status hexa_mechanism_get_link_name(const hexa_mechanism *mechanism, int link,
                                                  const char **name);

/** Finds any link of the file by name, even one that is fixed to another, such as a tool's tip.
 * `frame`, unless null, gets its frame in that of the `link` that it is part of. */
HEXA_API hexa_status hexa_mechanism_find_link(const hexa_mechanism *mechanism, const char *name,
                                              int *link, hexa_pose *frame);

/** A joint's name. */
HEXA_API hexa_status hexa_mechanism_get_joint_name(const hexa_mechanism *mechanism, int joint,
                                                   const char **name);

/** The number of the joint of that name. */
HEXA_API hexa_status hexa_mechanism_find_joint(const hexa_mechanism *mechanism, const char *name,
                                               int *joint);

/** One of its keyframes, as hexa_multibody_reset() takes it. */
HEXA_API hexa_status hexa_mechanism_get_keyframe(const hexa_mechanism *mechanism, int index,
                                                 hexa_keyframe *keyframe);

/** One of the notes on what was repaired or left out. */
HEXA_API hexa_status hexa_mechanism_get_note(const hexa_mechanism *mechanism, int index,
                                             hexa_note *note);

/** Finds the legs, feet and stance in a mechanism, and repairs it so that it can walk. It starts
 * again from what the file said, so give any overrides again. A null `def` means the default. */
HEXA_API hexa_status hexa_model_from_mechanism(const hexa_mechanism *mechanism,
                                               const hexa_load_def *def, hexa_model **model);

/** Loads a file of any format straight to a model. A null `def` means the default. */
HEXA_API hexa_status hexa_model_import(const char *path, const hexa_load_def *def,
                                       hexa_model **model);

/** A model's links as a mechanism, which is the model's own and lasts as long as it does. */
HEXA_API hexa_status hexa_model_get_mechanism(const hexa_model *model,
                                              const hexa_mechanism **mechanism);

#endif
