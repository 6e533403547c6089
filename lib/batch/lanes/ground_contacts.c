// Each kind of solid against the ground, as balls and rods.
#include "batch/lanes/contacts.h"

#define BOX_EDGES 12
#define LEAST_LEAN                                                                                 \
    1e-3 // of a cylinder's axis from a normal, below which its rim has no lowest point

static void meet_ball(hx_link_search *search, hx_vec3 center, double radius, hx_mask open) {
    if (search->site.field) {
        hx_meet_ball(search, &center, radius, open);
        return;
    }
    hx_gap gap = ball_to_plane(center, real_of(radius), vec_zero(), vec_of((hexa_vec3){0, 0, 1}));
    hx_add_touch(search, &gap, open & (gap.distance <= 0));
}

HX_INLINE hx_real height_of(const hx_axes *link, hexa_vec3 point) {
    return link->origin.z + vec_dot((hx_vec3){link->x.z, link->y.z, link->z.z}, vec_of(point));
}

static void meet_round(hx_link_search *search, const hx_axes *link, hx_real ceiling) {
    const hx_solid *solid = search->solid;
    const hx_rod *core = &solid->core;
    hx_mask any_end = mask_of(false);
    for (int end = 0; end < (solid->kind == HEXA_GEOMETRY_CAPSULE ? 2 : 1); end++) {
        hx_mask open = search->group->running &
                       (height_of(link, core->ends[end]) - real_of(core->radius) <= ceiling);
        if (!solid->hidden_ends[end] && mask_any(open)) {
            meet_ball(search, axes_apply(link, core->ends[end]), core->radius, open);
        }
        any_end |= open;
    }
    if (search->site.field && solid->kind == HEXA_GEOMETRY_CAPSULE && mask_any(any_end)) {
        hx_meet_rod(search, link, core, any_end);
    }
}

// Four points of each rim, of which the first is its lowest over the ground under the centre.
static void meet_cylinder(hx_link_search *search, const hx_axes *link, hx_mask open) {
    const hx_solid *solid = search->solid;
    hx_axes own = hx_solid_axes(solid, link);
    hx_vec3 up = search->site.field ? hx_normal_under(&search->site, &own.origin)
                                    : vec_of((hexa_vec3){0, 0, 1});
    hx_vec3 down = vec_sub(vec_scale(own.z, vec_dot(own.z, up)), up);
    hx_real lean = real_sqrt(vec_dot(down, down));
    down = vec_select(lean > real_of(LEAST_LEAN),
                      vec_scale(down, 1 / real_max(lean, real_of(LEAST_LEAN))), own.x);
    hx_vec3 spoke = vec_scale(down, real_of(solid->half.x));
    for (int quarter = 0; quarter < 4; quarter++) {
        hx_vec3 middle = vec_add(own.origin, spoke);
        meet_ball(search, vec_add_scaled(middle, own.z, real_of(solid->half.z)), 0, open);
        meet_ball(search, vec_add_scaled(middle, own.z, real_of(-solid->half.z)), 0, open);
        spoke = vec_cross(own.z, spoke);
    }
    if (search->site.field) {
        hexa_vec3 half = hexa_vec3_scale(solid->frame.z, solid->half.z);
        hx_rod side = {{hexa_vec3_add(solid->center, half), hexa_vec3_sub(solid->center, half)},
                       solid->half.x};
        hx_meet_rod(search, link, &side, open);
    }
}

static void meet_box_sides(hx_link_search *search, const hx_axes *link, hx_real ceiling,
                           hx_mask open) {
    for (int i = 0; i < BOX_EDGES; i++) {
        hx_rod edge = hx_box_edge(search->solid, i);
        hx_real lowest = real_min(height_of(link, edge.ends[0]), height_of(link, edge.ends[1]));
        hx_mask low = open & (lowest - real_of(edge.radius) <= ceiling);
        if (mask_any(low)) {
            hx_meet_rod(search, link, &edge, low);
        }
    }
    hx_axes box = hx_solid_axes(search->solid, link);
    hx_meet_peaks(search, &box, open);
}

// Of the box that holds it.
HX_INLINE hx_real lowest_of(const hx_solid *solid, const hx_axes *link) {
    hx_vec3 up = {link->x.z, link->y.z, link->z.z};
    hx_vec3 lean = {real_abs(vec_dot(up, vec_of(solid->frame.x))),
                    real_abs(vec_dot(up, vec_of(solid->frame.y))),
                    real_abs(vec_dot(up, vec_of(solid->frame.z)))};
    return height_of(link, solid->center) - vec_dot(lean, vec_of(solid->half));
}

static void meet_angular(hx_link_search *search, const hx_axes *link, hx_real ceiling) {
    const hx_solid *solid = search->solid;
    hx_real lowest = lowest_of(solid, link);
    hx_mask open = search->group->running & (lowest <= ceiling);
    if (search->site.field && mask_any(open)) {
        hx_vec3 center = axes_apply(link, solid->center);
        ceiling = hx_ceiling_near(&search->site, &center, solid->bound);
        open &= lowest <= ceiling;
    }
    if (!mask_any(open)) {
        return;
    }
    for (int i = 0; i < solid->corner_count; i++) {
        hx_mask low = open & (height_of(link, solid->corners[i]) <= ceiling);
        if (mask_any(low)) {
            meet_ball(search, axes_apply(link, solid->corners[i]), 0, low);
        }
    }
    if (solid->kind == HEXA_GEOMETRY_CYLINDER) {
        meet_cylinder(search, link, open);
    } else if (solid->kind == HEXA_GEOMETRY_BOX && search->site.field) {
        meet_box_sides(search, link, ceiling, open);
    }
}

// Gives the link's contacts their sides and their first guesses, and moves on past them.
static void finish_link(hx_link_search *search, int link) {
    const hx_copy_group *group = search->group;
    for (int i = 0; i < search->used; i++) {
        hx_contact_input *contact = search->contacts++;
        contact->a = (hx_side){HX_SIDE_LINK, link, 0};
        contact->b = (hx_side){HX_SIDE_NONE, 0, 0};
        contact->friction *= group->friction_scale;
        contact->impulse = vec_select(
            search->count > i,
            vec_scale(*hx_ground_force(group, link, i), real_of(search->pace->step)), vec_zero());
    }
    search->used = 0;
}

void hx_find_ground_contacts(hx_copy_worker *worker, const hx_copy_group *group,
                             const hx_pace *pace) {
    const hx_copy_plan *plan = group->plan;
    const hx_axes *frames = hx_tree_frames(worker->placed);
    hx_link_search search = {.group = group, .pace = pace, .contacts = worker->contacts.items};
    hx_real ceiling = real_of(0);
    if (plan->ground.field) {
        search.site = hx_find_site(group);
        ceiling = hx_ceiling_near(&search.site, &frames->origin, plan->reach);
    }
    const hx_solid *end = plan->solids + plan->solid_count;
    for (const hx_solid *solid = plan->solids; solid < end; solid++) {
        search.solid = solid;
        if (hx_filters_meet(solid->shape, plan->ground.shapes) &&
            !(solid->link == 0 && plan->robot.fixed_base)) {
            (hx_is_round(solid) ? meet_round : meet_angular)(&search, &frames[solid->link],
                                                             ceiling);
        }
        if (solid + 1 == end || solid[1].link != solid->link) {
            finish_link(&search, solid->link);
        }
    }
    worker->contacts.count = (int)(search.contacts - worker->contacts.items);
}
