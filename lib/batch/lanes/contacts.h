// Finding contacts in lanes. A contact is made if any lane has it, and does nothing in the others.
// Each lane meets its own in the same order whatever the others hold, which keeps its bits its own.
#ifndef HEXA_BATCH_LANES_CONTACTS_H
#define HEXA_BATCH_LANES_CONTACTS_H

#include "batch/lanes/lanes.h"
#include "collision/round.h"

// Where each lane is on the heightfield: a sample near its base, and that sample's x and y.
typedef struct hx_site {
    const hx_field *field; // or null, for a plane
    hx_mask column, row;
    hx_real x, y;
} hx_site;

// The search for one link's contacts with the ground.
typedef struct hx_link_search {
    const hx_copy_group *group;
    const hx_pace *pace;
    hx_site site;
    const hx_solid *solid;      // that is being looked at
    hx_contact_input *contacts; // the link's
    int used;                   // of those, by any lane
    hx_mask count;              // by each
    hx_real depths[HX_LINK_CONTACTS];
} hx_link_search;

// Sets all but its sides and its first impulse.
HX_INLINE void hx_set_contact(hx_contact_input *contact, const hexa_world_def *world,
                              const hexa_material *surface, const hx_gap *gap, hx_mask touches,
                              const hx_pace *pace) {
    contact->point = vec_select(touches, gap->point, vec_zero());
    contact->normal = vec_select(touches, gap->normal, vec_of((hexa_vec3){0, 0, 1}));
    contact->friction = real_of(surface->friction);
    contact->compliance = real_of(contact_compliance(world, surface, pace->step));
    contact->target_speed = real_select(
        touches, parting_speed(world, surface, -gap->distance, pace), real_of(HX_NO_TARGET));
}

// A solid's frame, about its centre.
HX_INLINE hx_axes hx_solid_axes(const hx_solid *solid, const hx_axes *link) {
    return (hx_axes){axes_rotate(link, vec_of(solid->frame.x)),
                     axes_rotate(link, vec_of(solid->frame.y)),
                     axes_rotate(link, vec_of(solid->frame.z)), axes_apply(link, solid->center)};
}

#define hx_find_contacts HX_VARIANT(hx_find_contacts)
#define hx_keep_forces HX_VARIANT(hx_keep_forces)
#define hx_add_touch HX_VARIANT(hx_add_touch)
#define hx_find_ground_contacts HX_VARIANT(hx_find_ground_contacts)
#define hx_find_site HX_VARIANT(hx_find_site)
#define hx_ceiling_near HX_VARIANT(hx_ceiling_near)
#define hx_normal_under HX_VARIANT(hx_normal_under)
#define hx_meet_ball HX_VARIANT(hx_meet_ball)
#define hx_meet_rod HX_VARIANT(hx_meet_rod)
#define hx_meet_peaks HX_VARIANT(hx_meet_peaks)
#define hx_pair_solids HX_VARIANT(hx_pair_solids)
#define hx_find_self_contacts HX_VARIANT(hx_find_self_contacts)

// ---- contacts.c. Finding is false if memory ran out.

bool hx_find_contacts(hx_copy_worker *worker, hx_copy_group *group, const hx_pace *pace);
void hx_keep_forces(const hx_copy_worker *worker, hx_copy_group *group, const hx_pace *pace);

// Adds a contact in the `touches` lanes. Where the link has its fill, the shallowest gives way.
void hx_add_touch(hx_link_search *search, const hx_gap *gap, hx_mask touches);

// ---- ground_contacts.c

void hx_find_ground_contacts(hx_copy_worker *worker, const hx_copy_group *group,
                             const hx_pace *pace);

// ---- field_contacts.c. Each of the last three adds contacts in the `open` lanes.

hx_site hx_find_site(const hx_copy_group *group);
hx_real hx_ceiling_near(const hx_site *site, const hx_vec3 *point, double radius);
hx_vec3 hx_normal_under(const hx_site *site, const hx_vec3 *point);

void hx_meet_ball(hx_link_search *search, const hx_vec3 *center, double radius, hx_mask open);

// The side of a rod, between its ends, against the edges of the triangles.
void hx_meet_rod(hx_link_search *search, const hx_axes *link, const hx_rod *rod, hx_mask open);

// The search's box against the sample that is deepest in it.
void hx_meet_peaks(hx_link_search *search, const hx_axes *box, hx_mask open);

// ---- self_contacts.c

// Lists the solids of links that share no joint, and that are apart in the robot's own pose.
hexa_status hx_pair_solids(hx_copy_worker *worker, const hx_copy_plan *plan);
bool hx_find_self_contacts(hx_copy_worker *worker, const hx_copy_group *group, const hx_pace *pace);

#endif
