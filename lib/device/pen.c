#include <hexa/pen.h>
#include <hexa/query.h>
#include <hexa/shape.h>

#include "base/draw.h"
#include "base/maths.h"
#include "device/device.h"
#include "physics/world.h"

// A stroke grows while the pen stays this near its line, in lead sizes. Its chord is then within
// twice that of every point.
#define STRAY 0.125
#define MAX_STROKE_FADE 0.008 // from one end of a stroke to the other
#define MIN_NORMAL_COSINE 0.98
#define FAINTEST_INK (1.0 / 255)

typedef struct kept_stroke {
    uint32_t shape_slot; // an id but for its world, as a snapshot needs
    uint32_t shape_generation;
    hexa_vec3 from;
    hexa_vec3 to;
    hexa_vec3 normal;
    hexa_ink ink;
    double fade; // the pen's, when it last wrote here
} kept_stroke;

typedef struct pen_state {
    hexa_ink ink;
    double fade;       // the integral of evaporation so far
    double first_fade; // at the start of the newest stroke
    hexa_vec3 heading; // of the newest stroke; zero while that is a dot
    hexa_vec3 tip;     // in the world, after the last substep
    int count;
    int newest;
    bool writing;
    bool touching; // the newest stroke ends where the pen is
} pen_state;

typedef struct pen_device {
    hx_part part;
    hexa_pen_def def;
    pen_state state;
    kept_stroke strokes[]; // a ring
} pen_device;

static void add_stroke(pen_device *pen, const kept_stroke *stroke) {
    pen_state *state = &pen->state;
    state->newest = state->count == 0 ? 0 : (state->newest + 1) % pen->def.capacity;
    state->count += state->count < pen->def.capacity;
    state->first_fade = state->fade;
    state->heading = (hexa_vec3){0, 0, 0};
    pen->strokes[state->newest] = *stroke;
}

// Whether the newest stroke can stretch to a dot, and still say where the pen went and when.
static bool can_extend(const pen_state *state, const kept_stroke *stroke, const kept_stroke *dot) {
    if (state->fade - state->first_fade > MAX_STROKE_FADE ||
        hexa_vec3_dot(stroke->normal, dot->normal) < MIN_NORMAL_COSINE) {
        return false;
    }
    double stray = STRAY * stroke->ink.lead_size;
    hexa_vec3 span = hexa_vec3_sub(dot->to, stroke->from);
    return hexa_vec3_length(hexa_vec3_cross(state->heading, span)) <= stray &&
           hexa_vec3_dot(state->heading, hexa_vec3_sub(dot->to, stroke->to)) >= -stray;
}

static void extend(pen_state *state, kept_stroke *stroke, hexa_vec3 to) {
    hexa_vec3 span = hexa_vec3_sub(to, stroke->from);
    if (hexa_vec3_dot(state->heading, state->heading) == 0 &&
        hexa_vec3_length(span) > STRAY * stroke->ink.lead_size) {
        state->heading = hexa_vec3_normalize(span);
    }
    if (hexa_vec3_dot(state->heading, hexa_vec3_sub(to, stroke->to)) >= 0) {
        stroke->to = to;
    }
    stroke->fade = state->fade;
}

static void write_dot(pen_device *pen, kept_stroke dot) {
    pen_state *state = &pen->state;
    const kept_stroke *last = &pen->strokes[state->newest];
    if (!state->touching || last->shape_slot != dot.shape_slot ||
        last->shape_generation != dot.shape_generation) {
        add_stroke(pen, &dot);
    } else if (!can_extend(state, last, &dot)) {
        dot.from = last->to;
        add_stroke(pen, &dot);
    }
    extend(state, &pen->strokes[state->newest], dot.to);
}

static hexa_ray_hit cast(const pen_device *pen, hexa_pose pose) {
    const hexa_pen_def *def = &pen->def;
    hexa_query_def query = hexa_query_def_default();
    query.mask = def->mask;
    query.ignore = def->body;
    hexa_ray_hit hit = {0};
    (void)hexa_world_cast_ray(
        pen->part.world, pen->state.tip, hexa_quat_rotate(pose.rotation, def->direction),
        def->max_distance > 0 ? def->max_distance : HEXA_UNLIMITED, &query, &hit);
    return hit;
}

// A pen that the host has carried somewhere else draws no line on the way.
static void notice_jump(hx_part *part, double h) {
    (void)h;
    pen_device *pen = (pen_device *)part;
    if (pen->state.touching) {
        hexa_pose pose = hx_device_body_pose(part->world, pen->def.body);
        pen->state.touching = hexa_vec3_distance(hexa_pose_apply(pose, pen->def.position),
                                                 pen->state.tip) <= pen->state.ink.lead_size;
    }
}

