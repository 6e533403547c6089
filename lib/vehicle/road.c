// A mesh under a route. It is laid in strips, which may overlap. Every vertex takes its height
// from the route nearby, so that strips that overlap lie in one surface.
#include <hexa/vehicle.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "route/route.h"

#define STEPS_PER_WIDTH 8
#define COLUMNS 5          // vertices across
#define SHARPEST_TURN 0.2  // rad in a step; at a sharper one the strip ends, and another begins
#define HEADROOM (1.0 / 3) // widths, beyond which another stretch is a bridge or a tunnel
#define MOST_STEPS 200000

typedef struct landmark {
    int64_t row, column; // of a grid whose cells are one width
    int step;
    hx_segment road;
} landmark;

typedef struct paving {
    const hexa_route *route;
    double width;
    int steps;
    landmark *landmarks; // one for each step and the end, sorted by cell
    HX_ARRAY(hexa_vec3) vertices;
    HX_ARRAY(int) triangles;
    bool out_of_memory;
} paving;

static hx_segment road_at(const paving *job, int step) {
    hexa_route_sample sample = hx_route_sample(job->route, job->route->length * step / job->steps);
    return (hx_segment){
        .position = sample.position, .heading = sample.heading, .slope = sample.slope};
}

static landmark cell_of(const paving *job, hexa_vec3 point) {
    return (landmark){.row = (int64_t)floor(point.y / job->width),
                      .column = (int64_t)floor(point.x / job->width)};
}

static int compare_landmarks(const void *first, const void *second) {
    const landmark *a = first;
    const landmark *b = second;
    int64_t order = a->row != b->row         ? a->row - b->row
                    : a->column != b->column ? a->column - b->column
                                             : a->step - b->step;
    return (order > 0) - (order < 0);
}

static int first_landmark_from(const paving *job, const landmark *key) {
    int low = 0;
    for (int high = job->steps + 1; low < high;) {
        int middle = (low + high) / 2;
        if (compare_landmarks(&job->landmarks[middle], key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// A weighted mean of the planes of the road within one width. `point` comes with a rough height.
static double ground_height(const paving *job, hexa_vec3 point) {
    double sum = 0;
    double total = 0;
    for (int row = -1; row <= 1; row++) {
        landmark key = cell_of(job, point);
        key.row += row;
        key.column--;
        for (int i = first_landmark_from(job, &key);
             i <= job->steps && job->landmarks[i].row == key.row &&
             job->landmarks[i].column <= key.column + 2;
             i++) {
            const hx_segment *road = &job->landmarks[i].road;
            hexa_vec3 seen = hx_seen_from(road->position, road->heading, point);
            double height = road->position.z + road->slope * seen.x;
            double nearness = hx_max(1 - hexa_vec3_dot(seen, seen) / (job->width * job->width), 0);
            double weight =
                fabs(height - point.z) < HEADROOM * job->width ? hx_square(hx_square(nearness)) : 0;
            sum += weight * height;
            total += weight;
        }
    }
    return total > 0 ? sum / total : point.z;
}

static void lay_row(paving *job, const hx_segment *road, bool joined) {
    int first = job->vertices.count;
    if (!HX_RESERVE(job->vertices, first + COLUMNS) ||
        !HX_RESERVE(job->triangles, job->triangles.count + 6 * COLUMNS)) {
        job->out_of_memory = true;
        return;
    }
    hexa_vec3 left = {-hx_sin(road->heading), hx_cos(road->heading), 0};
    for (int i = 0; i < COLUMNS; i++) {
        hexa_vec3 vertex =
            hexa_vec3_add_scaled(road->position, left, job->width * (i / (COLUMNS - 1.0) - 0.5));
        vertex.z = ground_height(job, vertex);
        HX_PUT(job->vertices, vertex);
    }
    static const int corners[] = {-COLUMNS, 0, 1, -COLUMNS, 1, 1 - COLUMNS};
    for (int i = 0; joined && i < 6 * (COLUMNS - 1); i++) {
        HX_PUT(job->triangles, first + i / 6 + corners[i % 6]);
    }
}

// Runs a strip straight on for half a width, before (-1) or after (1) a place.
static void lay_apron(paving *job, const hx_segment *road, int side) {
    int rows = STEPS_PER_WIDTH / 2;
    for (int i = 0; i < rows; i++) {
        int steps = side < 0 ? i - rows : i + 1;
        hx_segment there = hx_segment_advance(road, steps * job->width / STEPS_PER_WIDTH);
        lay_row(job, &there, side > 0 || i > 0);
    }
}

static void lay_strips(paving *job) {
    for (int step = 0; step <= job->steps; step++) {
        hx_segment road = road_at(job, step);
        job->landmarks[step] = cell_of(job, road.position);
        job->landmarks[step].step = step;
        job->landmarks[step].road = road;
    }
    qsort(job->landmarks, (size_t)job->steps + 1, sizeof(landmark), compare_landmarks);
    hx_segment last = road_at(job, 0);
    lay_apron(job, &last, -1);
    for (int step = 0; step <= job->steps; step++) {
        hx_segment road = road_at(job, step);
        if (fabs(road.heading - last.heading) > SHARPEST_TURN) {
            lay_apron(job, &last, 1);
            lay_apron(job, &road, -1);
        }
        lay_row(job, &road, true);
        last = road;
    }
    lay_apron(job, &last, 1);
}

hexa_status hexa_route_create_road(const hexa_route *route, hexa_world *world, double width,
                                   const hexa_shape_def *def, hexa_shape_id *shape) {
    HX_REQUIRE(route);
    HX_TRY(hx_check_within("width", width, 1e-3, 1e4));
    double steps = ceil(route->length / width * STEPS_PER_WIDTH);
    if (steps > MOST_STEPS) {
        return hx_fail_value(HEXA_ERROR_LIMIT, "route", "is more than 25000 widths long",
                             route->length);
    }
    paving job = {route, width, (int)steps, hx_allocate((size_t)steps + 1, sizeof(landmark)),
                  {0},   {0},   false};
    job.out_of_memory = !job.landmarks;
    if (job.landmarks) {
        lay_strips(&job);
    }
    hexa_shape_def road = def ? *def : hexa_shape_def_default();
    road.geometry = hexa_geometry_mesh(job.vertices.items, job.vertices.count, job.triangles.items,
                                       job.triangles.count / 3);
    road.pose = route->def.frame;
    road.shared = NULL;
    hexa_status status = job.out_of_memory
                             ? hx_fail_memory()
                             : hexa_shape_create(world, HEXA_BODY_WORLD, &road, shape);
    hx_free(job.landmarks);
    hx_free(job.vertices.items);
    hx_free(job.triangles.items);
    return status;
}
