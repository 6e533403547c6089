/** @file
 * A pilot: runs a gait and its watch on a real robot's servo bus, and keeps the robot safe.
 *
 * It starts gently from any pose, stands still when its orders stop or its bus falls silent, and
 * sits down and switches the servos off when the battery is low. It needs no heap. */
#ifndef HEXA_PILOT_H
#define HEXA_PILOT_H

#include <hexa/bus.h>
#include <hexa/watch.h>

/** Bytes enough for a pilot, with its gait, watch and bus. */
#define HEXA_PILOT_SIZE(legs, joints)                                                              \
    (1024 + HEXA_BUS_SIZE + HEXA_WATCH_SIZE + HEXA_GAIT_SIZE(legs, joints))

/** A pilot's state, in the caller's memory, where it must stay. */
typedef struct hexa_pilot hexa_pilot;

/** Describes a pilot. */
typedef struct hexa_pilot_def {
    uint32_t cookie; ///< Set by hexa_pilot_def_default().
    /** It is not copied, so that it can stay in flash, and must outlast the pilot. */
    const hexa_gait_def *gait;
    hexa_bus_def bus;     ///< Its `tick` is the pilot's too.
    hexa_watch_def watch; ///< Default: faults are only reported.
    double timeout;       ///< The robot stands still if no order comes for this long, s. Default 1.
    /** The robot sits and relaxes if its battery falls below this, V. Default 0: never. */
    double min_voltage;
    /** How fast the joints move to the seated pose at the start, rad/s. Default 1. */
    double start_speed;
} hexa_pilot_def;

/** What a robot is told, as by a radio. */
typedef struct hexa_orders {
    uint32_t cookie;             ///< Set by hexa_orders_default().
    hexa_gait_velocity velocity; ///< Default 0.
    hexa_pose pose;              ///< The body's pose. Default: its standing pose.
    hexa_pattern pattern;        ///< Default custom, which means the robot's own.
    bool sit;                    ///< Default false.
    bool relax;                  ///< Switch the servos off at once. Default false.
} hexa_orders;

/** What a pilot is doing. */
typedef enum hexa_pilot_stage {
    HEXA_PILOT_RELAXED,  ///< The servos are off. It begins so, and asks them where they are.
    HEXA_PILOT_STARTING, ///< They are on their way to the seated pose.
    HEXA_PILOT_SEATED,   ///< At rest there.
    HEXA_PILOT_SHIFTING, ///< It is rising, or sitting down.
    HEXA_PILOT_UP        ///< It stands or walks.
} hexa_pilot_stage;

/** A pilot, after its last tick. */
typedef struct hexa_pilot_state {
    hexa_pilot_stage stage; ///< What it is doing.
    bool timed_out;         ///< It stands until orders come again.
    bool line_cut;          ///< Its bus has been silent for a second, so it stands.
    bool low_voltage; ///< The battery was low for half a second, so it sits and relaxes for good.
    int clamped;      ///< Servos that were held at an end of their range.
    uint32_t clamped_ticks; ///< The ticks so far in which any servo was.
    hexa_gait *gait;        ///< To read, and for the settings that orders do not cover.
    hexa_watch *watch;      ///< For its faults.
    hexa_bus *bus;          ///< For hexa_bus_receive(), and its counts.
} hexa_pilot_state;

/** The defaults, on the default bus. It still needs a gait. */
HEXA_API hexa_pilot_def hexa_pilot_def_default(void);

/** To stand still. These are a new pilot's orders, unless its gait starts seated. */
HEXA_API hexa_orders hexa_orders_default(void);

/** Starts a pilot in `buffer`, which is aligned for a double. It sends nothing yet. */
HEXA_API hexa_status hexa_pilot_init(void *buffer, size_t size, const hexa_pilot_def *def,
                                     hexa_pilot **pilot);

/** Gives it orders. Repeat them within its `timeout`. An order to relax is obeyed even if the rest
 * is refused. */
HEXA_API hexa_status hexa_pilot_order(hexa_pilot *pilot, const hexa_orders *orders);

/** Advances by one tick and sends the servos their values. `senses` may be null, and `voltage` 0 if
 * it is not known. Senses that make no sense, or a failed write, are an error, but the tick is
 * still made without them. */
HEXA_API hexa_status hexa_pilot_tick(hexa_pilot *pilot, const hexa_gait_senses *senses,
                                     double voltage);

/** What it is doing, and its gait, watch and bus. */
HEXA_API hexa_status hexa_pilot_get_state(hexa_pilot *pilot, hexa_pilot_state *state);

#endif