static void write_on_surface(hx_part *part, double h) {
    pen_device *pen = (pen_device *)part;
    pen_state *state = &pen->state;
    hexa_world_def world = {0};
    (void)hexa_world_get_def(part->world, &world);
    state->fade += world.ink_evaporation * h;
    if (!state->writing) {
        return;
    }
    hexa_pose pose = hx_device_body_pose(part->world, pen->def.body);
    state->tip = hexa_pose_apply(pose, pen->def.position);
    hexa_ray_hit hit = cast(pen, pose);
    if (hit.found) {
        hexa_pose surface = hx_device_body_pose(part->world, hit.body);
        hexa_vec3 point = hexa_pose_unapply(surface, hit.point);
        write_dot(pen, (kept_stroke){hit.shape.id.slot, hit.shape.id.generation, point, point,
                                     hexa_quat_unrotate(surface.rotation, hit.normal), state->ink,
                                     state->fade});
    }
    state->touching = hit.found;
}

static void transfer(hx_part *part, hx_stream *stream) {
    pen_device *pen = (pen_device *)part;
    HX_TRANSFER(stream, pen->state);
    hx_transfer(stream, pen->strokes, (size_t)pen->state.count * sizeof *pen->strokes);
}

// The nth oldest stroke. False if its shape is gone.
static bool read_stroke(const pen_device *pen, int n, hexa_stroke *stroke) {
    const kept_stroke *kept = &pen->strokes[(pen->state.newest + 1 + n) % pen->state.count];
    hexa_shape_id shape = {{kept->shape_slot, kept->shape_generation, pen->part.object.id.world}};
    if (!hexa_shape_exists(pen->part.world, shape)) {
        return false;
    }
    *stroke =
        (hexa_stroke){.from = kept->from, .to = kept->to, .normal = kept->normal, .ink = kept->ink};
    stroke->ink.density *= hx_exp(kept->fade - pen->state.fade);
    return hexa_shape_get_body(pen->part.world, shape, &stroke->body) == HEXA_OK;
}

static void draw_strokes(const hx_part *part, const hexa_draw *draw) {
    const pen_device *pen = (const pen_device *)part;
    for (int i = 0; hx_draws(draw, HEXA_DRAW_DEVICES) && i < pen->state.count; i++) {
        hexa_stroke stroke;
        if (!read_stroke(pen, i, &stroke) || stroke.ink.density < FAINTEST_INK) {
            continue;
        }
        hexa_pose surface = hx_device_body_pose(part->world, stroke.body);
        stroke.ink.color.a = stroke.ink.density;
        hx_draw_strip(draw, hexa_pose_apply(surface, stroke.from),
                      hexa_pose_apply(surface, stroke.to),
                      hexa_quat_rotate(surface.rotation, stroke.normal), stroke.ink.lead_size,
                      stroke.ink.color);
    }
}

static const hx_device_class PEN = {
    .part = {.name = hx_device_name,
             .before_substep = notice_jump,
             .after_substep = write_on_surface,
             .transfer = transfer,
             .draw = draw_strokes},
    .kind = HEXA_DEVICE_PEN,
    .wrong_kind = "is not a pen",
};

hexa_pen_def hexa_pen_def_default(void) {
    return (hexa_pen_def){.cookie = HX_COOKIE(hexa_pen_def),
                          .direction = {0, 0, -1},
                          .mask = UINT32_MAX,
                          .ink = {.color = {0, 0, 0, 1}, .density = 0.5, .lead_size = 0.002},
                          .writing = true,
                          .capacity = 4096};
}

static hexa_status check_ink(hexa_ink ink) {
    HX_TRY(hx_check_rgb("ink.color", ink.color));
    HX_TRY(hx_check_fraction("ink.density", ink.density));
    return hx_check_positive("ink.lead_size", ink.lead_size);
}

static hexa_status check_def(const hexa_pen_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_direction("direction", def->direction));
    HX_TRY(
        hx_check(!isnan(def->max_distance), "max_distance", "must be a number", def->max_distance));
    HX_TRY(hx_check(def->capacity >= 1 && def->capacity <= HEXA_MAX_STROKES, "capacity",
                    "must be from 1 to HEXA_MAX_STROKES", def->capacity));
    return check_ink(def->ink);
}

hexa_status hexa_pen_create(hexa_world *world, const hexa_pen_def *def, hexa_device_id *pen) {
    hx_object *host = NULL;
    hx_part *part = NULL;
    HX_TRY(check_def(def));
    HX_REQUIRE(pen);
    HX_TRY(hx_device_find_body(world, def->body, "position", def->position, &host));
    size_t size = sizeof(pen_device) + (size_t)def->capacity * sizeof(kept_stroke);
    HX_TRY(hx_device_create(world, &PEN, size, host, def->user, pen, &part));
    pen_device *made = (pen_device *)part;
    made->def = *def;
    made->state.ink = def->ink;
    made->state.writing = def->writing;
    return HEXA_OK;
}

