// A taxi takes two fares through a town's traffic, or laps a track.
#include <hexa/world.h>
#include <stdio.h>

#include "common/example.h"
#include "taxi/driver.h"
#include "taxi/scenery.h"

#define OFF_THE_ROAD 10.0    // m from the route, at full size
#define FIT_TOLERANCE 0.1    // m
#define SHORTEST_TO_FIT 30.0 // m
#define SPARE_TIME 300.0     // s that a run may take beyond twice its plan

typedef struct taxi_settings {
    const char *town;
    const char *route;
    bool physical;
    double speed;
    double step;
    double scale; // 0 to suit the route
    bool reckless;
    bool level;
    bool slips;
    bool give_way;
    double tolerance;
} taxi_settings;

typedef struct taxi_tally {
    bool occupied;
    int fares;
    int collisions;
    double squared_offsets; // summed over time, m^2 s
    double worst_offset;
    double lowest, highest; // m
    double seconds;
} taxi_tally;

typedef struct taxi_run {
    taxi_settings settings;
    taxi_town town;
    taxi_cab cab;
    taxi_driver driver;
    taxi_scenery scenery;
    taxi_tally tally;
    double planned_seconds;
    bool must_finish;
} taxi_run;

static int laps_of(const hexa_car_state *trip) {
    return trip->laps == 0 && trip->phase == HEXA_CAR_FINISHED ? 1 : (int)trip->laps;
}

// The time of one lap with the throttle held, less the part of the last step that overran the line.
static double plan_lap(const hexa_car_def *limits) {
    double length = hexa_route_get_length(limits->route);
    double step = fmin(length / limits->top_speed / 1000, HEXA_MAX_ROUTE_STEP);
    hexa_car *car = NULL;
    hexa_car_state start;
    example_require(hexa_car_create(limits, &car));
    example_require(hexa_car_get_state(car, &start));
    hexa_car_state trip = start;
    while (laps_of(&trip) == 0) {
        example_require(hexa_car_step(car, 1, fmax(step, trip.dwell_left)));
        example_require(hexa_car_get_state(car, &trip));
    }
    hexa_car_destroy(car);
    double overrun = trip.sample.distance - start.sample.distance - length;
    return trip.time - (trip.speed > 0 ? overrun / trip.speed : 0);
}

// A track's bends may be too tight only because of noise or a step backward. Fitting it removes
// those.
static void load_roads(taxi_town *town, const taxi_settings *settings) {
    town_request request = {settings->route ? settings->route : settings->town,
                            settings->route != NULL, settings->level, settings->give_way,
                            settings->tolerance};
    town_load(town, request);
    if (!request.alone || request.tolerance > 0 || cab_scale_for(town->routes[0]) == 1 ||
        hexa_route_get_length(town->routes[0]) < SHORTEST_TO_FIT) {
        return;
    }
    taxi_town fitted = {.route_count = 1};
    hexa_route_def track = route_def(town->routes[0]);
    if (track.smoothing == HEXA_SMOOTH_THROUGH &&
        hexa_route_fit(&track, FIT_TOLERANCE, &fitted.routes[0]) == HEXA_OK &&
        cab_scale_for(fitted.routes[0]) == 1) {
        example_warn("%s is fitted to within %g m, which takes its hairpins out", request.path,
                     FIT_TOLERANCE);
        town_free(town);
        *town = fitted;
    } else {
        town_free(&fitted);
    }
}

static void set_up(taxi_run *run) {
    const taxi_settings *settings = &run->settings;
    load_roads(&run->town, settings);
    hexa_car_def limits = hexa_car_def_default();
    limits.route = run->town.routes[0];
    limits.top_speed = settings->speed;
    double scale = settings->scale > 0 ? settings->scale
                   : settings->route   ? cab_scale_for(limits.route)
                                       : 1;
    cab_create(&run->cab, limits, (cab_request){settings->physical, settings->slips, scale});
    driver_find_crossings(&run->driver, &run->town);
    scenery_lay_out(&run->scenery, &run->town, scale, run->cab.on_road);
    run->tally.lowest = run->tally.highest = run->cab.pose.position.z;
    run->planned_seconds = plan_lap(&run->cab.limits);
}

static void tear_down(taxi_run *run) {
    scenery_free(&run->scenery);
    driver_free(&run->driver);
    cab_free(&run->cab);
    town_free(&run->town);
    *run = (taxi_run){.settings = run->settings};
}

