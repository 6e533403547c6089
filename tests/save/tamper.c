#include "save/tamper.h"

#include <float.h>
#include <string.h>

#include "base/random.h"
#include "io/world/envelope.h"

#define MOST_FIELDS 4096 // of a record, among which one is chosen
#define SPARE 64         // bytes, by which a change and the lengths around it may grow

typedef struct field {
    size_t start, payload, end;
} field;

static size_t below(uint64_t *seed, size_t count) {
    return (size_t)(hx_random_next(seed) % count);
}

static bool parse_field(const unsigned char *bytes, size_t at, size_t size, field *out) {
    size_t length = 0;
    size_t next = at + 1;
    for (unsigned shift = 0; next < size && shift < 28; shift += 7) {
        length |= (size_t)(bytes[next] & 0x7FU) << shift;
        if (bytes[next++] < 0x80U) {
            *out = (field){at, next, next + length};
            return bytes[at] > 0 && bytes[at] < 32 && length <= size - next;
        }
    }
    return false;
}

// False unless the bytes are whole fields, as a record's are and a number's seldom.
static bool choose_field(const unsigned char *bytes, size_t size, uint64_t *seed, field *chosen) {
    field next = {0};
    for (size_t count = 1; next.end < size && count < MOST_FIELDS; count++) {
        if (!parse_field(bytes, next.end, size, &next)) {
            return false;
        }
        *chosen = below(seed, count) == 0 ? next : *chosen;
    }
    return size > 0;
}

static size_t change_value(unsigned char *bytes, size_t size, uint64_t *seed) {
    static const double reals[] = {0,     -0.0,  1,       -1,       0.5,       2,    1e-300, 1e-20,
                                   1e-9,  1e3,   1e6,     -1e7,     1e9,       1e12, 1e20,   1e30,
                                   -1e30, 1e300, DBL_MAX, HUGE_VAL, -HUGE_VAL, NAN};
    double real = reals[below(seed, sizeof reals / sizeof *reals)];
    float narrow = fabs(real) > FLT_MAX ? (float)copysign(HUGE_VAL, real) : (float)real;
    size_t way = below(seed, 8);
    if (size >= 8 && size % 8 == 0 && way < 5) {
        memcpy(bytes + 8 * below(seed, size / 8), &real, sizeof real);
    } else if (size >= 4 && size % 4 == 0 && way < 7) {
        memcpy(bytes + 4 * below(seed, size / 4), &narrow, sizeof narrow);
    } else if (size > 0 && way % 2 == 0) {
        bytes[below(seed, size)] ^= (unsigned char)(1U << below(seed, 8));
    } else {
        size += size == 0;
        bytes[size % 4 == 0 ? 4 * below(seed, size / 4) : 0] = (unsigned char)below(seed, 24);
    }
    return size;
}

static size_t put_field(unsigned char *to, unsigned char tag, const unsigned char *payload,
                        size_t size) {
    size_t at = 1;
    to[0] = tag;
    for (size_t rest = size; at == 1 || rest > 0; rest >>= 7U) {
        to[at++] = (unsigned char)((rest & 0x7FU) | (rest > 0x7FU ? 0x80U : 0));
    }
    memcpy(to + at, payload, size);
    return at + size;
}

size_t tamper_with_records(unsigned char *records, size_t size, size_t capacity, uint64_t *seed) {
    field chosen = {0};
    if (size + SPARE > capacity) {
        return size;
    }
    if (!choose_field(records, size, seed, &chosen)) {
        return change_value(records, size, seed);
    }
    unsigned char *old = malloc(size + capacity);
    unsigned char *payload = old + size;
    memcpy(old, records, size);
    size_t length = chosen.end - chosen.payload;
    memcpy(payload, old + chosen.payload, length);

    size_t way = below(seed, 30);
    size_t at = chosen.start;
    if (way == 0 && size + (chosen.end - chosen.start) <= capacity) {
        at = chosen.end + put_field(records + chosen.end, old[chosen.start], payload, length);
    } else if (way > 1) {
        length = tamper_with_records(payload, length, capacity - (size - length) - 4, seed);
        at += put_field(records + at, old[chosen.start], payload, length);
    }
    memcpy(records + at, old + chosen.end, size - chosen.end);
    free(old);
    return at + size - chosen.end;
}

static void must_load_again(hexa_world *world) {
    size_t size = 0;
    if (hexa_world_save_bytes(world, NULL, 0, &size) == HEXA_OK) {
        unsigned char *bytes = malloc(size);
        MUST(hexa_world_save_bytes(world, bytes, size, NULL));
        MUST(hexa_world_roll_back(world, bytes, size));
        free(bytes);
    }
}

// Nonsense may make it diverge, which is harmless.
static void use(hexa_world *world) {
    hexa_world_def def;
    world_digest(world);
    MUST(hexa_world_get_def(world, &def));
    for (int i = 0; i < 3 && hexa_world_step(world, fmin(2 * def.max_substep, 0.02)) == HEXA_OK;
         i++) {
        every_kind_meddle(world);
    }
    world_digest(world);
    must_load_again(world);
}

hexa_status try_records(const unsigned char *records, size_t size) {
    size_t whole = HX_ENVELOPE_HEAD + size + HX_ENVELOPE_TAIL;
    unsigned char *bytes = malloc(whole);
    hexa_world *world = NULL;
    memcpy(bytes + HX_ENVELOPE_HEAD, records, size);
    hx_envelope_seal(bytes, whole);
    hexa_status status = hexa_world_load_bytes(bytes, whole, &world);
    free(bytes);
    if (status == HEXA_OK) {
        use(world);
        hexa_world_destroy(world);
    }
    return status;
}
