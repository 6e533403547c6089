// Steps an emitted policy on made-up senses, and prints a hash of its angles' bits.
#include <hexa/policy.h>
#include <string.h>

#include "platform.h"

extern const hexa_policy robot_policy;

int main(void) {
    static hexa_policy_state state;
    static double angles[HEXA_MAX_GAIT_JOINTS];
    uint64_t hash = 0;
    for (int step = 0; step < 100; step++) {
        hexa_policy_senses senses = {.down = {0.001 * step, 0, -1}, .spin = {0, 0.5, 0.01 * step}};
        if (hexa_policy_step(&robot_policy, &state, (hexa_gait_velocity){0.1, 0, 0.1}, &senses,
                             angles, robot_policy.joint_count) != HEXA_OK) {
            return 1;
        }
        uint64_t bits = 0;
        memcpy(&bits, &angles[step % robot_policy.joint_count], sizeof bits);
        hash = (hash ^ bits ^ (hash >> 29U)) * 0x100000001B3U;
    }
    char text[18] = {[16] = '\n'};
    for (unsigned i = 0; i < 16; i++) {
        text[i] = "0123456789abcdef"[hash >> (4 * i) & 15U];
    }
    platform_print(text);
    return 0;
}
