#include "record/recorder.h"

#include <hexa/world.h>

#include "base/check.h"
#include "base/memory.h"
#include "base/scalar.h"

#define THIN_LINE 0.005  // of the view's radius
#define POINT_SIZE 0.02  // of the view's radius
#define STRIP_DEPTH 1e-3 // of the view's radius; enough to stand clear of the surface under it
#define JUMP_SHARE 0.1   // of a frame's time, in which a track jumps, appears or vanishes
#define LIGHT_LEVELS 15  // of a glowing colour, which may change on every frame
#define OPACITY_LEVELS 8
#define KEYS_A_FRAME 2  // that a track can gain
#define LATEST_TIME 1e9 // s

// A frame's items are its solids and then its marks.
static const hx_scene_mark *mark_of(const hx_scene_frame *frame, int item) {
    return item < frame->solids.count ? NULL : &frame->marks.items[item - frame->solids.count];
}

static double quantize(double value, double levels) {
    return round(hx_min(hx_max(value, 0), 1) * levels) / levels;
}

static int find_look(hexa_recorder *recorder, int mesh, hexa_color color, bool glowing) {
    double levels = glowing ? LIGHT_LEVELS : 255;
    double parts[] = {quantize(color.r, levels), quantize(color.g, levels),
                      quantize(color.b, levels),
                      hx_max(quantize(color.a, OPACITY_LEVELS), 0.5 / OPACITY_LEVELS), glowing};
    uint64_t name = hx_hash_numbers((uint64_t)mesh, parts, 5);
    int look = hx_index_map_find(&recorder->look_of_name, name);
    if (look == HX_NO_INDEX) {
        look = recorder->looks.count;
        HX_PUT(
            recorder->looks,
            (hx_record_look){mesh, {parts[0], parts[1], parts[2], parts[3]}, glowing, HX_NO_INDEX});
        recorder->frame.failed |= !hx_index_map_set(&recorder->look_of_name, name, look);
    }
    return look;
}

static int cube_mesh(hexa_recorder *recorder) {
    hexa_geometry cube = hexa_geometry_box(1, 1, 1);
    return hx_scene_frame_mesh(&recorder->frame, &cube, 0);
}

static int look_of(hexa_recorder *recorder, int item) {
    const hx_scene_mark *mark = mark_of(&recorder->frame, item);
    if (!mark) {
        const hx_scene_solid *solid = &recorder->frame.solids.items[item];
        return find_look(recorder, solid->mesh, solid->color, solid->glowing);
    }
    return find_look(recorder, cube_mesh(recorder), mark->color, false);
}

// A solid has a key. A mark has none, and is the same one only while it stays where it is.
static uint64_t identity_of(const hx_scene_frame *frame, int item, int look) {
    const hx_scene_mark *mark = mark_of(frame, item);
    if (!mark) {
        return hx_hash_word(hx_hash_word(0, (uint64_t)look), frame->solids.items[item].key);
    }
    double place[] = {mark->from.x, mark->from.y, mark->from.z, mark->to.x,
                      mark->to.y,   mark->to.z,   mark->width};
    return hx_hash_numbers((uint64_t)look, place, 7);
}

static hx_record_key make_key(hexa_pose pose, hexa_vec3 scale) {
    hexa_quat q = pose.rotation;
    return (hx_record_key){.position = hx_float3_from(pose.position),
                           .rotation = {(float)q.x, (float)q.y, (float)q.z, (float)q.w},
                           .scale = hx_float3_from(scale)};
}

// Stretches the unit cube over a mark, with its z along it.
static hx_record_key key_of_mark(const hx_scene_mark *mark, double radius) {
    hexa_vec3 span = hexa_vec3_sub(mark->to, mark->from);
    hexa_vec3 along = hexa_vec3_normalize(span);
    hexa_pose pose = {hexa_vec3_add_scaled(mark->from, span, 0.5), hexa_quat_identity()};
    double width = mark->width > 0 ? mark->width : THIN_LINE * radius;
    if (hexa_vec3_length(span) == 0) {
        double size = mark->kind == HX_MARK_POINT ? POINT_SIZE * radius : width;
        double depth = mark->kind == HX_MARK_STRIP ? STRIP_DEPTH * radius : size;
        return make_key(pose, (hexa_vec3){size, size, depth});
    }
    hexa_vec3 across = hexa_vec3_normalize(hexa_vec3_cross(mark->normal, along));
    if (hexa_vec3_length(across) == 0) {
        pose.rotation = hexa_quat_between((hexa_vec3){0, 0, 1}, along);
        return make_key(pose, (hexa_vec3){width, width, hexa_vec3_length(span)});
    }
    pose.rotation = hexa_quat_from_axes(across, hexa_vec3_cross(along, across), along);
    return make_key(pose, (hexa_vec3){width, STRIP_DEPTH * radius, hexa_vec3_length(span)});
}

