// What a game sets on a body: its gravity, its locks, whether it is a bullet, and whether it takes
// part at all.
#include "base/check.h"
#include "physics/constraint.h"
#include "physics/world.h"

#define MAX_GRAVITY_SCALE 1e3

hexa_status hx_check_gravity_scale(double scale) {
    return hx_check(fabs(scale) <= MAX_GRAVITY_SCALE, "gravity_scale", "must be from -1000 to 1000",
                    scale);
}

hexa_status hx_check_locks(unsigned locks) {
    return hx_check(locks <= (HEXA_LOCK_MOVES | HEXA_LOCK_TURNS), "locks",
                    "must be a sum of hexa_body_lock bits", locks);
}

hexa_status hexa_body_get_gravity_scale(const hexa_world *world, hexa_body_id body, double *scale) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_REQUIRE(scale);
    *scale = found->state.gravity_scale;
    return HEXA_OK;
}

hexa_status hexa_body_set_gravity_scale(hexa_world *world, hexa_body_id body, double scale) {
    hx_body *found;
    HX_TRY(hx_body_edit_free(world, body, &found));
    HX_TRY(hx_check_gravity_scale(scale));
    found->state.gravity_scale = scale;
    hx_body_wake(world, found);
    return HEXA_OK;
}

hexa_status hexa_body_get_locks(const hexa_world *world, hexa_body_id body, unsigned *locks) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_REQUIRE(locks);
    *locks = found->state.locks;
    return HEXA_OK;
}

hexa_status hexa_body_set_locks(hexa_world *world, hexa_body_id body, unsigned locks) {
    hx_body *found;
    HX_TRY(hx_body_edit_free(world, body, &found));
    HX_TRY(hx_check_locks(locks));
    found->state.locks = locks;
    hx_body_wake(world, found);
    return HEXA_OK;
}

hexa_status hexa_body_get_bullet(const hexa_world *world, hexa_body_id body, bool *bullet) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_REQUIRE(bullet);
    *bullet = found->state.bullet;
    return HEXA_OK;
}

hexa_status hexa_body_set_bullet(hexa_world *world, hexa_body_id body, bool bullet) {
    hx_body *found;
    HX_TRY(hx_body_edit(world, body, &found));
    world->bullet_count += bullet - found->state.bullet;
    found->state.bullet = bullet;
    return HEXA_OK;
}

hexa_status hexa_body_get_enabled(const hexa_world *world, hexa_body_id body, bool *enabled) {
    hx_body *found;
    HX_TRY(hx_body_find(world, body, "body", &found));
    HX_REQUIRE(enabled);
    *enabled = hx_body_is_enabled(found);
    return HEXA_OK;
}

void hx_body_disable(hexa_world *world, hx_body *root) {
    hx_body_disturb(world, root);
    if (!root->state.asleep) {
        hx_awake_remove(world, root);
    }
    hx_body_drop_loads(root);
    root->state.disabled = true;
    root->state.known_asleep = root->state.has_target = false;
    world->contacts.dormant_stale = true;
}

hexa_status hexa_body_set_enabled(hexa_world *world, hexa_body_id body, bool enabled) {
    hx_body *found;
    HX_TRY(hx_body_edit(world, body, &found));
    if (enabled && !hx_body_is_enabled(found)) {
        found->root->state.disabled = false;
        hx_body_disturb(world, found->root);
    } else if (!enabled && hx_body_is_enabled(found)) {
        hx_body_disable(world, found->root);
    }
    return HEXA_OK;
}

hexa_status hexa_body_sleep(hexa_world *world, hexa_body_id body) {
    hx_body *found;
    HX_TRY(hx_body_edit(world, body, &found));
    if (!hx_body_is_dynamic(found)) {
        return hx_fail(HEXA_ERROR_STATE, "body", "is not dynamic, so sleeps whenever it is still");
    }
    if (!found->root->state.asleep) {
        hx_sleep_with_partners(world, found->root);
    }
    return HEXA_OK;
}
