#include "common/robot_faults.h"

#include <stdio.h>

#include "common/report.h"

static void record(hexa_fault fault, cJSON *list) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "kind", hexa_fault_name(fault.kind));
    cJSON_AddNumberToObject(entry, "t", fault.time);
    char leg[32] = "";
    if (fault.leg >= 0) {
        cJSON_AddNumberToObject(entry, "leg", fault.leg);
        (void)snprintf(leg, sizeof leg, ", leg %d", fault.leg);
    }
    cJSON_AddItemToArray(list, entry);
    example_warn("at %.2f s: fault: %s%s", fault.time, hexa_fault_name(fault.kind), leg);
}

void robot_faults_report(const hexa_watch *watch, int *seen, cJSON *list) {
    hexa_watch_state state = {0};
    hexa_watch_get_state(watch, &state);
    for (hexa_fault fault; *seen < state.fault_count; ++*seen) {
        if (hexa_watch_get_fault(watch, *seen, &fault) == HEXA_OK) {
            record(fault, list);
        }
    }
}
