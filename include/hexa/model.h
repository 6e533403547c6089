/** @file
 * A model: all that is known of a legged robot before it is put in a world.
 *
 * It never changes once made, so threads and worlds may share one. Its base frame has x forward
 * and z up. Joints are numbered leg by leg and from the body outward, as in the gait; those of
 * parts that are no leg come last. What a model gives out lasts as long as it does. */
#ifndef HEXA_MODEL_H
#define HEXA_MODEL_H

#include <hexa/multibody.h>
#include <hexa/servo_map.h>

/** A robot's description. */
typedef struct hexa_model hexa_model;

/** Where a leg joins the torso. */
typedef struct hexa_hip {
    hexa_vec3 position; ///< From the torso's centre, m.
    double heading; ///< The way that the leg points at angle 0, anticlockwise from forward, rad.
} hexa_hip;

/** One link of every leg, and the joint that carries it. The first joint swings the leg
 * anticlockwise and the others bend it down; at angle 0 the leg is straight and level. */
typedef struct hexa_segment {
    double length;    ///< To the next joint, or to the foot's centre, m. The first may be 0.
    double mass;      ///< kg.
    hexa_servo servo; ///< Default: kp 20, kd 0.3, 1.5 N m and 6 rad/s.
} hexa_segment;

/** Describes a robot by its dimensions. The defaults are the reference robot. */
typedef struct hexa_model_def {
    uint32_t cookie;              ///< Set by hexa_model_def_default().
    hexa_vec3 torso_size;         ///< A box, m. Default 0.24 by 0.12 by 0.04.
    double torso_mass;            ///< kg. Default 1.
    int leg_count;                ///< 4, 6, the default, or 8.
    hexa_hip hips[HEXA_MAX_LEGS]; ///< Anticlockwise seen from above, from the front left.
    int segment_count; ///< The segments of each leg: 2 to HEXA_MAX_LEG_JOINTS. Default 3.
    hexa_segment segments[HEXA_MAX_LEG_JOINTS]; ///< Default 0.05, 0.075 and 0.13 m long.
    double link_radius;                         ///< Of the legs' capsules, m. Default 0.008.
    double foot_radius;                         ///< Of the feet's spheres, m. Default 0.01.
    hexa_material material; ///< Of every shape. Default: friction 1, 5e4 N/m and 200 N s/m.
    /** Use the next two fields. If false, the default, a stance is searched for. */
    bool stance_given;
    double stance_reach;  ///< How far each foot stands out from its hip, m. Default 0.13.
    double stance_height; ///< The hips' height above the ground, m. Default 0.1.
    bool servo_map_given; ///< Use `servo_map`. If false, hexa_servo_map_from_gait() makes one.
    /** How the real robot is wired. The servos' travel limits the stance and the gait. */
    hexa_servo_map servo_map;
} hexa_model_def;

/** Facts about a model. */
typedef struct hexa_model_info {
    const char *name;    ///< As its file gives it.
    int leg_count;       ///< 4, 6 or 8.
    int leg_joint_count; ///< The joints of all legs together.
    int joint_count;     ///< All joints, those of a head or an arm included.
    int link_count;      ///< One more than `joint_count`.
    int note_count;      ///< The notes on what was repaired or guessed.
    double mass;         ///< kg.
    /** L: the mean length of a stretched leg, from its second joint to its foot, m. */
    double leg_length;
    double stance_reach;  ///< How far each foot stands out from its hip, m.
    double stance_height; ///< The hips' height above the ground, m.
    double base_height;   ///< The height of the base's origin when it stands, m.
    double body_length;   ///< From the rearmost hip to the foremost, m.
    /** The horizontal distance from the base's origin to the farthest standing foot, m. */
    double radius;
    hexa_pose file_frame; ///< Its file's root frame, seen from the base.
} hexa_model_info;

/** Where a leg is in the model. */
typedef struct hexa_model_leg {
    int first_joint;    ///< At the hip. The others follow it.
    int joint_count;    ///< 2 to HEXA_MAX_LEG_JOINTS.
    int foot_link;      ///< The last link, whose last shape is the foot.
    hexa_vec3 foot;     ///< The foot's centre, in that link's frame, m.
    double foot_radius; ///< m.
} hexa_model_leg;

