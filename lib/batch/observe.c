// Rows of observations, in floats or doubles.
#include "base/check.h"
#include "batch/view.h"

#define ALL_PARTS (2U * HEXA_OBSERVE_HEIGHTS - 1)
#define FOOT_PARTS (HEXA_OBSERVE_FOOT_POSITIONS | HEXA_OBSERVE_FOOT_VELOCITIES)

// One of the two is set.
typedef struct row_writer {
    double *doubles;
    float *floats;
    size_t at;
} row_writer;

typedef struct observing {
    hexa_batch *batch;
    const hexa_observation_def *def;
    row_writer rows;
    int size; // of one
} observing;

hexa_observation_def hexa_observation_def_default(void) {
    return (hexa_observation_def){.cookie = HX_COOKIE(hexa_observation_def),
                                  .parts = HEXA_OBSERVE_GRAVITY | HEXA_OBSERVE_VELOCITY |
                                           HEXA_OBSERVE_SPIN | HEXA_OBSERVE_ANGLES |
                                           HEXA_OBSERVE_SPEEDS,
                                  .scan_range = 10};
}

void hx_view_copy(const hexa_batch *batch, int copy, hx_copy_view *view) {
    const hx_copy_group *group = hx_batch_group(batch, copy);
    int lane = copy % batch->info.lanes;
    view->copy = copy;
    batch->engine->read_state(group, lane, &view->state);
    batch->engine->read_joints(group, lane, view->angles, view->speeds, view->torques);
    view->base = hx_frame_from_pose(view->state.pose);
    view->down =
        hx_frame_unrotate(&view->base, hexa_vec3_normalize(batch->scene.plan.world.gravity));
    view->velocity = hx_frame_unrotate(&view->base, view->state.linear_velocity);
    view->spin = hx_frame_unrotate(&view->base, view->state.angular_velocity);
}

static void put(row_writer *row, const double *values, int count) {
    for (int i = 0; i < count; i++, row->at++) {
        if (row->doubles) {
            row->doubles[row->at] = values[i];
        } else {
            row->floats[row->at] = (float)values[i];
        }
    }
}

static void put_vec3(row_writer *row, hexa_vec3 v) {
    put(row, (const double[]){v.x, v.y, v.z}, 3);
}

static void put_heights(row_writer *row, const observing *job, const hx_copy_view *view) {
    const hexa_observation_def *def = job->def;
    const hx_ground *ground = &job->batch->scene.plan.ground;
    hx_frame base = hx_frame_seen_from(&ground->frame, &view->base);
    hexa_vec3 ahead = hexa_vec3_normalize(hexa_vec3_make(base.x.x, base.x.y, 0));
    for (const hexa_vec3 *own = def->scan_points; own < def->scan_points + def->scan_count; own++) {
        hexa_vec3 offset = {ahead.x * own->x - ahead.y * own->y,
                            ahead.y * own->x + ahead.x * own->y, def->scan_range};
        double height =
            base.origin.z - hx_ground_height(ground, hexa_vec3_add(base.origin, offset));
        put(row, &(double){hx_clamp(height, -def->scan_range, def->scan_range)}, 1);
    }
}

static void put_base(row_writer *row, unsigned parts, const hx_copy_view *view) {
    if (parts & HEXA_OBSERVE_POSE) {
        hexa_quat q = view->state.pose.rotation;
        put_vec3(row, view->state.pose.position);
        put(row, (const double[]){q.w, q.x, q.y, q.z}, 4);
    }
    const hexa_vec3 vectors[] = {view->down, view->velocity, view->spin};
    for (unsigned i = 0; i < 3; i++) {
        if (parts & (unsigned)HEXA_OBSERVE_GRAVITY << i) {
            put_vec3(row, vectors[i]);
        }
    }
}