static void serve_passengers(taxi_run *run) {
    for (hexa_car_event event; cab_poll_event(&run->cab, &event);) {
        if (event.kind == HEXA_CAR_EVENT_PICK_UP || event.kind == HEXA_CAR_EVENT_DROP_OFF) {
            run->tally.occupied = event.kind == HEXA_CAR_EVENT_PICK_UP;
            run->tally.fares += event.kind == HEXA_CAR_EVENT_DROP_OFF;
            scenery_note_stop(&run->scenery, event.point);
        }
    }
}

static hexa_status step_traffic(taxi_run *run, double seconds) {
    const taxi_cab *cab = &run->cab;
    hexa_traffic_guest guest = hexa_traffic_guest_default();
    guest.pose = hexa_pose_mul(cab->pose, hexa_pose_at(cab->middle, 0, 0));
    guest.size = hexa_vec3_scale(guest.size, cab->scale);
    guest.route = cab->limits.route;
    guest.distance = cab->trip.sample.distance + cab->middle;
    guest.speed = cab->speed;
    EXAMPLE_TRY(hexa_traffic_set_guest(run->town.traffic, 0, &guest));
    EXAMPLE_TRY(hexa_traffic_step(run->town.traffic, seconds));

    const hexa_traffic_event *events = NULL;
    int count = 0;
    EXAMPLE_TRY(hexa_traffic_get_events(run->town.traffic, &events, &count));
    for (int i = 0; i < count; i++) {
        run->tally.collisions +=
            events[i].kind == HEXA_TRAFFIC_EVENT_COLLISION && events[i].other == TOWN_MAX_CARS;
    }
    return HEXA_OK;
}

static bool holds_throttle(taxi_run *run, double seconds, const example_input *input) {
    if (input->live && !input->held['a']) {
        return input->held['w'] || input->held[EXAMPLE_KEY_UP];
    }
    return run->settings.reckless || driver_goes(&run->driver, &run->town, &run->cab, seconds);
}

static hexa_status step(void *context, double time, double seconds, const example_input *input) {
    (void)time;
    taxi_run *run = context;
    if (input->pressed['r']) {
        tear_down(run);
        set_up(run);
    }
    run->must_finish = run->must_finish && !input->live;
    EXAMPLE_TRY(cab_step(&run->cab, holds_throttle(run, seconds, input), seconds));
    serve_passengers(run);
    run->tally.seconds += seconds;
    run->tally.squared_offsets += run->cab.offset * run->cab.offset * seconds;
    run->tally.worst_offset = fmax(run->tally.worst_offset, fabs(run->cab.offset));
    run->tally.lowest = fmin(run->tally.lowest, run->cab.pose.position.z);
    run->tally.highest = fmax(run->tally.highest, run->cab.pose.position.z);
    return run->town.traffic ? step_traffic(run, seconds) : HEXA_OK;
}

static bool has_strayed(const taxi_run *run) {
    return run->tally.worst_offset > OFF_THE_ROAD * run->cab.scale;
}

static bool finished(void *context) {
    const taxi_run *run = context;
    return laps_of(&run->cab.trip) > 0 || has_strayed(run);
}

static const char *failure(void *context) {
    const taxi_run *run = context;
    if (has_strayed(run)) {
        return "the taxi left the road";
    }
    return run->must_finish && laps_of(&run->cab.trip) == 0 ? "the taxi did not finish its route"
                                                            : NULL;
}

static hexa_status draw(void *context, const hexa_draw *canvas) {
    const taxi_run *run = context;
    scenery_draw(&run->scenery, canvas);
    EXAMPLE_TRY(hexa_route_draw(run->town.routes[0], canvas));
    EXAMPLE_TRY(hexa_world_draw(run->cab.world, canvas));
    return run->town.traffic ? hexa_traffic_draw(run->town.traffic, canvas) : HEXA_OK;
}

static hexa_vec3 focus(void *context) {
    return ((const taxi_run *)context)->cab.pose.position;
}

static void status(void *context, char *text, size_t size) {
    const taxi_run *run = context;
    const hexa_car_state *trip = &run->cab.trip;
    const char *doing = trip->phase == HEXA_CAR_FINISHED   ? "At the end"
                        : trip->phase == HEXA_CAR_DWELLING ? "Waiting for the passenger"
                        : run->tally.occupied              ? "Hired"
                                                           : "For hire";
    if (run->town.traffic) {
        (void)snprintf(text, size, "%s\n%.0f km/h\nFares %d\nCollisions %d", doing,
                       3.6 * fabs(run->cab.speed), run->tally.fares, run->tally.collisions);
    } else {
        (void)snprintf(text, size, "%.0f km/h\n%.0f m\nLaps %d", 3.6 * fabs(run->cab.speed),
                       trip->sample.distance, laps_of(trip));
    }
}

