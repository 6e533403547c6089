// Drawing a world through a host's callbacks.
#include "base/draw.h"

#include "base/check.h"
#include "base/random.h"
#include "physics/constraint.h"
#include "physics/multibody/multibody.h"
#include "physics/world.h"

#define CONTACT_COLOR 0xE5484D
#define MASS_COLOR 0xF5A524
#define AXIS_COLOR 0x3E8BFF
#define RANGE_COLOR 0xF2C94C
#define SENSOR_OPACITY 0.25

static hexa_color dimmed(hexa_color color) {
    double grey = (color.r + color.g + color.b) / 3;
    return (hexa_color){0.3 * (color.r + grey), 0.3 * (color.g + grey),
                        0.3 * (color.b + grey) + 0.1, color.a};
}

// `solid` has its pose in the body.
static void draw_on_body(const hx_body *body, hexa_draw_solid solid, const hexa_draw *draw) {
    if (!hx_body_is_enabled(body)) {
        return;
    }
    solid.asleep = hx_body_is_dynamic(body) && body->root->state.asleep;
    solid.color =
        solid.asleep && hx_draws(draw, HEXA_DRAW_SLEEP) ? dimmed(solid.color) : solid.color;
    solid.pose = hexa_pose_mul(hx_body_pose(body), solid.pose);
    hx_draw_solid(draw, &solid);
}

static void draw_shape(const hexa_world *world, const hx_shape *shape, const hexa_draw *draw) {
    hexa_draw_solid solid = {.key = hx_draw_key(world, HX_SHAPE, &shape->object, 0),
                             .geometry = shape->geometry.form,
                             .pose = shape->pose,
                             .color = shape->state.color};
    solid.color.a = shape->sensor ? hx_min(solid.color.a, SENSOR_OPACITY) : solid.color.a;
    if (!shape->tread.is_wall && (!shape->covered || !hx_draws(draw, HEXA_DRAW_VISUALS))) {
        draw_on_body(shape->body, solid, draw);
    }
}

// A key has no bits to spare for so many pieces, so theirs are scattered over all keys.
static void draw_visuals(const hexa_world *world, const hx_multibody *multibody,
                         const hexa_draw *draw) {
    uint64_t keys = hx_draw_key(world, HX_MULTIBODY, &multibody->object, 0);
    for (int i = 0; i < multibody->appearance.count; i++) {
        const hexa_visual *visual = &multibody->appearance.visuals[i];
        hexa_draw_solid solid = {.key = hx_random_next(&keys),
                                 .geometry = visual->geometry,
                                 .pose = visual->pose,
                                 .color = visual->color};
        draw_on_body(multibody->links[visual->link], solid, draw);
    }
}

static void draw_travel(const hx_frame *link, hexa_vec3 axis, double back, double ahead,
                        const hexa_draw *draw) {
    if (ahead - back < HEXA_UNLIMITED) {
        hx_draw_line(draw, hexa_vec3_add_scaled(link->origin, axis, back),
                     hexa_vec3_add_scaled(link->origin, axis, ahead), RANGE_COLOR);
    }
}

static void draw_link_joint(const hx_multibody *multibody, int joint, const hexa_draw *draw) {
    const hx_frame *link = &multibody->links[joint + 1]->state.frame;
    const hexa_servo *servo = &multibody->drives[joint].servo;
    double angle = multibody->state->joints[joint].angle;
    hexa_vec3 axis = hx_frame_rotate(link, multibody->joints[joint].axis);
    hexa_vec3 spoke = hexa_vec3_scale(hx_frame_rotate(link, multibody->joints[joint].spoke),
                                      draw->marker_size / 2);
    hx_draw_line(draw, link->origin, hexa_vec3_add_scaled(link->origin, axis, draw->marker_size),
                 AXIS_COLOR);
    if (multibody->joints[joint].slides) {
        draw_travel(link, axis, servo->lower - angle, servo->upper - angle, draw);
    } else if (servo->upper - servo->lower < 2 * HEXA_PI) {
        hx_draw_line(draw, link->origin, hexa_vec3_add(link->origin, spoke), RANGE_COLOR);
        hx_draw_arc(draw, link->origin, axis, spoke, servo->lower - angle, servo->upper - angle,
                    RANGE_COLOR);
    }
}

static void draw_multibody(const hexa_world *world, const hx_multibody *multibody,
                           const hexa_draw *draw) {
    if (hx_draws(draw, HEXA_DRAW_SHAPES) && hx_draws(draw, HEXA_DRAW_VISUALS)) {
        draw_visuals(world, multibody, draw);
    }
    for (int j = 0; hx_draws(draw, HEXA_DRAW_JOINTS) && j < hx_joint_count(multibody); j++) {
        draw_link_joint(multibody, j, draw);
    }
}

// Joints and parts choose their own layers.
static void draw_object(const hexa_world *world, hx_kind kind, const hx_object *object,
                        const hexa_draw *draw) {
    const hx_body *body = (const hx_body *)object;
    const hx_constraint *constraint = (const hx_constraint *)object;
    const hx_part *part = (const hx_part *)object;
    if (kind == HX_BODY && hx_draws(draw, HEXA_DRAW_MASSES) && hx_body_is_dynamic(body) &&
        hx_body_is_enabled(body)) {
        hx_draw_point(draw, body->state.center, MASS_COLOR);
    } else if (kind == HX_SHAPE && hx_draws(draw, HEXA_DRAW_SHAPES)) {
        draw_shape(world, (const hx_shape *)object, draw);
    } else if (kind == HX_JOINT && !constraint->broken) {
        constraint->type->draw(constraint, draw);
    } else if (kind == HX_MULTIBODY) {
        draw_multibody(world, (const hx_multibody *)object, draw);
    } else if (kind == HX_PART && part->type->draw) {
        part->type->draw(part, draw);
    }
}

static void draw_contacts(const hx_contact_set *set, const hx_pair *pair, const hexa_draw *draw) {
    for (int i = 0; i < pair->touch_count; i++) {
        const hx_contact *contact = &set->contacts.items[pair->first_contact + i];
        hx_draw_point(draw, contact->point, CONTACT_COLOR);
        hx_draw_line(draw, contact->point,
                     hexa_vec3_add_scaled(contact->point, contact->normal, draw->marker_size),
                     CONTACT_COLOR);
    }
}

hexa_status hexa_world_draw(const hexa_world *world, const hexa_draw *draw) {
    HX_REQUIRE(world);
    HX_TRY(hx_check_draw(draw));
    for (hx_kind kind = 0; kind < HX_KIND_COUNT; kind++) {
        for (int slot = 0; slot < hx_slot_count(world, kind); slot++) {
            if (hx_object_at(world, kind, slot)) {
                draw_object(world, kind, hx_object_at(world, kind, slot), draw);
            }
        }
    }
    const hx_contact_set *set = &world->contacts.now;
    for (int i = 0; hx_draws(draw, HEXA_DRAW_CONTACTS) && i < set->pairs.count; i++) {
        draw_contacts(set, &set->pairs.items[i], draw);
    }
    return HEXA_OK;
}
