/** @file
 * A watch: steps a gait, reports faults from what the robot senses, and reacts to them if asked.
 *
 * Like the gait it needs no heap, and its state is plain bytes. One watch keeps to one gait. */
#ifndef HEXA_WATCH_H
#define HEXA_WATCH_H

#include <hexa/gait.h>

#define HEXA_WATCH_SIZE 1536 ///< Bytes enough for a watch.
#define HEXA_MAX_FAULTS 32   ///< A watch remembers this many of the latest faults.

/** A watch's state, in the caller's memory. */
typedef struct hexa_watch hexa_watch;

/** What has gone wrong. */
typedef enum hexa_fault_kind {
    HEXA_FAULT_LIMP_LEG,       ///< A leg neither lifts nor bears weight.
    HEXA_FAULT_JAMMED_LEG,     ///< A joint reports one angle, whatever it is told.
    HEXA_FAULT_NO_GROUND,      ///< A foot felt as far down as it could, and found nothing.
    HEXA_FAULT_BLOCKED,        ///< Something holds the robot back, or is too high to step onto.
    HEXA_FAULT_TIPPING,        ///< The weight is outside the planted feet, or the body has lurched.
    HEXA_FAULT_STUCK_SWITCH,   ///< A foot's switch does not change as it steps.
    HEXA_FAULT_INVERTED_SWITCH ///< It closes in the air, and opens on the ground.
} hexa_fault_kind;

/** One fault. */
typedef struct hexa_fault {
    hexa_fault_kind kind; ///< What it is.
    int leg;              ///< The leg that it concerns, or -1.
    double time;          ///< Since the watch began, s.
} hexa_fault;

/** How a watch reacts. With all false, the default, the gait moves just as it would alone. */
typedef struct hexa_watch_def {
    uint32_t cookie; ///< Set by hexa_watch_def_default().
    /** The body crouches for a foot that finds no ground. If it still finds none, the robot backs
     * away and stands until it is told to go another way. It needs foot switches and the reflexes.
     */
    bool stop_at_edges;
    /** A limp or jammed leg is given up, and if it cannot be spared the robot stands. An inverted
     * switch is read the other way round. */
    bool bypass_faults;
    /** It steers so that the attitude's yaw keeps to the odometry's. */
    bool hold_heading;
} hexa_watch_def;

/** A watch, after its last step. */
typedef struct hexa_watch_state {
    int fault_count; ///< The faults since it began, those that it has forgotten included.
    bool halted;     ///< It is holding the robot still, whatever velocity is commanded.
} hexa_watch_state;

/** No reactions. */
HEXA_API hexa_watch_def hexa_watch_def_default(void);

/** Starts a watch in `buffer`, which is aligned for a double. `*watch` is that address. */
HEXA_API hexa_status hexa_watch_init(void *buffer, size_t size, const hexa_watch_def *def,
                                     hexa_watch **watch);

/** Call this in place of hexa_gait_step(). */
HEXA_API hexa_status hexa_watch_step(hexa_watch *watch, hexa_gait *gait, double seconds,
                                     const hexa_gait_senses *senses);

/** How many faults there have been, and whether it holds the robot. */
HEXA_API hexa_status hexa_watch_get_state(const hexa_watch *watch, hexa_watch_state *state);

/** One fault, counting from 0. It must be among the last HEXA_MAX_FAULTS. */
HEXA_API hexa_status hexa_watch_get_fault(const hexa_watch *watch, int index, hexa_fault *fault);

/** "limp_leg", "jammed_leg", "no_ground", "blocked", "tipping", "stuck_switch" or
 * "inverted_switch"; "" for no kind. */
HEXA_API const char *hexa_fault_name(hexa_fault_kind kind);

#endif
