// An operator who delivers the load, by what can be seen and with the same levers as the keys.
#ifndef EXAMPLES_CRANE_OPERATOR_H
#define EXAMPLES_CRANE_OPERATOR_H

#include "crane/crane.h"

typedef enum operator_task {
    TASK_DRIVE,
    TASK_REACH,
    TASK_HOOK,
    TASK_LIFT,
    TASK_CARRY,
    TASK_LAND,
    TASK_LEAVE,
    TASK_DONE
} operator_task;

// Gives the controls for this moment, and moves on to the next task when one is done.
crane_controls operator_work(operator_task *task, const crane_view *view);

const char *operator_describe(operator_task task);

#endif
