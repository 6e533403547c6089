#include <hexa/pilot.h>
#include <string.h>

#include "base/check.h"
#include "gait/def.h"
#include "gait/state.h"
#include "servo/bus/bus.h"
#include "servo/travel.h"

#define LOW_TIME 0.5F   // s: a servo's start may pull the voltage down for less
#define SILENT_TIME 1.F // s
#define STAGGER 0.06F   // s, between servos that will jump as they are switched on
#define READ_ROUNDS 2   // rounds of the servos, before it starts without some
#define SERVO_LAG 0.12F // s, that a sound servo may trail its command by

typedef struct joint {
    float sent;           // rad
    float lagging;        // the same, as a slow servo would follow it
    float tracking_error; // beyond the range between those two, when it was last read
    bool powered;
} joint;

struct hexa_pilot {
    hexa_pilot_state state;
    const hexa_gait_def *def;
    float tick, timeout, min_voltage, start_speed;
    float since_orders, low_time, stage_time; // s
    hexa_pose pose, next_pose;                // that the gait has, and that was last ordered
    hexa_pattern pattern;                     // as last ordered
    bool told_to_sit, told_to_relax;
    joint joints[HEXA_MAX_GAIT_JOINTS];
    double parts[]; // the bus, the watch and the gait
};

#define BEFORE_GAIT (HEXA_PILOT_SIZE(0, 0) - HEXA_GAIT_SIZE(0, 0))
_Static_assert(sizeof(hexa_pilot) + HEXA_BUS_SIZE + HEXA_WATCH_SIZE <= BEFORE_GAIT,
               "the public bound must hold");

hexa_pilot_def hexa_pilot_def_default(void) {
    return (hexa_pilot_def){.cookie = HX_COOKIE(hexa_pilot_def),
                            .bus = hexa_bus_def_default(),
                            .watch = hexa_watch_def_default(),
                            .timeout = 1,
                            .start_speed = 1};
}

hexa_orders hexa_orders_default(void) {
    return (hexa_orders){.cookie = HX_COOKIE(hexa_orders),
                         .pose = {.rotation = {.w = 1}},
                         .pattern = HEXA_PATTERN_CUSTOM};
}

static hexa_status check_def(const hexa_pilot_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check(def->timeout > 0, "timeout", "must be positive", def->timeout));
    HX_TRY(hx_check_within("min_voltage", def->min_voltage, 0, 1000));
    return hx_check_within("start_speed", def->start_speed, 0.001, 1000);
}

hexa_status hexa_pilot_init(void *buffer, size_t size, const hexa_pilot_def *def,
                            hexa_pilot **pilot) {
    HX_TRY(check_def(def));
    HX_TRY(hx_check_buffer(buffer, size, BEFORE_GAIT));
    HX_REQUIRE(pilot);
    hexa_pilot *made = buffer;
    hexa_pilot_state state = {0};
    char *parts = (char *)made->parts;
    HX_TRY(hexa_bus_init(parts, HEXA_BUS_SIZE, &def->bus, &state.bus));
    HX_TRY(hexa_watch_init(parts + HEXA_BUS_SIZE, HEXA_WATCH_SIZE, &def->watch, &state.watch));
    HX_TRY(hx_gait_init((char *)buffer + BEFORE_GAIT, size - BEFORE_GAIT, def->gait, true,
                        &state.gait));
    HX_TRY(hx_check(def->bus.map->count == state.gait->joint_count, "map.count",
                    "must be the number of joints", def->bus.map->count));
    state.gait->spreads_pose_search = true;
    *made = (hexa_pilot){.state = state,
                         .def = def->gait,
                         .tick = (float)def->bus.tick,
                         .timeout = (float)def->timeout,
                         .min_voltage = (float)def->min_voltage,
                         .start_speed = (float)def->start_speed,
                         .pattern = HEXA_PATTERN_CUSTOM,
                         .told_to_sit = def->gait->start_seated};
    *pilot = made;
    return HEXA_OK;
}

static hexa_status change_pattern(hexa_pilot *pilot, hexa_pattern ordered) {
    hexa_gait *gait = pilot->state.gait;
    hexa_pattern pattern = ordered == HEXA_PATTERN_CUSTOM ? pilot->def->pattern : ordered;
    HX_TRY(pattern == HEXA_PATTERN_CUSTOM ? hexa_gait_set_table(gait, &pilot->def->table)
                                          : hexa_gait_set_pattern(gait, pattern));
    pilot->pattern = ordered;
    return HEXA_OK;
}

