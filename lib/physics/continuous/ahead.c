// Contacts ahead.
#include "physics/continuous/moving_pair.h"

// The contact is linear about the pose at `time`: it acts on the mover at the arm that it has then.
static void add_ahead(const hexa_world *world, const hx_moving_pair *pair, hx_touch_point touch,
                      double time, hx_contacts_ahead *ahead) {
    const hx_motion *own = &pair->moving[0].motion;
    const hx_motion *others = &pair->moving[1].motion;
    hexa_vec3 point = vec_add(own->pivot, hx_motion_arm(own, touch.point, time));
    double closing =
        vec_dot(touch.normal, vec_sub(hx_motion_velocity(others, hx_motion_arm(others, point, 0)),
                                      hx_motion_velocity(own, hx_motion_arm(own, point, 0))));
    double gap = closing * time - touch.depth;
    if (closing <= 0 || (gap <= 0 && !hx_is_soft(pair->shapes[0], pair->shapes[1]))) {
        return;
    }
    double room = hx_max(gap + HX_AIM * pair->allowance, 0);
    double now = vec_dot(touch.normal, vec_sub(hx_body_velocity_at(pair->shapes[1]->body, point),
                                               hx_body_velocity_at(pair->shapes[0]->body, point)));
    ahead->items[ahead->count++] = (hx_contact){
        .point = point,
        .normal = touch.normal,
        .depth = -gap,
        .target_speed = -room * world->pace.rate,
        .impact_speed = now + (closing * world->pace.rate - now) * hx_min(room / closing, 1)};
}

static void collide_ahead(hexa_world *world, const hx_moving_pair *pair, hx_contacts_ahead *ahead) {
    hx_impact impact = hx_find_impact(pair, HX_LOOK * pair->allowance);
    if (impact.time == HUGE_VAL) {
        return;
    }
    double time = hx_min(impact.time + HX_LEAP * pair->thickness / pair->travel, 1);
    hx_frame frames[2];
    for (int i = 0; i < 2; i++) {
        frames[i] = hx_motion_apply(&pair->moving[i].motion, pair->moving[i].start.frame, time);
    }
    hx_manifold manifold;
    hx_collide((hx_placed_geometry){&pair->shapes[0]->geometry, &frames[0]},
               (hx_placed_geometry){&pair->shapes[1]->geometry, &frames[1]},
               world->def.pair_contacts, &manifold);
    for (int i = 0; i < manifold.count; i++) {
        add_ahead(world, pair, manifold.points[i], time, ahead);
    }
}

static bool is_mover(const hx_body *body, const hx_body *other) {
    return !hx_body_is_movable(other) ||
           (hx_body_is_movable(body) && vec_dot(body->state.linear, body->state.linear) >=
                                            vec_dot(other->state.linear, other->state.linear));
}

void hx_look_ahead(hexa_world *world, hx_shape *a, hx_shape *b, bool touching,
                   hx_contacts_ahead *ahead) {
    bool coarse = hx_is_soft(a, b) || a->body->multibody || b->body->multibody;
    if (!hx_is_swept(world, hx_body_is_movable(a->body) ? a : b,
                     hx_body_is_movable(a->body) ? b : a, coarse)) {
        return;
    }
    hx_shape *mover = is_mover(a->body, b->body) ? a : b;
    hx_shape *other = mover == a ? b : a;
    hx_moving_pair pair = hx_pair_up(mover, hx_expected_motion(world, mover->body), other,
                                     hx_expected_motion(world, other->body), coarse);
    bool leaps = !touching && hx_is_unjointed(mover->body) &&
                 hx_body_is_fast(mover->body, world->contacts.pass) &&
                 hexa_vec3_length(pair.moving[0].motion.shift) > HX_LEAP * pair.thickness;
    if (!leaps) {
        collide_ahead(world, &pair, ahead);
    } else if (hx_body_is_movable(other->body)) {
        hx_plan_stop(&pair, &mover->body->stop); // after the solve the other may have moved on
    }
    for (int i = 0; mover == b && i < ahead->count; i++) {
        ahead->items[i].normal = vec_scale(ahead->items[i].normal, -1);
    }
}
