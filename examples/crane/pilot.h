// An operator who delivers the load, by what can be seen and with the same levers as the keys.
#ifndef EXAMPLES_CRANE_PILOT_H
#define EXAMPLES_CRANE_PILOT_H

#include "crane/crane.h"

typedef enum pilot_task {
    PILOT_DRIVE,
    PILOT_REACH,
    PILOT_HOOK,
    PILOT_LIFT,
    PILOT_CARRY,
    PILOT_LAND,
    PILOT_LEAVE,
    PILOT_DONE
} pilot_task;

// Gives the controls for this moment, and moves on to the next task when one is done.
crane_controls pilot_work(pilot_task *task, const crane_view *view);

const char *pilot_describe(pilot_task task);

#endif
