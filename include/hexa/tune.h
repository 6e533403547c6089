/** @file
 * The tuner: searches for a gait that walks a robot well on level ground, whichever way its servos,
 * its mass and the floor differ from their description. See docs/tune.md. */
#ifndef HEXA_TUNE_H
#define HEXA_TUNE_H

#include <hexa/robot.h>

#define HEXA_MAX_VARIANTS 64 ///< The most variants of the robot in one search.

/** What a gait should be good at. Several may be joined with `|`; their scores are multiplied. */
typedef enum hexa_objective {
    HEXA_OBJECTIVE_SPEED = 1,     ///< A high `speed`.
    HEXA_OBJECTIVE_ENERGY = 2,    ///< A low `cost_of_transport`.
    HEXA_OBJECTIVE_STEADINESS = 4 ///< A low `shake`.
} hexa_objective;

/** Describes a search. */
typedef struct hexa_tune_def {
    uint32_t cookie; ///< Set by hexa_tune_def_default().
    /** The model, its servos, its senses and its reactions. The search starts from its gait. */
    const hexa_robot_def *robot;
    unsigned objectives; ///< hexa_objective bits. Default speed.
    int evaluations;     ///< How many gaits to try. Default 2000.
    double seconds;      ///< How long each gait walks, 1 to 600 s. Default 5.
    int thread_count;    ///< The result is the same for any number. Default 1.
    uint64_t seed;       ///< Of the search and the variants. Default 1.
    /** How many different robots each gait must walk. The first is as described. Default 4. */
    int variants;
    double mass_spread;     ///< Their masses differ by up to this share, 0 to 0.9. Default 0.1.
    double friction_spread; ///< The same for friction. Default 0.3.
    double torque_spread;   ///< The same for the strength of all servos together. Default 0.1.
    /** Called between generations, on the caller's thread. False ends the search early, and the
     * best gait so far is the result. May be null. */
    bool (*progress)(void *context, int done, int total);
    void *context; ///< For `progress`.
} hexa_tune_def;

/** How a gait walks forward at its top speed. Figures are for the second half of the walk. */
typedef struct hexa_gait_trial {
    double command; ///< The top speed that was commanded, m/s.
    double speed;   ///< The speed that was measured, m/s.
    double tilt;    ///< The greatest tilt in the whole walk, rad.
    double veer;    ///< The mean rate of turn in the whole walk, rad/s.
    /** Energy over weight times distance: electrical with actuators, and otherwise positive work.
     */
    double cost_of_transport;
    double shake; ///< The rms speed of the body's rim, relative to a steady walk, m/s.
    bool failed;  ///< It fell, could not stand, reported a fault, or two of its legs met.
    double score; ///< The objective, reduced for slipping, rocking or veering; 0 if it failed.
} hexa_gait_trial;

/** What a search found. Both trials are of walks in a full world. */
typedef struct hexa_tune_result {
    hexa_gait_def gait;       ///< The winner, or the gait that it began with if nothing beat that.
    hexa_gait_trial best;     ///< The winner's worst walk, over varied servos.
    hexa_gait_trial original; ///< The first gait's walk, on the robot as described.
    int evaluations;          ///< Gaits tried.
    int lanes;                ///< How many gaits walked at once, in vector lanes.
} hexa_tune_result;

/** The defaults, which search for speed. It still needs a robot. */
HEXA_API hexa_tune_def hexa_tune_def_default(void);

/** Runs a search. */
HEXA_API hexa_status hexa_tune(const hexa_tune_def *def, hexa_tune_result *result);

/** Scores any gait as a search scores its finalists. */
HEXA_API hexa_status hexa_tune_try(const hexa_tune_def *def, const hexa_gait_def *gait,
                                   hexa_gait_trial *trial);

#endif
