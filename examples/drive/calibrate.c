// Calibration: for each servo in turn, the builder jogs its joint to two poses that are shown.
#include <stdio.h>

#include "common/viewer.h"
#include "drive/drive.h"

#define DEGREE (HEXA_PI / 180)
#define POSE_STEP (5 * DEGREE) // poses are multiples of this, for a protractor's sake
#define SPAN (45 * DEGREE)
#define FINE (0.2 * DEGREE)
#define COARSE (3 * DEGREE)
#define SPEED 1.5        // rad/s, that no servo passes
#define STAGGER 0.06     // s, between switching servos on
#define MOST_RESCALE 2.5 // beyond which a point was surely misjudged
#define CHANNELS (HEXA_MAX_SERVO_CHANNEL + 1)

typedef struct calibration {
    drive_robot *robot;
    const example_options *options;
    const char *path;
    hexa_bus *bus;
    scene_viewer *viewer;
    bool has_window;
    example_scene scene;
    hexa_pose body;
    int joint; // that is being calibrated; all before it are done
    int point; // 0 or 1
    int skipped;
    double angles[2]; // of that joint at its points
    double values[2]; // that the builder has found for them
    double sent[HEXA_MAX_GAIT_JOINTS];
    double time;
    char prompt[256];
    double memory[HEXA_BUS_SIZE / sizeof(double)];
} calibration;

static const example_key keys[] = {{"A D", "a little"},      {"S W", "a lot"}, {"Y", "it matches"},
                                   {"N", "skip this servo"}, {"Q", "quit"},    {0}};

// Leg and segment, from a joint's number over all legs.
static const hexa_leg_joint *find_joint(const hexa_gait_def *def, int *joint, int *leg) {
    for (*leg = 0; *joint >= def->legs[*leg].joint_count; ++*leg) {
        *joint -= def->legs[*leg].joint_count;
    }
    return &def->legs[*leg].joints[*joint];
}

static const hexa_leg_joint *joint_at(const calibration *own, int joint) {
    int leg = 0;
    return find_joint(&own->robot->gait, &joint, &leg);
}

static void name_joint(const hexa_gait_def *def, int joint, char *text, size_t size) {
    static const char *const segments[] = {"coxa", "femur", "tibia", "tarsus", "5th", "6th"};
    int leg = 0;
    find_joint(def, &joint, &leg);
    int rows = def->leg_count / 2;
    int row = leg < rows ? leg : def->leg_count - 1 - leg;
    const char *place = row == 0          ? "front"
                        : row == rows - 1 ? "rear"
                        : rows == 3       ? "middle"
                        : row == 1        ? "second"
                                          : "third";
    (void)snprintf(text, size, "%s %s %s", place, leg < rows ? "left" : "right", segments[joint]);
}

static double within_range(const hexa_servo_output *servo, double value) {
    return fmin(fmax(value, servo->min), servo->max);
}

static double value_for(const hexa_servo_output *servo, double angle) {
    return within_range(servo,
                        servo->center + servo->sign * servo->scale * (angle - servo->offset));
}

static hexa_status draw_pose(void *context, const hexa_draw *draw) {
    const calibration *own = context;
    double angles[HEXA_MAX_GAIT_JOINTS];
    for (int j = 0; j < own->robot->map.count; j++) {
        angles[j] = j == own->joint ? own->angles[own->point] : joint_at(own, j)->stand;
    }
    figure_draw(&own->robot->gait, angles, own->body, own->joint, draw);
    return HEXA_OK;
}

static void status(void *context, char *text, size_t size) {
    (void)snprintf(text, size, "%s", ((const calibration *)context)->prompt);
}

static void ask(calibration *own) {
    char name[64];
    name_joint(&own->robot->gait, own->joint, name, sizeof name);
    (void)snprintf(own->prompt, sizeof own->prompt,
                   "servo %d, channel %d, point %d: bring the %s to %.1f degrees", own->joint,
                   own->robot->map.servos[own->joint].channel, own->point + 1, name,
                   own->angles[own->point] / DEGREE);
    if (own->options->png) {
        viewer_write_picture(own->viewer, own->time, own->options->png);
    }
    example_warn("%s", own->prompt);
}

