// A model as bytes. One pass both packs and unpacks: it moves each struct whole, and then whatever
// that points at.
#include <string.h>

#include "base/check.h"
#include "legged/model.h"
#include "physics/stream.h"

typedef struct packer {
    hx_stream stream;
    hx_arena *arena; // that unpacking fills
    bool failed;     // memory ran out
} packer;

// `place` holds a pointer to the items, which unpacking sets. Returns that pointer.
static void *move_array(packer *job, void *place, int count, size_t size) {
    void *items = NULL;
    if (hx_is_restoring(&job->stream)) {
        items =
            count > 0 && !job->failed ? hx_arena_allocate(job->arena, (size_t)count, size) : NULL;
        job->failed |= count > 0 && !items;
        memcpy(place, &items, sizeof items);
    }
    memcpy(&items, place, sizeof items);
    hx_transfer(&job->stream, items, items ? (size_t)count * size : 0);
    return items;
}

static void move_text(packer *job, const char **text) {
    int size = !hx_is_restoring(&job->stream) && *text ? (int)strlen(*text) + 1 : 0;
    HX_TRANSFER(&job->stream, size);
    move_array(job, text, size, 1);
}

static void move_label(packer *job, hx_label *label) {
    move_text(job, &label->name);
    move_text(job, &label->file);
    move_text(job, &label->macro);
}

static void move_geometry(packer *job, hexa_geometry *form) {
    move_array(job, &form->vertices, form->vertex_count, sizeof *form->vertices);
    move_array(job, &form->triangles, 3 * form->triangle_count, sizeof *form->triangles);
}

static void move_links(packer *job, hexa_mechanism *own) {
    for (int i = 0; i < own->link_count; i++) {
        hexa_link_def *link = &own->links[i];
        hexa_shape_def *shapes = move_array(job, &link->shapes, link->shape_count, sizeof *shapes);
        for (int k = 0; shapes && k < link->shape_count; k++) {
            move_geometry(job, &shapes[k].geometry);
        }
        move_label(job, &own->link_labels[i]);
        move_label(job, &own->joint_labels[i]);
    }
    hx_named_frame *frames = move_array(job, &own->frames, own->frame_count, sizeof *frames);
    for (int i = 0; frames && i < own->frame_count; i++) {
        move_text(job, &frames[i].name);
    }
    hexa_keyframe *keys = move_array(job, &own->keyframes, own->keyframe_count, sizeof *keys);
    for (int i = 0; keys && i < own->keyframe_count; i++) {
        move_text(job, &keys[i].name);
        move_array(job, &keys[i].angles, own->link_count - 1, sizeof(double));
    }
}

static void move_notes(packer *job, hexa_mechanism *own) {
    int count = own->notes.count;
    HX_TRANSFER(&job->stream, count);
    job->failed |= !HX_RESERVE(own->notes, count);
    for (int i = 0; i < count && !job->failed; i++) {
        hexa_note *note = &own->notes.items[i];
        HX_TRANSFER(&job->stream, *note);
        const char **texts[] = {&note->text, &note->subject, &note->unit, &note->file};
        for (int k = 0; k < HX_COUNT_OF(texts); k++) {
            move_text(job, texts[k]);
        }
    }
    if (hx_is_restoring(&job->stream)) {
        own->notes.count = count;
    }
}

static hexa_status move_appearance(packer *job, hexa_mechanism *own) {
    const hexa_visual *given = NULL;
    int count = 0;
    HX_TRY(own->appearance ? hexa_appearance_get_visuals(own->appearance, &given, &count)
                           : HEXA_OK);
    HX_TRANSFER(&job->stream, count);
    hx_arena scratch = {0};
    job->arena = &scratch;
    hexa_visual *visuals = move_array(job, &given, count, sizeof *visuals);
    for (int i = 0; visuals && i < count; i++) {
        move_geometry(job, &visuals[i].geometry);
    }
    hexa_status status = job->failed ? hx_fail_memory() : HEXA_OK;
    if (status == HEXA_OK && count > 0 && hx_is_restoring(&job->stream)) {
        status = hexa_appearance_create(visuals, count, &own->appearance);
    }
    hx_arena_free(&scratch);
    job->arena = NULL;
    return status;
}

// Packing changes nothing in the model.
static hexa_status move_model(packer *job, hexa_model *model) {
    hexa_mechanism *own = &model->mechanism;
    HX_TRANSFER(&job->stream, *model);
    if (hx_is_restoring(&job->stream)) {
        own->arena = (hx_arena){0};
        own->appearance = NULL;
        own->draft = NULL;
        memset(&own->notes, 0, sizeof own->notes);
    }
    job->arena = &own->arena;
    move_text(job, &model->info.name);
    move_links(job, own);
    move_notes(job, own);
    return move_appearance(job, own);
}

// It starts from what must be alike where the bytes are read.
static uint64_t checksum_of(const unsigned char *bytes, size_t size) {
    const uint64_t build[] = {HEXA_VERSION_MAJOR, HEXA_VERSION_MINOR, HEXA_VERSION_PATCH,
                              sizeof(hexa_model), sizeof(hexa_shape_def)};
    return hx_hash_bytes(hx_hash_bytes(1, build, sizeof build), bytes + sizeof(uint64_t),
                         size - sizeof(uint64_t));
}

hexa_status hexa_model_pack(const hexa_model *model, void *buffer, size_t capacity, size_t *size) {
    HX_REQUIRE(model);
    hexa_model *unchanged;
    memcpy(&unchanged, &model, sizeof(hexa_model *));
    packer count = {.stream = {.offset = sizeof(uint64_t)}};
    HX_TRY(move_model(&count, unchanged));
    size_t length = count.stream.offset;
    if (buffer && capacity < length) {
        return hx_fail_value(HEXA_ERROR_MEMORY, "capacity", "is too small", (double)capacity);
    }
    if (buffer) {
        packer job = {.stream = {.to = buffer, .size = length, .offset = sizeof(uint64_t)}};
        HX_TRY(move_model(&job, unchanged));
        memcpy(buffer, &(uint64_t){checksum_of(buffer, length)}, sizeof(uint64_t));
    }
    if (size) {
        *size = length;
    }
    return HEXA_OK;
}

static hexa_status unpack(hexa_model *model, const void *stream) {
    return move_model(&(packer){.stream = *(const hx_stream *)stream}, model);
}

hexa_status hexa_model_unpack(const void *buffer, size_t size, hexa_model **model) {
    HX_REQUIRE(buffer);
    uint64_t checksum = 0;
    memcpy(&checksum, buffer, size < sizeof checksum ? 0 : sizeof checksum);
    if (size < sizeof(hexa_model) || checksum != checksum_of(buffer, size)) {
        return hx_fail(HEXA_ERROR_SNAPSHOT, "buffer", "is damaged, or from another version");
    }
    return hx_model_make(
        unpack, &(hx_stream){.from = buffer, .size = size, .offset = sizeof checksum}, model);
}