// The pattern comes last: a robot that has lost a leg refuses it, and must still be steered.
hexa_status hexa_pilot_order(hexa_pilot *pilot, const hexa_orders *orders) {
    HX_REQUIRE(pilot);
    HX_REQUIRE_DEF(orders);
    pilot->told_to_relax = pilot->told_to_relax || orders->relax;
    HX_TRY(hx_check_gait_pose(&orders->pose));
    HX_TRY(hexa_gait_set_velocity(pilot->state.gait, orders->velocity));
    pilot->next_pose = orders->pose;
    pilot->told_to_sit = orders->sit;
    pilot->told_to_relax = orders->relax;
    pilot->since_orders = 0;
    return orders->pattern == pilot->pattern ? HEXA_OK : change_pattern(pilot, orders->pattern);
}

static void check_safety(hexa_pilot *pilot, float voltage) {
    hexa_pilot_state *state = &pilot->state;
    bool low = voltage > 0 && voltage < pilot->min_voltage;
    pilot->low_time = hx_maxf(pilot->low_time + (low ? pilot->tick : -pilot->tick), 0);
    pilot->since_orders += pilot->tick;
    state->low_voltage = state->low_voltage || pilot->low_time > LOW_TIME;
    state->timed_out = pilot->since_orders > pilot->timeout;
    state->line_cut = (float)state->bus->counts.silence * pilot->tick > SILENT_TIME;
    if (state->timed_out || state->line_cut) {
        (void)hexa_gait_set_velocity(state->gait, (hexa_gait_velocity){0, 0, 0});
    }
}

// A search for a pose takes some ticks, and would never end if each order began it again.
static void pass_on_pose(hexa_pilot *pilot) {
    hexa_gait *gait = pilot->state.gait;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a zero's sign only costs a search
    bool is_new = memcmp(&pilot->pose, &pilot->next_pose, sizeof pilot->pose) != 0;
    if (is_new && !gait->search.under_way) {
        pilot->pose = pilot->next_pose;
        (void)hexa_gait_set_pose(gait, pilot->pose);
    }
}

static bool is_seated(const hexa_gait *gait) {
    return gait->sitting && !gait->stepping && hx_pose_arrived(gait);
}

static bool has_read_servos(const hexa_pilot *pilot) {
    const hexa_bus *bus = pilot->state.bus;
    int count = bus->def.map->count;
    int unread = 0;
    for (int j = 0; j < count; j++) {
        unread += bus->readings[j] == HX_NO_READING;
    }
    return bus->def.protocol->ticks == 0 || unread == 0 ||
           pilot->stage_time > (float)(READ_ROUNDS * count) * pilot->tick;
}

static hexa_pilot_stage next_stage(const hexa_pilot *pilot) {
    const hexa_pilot_state *state = &pilot->state;
    const hexa_gait *gait = state->gait;
    if (pilot->told_to_relax || (state->low_voltage && is_seated(gait))) {
        return HEXA_PILOT_RELAXED;
    }
    if (state->stage == HEXA_PILOT_RELAXED) {
        return is_seated(gait) && has_read_servos(pilot) ? HEXA_PILOT_STARTING : HEXA_PILOT_RELAXED;
    }
    return state->stage == HEXA_PILOT_STARTING ? HEXA_PILOT_STARTING
           : is_seated(gait)                   ? HEXA_PILOT_SEATED
           : gait->sitting || gait->rising     ? HEXA_PILOT_SHIFTING
                                               : HEXA_PILOT_UP;
}

// While the servos are off the gait sits down by itself, so that every start is from there.
static void choose_stage(hexa_pilot *pilot) {
    hexa_pilot_state *state = &pilot->state;
    bool sits = state->stage < HEXA_PILOT_SEATED || pilot->told_to_sit || state->low_voltage;
    (void)(sits ? hexa_gait_sit(state->gait) : hexa_gait_stand(state->gait));
    hexa_pilot_stage stage = next_stage(pilot);
    pilot->stage_time = stage == state->stage ? pilot->stage_time + pilot->tick : 0;
    if (stage == HEXA_PILOT_RELAXED && state->stage != stage) {
        hx_bus_forget(state->bus);
    }
    state->stage = stage;
}

static float reading_of(const hexa_bus *bus, int index) {
    return (float)hx_servo_angle(&bus->def.map->servos[index], bus->readings[index]);
}

