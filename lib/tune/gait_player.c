#include "tune/gait_player.h"

#include <string.h>

#include "base/check.h"
#include "base/scalar.h"

#define STEADY_SHARE 0.999 // of the command
#define SAME_ANGLE 0.015   // rad
#define CLEARANCE_TICKS 2  // between checks that the legs keep apart
#define MARGIN 4           // ticks that a cubic needs beyond one cycle

hexa_status hx_gait_player_start(hx_gait_player *player, const hexa_gait_def *def,
                                 const hx_clearance *clearance, double *angles) {
    memset(player, 0, offsetof(hx_gait_player, tape));
    player->clearance = clearance;
    hexa_gait_state state;
    HX_TRY(hexa_gait_create(def, &player->gait));
    HX_TRY(hexa_gait_get_state(player->gait, &state));
    player->joint_count = state.joint_count;
    HX_TRY(hx_command_top_speed(player->gait, &player->command));
    return hexa_gait_get_angles(player->gait, angles, player->joint_count);
}

void hx_gait_player_stop(hx_gait_player *player) {
    hexa_gait_destroy(player->gait);
    player->gait = NULL;
}

static const double *frame_at(const hx_gait_player *player, int tick) {
    return player->tape + (ptrdiff_t)tick * player->joint_count;
}

// A cycle is no whole number of ticks, so this goes between them, by Catmull and Rom's cubic.
static void read_tape(const hx_gait_player *player, double place, double *angles) {
    int tick = (int)place;
    double u = place - tick;
    const double weights[] = {u * (u * (2 - u) - 1) / 2, (u * u * (3 * u - 5) + 2) / 2,
                              u * (u * (4 - 3 * u) + 1) / 2, u * u * (u - 1) / 2};
    const double *frames[] = {frame_at(player, tick - 1), frame_at(player, tick),
                              frame_at(player, tick + 1), frame_at(player, tick + 2)};
    for (int j = 0; j < player->joint_count; j++) {
        angles[j] = weights[0] * frames[0][j] + weights[1] * frames[1][j] +
                    weights[2] * frames[2][j] + weights[3] * frames[3][j];
    }
}

// Whether the last tick on the tape is the same as one cycle before it.
static bool repeats(const hx_gait_player *player, double cycle) {
    double before[HEXA_MAX_GAIT_JOINTS];
    read_tape(player, player->taped - 1 - cycle, before);
    const double *now = frame_at(player, player->taped - 1);
    double worst = 0;
    for (int j = 0; j < player->joint_count; j++) {
        worst = hx_max(fabs(now[j] - before[j]), worst);
    }
    return worst < SAME_ANGLE;
}

// A planted leg that cannot keep up soon slows the body down, perhaps only every few cycles.
static bool drags_a_foot(const hexa_gait *gait, int leg_count) {
    for (int leg = 0; leg < leg_count; leg++) {
        hexa_gait_foot foot;
        if (hexa_gait_get_foot(gait, leg, &foot) != HEXA_OK || (foot.planted && foot.limited)) {
            return true;
        }
    }
    return false;
}

// The first cycle at full speed still holds steps that began slower, so the second is taped. A gait
// that never keeps its speed, or whose cycle is too long for the tape, is ticked to the end.
static void tape(hx_gait_player *player, const hexa_gait_state *state, const double *angles) {
    double cycle = state->cycle_time * HX_TUNE_TICK_RATE;
    player->steady = state->velocity.vx >= STEADY_SHARE * player->command ? player->steady + 1 : 0;
    if (player->steady <= cycle || cycle < MARGIN || cycle >= HX_TUNE_TAPE_TICKS - MARGIN) {
        player->taped = 0;
        player->doubtful = false;
        return;
    }
    size_t joints = (size_t)player->joint_count;
    memcpy(player->tape + (size_t)player->taped * joints, angles, joints * sizeof *angles);
    player->place = player->taped++;
    player->doubtful = player->doubtful || drags_a_foot(player->gait, state->leg_count);
    if (player->taped >= (int)cycle + MARGIN) {
        player->cycle = cycle;
        player->doubtful = player->doubtful || !repeats(player, cycle);
    }
}

hexa_status hx_gait_player_tick(hx_gait_player *player, double *angles) {
    if (player->cycle > 0) {
        player->place = 1 + fmod(player->place, player->cycle);
        read_tape(player, player->place, angles);
        return HEXA_OK;
    }
    hexa_gait_state state;
    HX_TRY(hexa_gait_step(player->gait, 1.0 / HX_TUNE_TICK_RATE, NULL));
    HX_TRY(hexa_gait_get_angles(player->gait, angles, player->joint_count));
    HX_TRY(hexa_gait_get_state(player->gait, &state));
    tape(player, &state, angles);
    if (player->clearance && player->ticks++ % CLEARANCE_TICKS == 0) {
        player->legs_met = player->legs_met || hx_legs_meet(player->clearance, angles);
    }
    return HEXA_OK;
}