static hx_record_key key_of(const hexa_recorder *recorder, int item) {
    const hx_scene_mark *mark = mark_of(&recorder->frame, item);
    return mark ? key_of_mark(mark, recorder->def.radius)
                : make_key(recorder->frame.solids.items[item].pose, (hexa_vec3){1, 1, 1});
}

static hx_record_key last_key(const hx_record_track *track) {
    return track->keys.items[track->keys.count - 1];
}

// Times must rise strictly, so a key that single precision cannot tell from the last replaces it.
static void add_key(hx_record_track *track, hx_record_key key, double time) {
    key.time = (float)time;
    if (track->keys.count > 0 && key.time <= last_key(track).time) {
        key.time = track->keys.items[--track->keys.count].time;
    }
    HX_PUT(track->keys, key);
}

static bool same_float3(hx_float3 a, hx_float3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Gives `key` the sign of rotation that is nearer `last`, and says whether the two then differ.
static bool align_key(hx_record_key *key, const hx_record_key *last) {
    float dot = 0;
    for (int i = 0; i < 4; i++) {
        dot += key->rotation[i] * last->rotation[i];
    }
    bool differs =
        !same_float3(key->position, last->position) || !same_float3(key->scale, last->scale);
    for (int i = 0; i < 4; i++) {
        key->rotation[i] *= dot < 0 ? -1.0F : 1.0F;
        differs = differs || key->rotation[i] != last->rotation[i];
    }
    return differs;
}

// The track stays as it was until `start`, and reaches `key` at `time`.
static void move_track(hx_record_track *track, hx_record_key key, double start, double time) {
    hx_record_key last = last_key(track);
    if (align_key(&key, &last)) {
        add_key(track, last, start);
        add_key(track, key, time);
    }
}

static void jump_track(const hexa_recorder *recorder, hx_record_track *track, hx_record_key key,
                       double time) {
    move_track(track, key, time - JUMP_SHARE * (time - recorder->time), time);
}

static hx_record_key hidden(hx_record_key key) {
    key.scale = (hx_float3){0, 0, 0};
    return key;
}

// Moves the tracks of items that the last frame showed too, and lists the other items.
static void follow_known_items(hexa_recorder *recorder, double time) {
    const hx_scene_frame *frame = &recorder->frame;
    recorder->newcomers.count = 0;
    for (int item = 0; item < frame->solids.count + frame->marks.count; item++) {
        if (item < frame->solids.count && frame->solids.items[item].kind == HEXA_GEOMETRY_PLANE) {
            continue; // the writer lays a floor of the right size
        }
        uint64_t identity = identity_of(frame, item, look_of(recorder, item));
        int index = hx_index_map_find(&recorder->track_of_identity, identity);
        hx_record_track *track = index == HX_NO_INDEX ? NULL : &recorder->tracks.items[index];
        if (recorder->frame.failed) {
            return;
        }
        if (!track || track->frame == recorder->frames) {
            HX_PUT(recorder->newcomers, item);
            continue;
        }
        track->frame = recorder->frames;
        if (!track->is_mark) {
            move_track(track, key_of(recorder, item), recorder->time, time);
        }
    }
}

static void list_unused_tracks(hexa_recorder *recorder) {
    for (int i = 0; i < recorder->looks.count; i++) {
        recorder->looks.items[i].first_unused = HX_NO_INDEX;
    }
    for (int i = recorder->tracks.count; i-- > 0;) {
        hx_record_track *track = &recorder->tracks.items[i];
        if (track->frame != recorder->frames) {
            track->next_unused = recorder->looks.items[track->look].first_unused;
            recorder->looks.items[track->look].first_unused = i;
        }
    }
}

static hx_record_track *take_track(hexa_recorder *recorder, int look, hx_record_key key) {
    int index = recorder->looks.items[look].first_unused;
    if (index != HX_NO_INDEX) {
        recorder->looks.items[look].first_unused = recorder->tracks.items[index].next_unused;
        return &recorder->tracks.items[index];
    }
    hx_record_track track = {.look = look, .frame = -1};
    if (!HX_RESERVE(track.keys, KEYS_A_FRAME + 1)) {
        return NULL;
    }
    add_key(&track, recorder->frames == 0 ? key : hidden(key), 0);
    HX_PUT(recorder->tracks, track);
    return &recorder->tracks.items[recorder->tracks.count - 1];
}

// A line that has moved by less than its length, as a rope does, is taken to be the same line.
static bool is_same_line(hx_record_key last, hx_record_key key) {
    return hexa_vec3_distance(hx_float3_widen(last.position), hx_float3_widen(key.position)) <
           0.5 * (double)last.scale.z;
}

static void show_newcomer(hexa_recorder *recorder, int item, double time) {
    int look = look_of(recorder, item);
    hx_record_key key = key_of(recorder, item);
    hx_record_track *track = take_track(recorder, look, key);
    if (!track) {
        recorder->frame.failed = true;
        return;
    }
    track->is_mark = mark_of(&recorder->frame, item) != NULL;
    track->frame = recorder->frames;
    track->identity = identity_of(&recorder->frame, item, look);
    if (track->is_mark && is_same_line(last_key(track), key)) {
        move_track(track, key, recorder->time, time);
    } else {
        jump_track(recorder, track, key, time);
    }
}

static void finish_frame(hexa_recorder *recorder, double time) {
    hx_index_map_clear(&recorder->track_of_identity);
    for (int i = 0; i < recorder->tracks.count; i++) {
        hx_record_track *track = &recorder->tracks.items[i];
        if (track->frame == recorder->frames) {
            recorder->frame.failed |=
                !hx_index_map_set(&recorder->track_of_identity, track->identity, i);
        } else if (track->frame == recorder->frames - 1) {
            jump_track(recorder, track, hidden(last_key(track)), time);
        }
    }
    recorder->time = time;
    recorder->frames++;
}

// For all that a frame can add, but the keys of new tracks.
static bool make_room(hexa_recorder *recorder) {
    int items = recorder->frame.solids.count + recorder->frame.marks.count;
    bool room = (recorder->frame.marks.count == 0 || cube_mesh(recorder) != HX_NO_INDEX) &&
                HX_RESERVE(recorder->newcomers, items) &&
                HX_RESERVE(recorder->looks, recorder->looks.count + items) &&
                HX_RESERVE(recorder->tracks, recorder->tracks.count + items);
    for (int i = 0; room && i < recorder->tracks.count; i++) {
        hx_record_track *track = &recorder->tracks.items[i];
        room = HX_RESERVE(track->keys, track->keys.count + KEYS_A_FRAME);
    }
    return room;
}

hexa_recorder_def hexa_recorder_def_default(void) {
    return (hexa_recorder_def){.cookie = HX_COOKIE(hexa_recorder_def),
                               .layers = hexa_draw_default().layers | HEXA_DRAW_VISUALS,
                               .radius = 1};
}

hexa_status hexa_recorder_create(const hexa_recorder_def *def, hexa_recorder **recorder) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check_within("radius", def->radius, 1e-9, 1e9));
    HX_REQUIRE(recorder);
    hexa_recorder *made = hx_allocate(1, sizeof *made);
    if (!made) {
        return hx_fail_memory();
    }
    made->def = *def;
    *recorder = made;
    return HEXA_OK;
}

