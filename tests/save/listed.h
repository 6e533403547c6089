// Runs the statement that follows for each id that a listing call gives, up to MOST_LISTED.
#ifndef HEXA_TESTS_SAVE_LISTED_H
#define HEXA_TESTS_SAVE_LISTED_H

#include "save/every_kind.h"

#define FOR_EACH(type, name, list, world)                                                          \
    type name##s[MOST_LISTED];                                                                     \
    int name##_count = 0;                                                                          \
    MUST(list(world, name##s, MOST_LISTED, &name##_count));                                        \
    name##_count = name##_count < MOST_LISTED ? name##_count : MOST_LISTED;                        \
    for (const type *(name) = name##s; (name) < name##s + name##_count; (name)++)

#endif
