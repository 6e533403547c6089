// A gait walking forward with no senses. Once it is steady one cycle is taped and played over and
// over, which costs far less than ticking the gait does.
#ifndef EXAMPLES_TUNE_PLAYER_H
#define EXAMPLES_TUNE_PLAYER_H

#include <hexa/gait.h>

#define TUNE_TICK_RATE 50 // Hz, as on a servo bus
#define TUNE_TAPE_TICKS 128

typedef struct tune_player {
    hexa_gait *gait;
    int joint_count;
    double command; // the gait's top speed, m/s
    int steady;     // ticks for which it has kept that speed
    int taped;      // ticks
    double cycle;   // in ticks; 0 until the tape plays
    double place;   // on the tape, in ticks
    bool doubtful;  // the taped cycle is not one that the gait would repeat
    double tape[TUNE_TAPE_TICKS * HEXA_MAX_GAIT_JOINTS];
} tune_player;

// Tells a gait to walk forward at its top speed, which is put in `command`.
hexa_status tune_command_top_speed(hexa_gait *gait, double *command);

// Gives the standing angles. The player must be stopped afterward, even if this failed.
hexa_status tune_player_start(tune_player *player, const hexa_gait_def *def, double *angles);
void tune_player_stop(tune_player *player);

// Gives the angles for the next tick.
hexa_status tune_player_tick(tune_player *player, double *angles);

#endif