/** What a note is about. */
typedef enum hexa_note_topic {
    HEXA_NOTE_STRUCTURE, ///< Links and joints that were held, welded or left out.
    HEXA_NOTE_SHAPES,    ///< Collision shapes.
    HEXA_NOTE_INERTIA,   ///< Masses, their centres and inertias.
    HEXA_NOTE_LIMITS,    ///< Joints' ranges, torques and speeds.
    HEXA_NOTE_GAINS,     ///< Servo and contact stiffness.
    HEXA_NOTE_FEET,      ///< Where each foot is.
    HEXA_NOTE_FORWARD,   ///< Which way the robot faces.
    HEXA_NOTE_STANCE     ///< How it stands and steps.
} hexa_note_topic;

/** One repair or guess. What the caller gave is neither, and gets no note. */
typedef struct hexa_note {
    hexa_note_topic topic; ///< What it is about.
    const char *text;      ///< What was done. Notes of one kind have the same text.
    const char *subject;   ///< The link's or joint's name, or "" for the whole robot.
    long line;             ///< The subject's line in its file, or 0.
    const char *unit;      ///< The unit of `value`, or null if the note has no value.
    double value;          ///< The figure now in use.
    const char *file;      ///< The file that `line` is in, which may be an included one; or "".
} hexa_note;

/** The reference robot: 2.14 kg, with legs of L = 0.205 m. */
HEXA_API hexa_model_def hexa_model_def_default(void);

/** Makes a model from dimensions. */
HEXA_API hexa_status hexa_model_create(const hexa_model_def *def, hexa_model **model);

/** Makes a model from a robot file: dimensions as text. See docs/robot.md. */
HEXA_API hexa_status hexa_model_load(const char *path, hexa_model **model);

/** The same from memory. `name`, which may be null, stands for the file in errors. */
HEXA_API hexa_status hexa_model_parse(const void *bytes, size_t size, const char *name,
                                      hexa_model **model);

/** Writes all of a model as bytes, to send to another process. `size`, unless null, gets their
 * length; a null `buffer` asks for that alone. It is no storage format: for that, save URDF. */
HEXA_API hexa_status hexa_model_pack(const hexa_model *model, void *buffer, size_t capacity,
                                     size_t *size);

/** Makes the same model again, bit for bit. Bytes that are damaged, or from another version of the
 * library, give HEXA_ERROR_SNAPSHOT. Take them only from a source that you trust. */
HEXA_API hexa_status hexa_model_unpack(const void *buffer, size_t size, hexa_model **model);

/** Frees a model. Robots that were made from it live on. Null is ignored. */
HEXA_API void hexa_model_destroy(hexa_model *model);

/** Its counts and sizes. */
HEXA_API hexa_status hexa_model_get_info(const hexa_model *model, hexa_model_info *info);

/** A def for hexa_multibody_create(), standing on the plane z = 0 over the origin and facing +x. */
HEXA_API hexa_status hexa_model_get_multibody_def(const hexa_model *model, hexa_multibody_def *def);

/** A gait that suits it. */
HEXA_API hexa_status hexa_model_get_gait_def(const hexa_model *model, hexa_gait_def *def);

/** A gait that suits it on these real servos, or with null on its own ideal ones. */
HEXA_API hexa_status hexa_model_get_gait_def_for_actuator(const hexa_model *model,
                                                          const hexa_actuator *actuator,
                                                          hexa_gait_def *def);

/** How its legs' servos are wired. */
HEXA_API hexa_status hexa_model_get_servo_map(const hexa_model *model, hexa_servo_map *map);

/** One leg's joints and foot. */
HEXA_API hexa_status hexa_model_get_leg(const hexa_model *model, int leg, hexa_model_leg *info);

/** A link's name. Links that a file fixes together are one, named after the first. */
HEXA_API hexa_status hexa_model_get_link_name(const hexa_model *model, int link, const char **name);

/** A joint's name. */
HEXA_API hexa_status hexa_model_get_joint_name(const hexa_model *model, int joint,
                                               const char **name);

/** The number of the joint of that name. */
HEXA_API hexa_status hexa_model_find_joint(const hexa_model *model, const char *name, int *joint);

/** One of the notes on what was repaired or guessed. */
HEXA_API hexa_status hexa_model_get_note(const hexa_model *model, int index, hexa_note *note);

/** "structure", "shapes", "inertia" and so on; "" for no topic. */
HEXA_API const char *hexa_note_topic_name(hexa_note_topic topic);

#endif
