// How things that the world knows nothing of (robots, vehicles, devices) live in it. A part acts
// through the public API, which its callbacks may use but for creating, destroying and stepping.
#ifndef HEXA_PHYSICS_PART_H
#define HEXA_PHYSICS_PART_H

#include <hexa/draw.h>
#include <hexa/id.h>

#include "physics/stream.h"

typedef struct hx_part hx_part;

// The first member of everything that has an id.
typedef struct hx_object {
    hexa_id id;
    uint32_t birth; // for draw keys: unlike a generation, it does not come again after a rollback
    void *user;
    hx_part *parts; // those that go when this does
} hx_object;

// Any callback may be null. Parts run in the order of their slots, asleep or not.
typedef struct hx_part_class {
    const char *name; // the parameter that holds its id, such as "motor"
    bool last;        // its before_substep follows those of all other classes
    void (*before_substep)(hx_part *part, double h);
    void (*after_substep)(hx_part *part, double h);
    void (*feel)(hx_part *part, hexa_vec3 force); // between those, for each shape on its host
    void (*transfer)(hx_part *part, hx_stream *stream);
    void (*draw)(const hx_part *part, const hexa_draw *draw);
    void (*destroy)(hx_part *part); // frees what it owns beside itself
} hx_part_class;

// The first member of each part's own struct.
struct hx_part {
    hx_object object;
    const hx_part_class *type;
    hexa_world *world;
    hx_object *host;
    hx_part *sibling; // the next in host->parts
};

typedef enum hx_kind {
    HX_BODY,
    HX_SHAPE,
    HX_JOINT,
    HX_MULTIBODY,
    HX_PART,
    HX_KIND_COUNT
} hx_kind;

// Refuses a null world, or one that has diverged: the first line of a call that changes it.
hexa_status hx_world_check(const hexa_world *world);

// The object that an id names. The error names `field`. Refuses a null world.
hexa_status hx_object_find(const hexa_world *world, hx_kind kind, hexa_id id, const char *field,
                           hx_object **object);

// Adds a part of `size` zeroed bytes, which is destroyed with `host` if there is one. Check all
// input first: this outdates snapshots. `size` should cover all that the part transfers.
hexa_status hx_part_create(hexa_world *world, const hx_part_class *type, size_t size,
                           hx_object *host, hx_part **part);

// Refuses a part of another class.
hexa_status hx_part_find(const hexa_world *world, const hx_part_class *type, hexa_id id,
                         hx_part **part);

// The class of the live part with this id, or null. It records no error.
const hx_part_class *hx_part_class_of(const hexa_world *world, hexa_id id);

void hx_part_destroy(hx_part *part);

// A hexa_draw_solid::key for a part's `piece`th solid, of up to 256.
uint64_t hx_part_draw_key(const hx_part *part, int piece);

// How many steps have begun. Snapshots do not rewind it.
int64_t hx_world_step_count(const hexa_world *world);

// From before_substep: a force at a body's centre of mass and a torque, for this substep alone.
// They wake it unless both are zero. A body that is not dynamic ignores them.
void hx_body_push(hexa_world *world, hexa_body_id body, hexa_vec3 force, hexa_vec3 torque);

#endif