hexa_status hexa_recorder_begin_frame(hexa_recorder *recorder, double time, hexa_draw *draw) {
    HX_REQUIRE(recorder);
    HX_TRY(hx_check(time >= recorder->time && time <= LATEST_TIME, "time",
                    "must be from the last frame's, or 0, to 1e9", time));
    HX_REQUIRE(draw);
    *draw = hx_scene_frame_begin(&recorder->frame, recorder->def.layers, recorder->def.radius);
    recorder->open = true;
    recorder->next_time = time;
    return HEXA_OK;
}

hexa_status hexa_recorder_end_frame(hexa_recorder *recorder) {
    HX_REQUIRE(recorder);
    if (!recorder->open) {
        return hx_fail(HEXA_ERROR_STATE, "recorder", "has no frame begun");
    }
    recorder->open = false;
    hx_scene_frame_end(&recorder->frame);
    if (recorder->frame.failed || !make_room(recorder)) {
        return hx_fail_memory();
    }
    double time = recorder->next_time;
    follow_known_items(recorder, time);
    list_unused_tracks(recorder);
    for (int i = 0; i < recorder->newcomers.count && !recorder->frame.failed; i++) {
        show_newcomer(recorder, recorder->newcomers.items[i], time);
    }
    finish_frame(recorder, time);
    return recorder->frame.failed ? hx_fail_memory() : HEXA_OK;
}

hexa_status hexa_recorder_add_world(hexa_recorder *recorder, const hexa_world *world) {
    hexa_world_stats stats;
    hexa_draw draw;
    HX_TRY(hexa_world_get_stats(world, &stats));
    HX_TRY(hexa_recorder_begin_frame(recorder, stats.time, &draw));
    HX_TRY(hexa_world_draw(world, &draw));
    return hexa_recorder_end_frame(recorder);
}

void hexa_recorder_destroy(hexa_recorder *recorder) {
    if (!recorder) {
        return;
    }
    for (int i = 0; i < recorder->tracks.count; i++) {
        hx_free(recorder->tracks.items[i].keys.items);
    }
    hx_free(recorder->tracks.items);
    hx_free(recorder->looks.items);
    hx_free(recorder->newcomers.items);
    hx_free(recorder->look_of_name.entries);
    hx_free(recorder->track_of_identity.entries);
    hx_scene_frame_free(&recorder->frame);
    hx_free(recorder);
}