// The first point is near the standing angle, and the second toward the side with more room.
static void begin_joint(calibration *own) {
    const hexa_leg_joint *joint = joint_at(own, own->joint);
    double first =
        fmin(fmax(POSE_STEP * round(joint->stand / POSE_STEP), joint->lower), joint->upper);
    bool upward = joint->upper - first >= first - joint->lower;
    own->angles[0] = first;
    own->angles[1] = upward ? fmin(first + SPAN, joint->upper) : fmax(first - SPAN, joint->lower);
    own->values[0] = value_for(&own->robot->map.servos[own->joint], first);
    own->point = 0;
    ask(own);
}

static void next_joint(calibration *own) {
    if (++own->joint < own->robot->map.count) {
        begin_joint(own);
    }
}

// Each servo is saved as it is done, so that no work is lost.
static void finish_joint(calibration *own) {
    hexa_servo_output *servo = &own->robot->map.servos[own->joint];
    hexa_servo_output found = *servo;
    if (hexa_servo_output_calibrate(&found, own->angles, own->values) != HEXA_OK ||
        fmax(found.scale / servo->scale, servo->scale / found.scale) > MOST_RESCALE) {
        example_warn("those two points do not suit this servo: try again, or skip it with N");
        begin_joint(own);
        return;
    }
    example_warn("its horn is at %.1f degrees%s", found.offset / DEGREE,
                 found.sign == servo->sign ? "" : ", and it turns the other way");
    *servo = found;
    example_require(hexa_gait_file_save(&own->robot->gait, &own->robot->map, own->path));
    next_joint(own);
}

// The servo is not sent on to the second point, since it may be mounted the other way round.
static void accept(calibration *own) {
    if (own->point == 1) {
        finish_joint(own);
        return;
    }
    own->values[1] = own->values[0];
    own->point = 1;
    ask(own);
}

// Returns false to quit.
static bool press(calibration *own, int key) {
    const hexa_servo_output *servo = &own->robot->map.servos[own->joint];
    int fine = (key == 'd' || key == EXAMPLE_KEY_RIGHT) - (key == 'a' || key == EXAMPLE_KEY_LEFT);
    int coarse = (key == 'w' || key == EXAMPLE_KEY_UP) - (key == 's' || key == EXAMPLE_KEY_DOWN);
    double *value = &own->values[own->point];
    *value = within_range(servo, round(*value) + fine * ceil(FINE * servo->scale) +
                                     coarse * round(COARSE * servo->scale));
    if (key == 'y' || key == '\n') {
        accept(own);
    } else if (key == 'n') {
        own->skipped++;
        next_joint(own);
    }
    return key != 'q' && key != EOF;
}

static bool take_keys(calibration *own) {
    example_input input = {0};
    bool goes_on = !own->has_window || !viewer_poll(own->viewer, &input).quit;
    for (int key = 1; key < EXAMPLE_KEYS && goes_on && own->joint < own->robot->map.count; key++) {
        goes_on = !input.pressed[key] || press(own, key);
    }
    while (goes_on && own->joint < own->robot->map.count) {
        int key = controls_next_key();
        if (key == 0 || (key == EOF && own->has_window)) {
            break;
        }
        goes_on = press(own, key);
    }
    if (own->has_window) {
        viewer_consume(own->viewer, &input);
        viewer_show(own->viewer, own->time);
    }
    return goes_on;
}