// Only one servo is read in each tick, so the others are assumed to keep their last tracking error.
static void estimate_angles(hexa_pilot *pilot, double *angles) {
    hexa_bus *bus = pilot->state.bus;
    float share = hx_minf(1, pilot->tick / SERVO_LAG);
    for (int j = 0; j < bus->def.map->count; j++) {
        joint *own = &pilot->joints[j];
        own->lagging += (own->sent - own->lagging) * share;
        if (j == bus->latest) {
            float angle = reading_of(bus, j);
            own->tracking_error = angle - hx_clampf(angle, hx_minf(own->sent, own->lagging),
                                                    hx_maxf(own->sent, own->lagging));
        }
        angles[j] = (double)(own->sent + own->tracking_error);
    }
    bus->latest = -1;
}

// A robot that lies on the ground, or in its builder's hands, has no faults to watch for.
static hexa_status step_gait(hexa_pilot *pilot, const hexa_gait_senses *senses, double *angles) {
    hexa_pilot_state *state = &pilot->state;
    double seconds = state->bus->def.tick;
    hexa_status status = HEXA_OK;
    if (state->stage > HEXA_PILOT_SEATED) {
        hexa_gait_senses known = senses ? *senses : (hexa_gait_senses){0};
        if (!known.angles && state->bus->def.protocol->ticks > 0) {
            estimate_angles(pilot, angles);
            known.angles = state->stage == HEXA_PILOT_UP ? angles : NULL;
        }
        status = hexa_watch_step(state->watch, state->gait, seconds, &known);
    }
    if (state->stage <= HEXA_PILOT_SEATED || status != HEXA_OK) {
        (void)hexa_gait_step(state->gait, seconds, NULL);
    }
    return status;
}

// A servo that has reported its angle moves slowly from there. Any other jumps when it is switched
// on, so those start one by one, to spare the power supply. Returns whether it has arrived.
static bool ease(hexa_pilot *pilot, int index, double *angle) {
    const hexa_bus *bus = pilot->state.bus;
    joint *own = &pilot->joints[index];
    float goal = (float)*angle;
    if (!own->powered) {
        bool known = bus->readings[index] != HX_NO_READING;
        own->sent = known ? reading_of(bus, index) : goal;
        own->powered = known || pilot->stage_time >= STAGGER * (float)index;
    }
    float most = pilot->start_speed * pilot->tick;
    own->lagging = hx_clampf(goal, own->sent - most, own->sent + most);
    own->tracking_error = 0;
    *angle = (double)own->lagging;
    return own->powered && own->lagging == goal;
}

HX_OWN_FRAME static hexa_status send(hexa_pilot *pilot, double *angles) {
    hexa_pilot_state *state = &pilot->state;
    const hexa_servo_map *map = state->bus->def.map;
    hx_bus_tick tick;
    bool arrived = state->stage == HEXA_PILOT_STARTING;
    state->clamped = 0;
    for (int j = 0; j < map->count; j++) {
        joint *own = &pilot->joints[j];
        own->powered = own->powered && state->stage != HEXA_PILOT_RELAXED;
        if (state->stage == HEXA_PILOT_STARTING) {
            arrived = ease(pilot, j, &angles[j]) && arrived;
        }
        own->sent = (float)angles[j];
        tick.values[j] = own->powered ? hx_servo_value(&map->servos[j], angles[j], &state->clamped)
                                      : HEXA_BUS_LIMP;
    }
    state->clamped_ticks += state->clamped > 0;
    state->stage = arrived ? HEXA_PILOT_SEATED : state->stage;
    return hx_bus_send(state->bus, &tick);
}

hexa_status hexa_pilot_tick(hexa_pilot *pilot, const hexa_gait_senses *senses, double voltage) {
    HX_REQUIRE(pilot);
    double angles[HEXA_MAX_GAIT_JOINTS];
    check_safety(pilot, (float)voltage);
    pass_on_pose(pilot);
    choose_stage(pilot);
    hexa_status sensed = step_gait(pilot, senses, angles);
    (void)hexa_gait_get_angles(pilot->state.gait, angles, pilot->state.gait->joint_count);
    HX_TRY(send(pilot, angles));
    return sensed;
}

hexa_status hexa_pilot_get_state(hexa_pilot *pilot, hexa_pilot_state *state) {
    HX_REQUIRE(pilot);
    HX_REQUIRE(state);
    *state = pilot->state;
    return HEXA_OK;
}
