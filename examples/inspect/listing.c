#include "inspect/listing.h"

#include <stdio.h>

#include "common/report.h"

#define MAX_LINE 512

typedef struct listed_link {
    const hexa_link_def *def;
    const char *name;
    const char *parent; // null for the base, as are the next
    const char *joint;
    const char *type;
    const char *leader; // the joint that its own follows, or null
} listed_link;

static hexa_multibody_def def_of(const hexa_mechanism *mechanism) {
    hexa_multibody_def def;
    example_require(hexa_mechanism_get_multibody_def(mechanism, &def));
    return def;
}

static listed_link list_link(const hexa_mechanism *mechanism, int link) {
    listed_link listed = {.def = &def_of(mechanism).links[link]};
    example_require(hexa_mechanism_get_link_name(mechanism, link, &listed.name));
    if (link > 0) {
        example_require(
            hexa_mechanism_get_link_name(mechanism, listed.def->parent, &listed.parent));
        example_require(hexa_mechanism_get_joint_name(mechanism, link - 1, &listed.joint));
        listed.type = listed.def->joint == HEXA_LINK_SLIDER ? "slider" : "hinge";
    }
    if (listed.def->coupling.leader > 0) {
        example_require(hexa_mechanism_get_joint_name(mechanism, listed.def->coupling.leader - 1,
                                                      &listed.leader));
    }
    return listed;
}

static void print_link(int link, listed_link listed) {
    char line[MAX_LINE];
    const hexa_servo *servo = &listed.def->servo;
    if (link == 0) {
        (void)snprintf(line, sizeof line, "%3d %-24.100s %9.4g", link, listed.name,
                       listed.def->mass.mass);
    } else {
        (void)snprintf(line, sizeof line,
                       "%3d %-24.100s %9.4g %6d  %-24.100s %-6s %7.3g %7.3g %7.3g %7.3g%s%.100s",
                       link, listed.name, listed.def->mass.mass, listed.def->parent, listed.joint,
                       listed.type, servo->lower, servo->upper, servo->max_torque, servo->max_speed,
                       listed.leader ? "  follows " : "", listed.leader ? listed.leader : "");
    }
    (void)puts(example_make_printable(line));
}

void listing_print(const hexa_mechanism *mechanism) {
    printf("%3s %-24s %9s %6s  %-24s %-6s %7s %7s %7s %7s\n", "", "link", "kg", "parent", "joint",
           "type", "lower", "upper", "effort", "speed");
    for (int link = 0; link < def_of(mechanism).link_count; link++) {
        print_link(link, list_link(mechanism, link));
    }
    printf("\n");
}

// JSON has no infinity, so what is unlimited is null.
static cJSON *link_to_json(listed_link listed) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", listed.name);
    cJSON_AddNumberToObject(object, "mass_kg", listed.def->mass.mass);
    if (listed.joint) {
        cJSON_AddStringToObject(object, "parent", listed.parent);
        cJSON_AddStringToObject(object, "joint", listed.joint);
        cJSON_AddStringToObject(object, "type", listed.type);
        cJSON_AddNumberToObject(object, "lower", listed.def->servo.lower);
        cJSON_AddNumberToObject(object, "upper", listed.def->servo.upper);
        cJSON_AddNumberToObject(object, "effort", listed.def->servo.max_torque);
        cJSON_AddNumberToObject(object, "speed", listed.def->servo.max_speed);
    }
    if (listed.leader) {
        cJSON_AddStringToObject(object, "follows", listed.leader);
    }
    return object;
}

cJSON *listing_to_json(const hexa_mechanism *mechanism) {
    cJSON *links = cJSON_CreateArray();
    for (int link = 0; link < def_of(mechanism).link_count; link++) {
        cJSON_AddItemToArray(links, link_to_json(list_link(mechanism, link)));
    }
    return links;
}