static void put_row(const observing *job, const hx_copy_view *view) {
    const hexa_batch_info *info = &job->batch->info;
    unsigned parts = job->def->parts;
    row_writer row = job->rows;
    row.at = (size_t)view->copy * (size_t)job->size;
    put_base(&row, parts, view);
    put(&row, view->angles, parts & HEXA_OBSERVE_ANGLES ? info->joint_count : 0);
    put(&row, view->speeds, parts & HEXA_OBSERVE_SPEEDS ? info->joint_count : 0);
    put(&row, view->torques, parts & HEXA_OBSERVE_TORQUES ? info->joint_count : 0);
    for (int leg = 0; parts & HEXA_OBSERVE_FOOT_POSITIONS && leg < info->leg_count; leg++) {
        put_vec3(&row, view->feet[leg].position);
    }
    for (int leg = 0; parts & HEXA_OBSERVE_FOOT_VELOCITIES && leg < info->leg_count; leg++) {
        put_vec3(&row, view->feet[leg].velocity);
    }
    for (int link = 0; parts & HEXA_OBSERVE_LINK_FORCES && link <= info->joint_count; link++) {
        put_vec3(&row, hx_frame_unrotate(&view->base, hx_view_force(job->batch, view->copy, link)));
    }
    if (parts & HEXA_OBSERVE_HEIGHTS) {
        put_heights(&row, job, view);
    }
}

static hexa_status observe_group(void *context, int thread, int index) {
    const observing *job = context;
    const hexa_batch *batch = job->batch;
    hx_foot_motion feet[HX_MAX_LANES][HEXA_MAX_LEGS];
    if (job->def->parts & FOOT_PARTS) {
        batch->engine->read_feet(batch->workers[thread], batch->groups[index], feet);
    }
    for (int lane = 0; lane < hx_batch_group_size(batch, index); lane++) {
        hx_copy_view view;
        hx_view_copy(batch, index * batch->info.lanes + lane, &view);
        view.feet = feet[lane];
        put_row(job, &view);
    }
    return HEXA_OK;
}

static hexa_status check_def(const hexa_observation_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check(def->parts <= ALL_PARTS, "parts", "must be hexa_observation_part bits",
                    def->parts));
    HX_TRY(hx_check_within("scan_count", def->scan_count, 0, HEXA_MAX_SCAN_POINTS));
    HX_TRY(hx_check_within("scan_range", def->scan_range, 0, HEXA_MAX_POSITION / 4));
    for (int i = 0; i < def->scan_count; i++) {
        HX_REQUIRE(def->scan_points);
        HX_TRY(hx_at_index(hx_check_vec3("scan_points", def->scan_points[i]), i));
    }
    return HEXA_OK;
}

hexa_status hexa_batch_get_observation_size(const hexa_batch *batch,
                                            const hexa_observation_def *def, int *size) {
    HX_REQUIRE(batch);
    HX_TRY(check_def(def));
    HX_REQUIRE(size);
    int joints = batch->info.joint_count;
    int feet = 3 * batch->info.leg_count;
    const int lengths[] = {
        7, 3, 3, 3, joints, joints, joints, feet, feet, 3 * (joints + 1), def->scan_count};
    *size = 0;
    for (int i = 0; i < HX_COUNT_OF(lengths); i++) {
        *size += def->parts >> (unsigned)i & 1U ? lengths[i] : 0;
    }
    return HEXA_OK;
}

static hexa_status observe(observing *job, int count) {
    hexa_batch *batch = job->batch;
    HX_TRY(hexa_batch_get_observation_size(batch, job->def, &job->size));
    HX_TRY(hx_batch_check_count(batch, "count", count, job->size));
    if (batch->scene.plan.ground.simple || !(job->def->parts & HEXA_OBSERVE_HEIGHTS)) {
        return hx_thread_pool_run(batch->pool, batch->group_count, observe_group, job);
    }
    for (int i = 0; i < batch->group_count; i++) { // the rays are cast in one world
        HX_TRY(observe_group(job, 0, i));
    }
    return HEXA_OK;
}

hexa_status hexa_batch_observe(hexa_batch *batch, const hexa_observation_def *def, double *rows,
                               int count) {
    HX_REQUIRE(rows);
    return observe(&(observing){batch, def, {.doubles = rows}, 0}, count);
}

hexa_status hexa_batch_observe_floats(hexa_batch *batch, const hexa_observation_def *def,
                                      float *rows, int count) {
    HX_REQUIRE(rows);
    return observe(&(observing){batch, def, {.floats = rows}, 0}, count);
}
