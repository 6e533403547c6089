// A snapshot is a header, the lists of contacts, then each object's state by kind and slot.
#include <hexa/snapshot.h>
#include <string.h>

#include "base/check.h"
#include "physics/constraint.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

typedef struct snapshot_header {
    uint64_t checksum; // of all that follows it
    uint64_t size;
    uint64_t build;
    uint64_t structure;
    int64_t pair_count, contact_count, dormant_count;
} snapshot_header;

void hx_transfer(hx_stream *stream, void *bytes, size_t size) {
    bool fits = size > 0 && stream->offset + size <= stream->size;
    if (fits && stream->to) {
        memcpy(stream->to + stream->offset, bytes, size);
    } else if (fits && stream->from) {
        memcpy(bytes, stream->from + stream->offset, size);
    }
    stream->offset += size;
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29U;
}

uint64_t hx_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *next = bytes;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = mix(hash, word);
    }
    word = 0;
    memcpy(&word, next, size);
    return mix(hash, word);
}

// Builds differ in their release, their compiler or the layout of their state.
static uint64_t build_mark(void) {
    const uint64_t facts[] = {HEXA_VERSION_MAJOR,    HEXA_VERSION_MINOR, HEXA_VERSION_PATCH,
                              sizeof(hexa_world),    sizeof(hx_pair),    sizeof(hx_contact),
                              sizeof(hx_tree_joint), sizeof(hx_drive)};
    return hx_hash_bytes(hx_hash_bytes(1, facts, sizeof facts), __VERSION__, sizeof __VERSION__);
}

static void transfer_object(hx_kind kind, hx_object *object, hx_stream *stream) {
    if (kind == HX_BODY) {
        HX_TRANSFER(stream, ((hx_body *)object)->state);
    } else if (kind == HX_SHAPE) {
        HX_TRANSFER(stream, ((hx_shape *)object)->state);
    } else if (kind == HX_JOINT) {
        hx_constraint_transfer((hx_constraint *)object, stream);
    } else if (kind == HX_MULTIBODY) {
        hx_multibody_transfer((hx_multibody *)object, stream);
    } else if (((hx_part *)object)->type->transfer) {
        ((hx_part *)object)->type->transfer((hx_part *)object, stream);
    }
}

// The lists of contacts are at their lengths already.
static void transfer_contents(const hexa_world *world, hx_stream *stream) {
    const hx_contacts *contacts = &world->contacts;
    hx_transfer(stream, contacts->now.pairs.items,
                (size_t)contacts->now.pairs.count * sizeof(hx_pair));
    hx_transfer(stream, contacts->now.contacts.items,
                (size_t)contacts->now.contacts.count * sizeof(hx_contact));
    hx_transfer(stream, contacts->dormant.items, (size_t)contacts->dormant.count * sizeof(hx_pair));
    for (hx_kind kind = 0; kind < HX_KIND_COUNT; kind++) {
        for (int slot = 0; slot < hx_slot_count(world, kind); slot++) {
            if (hx_object_at(world, kind, slot)) {
                transfer_object(kind, hx_object_at(world, kind, slot), stream);
            }
        }
    }
}

// The header is left for the caller.
static size_t write_world(const hexa_world *world, hx_stream stream) {
    hexa_world_def def = world->def;
    hx_tally tally = world->tally;
    hx_pace pace = world->pace;
    def.user = NULL;
    stream.offset = sizeof(snapshot_header);
    HX_TRANSFER(&stream, def);
    HX_TRANSFER(&stream, tally);
    HX_TRANSFER(&stream, pace);
    transfer_contents(world, &stream);
    return stream.offset;
}

static uint64_t checksum_of(const unsigned char *snapshot, size_t size) {
    return hx_hash_bytes(1, snapshot + sizeof(uint64_t), size - sizeof(uint64_t));
}

hexa_status hexa_world_get_snapshot_size(const hexa_world *world, size_t *size) {
    HX_REQUIRE(world);
    HX_REQUIRE(size);
    *size = write_world(world, (hx_stream){0});
    return HEXA_OK;
}

