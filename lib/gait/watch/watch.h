// A watch's state, and the parts that look at a gait after each of its steps.
#ifndef HEXA_GAIT_WATCH_WATCH_H
#define HEXA_GAIT_WATCH_WATCH_H

#include <hexa/watch.h>

#include "gait/state.h"

// A mean over time.
typedef struct hx_tally {
    float sum, time;
} hx_tally;

typedef struct hx_leg_watch {
    hx_tally closed_aloft, closed_down; // of its switch, in this step
    hx_tally dip;                       // of the body toward it while it is down, rad
    float astray;      // for how long its servos have not been where they were told, s
    float stray_angle; // of the worst of them, as that began
    uint8_t stray_joint;
    uint8_t stuck_steps, inverted_steps, balked_steps; // in a row
    uint8_t faults;                                    // that have been reported, as bits
    bool stirred;                                      // that joint has moved since
    bool was_planted;
    bool was_trusted;
} hx_leg_watch;

typedef enum hx_edge_stage {
    HX_EDGE_NONE,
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
    float calm_time;                     // since it last seemed to tip, s
    float held_time;                     // for which the legs have allowed no travel, s
    uint8_t faults_of_body;              // that are reported and not yet over, as bits
    bool started;
    bool crippled;

    hx_edge_stage edge;
    hexa_gait_velocity approach; // that led to the edge
    float backed;                // cycles

    bool has_heading;
    double heading_offset; // of the attitude's yaw from the odometry's
};

// What is known after a step.
typedef struct hx_look {
    float dt;
    const bool *contacts; // as they were read, or null
    const double *angles; // or null
    bool has_attitude;
    hx_quatf attitude;
    hx_vec3f tilt; // how far the sensed `up` is from the usual one
} hx_look;

static inline bool hx_has_fault(uint8_t faults, hexa_fault_kind kind) {
    return (faults >> (unsigned)kind & 1U) != 0;
}

// watch.c. Only `hx_watch_log` repeats itself.
void hx_watch_log(hexa_watch *watch, hexa_fault_kind kind, int leg);
void hx_watch_report_leg(hexa_watch *watch, hexa_fault_kind kind, int leg);
void hx_watch_report_body(hexa_watch *watch, hexa_fault_kind kind, bool holds);

// legs.c
void hx_watch_legs(hexa_watch *watch, hexa_gait *gait, const hx_look *look);

// edge.c
void hx_watch_edges(hexa_watch *watch, hexa_gait *gait, const hx_look *look);

// heading.c
void hx_watch_heading(hexa_watch *watch, hexa_gait *gait, const hx_look *look);

#endif
