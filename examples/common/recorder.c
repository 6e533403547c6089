#include "common/recorder.h"

#include <stdlib.h>

#define THIN_LINE 0.005  // of the view's radius
#define POINT_SIZE 0.02  // of the view's radius
#define STRIP_DEPTH 1e-3 // of the view's radius; enough to stand clear of the surface under it
#define JUMP_SHARE 0.1   // of a frame's time, in which a track jumps, appears or vanishes
#define LIGHT_LEVELS 15  // of a glowing colour, which may change on every frame
#define OPACITY_LEVELS 8

// A frame's items are its solids and then its marks.
static const frame_mark *mark_of(const scene_frame *frame, size_t item) {
    return item < frame->solids.count ? NULL : &frame->marks.items[item - frame->solids.count];
}

static double quantize(double value, double levels) {
    return round(fmin(fmax(value, 0), 1) * levels) / levels;
}

static size_t find_look(run_recorder *recorder, size_t mesh, hexa_color color, bool glowing) {
    double levels = glowing ? LIGHT_LEVELS : 255;
    double parts[] = {quantize(color.r, levels), quantize(color.g, levels),
                      quantize(color.b, levels),
                      fmax(quantize(color.a, OPACITY_LEVELS), 0.5 / OPACITY_LEVELS), glowing};
    uint64_t name = hash_numbers(mesh, parts, 5);
    size_t look = index_map_find(&recorder->look_of_name, name);
    if (look == NO_INDEX) {
        look = recorder->looks.count;
        LIST_ADD(recorder->looks,
                 (record_look){mesh, {parts[0], parts[1], parts[2], parts[3]}, glowing, NO_INDEX});
        index_map_set(&recorder->look_of_name, name, look);
    }
    return look;
}

static size_t look_of(run_recorder *recorder, size_t item) {
    const frame_mark *mark = mark_of(&recorder->frame, item);
    if (!mark) {
        const frame_solid *solid = &recorder->frame.solids.items[item];
        return find_look(recorder, solid->mesh, solid->color, solid->glowing);
    }
    hexa_geometry cube = hexa_geometry_box(1, 1, 1);
    return find_look(recorder, frame_mesh(&recorder->frame, &cube, 0), mark->color, false);
}

// A solid has a key. A mark has none, and is the same one only while it stays where it is.
static uint64_t identity_of(const scene_frame *frame, size_t item, size_t look) {
    const frame_mark *mark = mark_of(frame, item);
    if (!mark) {
        return hash_word(hash_word(0, look), frame->solids.items[item].key);
    }
    double place[] = {mark->from.x, mark->from.y, mark->from.z, mark->to.x,
                      mark->to.y,   mark->to.z,   mark->width};
    return hash_numbers(look, place, 7);
}

static track_key make_key(hexa_pose pose, hexa_vec3 scale) {
    hexa_quat q = pose.rotation;
    return (track_key){.position = float3_from(pose.position),
                       .rotation = {(float)q.x, (float)q.y, (float)q.z, (float)q.w},
                       .scale = float3_from(scale)};
}

