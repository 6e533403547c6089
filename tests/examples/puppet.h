// A simulated robot at the far end of a pseudo-terminal, for `drive` to move.
#ifndef HEXA_TESTS_EXAMPLES_PUPPET_H
#define HEXA_TESTS_EXAMPLES_PUPPET_H

#include <sys/types.h>

#include "servo/wiring.h"
#include "support/program.h"

typedef struct puppet {
    hexa_servo_map map; // how it is really wired; robot.gait holds this as it was at first
    decoder servos;     // that get the bytes as they were corrupted
    decoder clock;      // that gets them whole, to tell where a tick ends
    double corruption;  // the share of bytes, both ways
    bool is_mute;
    int ticks;
    double last_height; // of its body, when a servo was last on, m
    uint64_t seed;
    hexa_world *world; // or null, with no physics
    hexa_multibody_id body;
    hexa_servo powered[WIRING_JOINTS];
    uint8_t inbox[1024];
    ssize_t got, taken;
    int line, held_open, keys;
    pid_t child;
    int status;
    uint8_t frame[258]; // of I2C
    size_t frame_count;
} puppet;

// Writes robot.gait in the scratch folder. `servo` names the kind, or is null for no physics.
void puppet_make(puppet *own, const char *bus, const char *servo);

// Starts `drive` on it, with these options besides the bus, the port and the gait file.
void puppet_drive(puppet *own, const char *options);

// Serves one tick. Returns false once `drive` has ended.
bool puppet_tick(puppet *own);
bool puppet_is_behind(const puppet *own); // more bytes wait

void puppet_type(const puppet *own, const char *keys);
void puppet_unplug(puppet *own);
hexa_vec3 puppet_position(const puppet *own);
int puppet_count_on(const puppet *own);

// Serves ticks until `drive` ends.
program_run puppet_finish(puppet *own);
void puppet_free(puppet *own);

#endif