hexa_status hexa_world_save_snapshot(const hexa_world *world, void *buffer, size_t capacity,
                                     size_t *size) {
    HX_TRY(hx_world_check(world));
    HX_REQUIRE(buffer);
    size_t needed = write_world(world, (hx_stream){0});
    if (needed > capacity) {
        return hx_fail_value(HEXA_ERROR_MEMORY, "capacity", "is less than the snapshot's size",
                             (double)capacity);
    }
    const hx_contacts *contacts = &world->contacts;
    snapshot_header header = {0,
                              needed,
                              build_mark(),
                              world->structure,
                              contacts->now.pairs.count,
                              contacts->now.contacts.count,
                              contacts->dormant.count};
    memcpy(buffer, &header, sizeof header);
    write_world(world, (hx_stream){.to = buffer, .size = needed});
    header.checksum = checksum_of(buffer, needed);
    memcpy(buffer, &header, sizeof header);
    if (size) {
        *size = needed;
    }
    return HEXA_OK;
}

// A buffer may be longer than the snapshot in it.
static hexa_status read_header(const hexa_world *world, const void *buffer, size_t size,
                               snapshot_header *header) {
    if (size >= sizeof *header) {
        memcpy(header, buffer, sizeof *header);
    }
    if (size < sizeof *header || header->size < sizeof *header || header->size > size) {
        return hx_fail(HEXA_ERROR_SNAPSHOT, "buffer", "is cut short, or is no snapshot");
    }
    if (header->build != build_mark()) {
        return hx_fail(HEXA_ERROR_SNAPSHOT, "buffer", "is from another build");
    }
    if (header->checksum != checksum_of(buffer, (size_t)header->size)) {
        return hx_fail(HEXA_ERROR_SNAPSHOT, "buffer", "is damaged");
    }
    return header->structure == world->structure
               ? HEXA_OK
               : hx_fail(HEXA_ERROR_SNAPSHOT, "buffer", "is of another set of objects");
}

static bool size_contacts(hx_contacts *contacts, const snapshot_header *header) {
    if (!HX_RESERVE(contacts->now.pairs, (int)header->pair_count) ||
        !HX_RESERVE(contacts->now.contacts, (int)header->contact_count) ||
        !HX_RESERVE(contacts->dormant, (int)header->dormant_count)) {
        return false;
    }
    contacts->now.pairs.count = (int)header->pair_count;
    contacts->now.contacts.count = (int)header->contact_count;
    contacts->dormant.count = (int)header->dormant_count;
    contacts->dormant_stale = true;
    return true;
}

// All that follows from the bodies' state.
static void rebuild_lists(hexa_world *world) {
    world->awake.count = world->moved.count = world->events.count = world->bullet_count = 0;
    for (int slot = 1; slot < hx_slot_count(world, HX_BODY); slot++) {
        hx_body *body = hx_body_at(world, (uint32_t)slot);
        world->bullet_count += body && body->state.bullet;
        if (!body || body->root != body) {
            continue;
        }
        if (!body->state.asleep) {
            hx_awake_add(world, body);
        }
        hx_body_clear_pushes(body);
        hx_body_move_shapes(world, body);
        HX_PUT(world->moved, body->object.id);
    }
}

hexa_status hexa_world_restore_snapshot(hexa_world *world, const void *buffer, size_t size) {
    HX_REQUIRE(world);
    HX_REQUIRE(buffer);
    snapshot_header header;
    HX_TRY(read_header(world, buffer, size, &header));
    if (!size_contacts(&world->contacts, &header)) {
        return hx_fail_memory();
    }
    hx_stream stream = {.from = buffer, .size = (size_t)header.size, .offset = sizeof header};
    void *user = world->def.user;
    world->failure = HEXA_OK;
    HX_TRANSFER(&stream, world->def);
    HX_TRANSFER(&stream, world->tally);
    HX_TRANSFER(&stream, world->pace);
    world->def.user = user;
    transfer_contents(world, &stream);
    rebuild_lists(world);
    return HEXA_OK;
}

hexa_status hexa_world_get_hash(const hexa_world *world, uint64_t *hash) {
    HX_REQUIRE(world);
    HX_REQUIRE(hash);
    *hash = 1;
    for (int slot = 1; slot < hx_slot_count(world, HX_BODY); slot++) {
        const hx_body *body = hx_body_at(world, (uint32_t)slot);
        if (body) {
            const hexa_vec3 velocities[] = {body->state.linear, body->state.angular};
            *hash = hx_hash_bytes(*hash, &body->state.frame, sizeof body->state.frame);
            *hash =
                mix(hx_hash_bytes(*hash, velocities, sizeof velocities), body->root->state.asleep);
        }
    }
    return HEXA_OK;
}
