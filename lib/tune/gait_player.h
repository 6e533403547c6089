// A gait that walks forward with no senses. Once it is steady, one cycle is recorded and replayed,
// which costs far less than ticking the gait.
#ifndef HEXA_TUNE_GAIT_PLAYER_H
#define HEXA_TUNE_GAIT_PLAYER_H

#include "tune/trial.h"

#define HX_TUNE_TAPE_TICKS 128

typedef struct hx_gait_player {
    hexa_gait *gait;
    const hx_clearance *clearance; // or null
    bool legs_met;
    int ticks;
    int joint_count;
    double command; // the gait's top speed, m/s
    int steady;     // ticks for which it has kept that speed
    int taped;      // ticks
    double cycle;   // in ticks; 0 until the tape plays
    double place;   // on the tape, in ticks
    bool doubtful;  // the taped cycle is not one that the gait would repeat
    double tape[HX_TUNE_TAPE_TICKS * HEXA_MAX_GAIT_JOINTS];
} hx_gait_player;

// Gives the standing angles. The player must be stopped afterward, even if this failed.
hexa_status hx_gait_player_start(hx_gait_player *player, const hexa_gait_def *def,
                                 const hx_clearance *clearance, double *angles);
void hx_gait_player_stop(hx_gait_player *player);

// Gives the angles for the next tick.
hexa_status hx_gait_player_tick(hx_gait_player *player, double *angles);

#endif
