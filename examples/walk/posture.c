// The keys for the pattern, the body's height and tilt, and sitting.
#include "walk/walk.h"

#define HEIGHT_STEP 0.1 // of the standing height
#define TILT_STEP 0.05  // rad
#define MOST_STEPS 7

static const example_key keys[] = {{"G", "next gait"},
                                   {"R F", "body up, down"},
                                   {"I K", "nose down, up"},
                                   {"J L", "lean left, right"},
                                   {"C", "centre the body"},
                                   {"Z", "sit, stand"},
                                   {0}};

static struct {
    int height, pitch, roll; // in steps
    bool sitting;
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

static hexa_status step(walk_state *walk, double seconds, const example_input *input) {
    (void)seconds;
    if (input->pressed['g']) {
        next_pattern(walk->gait);
    }
    if (input->pressed['z']) {
        asked.sitting = !asked.sitting;
        EXAMPLE_TRY(asked.sitting ? hexa_gait_sit(walk->gait) : hexa_gait_stand(walk->gait));
    }
    return pose_body(walk, input);
}

const walk_feature walk_posture = {.keys = keys, .step = step};