// A servo that has reported its angle starts from there.
static void send_values(calibration *own) {
    const hexa_servo_map *map = &own->robot->map;
    uint16_t values[CHANNELS] = {0};
    for (int j = 0; j < map->count; j++) {
        const hexa_servo_output *servo = &map->servos[j];
        double wanted =
            j == own->joint ? own->values[own->point] : value_for(servo, joint_at(own, j)->stand);
        double most = SPEED * servo->scale * own->robot->bus.tick;
        bool is_on = own->time > STAGGER * j + (link_uses_counts(own->robot) ? 1 : 0);
        double angle = 0;
        if (is_on) {
            own->sent[j] = fmin(fmax(wanted, own->sent[j] - most), own->sent[j] + most);
        } else {
            bool known = hexa_bus_get_angle(own->bus, j, &angle) == HEXA_OK;
            own->sent[j] = known ? value_for(servo, angle) : wanted;
        }
        values[servo->channel] = is_on ? (uint16_t)lround(own->sent[j]) : HEXA_BUS_LIMP;
    }
    (void)hexa_bus_send(own->bus, values, CHANNELS);
    link_end_tick(own->robot, own->bus);
    own->time += own->robot->bus.tick;
}

static void open_viewer(calibration *own) {
    hexa_gait *gait = NULL;
    hexa_gait_state state;
    example_require(hexa_gait_create(&own->robot->gait, &gait));
    example_require(hexa_gait_get_state(gait, &state));
    hexa_gait_destroy(gait);
    double radius = figure_radius(&own->robot->gait);
    own->body = hexa_pose_at(0, 0, state.body.position.z + radius / 4);
    own->scene = (example_scene){.context = own,
                                 .draw = draw_pose,
                                 .view = {{0, 0, own->body.position.z / 2}, .radius = radius},
                                 .keys = keys,
                                 .status = status};
    const char *reason = "there is no display";
    if (!own->options->headless && viewer_has_display()) {
        own->viewer = viewer_open(own->options, &own->scene, true, &reason);
        own->has_window = own->viewer != NULL;
    }
    if (!own->viewer && own->options->png) {
        own->viewer = viewer_open(own->options, &own->scene, false, &reason);
        if (!own->viewer) {
            example_refuse("--png: %s", reason);
        }
    }
    if (!own->viewer) {
        example_warn("with no window, --png FILE keeps a picture of the pose to match");
    }
}

static bool is_cut(const calibration *own) {
    hexa_bus_counts counts = {0};
    hexa_bus_get_counts(own->bus, &counts);
    return counts.silence * own->robot->bus.tick > 1;
}

static int conclude(const calibration *own) {
    hexa_gait_def limited = own->robot->gait;
    if (is_cut(own)) {
        example_warn("%s", link_cut_message(own->robot));
    } else if (hexa_servo_map_limit_gait(&own->robot->map, &limited) != HEXA_OK) {
        example_warn("%s", hexa_error_message());
    }
    cJSON *summary = cJSON_CreateObject();
    cJSON_AddStringToObject(summary, "example", "drive");
    cJSON_AddNumberToObject(summary, "calibrated", own->joint - own->skipped);
    cJSON_AddNumberToObject(summary, "servos", own->robot->map.count);
    cJSON_AddStringToObject(summary, "gait_file", own->path);
    example_print_summary(summary, own->options->json);
    return own->joint == own->robot->map.count ? EXAMPLE_DONE : EXAMPLE_FAILED;
}

int drive_calibrate(drive_robot *robot, const example_options *options, const char *path) {
    static calibration own;
    own = (calibration){.robot = robot, .options = options, .path = path};
    example_require(hexa_bus_init(own.memory, sizeof own.memory, &robot->bus, &own.bus));
    open_viewer(&own);
    example_warn("keep the feet off the ground. A D: move a little; S W: a lot; Enter: it matches; "
                 "N: skip; Q: quit");
    begin_joint(&own);
    while (take_keys(&own) && own.joint < robot->map.count && !example_interrupted() &&
           !is_cut(&own)) {
        send_values(&own);
    }
    if (own.viewer) {
        viewer_close(own.viewer);
    }
    return conclude(&own);
}
