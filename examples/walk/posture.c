// The keys for the pattern, the body's height and tilt, sitting, and a leg that is steered by hand.
#include "walk/walk.h"

#define HEIGHT_STEP 0.1 // of the standing height
#define TILT_STEP 0.05  // rad
#define MOST_STEPS 7
#define FIRST_LIFT 3 // steps

static const example_key keys[] = {{"G", "next gait"},
                                   {"R F", "body up, down"},
                                   {"I K", "nose down, up"},
                                   {"J L", "lean left, right"},
                                   {"C", "centre the body"},
                                   {"Z", "sit, stand"},
                                   {"H", "lift the next leg"},
                                   {"U O, Y N", "move it ahead, back; up, down"},
                                   {0}};

static struct {
    int height, pitch, roll; // in steps
    bool sitting;
    int lift_turn;    // odd while leg `lift_turn / 2` is lifted
    int ahead, above; // where it is, in steps
} asked;

// Returns whether either key was pressed.
static bool adjust(int *steps, const example_input *input, int more, int less) {
    *steps += (input->pressed[more] && *steps < MOST_STEPS) -
              (input->pressed[less] && *steps > -MOST_STEPS);
    return input->pressed[more] || input->pressed[less];
}

static hexa_status pose_body(const walk_state *walk, const example_input *input) {
    bool changed = adjust(&asked.height, input, 'r', 'f');
    changed = adjust(&asked.pitch, input, 'i', 'k') || changed;
    changed = adjust(&asked.roll, input, 'l', 'j') || changed;
    if (input->pressed['c']) {
        asked.height = asked.pitch = asked.roll = 0;
    } else if (!changed) {
        return HEXA_OK;
    }
    hexa_pose pose = {{0, 0, asked.height * HEIGHT_STEP * walk->info.base_height},
                      hexa_quat_from_rpy(asked.roll * TILT_STEP, asked.pitch * TILT_STEP, 0)};
    return hexa_gait_set_pose(walk->gait, pose);
}

// Passes over any that is refused, as all but the wave are once a leg is lost.
static void next_pattern(hexa_gait *gait) {
    hexa_gait_state state = {0};
    hexa_gait_get_state(gait, &state);
    for (unsigned ahead = 1; ahead <= HEXA_PATTERN_CUSTOM; ahead++) {
        hexa_pattern next = (hexa_pattern)((state.pattern + ahead) % HEXA_PATTERN_CUSTOM);
        if (hexa_gait_set_pattern(gait, next) == HEXA_OK) {
            return;
        }
    }
}

// Each leg comes in turn, with all of them down in between.
static hexa_status steer_leg(const walk_state *walk, const example_input *input) {
    bool changed = adjust(&asked.ahead, input, 'u', 'o');
    changed = adjust(&asked.above, input, 'y', 'n') || changed;
    if (input->pressed['h']) {
        asked.lift_turn = (asked.lift_turn + 1) % (2 * walk->info.leg_count);
        asked.ahead = asked.above = 0;
    } else if (!changed) {
        return HEXA_OK;
    }
    double step = HEIGHT_STEP * walk->info.base_height;
    hexa_vec3 offset = {asked.ahead * step, 0, fmax(asked.above + FIRST_LIFT, 0) * step};
    bool lifted = asked.lift_turn % 2 &&
                  hexa_gait_lift_leg(walk->gait, asked.lift_turn / 2, offset) == HEXA_OK;
    return lifted ? HEXA_OK : hexa_gait_lower_leg(walk->gait);
}

static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    (void)seconds;
    if (input->pressed['g']) {
        next_pattern(walk->gait);
    }
    if (input->pressed['z']) {
        asked.sitting = !asked.sitting;
        EXAMPLE_TRY(asked.sitting ? hexa_gait_sit(walk->gait) : hexa_gait_stand(walk->gait));
    }
    EXAMPLE_TRY(steer_leg(walk, input));
    return pose_body(walk, input);
}

const walk_feature walk_posture = {.needs_gait = true, .keys = keys, .step = step};
