// The contacts of a substep in lanes, and the forces that are kept from it.
#include "batch/lanes/contacts.h"

// The outline has many balls, and needs only the height of each one's centre.
HX_INLINE hx_real clearance(const hx_axes *frames, const hx_ball *ball) {
    const hx_axes *frame = &frames[ball->link];
    hx_vec3 up = {frame->x.z, frame->y.z, frame->z.z};
    return frame->origin.z + vec_dot(up, vec_of(ball->center)) - real_of(ball->radius);
}

static void stop_grounded(const hx_axes *frames, hx_copy_group *group) {
    const hx_copy_plan *plan = group->plan;
    hx_real lowest = real_of(0);
    for (int i = 0; i < plan->outline_count; i++) {
        lowest = real_min(lowest, clearance(frames, &plan->outline[i]));
    }
    hx_mask stops = group->running & (lowest < 0);
    group->grounded |= stops;
    group->running &= ~stops;
}

bool hx_find_contacts(hx_copy_worker *worker, hx_copy_group *group, const hx_pace *pace) {
    stop_grounded(hx_tree_frames(worker->placed), group);
    hx_find_ground_contacts(worker, group, pace);
    worker->ground_contact_count = worker->contacts.count;
    return !group->self_forces || hx_find_self_contacts(worker, group, pace);
}

static void merge_contact(hx_contact_input *kept, const hx_contact_input *found, hx_mask where) {
    kept->point = vec_select(where, found->point, kept->point);
    kept->normal = vec_select(where, found->normal, kept->normal);
    kept->friction = real_select(where, found->friction, kept->friction);
    kept->compliance = real_select(where, found->compliance, kept->compliance);
    kept->target_speed = real_select(where, found->target_speed, kept->target_speed);
}

// Where each lane puts a new contact, or HX_LINK_CONTACTS for nowhere.
static hx_mask choose_places(const hx_link_search *search, hx_real depth) {
    hx_mask places = search->count;
    hx_mask full = places == HX_LINK_CONTACTS;
    for (int i = 0; i < HX_LINK_CONTACTS && mask_any(full); i++) {
        hx_mask shallower = full & (search->depths[i] < depth);
        depth = real_select(shallower, search->depths[i], depth);
        places = (shallower & i) | (~shallower & places);
    }
    return places;
}

void hx_add_touch(hx_link_search *search, const hx_gap *gap, hx_mask touches) {
    if (!mask_any(touches)) {
        return;
    }
    const hx_copy_plan *plan = search->group->plan;
    hexa_material surface =
        hx_mix_materials(&search->solid->shape->material, &plan->ground.shapes->material);
    if (search->used == 0) {
        hx_set_contact(search->contacts, &plan->world, &surface, gap, touches, search->pace);
        search->depths[search->used++] = -gap->distance;
        search->count = touches & 1;
        return;
    }
    hx_contact_input found;
    hx_set_contact(&found, &plan->world, &surface, gap, touches, search->pace);
    hx_mask places = choose_places(search, -gap->distance);
    for (int i = 0; i <= search->used && i < HX_LINK_CONTACTS; i++) {
        hx_mask here = touches & (places == i);
        if (i < search->used) {
            merge_contact(&search->contacts[i], &found, here);
            search->depths[i] = real_select(here, -gap->distance, search->depths[i]);
        } else if (mask_any(here)) {
            hx_set_contact(&search->contacts[i], &plan->world, &surface, gap, here, search->pace);
            search->depths[search->used++] = -gap->distance;
            break;
        }
    }
    search->count += touches & (search->count < HX_LINK_CONTACTS) & 1;
}

// Returns the contact after the link's last.
static const hx_contact_input *keep_ground_forces(const hx_copy_worker *worker,
                                                  hx_copy_group *group, int link,
                                                  const hx_contact_input *contact,
                                                  const hx_pace *pace) {
    const hx_contact_input *end = worker->contacts.items + worker->ground_contact_count;
    int used = 0;
    for (int i = 0; i < group->forces_used[link] || (contact < end && contact->a.index == link);
         i++) {
        hx_vec3 *kept = hx_ground_force(group, link, i);
        hx_vec3 force = vec_zero();
        if (contact < end && contact->a.index == link) {
            force = vec_select(contact->target_speed > real_of(HX_NO_TARGET),
                               vec_reported(*kept, contact->impulse, pace), force);
            contact++;
        }
        *kept = vec_select(group->running, force, *kept);
        hx_mask bears = vec_largest(*kept) > 0;
        used = mask_any(bears) ? i + 1 : used;
        group->grounded |= bears & mask_of(!group->plan->is_foot[link]);
    }
    group->forces_used[link] = (uint8_t)used;
    return contact;
}

static void keep_self_forces(const hx_copy_worker *worker, hx_copy_group *group,
                             const hx_pace *pace) {
    hx_vec3 *forces = group->self_forces;
    for (int link = 0; link < group->plan->robot.link_count; link++) {
        forces[link] = vec_select(group->running, vec_zero(), forces[link]);
    }
    for (int i = worker->ground_contact_count; i < worker->contacts.count; i++) {
        const hx_contact_input *contact = &worker->contacts.items[i];
        hx_vec3 force = vec_select(group->running, vec_scale(contact->impulse, real_of(pace->rate)),
                                   vec_zero());
        forces[contact->a.index] = vec_add(forces[contact->a.index], force);
        forces[contact->b.index] = vec_sub(forces[contact->b.index], force);
    }
}

void hx_keep_forces(const hx_copy_worker *worker, hx_copy_group *group, const hx_pace *pace) {
    const hx_contact_input *next = worker->contacts.items;
    for (int link = 0; link < group->plan->robot.link_count; link++) {
        next = keep_ground_forces(worker, group, link, next, pace);
    }
    if (group->self_forces) {
        keep_self_forces(worker, group, pace);
    }
}
