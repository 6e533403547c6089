// Drag laptops about a desk. Each room is a world, and threads step them side by side.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "office/hand.h"
#include "office/thread_pool.h"

#define MAX_ROOMS 10000
#define MAX_THREADS 256
#define ROOM_PITCH 5.0 // m

typedef struct office_block {
    office_room *rooms;
    int room_count;
    int threads;
    thread_pool *pool;
    mouse_hand hand;
    double time; // these three are of the step in hand
    double seconds;
    bool scripted;
} office_block;

typedef struct office_tally {
    int asleep;
    int fallen;
    int knocks;
} office_tally;

static void step_room(void *context, int number) {
    const office_block *office = context;
    room_step(&office->rooms[number], office->time, office->seconds, office->scripted);
}

static const char *failure(void *context) {
    const office_block *office = context;
    for (int i = 0; i < office->room_count; i++) {
        if (office->rooms[i].failure[0]) {
            return office->rooms[i].failure;
        }
    }
    return NULL;
}

static hexa_status obey_user(office_block *office, const example_input *input, double seconds) {
    for (int i = 0; i < office->room_count; i++) {
        EXAMPLE_TRY(room_open_toward(&office->rooms[i], input->mouse.origin));
        EXAMPLE_TRY(input->pressed['r'] ? room_tidy(&office->rooms[i]) : HEXA_OK);
    }
    return hand_follow(&office->hand, office->rooms, office->room_count, input, seconds);
}

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    office_block *office = context;
    EXAMPLE_TRY(input->live ? obey_user(office, input, seconds) : HEXA_OK);
    office->time = time;
    office->seconds = seconds;
    office->scripted = !input->live;
    thread_pool_run(office->pool, office->room_count);
    return HEXA_OK;
}

static hexa_status draw_rooms(void *context, const hexa_draw *draw) {
    const office_block *office = context;
    for (int i = 0; i < office->room_count; i++) {
        EXAMPLE_TRY(hexa_world_draw(office->rooms[i].world, draw));
    }
    return HEXA_OK;
}

static hexa_body_state laptop_state(const office_room *room, int laptop) {
    hexa_body_state state;
    example_require(hexa_body_get_state(room->world, room->laptops[laptop], &state));
    return state;
}

static office_tally count_laptops(const office_block *office) {
    office_tally tally = {0};
    for (int i = 0; i < office->room_count; i++) {
        tally.knocks += office->rooms[i].knocks;
        for (int k = 0; k < ROOM_LAPTOPS; k++) {
            hexa_body_state state = laptop_state(&office->rooms[i], k);
            tally.asleep += state.asleep;
            tally.fallen += state.center.z < DESK_HEIGHT / 2;
        }
    }
    return tally;
}

static void describe(void *context, char *text, size_t size) {
    const office_block *office = context;
    office_tally tally = count_laptops(office);
    (void)snprintf(text, size, "%d laptops: %d asleep, %d on the floor",
                   ROOM_LAPTOPS * office->room_count, tally.asleep, tally.fallen);
}

// The first laptop of the first room.
static void trace(void *context, double *row) {
    hexa_body_state state = laptop_state(((const office_block *)context)->rooms, 0);
    row[0] = state.center.x;
    row[1] = state.center.y;
    row[2] = state.center.z;
    row[3] = state.linear_velocity.x;
    row[4] = state.linear_velocity.y;
    row[5] = state.linear_velocity.z;
    row[6] = state.asleep;
}

static void add_hash(cJSON *summary, const char *field, const office_room *rooms, int count) {
    uint64_t all = 0;
    for (int i = 0; i < count; i++) {
        uint64_t hash = 0;
        example_require(hexa_world_get_hash(rooms[i].world, &hash));
        all = all * 0x100000001B3U + hash;
    }
    char text[17]; // JSON's numbers cannot hold 64 bits
    (void)snprintf(text, sizeof text, "%016" PRIx64, all);
    cJSON_AddStringToObject(summary, field, text);
}

static void summarize(void *context, cJSON *summary) {
    const office_block *office = context;
    office_tally tally = count_laptops(office);
    cJSON_AddNumberToObject(summary, "rooms", office->room_count);
    cJSON_AddNumberToObject(summary, "threads", office->threads);
    cJSON_AddNumberToObject(summary, "knocks", tally.knocks);
    cJSON_AddNumberToObject(summary, "fallen", tally.fallen);
    cJSON_AddNumberToObject(summary, "asleep", tally.asleep);
    add_hash(summary, "state_hash", office->rooms, office->room_count);
    add_hash(summary, "first_room_hash", office->rooms, 1);
}

// Lays the rooms out in a square, and returns a view of them all.
static example_view build_rooms(office_block *office) {
    int columns = (int)ceil(sqrt(office->room_count));
    int rows = (office->room_count + columns - 1) / columns;
    hexa_vec3 middle = {ROOM_PITCH * (columns - 1) / 2, ROOM_PITCH * (rows - 1) / 2, 0};
    hexa_vec3 eye = {1e4, -1e4, 1e4};
    office->rooms = example_resize(NULL, (size_t)office->room_count, sizeof *office->rooms);
    for (int i = 0; i < office->room_count; i++) {
        int row = i / columns;
        room_build(&office->rooms[i], i,
                   (hexa_vec3){ROOM_PITCH * (i % columns), ROOM_PITCH * row, 0});
        example_require(room_open_toward(&office->rooms[i], eye));
    }
    return (example_view){.target = {middle.x, middle.y, 0.6},
                          .radius = 1.5 + 1.15 * hexa_vec3_length(middle),
                          .azimuth = -1.1,
                          .elevation = columns > 1 ? 0.85 : 0.45};
}

int main(int argc, char **argv) {
    office_block office = {.room_count = 1, .threads = 1};
    const example_option own[] = {
        {"--rooms", "N", "How many rooms, each a world. Default 1.", .integer = &office.room_count,
         .min = 1, .max = MAX_ROOMS},
        {"--threads", "N", "How many threads step them. Default 1.", .integer = &office.threads,
         .min = 1, .max = MAX_THREADS},
        {0},
    };
    static const example_key keys[] = {
        {"Left drag", "move a laptop"}, {"W S", "lift it, lower it"}, {"R", "tidy up"}, {0}};
    example_options options = example_parse(
        argc, argv, "office",
        "Drag a laptop with the mouse. With no window, a script sweeps one off each desk.", own);
    example_scene scene = {.context = &office,
                           .step_seconds = 0.02,
                           .seconds = 6,
                           .step = step,
                           .failure = failure,
                           .draw = draw_rooms,
                           .view = build_rooms(&office),
                           .keys = keys,
                           .drags = true,
                           .status = describe,
                           .trace_columns = "x,y,z,vx,vy,vz,asleep",
                           .trace = trace,
                           .summarize = summarize};
    office.pool = thread_pool_create(office.threads, step_room, &office);
    int status = example_run(&options, &scene);
    thread_pool_destroy(office.pool);
    for (int i = 0; i < office.room_count; i++) {
        hexa_world_destroy(office.rooms[i].world);
    }
    free(office.rooms);
    return status;
}
