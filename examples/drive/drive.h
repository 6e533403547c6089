// What the parts of `drive` share.
#ifndef EXAMPLES_DRIVE_DRIVE_H
#define EXAMPLES_DRIVE_DRIVE_H

#include <hexa/hexa.h>

#include "common/example.h"
#include "drive/port.h"

#define DRIVE_NO_JOINT (-1)

typedef struct drive_robot {
    hexa_gait_def gait;
    hexa_servo_map map;
    hexa_bus_def bus;
    device_port port;
    const char *port_path;
    bool lockstep;   // the next tick starts as soon as the last is answered
    double deadline; // of this tick, by example_clock()
} drive_robot;

// link.c
extern const example_option link_options[];
void link_choose(drive_robot *robot);                   // the protocol, from the options
void link_open(drive_robot *robot);                     // once the map is final
void link_end_tick(drive_robot *robot, hexa_bus *bus);  // waits, and takes the replies
const char *link_cut_message(const drive_robot *robot); // why the line seems cut
bool link_uses_counts(const drive_robot *robot);        // its servos take counts, not microseconds

// shutdown.c: from now on the servos are switched off however the program ends, short of SIGKILL.
void shutdown_on_any_exit(drive_robot *robot);
void shutdown_on_interrupt(void); // the next Ctrl-C does that at once too

// controls.c
extern const example_option control_options[];
extern const example_key control_keys[];
void controls_open(void);
void controls_close(void);    // safe in a signal handler
int controls_next_key(void);  // from standard input: 0 if none waits, and EOF at its end
bool controls_are_live(void); // someone can give orders, from a terminal or a gamepad
void controls_steer(const example_input *input, const hexa_gait *gait, hexa_orders *orders);

// figure.c: a robot of sticks, whose joint `marked` stands out.
void figure_draw(const hexa_gait_def *def, const double *angles, hexa_pose body, int marked,
                 const hexa_draw *draw);
double figure_radius(const hexa_gait_def *def);

// walking.c and calibrate.c. Each returns the exit status.
int drive_walk(drive_robot *robot, const example_options *options, hexa_gait_velocity velocity);
int drive_calibrate(drive_robot *robot, const example_options *options, const char *path);

#endif
