// How far the torso went along the commanded path, how steadily, and how level.
#include <time.h>

#include "walk/walk.h"

#define MAX_CHECKPOINTS 1024
#define STUCK_SECONDS 2.0 // before a robot is judged
#define STUCK_TRAVEL 0.02 // of what was commanded, up to a leg's length or a radian
#define STUCK_PACE 1e-3   // leg lengths a second

typedef struct checkpoint {
    double time;
    double distance;
    double turned;
} checkpoint;

static struct {
    checkpoint now;
    checkpoint commanded;
    hexa_vec3 position;
    double first_yaw;
    hexa_vec3 heading; // of the last command to travel, in the robot's frame
    hexa_vec3 start;
    double farthest; // from the start, in leg lengths and radians
    double asked;    // the same of the command
    double max_tilt;
    double tilt_squares; // summed over time

    // The run's length is not known, so when these fill up every other one is dropped.
    checkpoint checkpoints[MAX_CHECKPOINTS];
    int checkpoint_count;
    int64_t steps;
    int64_t steps_per_checkpoint;

    bool timed;
    double cpu_start;
} progress = {.checkpoint_count = 1, .steps_per_checkpoint = 1};

static const example_option options[] = {
    {"--timing", NULL, "Add the CPU time of a substep to the summary.", .flag = &progress.timed},
    {0},
};

static double cpu_seconds(void) {
    struct timespec now;
    (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void build(walk_state *walk) {
    progress.start = progress.position = walk->state.pose.position;
    progress.first_yaw = walk->yaw;
}

static void add_checkpoint(void) {
    if (++progress.steps % progress.steps_per_checkpoint != 0) {
        return;
    }
    if (progress.checkpoint_count == MAX_CHECKPOINTS) {
        for (size_t i = 0; i < MAX_CHECKPOINTS / 2; i++) {
            progress.checkpoints[i] = progress.checkpoints[2 * i];
        }
        progress.checkpoint_count /= 2;
        progress.steps_per_checkpoint *= 2;
    }
    progress.checkpoints[progress.checkpoint_count++] = progress.now;
}

// The path turns as the gait does, which keeps its curve even if the command is too fast.
static double advance_along_path(const walk_state *walk) {
    hexa_gait_state gait = {0};
    hexa_gait_get_state(walk->gait, &gait);
    if (walk->command.vx != 0 || walk->command.vy != 0) {
        progress.heading = hexa_vec3_normalize((hexa_vec3){walk->command.vx, walk->command.vy, 0});
    }
    double turned = walk->policy ? progress.commanded.turned : gait.odometry.yaw;
    double yaw = walk->steered ? walk->yaw : progress.first_yaw + turned;
    hexa_quat path = hexa_quat_from_rpy(0, 0, yaw);
    hexa_vec3 moved = hexa_vec3_sub(walk->state.pose.position, progress.position);
    progress.position = walk->state.pose.position;
    return hexa_vec3_dot(moved, hexa_quat_rotate(path, progress.heading));
}

static void measure_travel(const walk_state *walk, double seconds) {
    hexa_vec3 moved = hexa_vec3_sub(progress.position, progress.start);
    double leg = walk->info.leg_length;
    progress.farthest =
        fmax(progress.farthest, hypot(moved.x, moved.y) / leg + fabs(progress.now.turned));
    progress.asked +=
        (hypot(walk->command.vx, walk->command.vy) / leg + fabs(walk->command.wz)) * seconds;
}

static void observe(walk_state *walk, double seconds) {
    if (progress.steps == 0) {
        progress.cpu_start = cpu_seconds();
    }
    progress.now = (checkpoint){walk->time, progress.now.distance + advance_along_path(walk),
                                walk->yaw - progress.first_yaw};
    progress.commanded.distance += hypot(walk->command.vx, walk->command.vy) * seconds;
    progress.commanded.turned += walk->command.wz * seconds;
    double upright = hexa_quat_rotate(walk->state.pose.rotation, (hexa_vec3){0, 0, 1}).z;
    double tilt = acos(fmax(fmin(upright, 1), -1));
    progress.max_tilt = fmax(progress.max_tilt, tilt);
    progress.tilt_squares += tilt * tilt * seconds;
    measure_travel(walk, seconds);
    add_checkpoint();
}

static const char *failure(walk_state *walk) {
    if ((progress.asked > 0 || !walk->command_given) &&
        walk_top_speeds(walk).vx < STUCK_PACE * walk->info.leg_length) {
        return "the robot cannot move: its joints' speeds or stops leave it no stride; try "
               "--max-speed or --range";
    }
    bool judged = walk->time >= STUCK_SECONDS && progress.asked > 0.5;
    return judged && progress.farthest < STUCK_TRAVEL * fmin(progress.asked, 1)
               ? "the robot did not move: try --max-torque, --max-speed or --mass"
               : NULL;
}

static void add_timing(const walk_state *walk, cJSON *summary) {
    hexa_world_stats stats = {0};
    hexa_world_get_stats(walk->world, &stats);
    cJSON_AddNumberToObject(summary, "us_per_substep",
                            1e6 * (cpu_seconds() - progress.cpu_start) / (double)stats.substeps);
}

static void summarize(walk_state *walk, cJSON *summary) {
    const double degrees = 180 / HEXA_PI;
    checkpoint now = progress.now;
    checkpoint half = progress.checkpoints[(progress.checkpoint_count - 1) / 2];
    double span = fmax(now.time - half.time, 1e-12);
    cJSON_AddNumberToObject(summary, "distance_m", now.distance);
    cJSON_AddNumberToObject(summary, "commanded_m", progress.commanded.distance);
    cJSON_AddNumberToObject(summary, "turned_rad", now.turned);
    cJSON_AddNumberToObject(summary, "commanded_rad", progress.commanded.turned);
    cJSON_AddNumberToObject(summary, "steady_speed_m_s", (now.distance - half.distance) / span);
    cJSON_AddNumberToObject(summary, "steady_turn_rad_s", (now.turned - half.turned) / span);
    cJSON_AddNumberToObject(summary, "max_tilt_deg", degrees * progress.max_tilt);
    cJSON_AddNumberToObject(summary, "rms_tilt_deg",
                            degrees * sqrt(progress.tilt_squares / fmax(now.time, 1e-12)));
    if (progress.timed) {
        add_timing(walk, summary);
    }
}

const walk_feature walk_progress = {.options = options,
                                    .build = build,
                                    .observe = observe,
                                    .failure = failure,
                                    .summarize = summarize};
