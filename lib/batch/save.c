// Saving, restoring and cloning copies.
#include <string.h>

#include "base/check.h"
#include "base/memory.h"
#include "batch/batch.h"

typedef struct saved_header {
    uint64_t checksum; // of all that follows it
    uint64_t size;
    uint64_t kind; // of batch
} saved_header;

// Equal for batches whose copies have the same bytes, and mean the same by them.
static uint64_t kind_of(const hexa_batch *batch) {
    const hx_copy_plan *plan = &batch->scene.plan;
    const size_t facts[] = {
        HEXA_VERSION_MINOR, batch->info.lanes > 1,      plan->mode,
        plan->whole_body,   plan->robot.self_collision, plan->actuator != NULL,
        batch->gait_size,   sizeof(hexa_copy_def),      (size_t)plan->robot.link_count};
    uint64_t kind = hx_hash_bytes(1, facts, sizeof facts);
    for (int i = 0; i < plan->robot.link_count; i++) {
        kind = hx_hash_bytes(kind, &plan->robot.links[i].mass, sizeof(hexa_mass));
    }
    return kind;
}

// The engine comes last, so that it may take all the rest.
static hexa_status transfer(const hexa_batch *batch, int copy, hx_stream *stream) {
    if (batch->gaits) {
        size_t joints = (size_t)batch->info.joint_count;
        hx_transfer(stream, hx_batch_gait(batch, copy), batch->gait_size);
        hx_transfer(stream, batch->commands + (size_t)copy * joints, joints * sizeof(double));
    }
    hx_queue_transfer(batch, copy, stream);
    return batch->engine->transfer(hx_batch_group(batch, copy), copy % batch->info.lanes, stream);
}

static uint64_t checksum_of(const unsigned char *bytes, size_t size) {
    return hx_hash_bytes(1, bytes + sizeof(uint64_t), size - sizeof(uint64_t));
}

hexa_status hexa_batch_save_copy(const hexa_batch *batch, int copy, void *buffer, size_t capacity,
                                 size_t *size) {
    HX_REQUIRE(batch);
    HX_TRY(hx_check_index("copy", copy, batch->info.copy_count));
    hx_stream count = {.offset = sizeof(saved_header)};
    HX_TRY(transfer(batch, copy, &count));
    if (buffer && capacity < count.offset) {
        return hx_fail_value(HEXA_ERROR_MEMORY, "capacity", "is too small", (double)capacity);
    }
    if (buffer) {
        saved_header header = {.size = count.offset, .kind = kind_of(batch)};
        hx_stream stream = {.to = buffer, .size = count.offset};
        HX_TRANSFER(&stream, header);
        HX_TRY(transfer(batch, copy, &stream));
        header.checksum = checksum_of(buffer, count.offset);
        memcpy(buffer, &header, sizeof header);
    }
    if (size) {
        *size = count.offset;
    }
    return HEXA_OK;
}

static hexa_status restore(hexa_batch *batch, int copy, const void *buffer, size_t size) {
    return transfer(batch, copy,
                    &(hx_stream){.from = buffer, .size = size, .offset = sizeof(saved_header)});
}

hexa_status hexa_batch_restore_copy(hexa_batch *batch, int copy, const void *buffer, size_t size) {
    HX_REQUIRE(batch);
    HX_TRY(hx_check_index("copy", copy, batch->info.copy_count));
    HX_REQUIRE(buffer);
    saved_header header = {0};
    memcpy(&header, buffer, size < sizeof header ? 0 : sizeof header);
    if (header.size < sizeof header || header.size > size ||
        header.checksum != checksum_of(buffer, header.size)) {
        return hx_fail(HEXA_ERROR_SNAPSHOT, "buffer", "is damaged, or holds no saved copy");
    }
    if (header.kind != kind_of(batch)) {
        return hx_fail(HEXA_ERROR_SNAPSHOT, "buffer", "is from another kind of batch");
    }
    return restore(batch, copy, buffer, header.size);
}

hexa_status hexa_batch_clone(hexa_batch *batch, int source, int first, int count) {
    size_t size = 0;
    HX_TRY(hexa_batch_save_copy(batch, source, NULL, 0, &size));
    HX_TRY(hx_check_index("first", first, batch->info.copy_count));
    HX_TRY(hx_check_index("count", count, batch->info.copy_count - first + 1));
    void *saved = hx_allocate(1, size);
    hexa_status status =
        saved ? hexa_batch_save_copy(batch, source, saved, size, NULL) : hx_fail_memory();
    for (int copy = first; copy < first + count && status == HEXA_OK; copy++) {
        status = restore(batch, copy, saved, size);
    }
    hx_free(saved);
    return status;
}
