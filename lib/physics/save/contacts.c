// What the next substep needs of the last one's contacts: which pairs touch, and the forces that
// start its solve. A pair's shapes may have been destroyed since, so nothing looks them up here.
#include "physics/save/sections.h"

#define MOST_CONTACTS (2L * HEXA_MAX_PAIR_CONTACTS) // of a pair: those that touch, and those ahead

static void keep_contact(hx_archive *archive, hx_contact *contact) {
    HX_KEEP(archive, 9, HEXA_UNLIMITED, HX_XYZ(contact->point), HX_XYZ(contact->normal),
            &contact->depth, &contact->target_speed, HX_XYZ(contact->force),
            HX_XYZ(contact->torque), HX_XYZ(contact->belt), &contact->impact_speed);
}

static void keep_end(hx_archive *archive, int tag, uint32_t *slot, uint32_t *generation) {
    uint64_t bits = (uint64_t)*generation << 32U | *slot;
    hx_keep_bits(archive, tag, &bits);
    *slot = (uint32_t)bits;
    *generation = (uint32_t)(bits >> 32U);
}

static void keep_pair(hx_archive *archive, hx_pair *pair) {
    for (int side = 0; side < 2; side++) {
        keep_end(archive, 1 + 2 * side, &pair->shape[side], &pair->shape_generation[side]);
        keep_end(archive, 2 + 2 * side, &pair->body[side], &pair->body_generation[side]);
    }
    HX_KEEP_FLAGS(archive, 5, &pair->touches, &pair->slips);
    HX_KEEP(archive, 6, HEXA_UNLIMITED, &pair->friction, &pair->rolling_friction,
            &pair->spinning_friction, &pair->bounce, &pair->compliance, &pair->closing_speed,
            HX_XYZ(pair->resting_force));
}

static hexa_status keep_points(hx_archive *archive, hx_pair *pair, hx_contact_set *set) {
    HX_KEEP_INTEGER(archive, 7, pair->contact_count, 0, MOST_CONTACTS);
    HX_KEEP_INTEGER(archive, 8, pair->touch_count, 0, pair->contact_count);
    if (archive->reading) {
        pair->first_contact = set->contacts.count;
        for (int i = 0; i < pair->contact_count; i++) {
            if (!HX_APPEND(set->contacts, (hx_contact){0})) {
                return hx_fail_memory();
            }
        }
    }
    for (int i = 0; i < pair->contact_count; i++) {
        HX_TRY(hx_check(hx_comes_next(archive, 9, true), "contacts", "are too few", i));
        keep_contact(archive, &set->contacts.items[pair->first_contact + i]);
    }
    return HEXA_OK;
}

hexa_status hx_keep_contacts(hx_archive *archive) {
    hx_contacts *contacts = &archive->world->contacts;
    hx_contact_set *set = &contacts->now;
    for (int i = 0; hx_comes_next(archive, 1, i < set->pairs.count); i++) {
        if (archive->reading && !HX_APPEND(set->pairs, (hx_pair){0})) {
            return hx_fail_memory();
        }
        if (hx_record_open(archive, 1, true)) {
            keep_pair(archive, &set->pairs.items[i]);
            hx_archive_note(archive, keep_points(archive, &set->pairs.items[i], set));
            hx_record_close(archive);
        }
    }
    for (int i = 0; hx_comes_next(archive, 2, i < contacts->dormant.count); i++) {
        if (archive->reading && !HX_APPEND(contacts->dormant, (hx_pair){0})) {
            return hx_fail_memory();
        }
        if (hx_record_open(archive, 2, true)) {
            keep_pair(archive, &contacts->dormant.items[i]);
            hx_record_close(archive);
        }
    }
    contacts->dormant_stale |= archive->reading;
    return HEXA_OK;
}
