// What is there to be looked at: the ground, roads, houses and passengers.
#ifndef EXAMPLES_TAXI_SCENERY_H
#define EXAMPLES_TAXI_SCENERY_H

#include "common/list.h"
#include "taxi/town.h"

typedef struct scenery_road {
    hexa_vec3 from, to;
} scenery_road;

typedef struct scenery_house {
    hexa_vec3 site;
    hexa_vec3 size;
    uint32_t rgb;
} scenery_house;

// A passenger waits at a greeting until the taxi stops there, or appears at a goodbye once it has.
typedef struct scenery_passenger {
    int point;
    hexa_vec3 position;
    bool alights;
    bool visible;
} scenery_passenger;

typedef struct taxi_scenery {
    double scale;
    double road_width;
    double ground_height;
    size_t first_road; // that is drawn
    LIST_OF(scenery_road) roads;
    LIST_OF(scenery_house) houses;
    LIST_OF(scenery_passenger) passengers;
} taxi_scenery;

// A route that is paved has its road in the world already.
void scenery_lay_out(taxi_scenery *scenery, const taxi_town *town, double scale,
                     bool first_is_paved);
void scenery_free(taxi_scenery *scenery);

// The taxi has halted at this point of its route.
void scenery_note_stop(taxi_scenery *scenery, int point);

void scenery_draw(const taxi_scenery *scenery, const hexa_draw *draw);

#endif
