// The records of a saved world. Each function keeps one kind, and may rely on those above it.
#ifndef HEXA_PHYSICS_SAVE_SECTIONS_H
#define HEXA_PHYSICS_SAVE_SECTIONS_H

#include "base/check.h"
#include "physics/save/part_format.h"
#include "physics/world.h"

// ---- objects.c

// Keeps an object's record. `object` is null in reading.
typedef hexa_status hx_object_keeper(hx_archive *archive, hx_object *object);

// A record for each object of a kind.
void hx_keep_objects(hx_archive *archive, int tag, hx_kind kind, hx_object_keeper *keep);

// The slot of an object, which is null in reading.
hexa_status hx_keep_slot(hx_archive *archive, int tag, hx_kind kind, const hx_object *object,
                         int *slot);

// A pointer to a live object, which in reading has been loaded already.
hexa_status hx_keep_reference(hx_archive *archive, int tag, hx_kind kind, hx_object **object);
hexa_status hx_keep_body_reference(hx_archive *archive, int tag, hx_body **body);

// In reading: makes the next object of this kind take this slot, which nothing else may have.
hexa_status hx_claim_slot(hexa_world *world, hx_kind kind, int slot);

// The object that has this slot in the world that will be replaced, or null.
const hx_object *hx_former_object(const hx_archive *archive, hx_kind kind, int slot);

// ---- The records, in their order.

hexa_status hx_keep_generations(hx_archive *archive, hx_kind kind);
hexa_status hx_keep_multibody(hx_archive *archive, hx_object *object);
hexa_status hx_keep_body(hx_archive *archive, hx_object *object);
hexa_status hx_keep_shape(hx_archive *archive, hx_object *object);
hexa_status hx_keep_joint(hx_archive *archive, hx_object *object);
// `places` is scratch, with room for every slot of a joint.
hexa_status hx_keep_joint_order(hx_archive *archive, hx_body *root, int *places);
void hx_keep_parts(hx_archive *archive, int tag, const hx_part_formats *formats);
hexa_status hx_keep_free_slots(hx_archive *archive, hx_kind kind);
hexa_status hx_keep_sleep(hx_archive *archive);
hexa_status hx_keep_contacts(hx_archive *archive);

// ---- shapes.c

// Its sizes and its arrays, which are not checked.
void hx_keep_geometry(hx_archive *archive, int tag, hexa_geometry *form);
bool hx_is_same_geometry(const hexa_geometry *a, const hexa_geometry *b);

// ---- appearance.c

// That of the multibody in `slot`. In reading, the caller releases it.
hexa_status hx_keep_appearance(hx_archive *archive, int slot, hexa_appearance *appearance);

#endif
