// Drawing a world through a host's callbacks.
#include "base/draw.h"

#include "base/check.h"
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

static void draw_shape(const hx_shape *shape, const hexa_draw *draw) {
    bool asleep = hx_body_is_dynamic(shape->body) && shape->body->root->state.asleep;
    hexa_color color =
        asleep && hx_draws(draw, HEXA_DRAW_SLEEP) ? dimmed(shape->state.color) : shape->state.color;
    color.a = shape->sensor ? hx_min(color.a, SENSOR_OPACITY) : color.a;
    hx_draw_solid(draw,
                  &(hexa_draw_solid){.key = hx_draw_key(HX_SHAPE, shape->object.id, 0),
                                     .geometry = shape->geometry.form,
                                     .pose = hexa_pose_mul(hx_body_pose(shape->body), shape->pose),
                                     .color = color,
                                     .asleep = asleep});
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

static void draw_link_joints(const hx_multibody *multibody, const hexa_draw *draw) {
    for (int joint = 0; joint < hx_joint_count(multibody); joint++) {
        draw_link_joint(multibody, joint, draw);
    }
}

// Joints and parts choose their own layers.
static void draw_object(hx_kind kind, const hx_object *object, const hexa_draw *draw) {
    const hx_body *body = (const hx_body *)object;
    const hx_constraint *constraint = (const hx_constraint *)object;
    const hx_part *part = (const hx_part *)object;
    if (kind == HX_BODY && hx_draws(draw, HEXA_DRAW_MASSES) && hx_body_is_dynamic(body) &&
        hx_body_is_enabled(body)) {
        hx_draw_point(draw, body->state.center, MASS_COLOR);
    } else if (kind == HX_SHAPE && hx_draws(draw, HEXA_DRAW_SHAPES) &&
               hx_body_is_enabled(((const hx_shape *)object)->body)) {
        draw_shape((const hx_shape *)object, draw);
    } else if (kind == HX_JOINT && !constraint->broken) {
        constraint->type->draw(constraint, draw);
    } else if (kind == HX_MULTIBODY && hx_draws(draw, HEXA_DRAW_JOINTS)) {
        draw_link_joints((const hx_multibody *)object, draw);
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
                draw_object(kind, hx_object_at(world, kind, slot), draw);
            }
        }
    }
    const hx_contact_set *set = &world->contacts.now;
    for (int i = 0; hx_draws(draw, HEXA_DRAW_CONTACTS) && i < set->pairs.count; i++) {
        draw_contacts(set, &set->pairs.items[i], draw);
    }
    return HEXA_OK;
}
