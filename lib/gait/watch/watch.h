// A watch's state, and the parts that look at a gait after each of its steps.
#ifndef HEXA_GAIT_WATCH_WATCH_H
#define HEXA_GAIT_WATCH_WATCH_H

#include <hexa/watch.h>

#include "gait/state.h"

// A mean over time.
typedef struct hx_time_average {
    float sum, time;
} hx_time_average;

typedef struct hx_leg_watch {
    hx_time_average closed_aloft, closed_down; // of its switch, in this step
    hx_time_average dip;                       // of the body toward it while it is down, rad
    float error;                               // of the worst of its servos, rad
    float astray;      // for how long its servos have not been where they were told, s
    float stray_angle; // of the worst of them, as that began
    uint8_t stray_joint;
    uint8_t strayed;      // the joints that have been astray since, as bits
    uint8_t sinkings;     // a leaky count of steps in which the body dipped toward it
    uint8_t empty_probes; // in a row
    uint8_t stuck_steps, inverted_steps, obstructed_steps; // in a row
    uint8_t faults;                                        // that have been reported, as bits
    bool stray_joint_moved;                                // that joint has moved since
    bool was_planted;
    bool was_trusted;
    bool has_touched;
    float touch_height;               // at which its switch closed in this swing
    float usual_touch, touch_scatter; // the mean of those, and their mean distance from it
    uint8_t touches;                  // how many those two are averaged over
} hx_leg_watch;

typedef enum hx_edge_stage {
    HX_EDGE_NONE,
    HX_EDGE_BRACING,
    HX_EDGE_BACKING,
    HX_EDGE_WAITING
} hx_edge_stage;

struct hexa_watch {
    hexa_watch_def def;
    double time;
    int fault_count;
    hexa_fault faults[HEXA_MAX_FAULTS]; // a ring
    hx_leg_watch legs[HEXA_MAX_LEGS];
    float lagging[HEXA_MAX_GAIT_JOINTS]; // the commanded angles, as a slow servo would have them
    hx_vec3f usual_up;                   // in the ground frame
    float tipping_timer;                 // until tipping counts as over, s
    float roughness;                     // near 1 if the ground was rough a little while ago
    float held_time;                     // for which the legs have allowed no travel, s
    uint8_t faults_of_body;              // that are reported and not yet over, as bits
    bool started;
    bool cannot_walk;

    hx_edge_stage edge;
    hexa_gait_velocity approach; // that led to the edge
    int scoutings;               // since the ground was last even
    bool edge_confirmed;         // by a probe, or by a lurch that no leg explains
    unsigned slipped;            // the legs that the body lurched toward
    float stage_time;            // s
    bool lurched;                // and no leg has been found at fault since

    float rocking;    // the usual size of the tilt, rad
    hx_vec3f retreat; // the velocity that leads away from it
    float backed;     // m

    bool has_heading;
    double heading_offset; // of the attitude's yaw from the odometry's
};

// What is known after a step.
typedef struct hx_sensed {
    float dt;
    const bool *contacts; // as they were read, or null
    const double *angles; // or null
    bool has_attitude;
    hx_quatf attitude;
    hx_vec3f tilt; // how far the sensed `up` is from the usual one
} hx_sensed;

static inline hx_vec3f hx_outward_of(const hx_foot *foot) {
    return hx_normalizef((hx_vec3f){foot->home.x, foot->home.y, 0});
}

// How far the body has sunk toward a foot, rad.
static inline float hx_dip_toward(const hx_foot *foot, const hx_sensed *sensed) {
    return -hx_dotf(sensed->tilt, hx_outward_of(foot));
}

static inline float hx_depth_of(const hx_foot *foot) {
    return foot->home.z - (float)foot->place.z;
}

static inline bool hx_is_probing(const hx_foot *foot) {
    return !foot->planted && !foot->lost && foot->switch_trusted && foot->switch_opened &&
           foot->progress >= 1;
}

// How far a foot is sent out to scout, or drawn in from an edge, m.
static inline float hx_scout_reach(const hexa_gait *gait, int leg) {
    return 0.16F * hx_gait_leg(gait, leg)->size;
}

// Starts a swing afresh from where the foot is, to the ground at `aim`.
static inline void hx_send_foot(hx_foot *foot, hx_vec3f aim, float apex) {
    foot->planted = foot->switch_opened = foot->at_home = false;
    foot->square_path = foot->aim_locked = true;
    foot->progress = 0;
    foot->apex = apex;
    foot->aim = hx_widen((hx_vec3f){aim.x, aim.y, foot->home.z});
}

static inline bool hx_has_fault(uint8_t faults, hexa_fault_kind kind) {
    return ((unsigned)faults >> (unsigned)kind & 1U) != 0;
}

// watch.c. hx_watch_log() always logs, and the other two only when a fault begins.
void hx_watch_log(hexa_watch *watch, hexa_fault_kind kind, int leg);
void hx_watch_report_leg(hexa_watch *watch, hexa_fault_kind kind, int leg);
void hx_watch_report_body(hexa_watch *watch, hexa_fault_kind kind, bool holds);

// legs.c
void hx_watch_give_up(hexa_watch *watch, hexa_gait *gait, hexa_fault_kind kind, int leg);
void hx_watch_legs(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed);

// scout.c
void hx_watch_scout(hexa_watch *watch, hexa_gait *gait, float dt);

// edge.c
void hx_watch_edges(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed);

// heading.c
void hx_watch_heading(hexa_watch *watch, hexa_gait *gait, const hx_sensed *sensed);

#endif