// Stretches the unit cube over a mark, with its z along it.
static track_key key_of_mark(const frame_mark *mark, double radius) {
    hexa_vec3 span = hexa_vec3_sub(mark->to, mark->from);
    hexa_vec3 along = hexa_vec3_normalize(span);
    hexa_pose pose = {hexa_vec3_add_scaled(mark->from, span, 0.5), hexa_quat_identity()};
    double width = mark->width > 0 ? mark->width : THIN_LINE * radius;
    if (hexa_vec3_length(span) == 0) {
        double size = mark->kind == MARK_POINT ? POINT_SIZE * radius : width;
        double depth = mark->kind == MARK_STRIP ? STRIP_DEPTH * radius : size;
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

static track_key key_of(const run_recorder *recorder, size_t item) {
    const frame_mark *mark = mark_of(&recorder->frame, item);
    return mark ? key_of_mark(mark, recorder->radius)
                : make_key(recorder->frame.solids.items[item].pose, (hexa_vec3){1, 1, 1});
}

static track_key last_key(const record_track *track) {
    return track->keys.items[track->keys.count - 1];
}

// Times must rise strictly, so a key that single precision cannot tell from the last replaces it.
static void add_key(record_track *track, track_key key, double time) {
    key.time = (float)time;
    if (track->keys.count > 0 && key.time <= last_key(track).time) {
        key.time = track->keys.items[--track->keys.count].time;
    }
    LIST_ADD(track->keys, key);
}

static bool same_float3(float3 a, float3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

// Gives `key` the sign of rotation that is nearer `last`, and says whether the two then differ.
static bool align_key(track_key *key, const track_key *last) {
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
static void move_track(record_track *track, track_key key, double start, double time) {
    track_key last = last_key(track);
    if (align_key(&key, &last)) {
        add_key(track, last, start);
        add_key(track, key, time);
    }
}

static void jump_track(const run_recorder *recorder, record_track *track, track_key key,
                       double time) {
    move_track(track, key, time - JUMP_SHARE * (time - recorder->time), time);
}

static track_key hidden(track_key key) {
    key.scale = (float3){0, 0, 0};
    return key;
}

// Moves the tracks of items that the last frame showed too, and lists the other items.
static void follow_known_items(run_recorder *recorder, double time) {
    const scene_frame *frame = &recorder->frame;
    recorder->newcomers.count = 0;
    for (size_t item = 0; item < frame->solids.count + frame->marks.count; item++) {
        if (item < frame->solids.count && frame->solids.items[item].kind == HEXA_GEOMETRY_PLANE) {
            continue; // the writer lays a floor of the right size
        }
        uint64_t identity = identity_of(frame, item, look_of(recorder, item));
        size_t index = index_map_find(&recorder->track_of_identity, identity);
        record_track *track = index == NO_INDEX ? NULL : &recorder->tracks.items[index];
        if (!track || track->frame == recorder->frames) {
            LIST_ADD(recorder->newcomers, item);
            continue;
        }
        track->frame = recorder->frames;
        if (!track->is_mark) {
            move_track(track, key_of(recorder, item), recorder->time, time);
        }
    }
}

static void list_unused_tracks(run_recorder *recorder) {
    for (size_t i = 0; i < recorder->looks.count; i++) {
        recorder->looks.items[i].first_unused = NO_INDEX;
    }
    for (size_t i = recorder->tracks.count; i-- > 0;) {
        record_track *track = &recorder->tracks.items[i];
        if (track->frame != recorder->frames) {
            track->next_unused = recorder->looks.items[track->look].first_unused;
            recorder->looks.items[track->look].first_unused = i;
        }
    }
}

static record_track *take_track(run_recorder *recorder, size_t look, track_key key) {
    size_t index = recorder->looks.items[look].first_unused;
    if (index != NO_INDEX) {
        recorder->looks.items[look].first_unused = recorder->tracks.items[index].next_unused;
        return &recorder->tracks.items[index];
    }
    record_track track = {.look = look, .frame = -1};
    add_key(&track, recorder->frames == 0 ? key : hidden(key), 0);
    LIST_ADD(recorder->tracks, track);
    return &recorder->tracks.items[recorder->tracks.count - 1];
}

// A line that has moved by less than its length, as a rope does, is taken to be the same line.
static bool is_same_line(track_key last, track_key key) {
    return hexa_vec3_distance(float3_widen(last.position), float3_widen(key.position)) <
           0.5 * (double)last.scale.z;
}

static void show_newcomer(run_recorder *recorder, size_t item, double time) {
    size_t look = look_of(recorder, item);
    track_key key = key_of(recorder, item);
    record_track *track = take_track(recorder, look, key);
    track->is_mark = mark_of(&recorder->frame, item) != NULL;
    track->frame = recorder->frames;
    track->identity = identity_of(&recorder->frame, item, look);
    if (track->is_mark && is_same_line(last_key(track), key)) {
        move_track(track, key, recorder->time, time);
    } else {
        jump_track(recorder, track, key, time);
    }
}

static void finish_frame(run_recorder *recorder, double time) {
    index_map_clear(&recorder->track_of_identity);
    for (size_t i = 0; i < recorder->tracks.count; i++) {
        record_track *track = &recorder->tracks.items[i];
        if (track->frame == recorder->frames) {
            index_map_set(&recorder->track_of_identity, track->identity, i);
        } else if (track->frame == recorder->frames - 1) {
            jump_track(recorder, track, hidden(last_key(track)), time);
        }
    }
    recorder->time = time;
    recorder->frames++;
}

bool recorder_add_frame(run_recorder *recorder, const example_scene *scene, unsigned layers,
                        double time) {
    recorder->radius = scene_radius(scene);
    if (!frame_capture(&recorder->frame, scene, layers)) {
        return false;
    }
    follow_known_items(recorder, time);
    list_unused_tracks(recorder);
    for (size_t i = 0; i < recorder->newcomers.count; i++) {
        show_newcomer(recorder, recorder->newcomers.items[i], time);
    }
    finish_frame(recorder, time);
    return true;
}

void recorder_free(run_recorder *recorder) {
    for (size_t i = 0; i < recorder->tracks.count; i++) {
        free(recorder->tracks.items[i].keys.items);
    }
    free(recorder->tracks.items);
    free(recorder->looks.items);
    free(recorder->newcomers.items);
    free(recorder->look_of_name.entries);
    free(recorder->track_of_identity.entries);
    frame_free(&recorder->frame);
}