static void trace(void *context, double *row) {
    const taxi_cab *cab = &((const taxi_run *)context)->cab;
    row[0] = cab->pose.position.x;
    row[1] = cab->pose.position.y;
    row[2] = cab->yaw;
    row[3] = cab->speed;
}

static void summarize(void *context, cJSON *summary) {
    const taxi_run *run = context;
    const taxi_tally *tally = &run->tally;
    cJSON_AddNumberToObject(summary, "route_length_m", hexa_route_get_length(run->town.routes[0]));
    cJSON_AddBoolToObject(summary, "loop", route_def(run->town.routes[0]).loop);
    cJSON_AddNumberToObject(summary, "laps", laps_of(&run->cab.trip));
    cJSON_AddNumberToObject(summary, "fares", tally->fares);
    cJSON_AddNumberToObject(summary, "collisions", tally->collisions);
    cJSON_AddNumberToObject(summary, "trip_s", run->cab.trip.time);
    cJSON_AddNumberToObject(summary, "planned_lap_s", run->planned_seconds);
    cJSON_AddNumberToObject(summary, "scale", run->cab.scale);
    cJSON_AddNumberToObject(summary, "climb_m", tally->highest - tally->lowest);
    if (run->settings.physical && tally->seconds > 0) {
        cJSON_AddNumberToObject(summary, "cross_track_rms_m",
                                sqrt(tally->squared_offsets / tally->seconds));
        cJSON_AddNumberToObject(summary, "cross_track_max_m", tally->worst_offset);
    }
}

static example_options read_options(int argc, char **argv, taxi_settings *settings) {
    *settings = (taxi_settings){.speed = 15, .step = 0.01};
    const example_option table[] = {
        {"--route", "F", "Drive this route or track file alone, for one lap.",
         .input = &settings->route},
        {"--town", "F", "A route file: the taxi's route, then lanes of traffic.",
         .input = &settings->town},
        {"--physical", NULL, "Use the wheeled vehicle, which moves by its tyres.",
         .flag = &settings->physical},
        {"--speed", "V", "The top speed, m/s. Default 15.", .number = &settings->speed, .min = 0.01,
         .max = 1000},
        {"--dt", "S", "The length of a step. Default 0.01.", .number = &settings->step, .min = 1e-5,
         .max = 60},
        {"--scale", "K", "The taxi's size. Default: 1, or what fits a track's bends.",
         .number = &settings->scale, .min = 0.02, .max = 10},
        {"--reckless", NULL, "The scripted driver gives way to no one.",
         .flag = &settings->reckless},
        {"--tolerance", "M", "Fit a recorded track to within so many metres.",
         .number = &settings->tolerance, .min = 1e-4, .max = 1000},
        {"--level", NULL, "Leave the heights out.", .flag = &settings->level},
        {"--slip", NULL, "With --physical: road tyres, which slip and resist rolling.",
         .flag = &settings->slips},
        {"--give-way", NULL, "The town's cars give way to each other.",
         .flag = &settings->give_way},
        {0},
    };
    example_options options =
        example_parse(argc, argv, "taxi",
                      "A taxi takes two fares through a town's traffic, or laps a track.", table);
    if (settings->town && settings->route) {
        example_refuse("--route and --town cannot be used together");
    }
    if (settings->slips && !settings->physical) {
        example_refuse("--slip needs --physical");
    }
    return options;
}

int main(int argc, char **argv) {
    static const example_key keys[] = {{"W, Up", "hold to drive"},
                                       {"A", "hold for the scripted driver"},
                                       {"R", "start again"},
                                       {0}};
    taxi_run run = {0};
    example_options options = read_options(argc, argv, &run.settings);
    set_up(&run);
    run.must_finish = options.seconds == 0;
    example_scene scene = {
        .context = &run,
        .step_seconds = run.settings.step,
        .seconds = 2 * run.planned_seconds + SPARE_TIME,
        .step = step,
        .finished = finished,
        .failure = failure,
        .draw = draw,
        .view = {.radius = 22 * run.cab.scale, .azimuth = -2.1, .elevation = 0.8},
        .focus = focus,
        .keys = keys,
        .status = status,
        .trace_columns = "x,y,yaw,speed",
        .trace = trace,
        .summarize = summarize,
    };
    int exit_status = example_run(&options, &scene);
    tear_down(&run);
    return exit_status;
}