hexa_status hexa_pen_get_def(const hexa_world *world, hexa_device_id pen, hexa_pen_def *def) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &PEN, pen, &part));
    HX_REQUIRE(def);
    const pen_device *found = (const pen_device *)part;
    *def = found->def;
    def->ink = found->state.ink;
    def->writing = found->state.writing;
    def->user = part->object.user;
    return HEXA_OK;
}

hexa_status hexa_pen_set_writing(hexa_world *world, hexa_device_id pen, bool writing) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &PEN, pen, &part));
    pen_state *state = &((pen_device *)part)->state;
    state->writing = writing;
    state->touching = state->touching && writing;
    return HEXA_OK;
}

static bool same_ink(hexa_ink a, hexa_ink b) {
    return a.color.r == b.color.r && a.color.g == b.color.g && a.color.b == b.color.b &&
           a.density == b.density && a.lead_size == b.lead_size;
}

hexa_status hexa_pen_set_ink(hexa_world *world, hexa_device_id pen, hexa_ink ink) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &PEN, pen, &part));
    HX_TRY(check_ink(ink));
    pen_state *state = &((pen_device *)part)->state;
    if (!same_ink(ink, state->ink)) {
        state->first_fade = -HUGE_VAL; // the newest stroke is now too old to extend
    }
    state->ink = ink;
    return HEXA_OK;
}

hexa_status hexa_pen_get_strokes(const hexa_world *world, hexa_device_id pen, hexa_stroke *strokes,
                                 int capacity, int *count) {
    hx_part *part = NULL;
    HX_TRY(hx_device_find(world, &PEN, pen, &part));
    HX_TRY(hx_check_output("strokes", strokes, capacity, count));
    const pen_device *found = (const pen_device *)part;
    *count = 0;
    for (int i = 0; i < found->state.count; i++) {
        hexa_stroke spare;
        *count += read_stroke(found, i, *count < capacity ? &strokes[*count] : &spare);
    }
    return HEXA_OK;
}

hexa_status hexa_pen_clear(hexa_world *world, hexa_device_id pen) {
    hx_part *part = NULL;
    HX_TRY(hx_device_edit(world, &PEN, pen, &part));
    pen_state *state = &((pen_device *)part)->state;
    state->count = 0;
    state->touching = false;
    return HEXA_OK;
}

static void keep_ink(hx_archive *archive, int tag, hexa_ink *ink) {
    HX_KEEP(archive, tag, HX_CHECKED_LATER, HX_RGBA(ink->color), &ink->density, &ink->lead_size);
    hx_archive_note(archive, check_ink(*ink));
}

static void keep_stroke(hx_archive *archive, kept_stroke *stroke) {
    HX_KEEP_INTEGER(archive, 1, stroke->shape_slot, 0, UINT32_MAX);
    HX_KEEP_INTEGER(archive, 2, stroke->shape_generation, 0, UINT32_MAX);
    HX_KEEP(archive, 3, HX_FINITE, HX_XYZ(stroke->from), HX_XYZ(stroke->to), HX_XYZ(stroke->normal),
            &stroke->fade);
    keep_ink(archive, 4, &stroke->ink);
}

static hexa_status keep(hx_archive *archive, hx_part *part) {
    pen_device *pen = (pen_device *)part;
    hexa_pen_def *def = &pen->def;
    pen_state *state = &pen->state;
    def->cookie = HX_COOKIE(*def);
    def->body = hx_device_body(part);
    HX_KEEP(archive, 1, HX_FINITE, HX_XYZ(def->position), &state->fade, HX_XYZ(state->heading),
            HX_XYZ(state->tip));
    HX_KEEP(archive, 2, HEXA_UNLIMITED, HX_XYZ(def->direction), &def->max_distance,
            &state->first_fade);
    HX_KEEP_INTEGER(archive, 3, def->mask, 0, UINT32_MAX);
    keep_ink(archive, 4, &state->ink);
    HX_KEEP_FLAGS(archive, 5, &state->writing, &state->touching);
    def->ink = state->ink;
    HX_TRY(check_def(def));
    HX_KEEP_INTEGER(archive, 6, state->newest, 0, def->capacity - 1);
    int count = 0;
    for (; count < def->capacity && hx_record_open(archive, 7, count < state->count); count++) {
        keep_stroke(archive, &pen->strokes[count]);
        hx_record_close(archive);
    }
    state->count = archive->reading ? count : state->count;
    return HEXA_OK;
}

const hx_part_format hx_pen_format = {.type = &PEN.part,
                                      .hosts = HX_ON(HX_BODY),
                                      .size = sizeof(pen_device),
                                      .item_size = sizeof(kept_stroke),
                                      .length_offset = offsetof(pen_device, def.capacity),
                                      .keep = keep};
