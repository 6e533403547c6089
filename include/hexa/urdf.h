/** @file
 * A model from a URDF or xacro file, mended until it walks, and a model back to URDF.
 *
 * A build without Expat gives HEXA_ERROR_UNSUPPORTED for reading, and can still save. */
#ifndef HEXA_URDF_H
#define HEXA_URDF_H

#include <hexa/model.h>

#define HEXA_MAX_URDF_BYTES (8U << 20U)     ///< Of a file.
#define HEXA_MAX_URDF_DEPTH 64              ///< Of nested elements.
#define HEXA_MAX_URDF_ELEMENTS 100000       ///< In a file.
#define HEXA_MAX_URDF_PARTS 4096            ///< Links, joints and shapes, each.
#define HEXA_MAX_URDF_EXPANSION (1U << 20U) ///< Past these bytes, entities may only double a text.
#define HEXA_MAX_MESH_BYTES (128U << 20U)   ///< Of one mesh; four times that for all together.
#define HEXA_MAX_MESH_POINTS 8000000 ///< Over all uses of meshes; each is thinned to 32768 at most.

/** The way that a robot faces, in its root link's frame. Up is always +z. */
typedef enum hexa_forward {
    HEXA_FORWARD_AUTO,    ///< The long axis of the hips, unless a leg stands on it.
    HEXA_FORWARD_X,       ///< +x.
    HEXA_FORWARD_Y,       ///< +y.
    HEXA_FORWARD_MINUS_X, ///< -x.
    HEXA_FORWARD_MINUS_Y  ///< -y.
} hexa_forward;

/** When a link's inertia is recomputed from its shapes. Its stated mass stays. */
typedef enum hexa_inertia_rule {
    HEXA_INERTIA_MEND,  ///< If it is impossible, or implausible for the link's size.
    HEXA_INERTIA_KEEP,  ///< Only if it is not positive definite.
    HEXA_INERTIA_SHAPES ///< Always.
} hexa_inertia_rule;

/** Parts of a hexa_servo, as bits. */
typedef enum hexa_override_field {
    HEXA_OVERRIDE_KP = 1 << 0,         ///< `kp`.
    HEXA_OVERRIDE_KD = 1 << 1,         ///< `kd`.
    HEXA_OVERRIDE_MAX_TORQUE = 1 << 2, ///< `max_torque`.
    HEXA_OVERRIDE_MAX_SPEED = 1 << 3,  ///< `max_speed`.
    HEXA_OVERRIDE_RANGE = 1 << 4,      ///< `lower` and `upper`.
    HEXA_OVERRIDE_DAMPING = 1 << 5,    ///< `damping`.
    HEXA_OVERRIDE_FRICTION = 1 << 6    ///< `friction`.
} hexa_override_field;

/** Replaces what the file says, or the loader would guess, of a servo. */
typedef struct hexa_servo_override {
    const char *joint; ///< The joint's name, or null for every joint.
    unsigned fields;   ///< Which fields of `servo` to use, as hexa_override_field bits.
    hexa_servo servo;  ///< The values.
} hexa_servo_override;

/** Replaces a link's mass properties, which are then taken as they are. */
typedef struct hexa_mass_override {
    const char *link; ///< The link's name.
    hexa_mass mass;   ///< In that link's frame.
} hexa_mass_override;

/** Names a foot. Its leg is the chain of joints that leads to it. */
typedef struct hexa_foot_override {
    const char *link; ///< The leg's last link, or one fixed to it.
    bool placed;      ///< Use the next two fields. If false, they are found from the shapes.
    hexa_vec3 center; ///< Of the foot's sphere, in that link's frame, m.
    double radius;    ///< Of that sphere, m.
} hexa_foot_override;

/** Whether a mechanism's base moves. A model's always floats. */
typedef enum hexa_base_rule {
    HEXA_BASE_AUTO,     ///< Fixed if the file ties it to the world.
    HEXA_BASE_FLOATING, ///< Free to move.
    HEXA_BASE_FIXED     ///< Bolted to the world.
} hexa_base_rule;

/** What xacro's command line gives as `name:=value`. */
typedef struct hexa_xacro_argument {
    const char *name;  ///< As in `$(arg name)`.
    const char *value; ///< Its text.
} hexa_xacro_argument;

/** Supplies the mesh or included file called `name`, or returns false. The bytes stay the host's,
 * and must last until the next call or the end of the load. */
typedef bool hexa_mesh_reader(void *context, const char *name, const void **bytes, size_t *size);

/** How to load a file. By default all is read or guessed. Null in its place means the default. */
typedef struct hexa_urdf_def {
    uint32_t cookie;                   ///< Set by hexa_urdf_def_default().
    hexa_forward forward;              ///< Default auto.
    hexa_inertia_rule inertia;         ///< Default mend.
    const hexa_mass_override *masses;  ///< Default none.
    int mass_count;                    ///< The length of `masses`.
    const hexa_servo_override *servos; ///< Applied in order. Default none.
    int servo_count;                   ///< The length of `servos`.
    const hexa_foot_override *feet;    ///< Every foot, in any order, or none: the default.
    int foot_count;                    ///< The length of `feet`.
    bool stance_given;           ///< Use the next two fields. If false, a stance is searched for.
    double stance_reach;         ///< How far each foot stands out from its hip, m.
    double stance_height;        ///< The hips' height above the ground, m.
    double friction;             ///< Of every shape. Default 1.
    const char *mesh_folder;     ///< Searched before the file's own surroundings. Default null.
    hexa_mesh_reader *read_mesh; ///< If set, it alone supplies other files. Default null.
    void *context;               ///< Passed to `read_mesh`.
    bool mass_given;             ///< Use `mass`. Default false.
    double mass;                 ///< The whole robot's mass, kg. Every link's is scaled to match.
    hexa_base_rule base;         ///< Default auto.
    bool visuals;                ///< Visual meshes and colours are read. Default false.
    const hexa_xacro_argument *arguments; ///< Default none.
    int argument_count;                   ///< The length of `arguments`.
    /** Folders that are or hold ROS packages, with colons between (semicolons on Windows). They
     * are searched before the file's own surroundings. Default null. */
    const char *package_path;
} hexa_urdf_def;

/** No overrides. */
HEXA_API hexa_urdf_def hexa_urdf_def_default(void);

/** Loads a file. The model's report lists each repair and guess. */
HEXA_API hexa_status hexa_urdf_load(const char *path, const hexa_urdf_def *def, hexa_model **model);

/** Loads from memory. `name`, which may be null, stands for the file in errors. Meshes come from
 * `read_mesh` or `mesh_folder`; with neither, no file is opened. */
HEXA_API hexa_status hexa_urdf_parse(const void *bytes, size_t size, const char *name,
                                     const hexa_urdf_def *def, hexa_model **model);

/** Saves any model, with its repairs and fitted shapes, as one file that needs no meshes. */
HEXA_API hexa_status hexa_urdf_save(const hexa_model *model, const char *path);

/** The same into `text`, with a zero after it. `length`, unless null, gets its length; a null
 * `text` asks for that alone. */
HEXA_API hexa_status hexa_urdf_format(const hexa_model *model, char *text, size_t capacity,
                                      size_t *length);

#endif
