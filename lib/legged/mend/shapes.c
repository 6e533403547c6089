// The shapes that a legged robot needs and its file may lack: a torso, bones, shins and feet.
#include <hexa/world.h>

#include "collision/bounds.h"
#include "legged/leg_layout.h"
#include "legged/mend/stages.h"
#include "model/extent.h"

// In leg lengths.
#define BONE_RADIUS 0.02
#define FOOT_GAP 0.15 // between a foot's centre and any other shape, which would otherwise drag

#define SHIN_SHARE 0.6   // of the foot's radius
#define MADE_UP_SHAPES 3 // on one link, at most: a bone, a shin and a foot

static void add_rod(hx_mending *mending, int body, hexa_vec3 from, hexa_vec3 span, double radius) {
    hexa_shape_def *rod = hx_mend_add_shape(mending, body, HX_LINK_RGB);
    rod->geometry = hexa_geometry_capsule(hx_max(radius, HEXA_MIN_SIZE), hexa_vec3_length(span));
    rod->pose = hexa_pose_make(hexa_vec3_add_scaled(from, span, 0.5),
                               hexa_quat_between((hexa_vec3){0, 0, 1}, span));
}

static void note_made_up(hexa_mechanism *mechanism, int body) {
    hx_note(mechanism, HEXA_NOTE_SHAPES, mechanism->link_labels[body],
            "shape made up for a link with none");
}

static void add_torso_box(hx_legged_mending *robot) {
    hexa_model *model = robot->model;
    hx_bounds hips = hx_bounds_empty();
    for (int i = 0; i < robot->leg_count; i++) {
        hx_bounds_add(&hips, hexa_pose_apply(model->info.file_frame, robot->legs[i].hip));
    }
    hexa_vec3 size = hx_bounds_size(&hips);
    hexa_shape_def *box = hx_mend_add_shape(robot->mending, 0, HX_BASE_RGB);
    box->geometry = hx_geometry_at_least(hexa_geometry_box(size.x, size.y, size.z),
                                         0.15 * model->info.leg_length);
    box->pose.position = hx_bounds_center(&hips);
    note_made_up(&model->mechanism, 0);
}

static void add_bones(hx_mending *mending, const hx_leg_candidate *leg) {
    hx_leg_layout layout = hx_leg_lay_out(&leg->def, NULL);
    for (int j = 0; j < leg->def.joint_count; j++) {
        const hx_draft_node *node = &mending->nodes[leg->nodes[j]];
        hexa_vec3 from = hexa_pose_unapply(node->pose, layout.pivots[j]);
        hexa_vec3 span = hexa_vec3_sub(hexa_pose_unapply(node->pose, layout.pivots[j + 1]), from);
        double length = hexa_vec3_length(span);
        if (mending->mechanism->links[node->body].shape_count == 0 &&
            length > FOOT_GAP * leg->length) {
            add_rod(mending, node->body, from, span, BONE_RADIUS * leg->length);
            note_made_up(mending->mechanism, node->body);
        }
    }
}

hexa_status hx_mend_legged_shapes(hx_legged_mending *robot) {
    hx_mending *mending = robot->mending;
    HX_TRY(hx_mend_shapes(mending, MADE_UP_SHAPES));
    if (mending->mechanism->links[0].shape_count == 0) {
        add_torso_box(robot);
    }
    for (int i = 0; i < robot->leg_count; i++) {
        add_bones(mending, &robot->legs[i]);
    }
    return HEXA_OK;
}

// The one of a shape's lengths that runs most nearly toward `point`, or null if none does.
static double *length_toward(hexa_geometry *form, hexa_vec3 point, hexa_vec3 *axis) {
    hexa_vec3 way = {fabs(point.x), fabs(point.y), fabs(point.z)};
    if (way.z >= way.x && way.z >= way.y && form->kind != HEXA_GEOMETRY_SPHERE) {
        *axis = (hexa_vec3){0, 0, copysign(1, point.z)};
        return form->kind == HEXA_GEOMETRY_BOX ? &form->size.z : &form->length;
    }
    if (form->kind != HEXA_GEOMETRY_BOX) {
        return NULL;
    }
    *axis = way.x > way.y ? (hexa_vec3){copysign(1, point.x), 0, 0}
                          : (hexa_vec3){0, copysign(1, point.y), 0};
    return way.x > way.y ? &form->size.x : &form->size.y;
}

// Ends a shape `gap` short of the foot. False if nothing of it is left.
static bool cut_back(hexa_shape_def *shape, hexa_vec3 foot, double gap) {
    hexa_vec3 axis = {0, 0, 0};
    double *length = length_toward(&shape->geometry, hexa_pose_unapply(shape->pose, foot), &axis);
    if (!length) {
        return false;
    }
    axis = hexa_quat_rotate(shape->pose.rotation, axis);
    double cut = hx_shape_extent(shape, axis) + gap - hexa_vec3_dot(foot, axis);
    *length -= cut;
    shape->pose.position = hexa_vec3_add_scaled(shape->pose.position, axis, -cut / 2);
    return *length > 0.1 * gap;
}

static bool is_the_foot(const hexa_shape_def *shape, hexa_vec3 foot, double gap) {
    return shape->geometry.kind == HEXA_GEOMETRY_SPHERE &&
           hexa_vec3_distance(shape->pose.position, foot) < 1e-6 * gap;
}

// A saved file's shapes are already clear, and lose only the foot, which is added again.
static void clear_of_foot(hx_mending *mending, int body, hexa_vec3 foot, double gap) {
    hexa_link_def *link = &mending->mechanism->links[body];
    int kept = 0;
    bool changed = false;
    for (int k = 0; k < link->shape_count; k++) {
        hexa_shape_def shape = mending->shapes[body][k];
        bool near = mending->draft->was_saved ? is_the_foot(&shape, foot, gap)
                                              : hx_shape_distance(&shape, foot) < 0.999 * gap;
        changed = changed || (near && !is_the_foot(&shape, foot, gap));
        if (!near || cut_back(&shape, foot, gap)) {
            mending->shapes[body][kept++] = shape;
        }
    }
    link->shape_count = kept;
    if (changed) {
        hx_note(mending->mechanism, HEXA_NOTE_SHAPES, mending->mechanism->link_labels[body],
                "ended short of the foot, not to drag");
    }
}

// Fills the gap above a foot with a rod, so that no edge can catch in it. The rod is thinner than
// the foot, so it does not drag.
static void add_shin(hx_mending *mending, const hexa_model_leg *leg) {
    const hexa_link_def *link = &mending->mechanism->links[leg->foot_link];
    hexa_vec3 top = hx_nearest_on_axis((hexa_vec3){0, 0, 0}, link->axis, leg->foot);
    double gap = hexa_vec3_distance(top, leg->foot);
    for (int k = 0; k < link->shape_count; k++) {
        double distance = hx_shape_distance(&link->shapes[k], leg->foot);
        top = distance < gap ? link->shapes[k].pose.position : top;
        gap = hx_min(gap, distance);
    }
    if (gap > leg->foot_radius) {
        add_rod(mending, leg->foot_link, leg->foot, hexa_vec3_sub(top, leg->foot),
                SHIN_SHARE * leg->foot_radius);
    }
}

static void add_foot(hx_legged_mending *robot, int index, const hexa_pose *poses) {
    hx_mending *mending = robot->mending;
    hexa_model *model = robot->model;
    const hexa_model_leg *leg = &model->legs[index];
    hexa_vec3 foot = hexa_pose_apply(poses[leg->foot_link], leg->foot);
    for (int body = leg->first_joint + 2; body <= leg->foot_link; body++) {
        clear_of_foot(mending, body, hexa_pose_unapply(poses[body], foot),
                      FOOT_GAP * robot->legs[index].length);
    }
    if (!mending->draft->was_saved) {
        add_shin(mending, leg);
    }
    hexa_shape_def *sphere = hx_mend_add_shape(mending, leg->foot_link, HX_FOOT_RGB);
    sphere->geometry = hx_geometry_at_least(hexa_geometry_sphere(leg->foot_radius), HEXA_MIN_SIZE);
    sphere->pose.position = leg->foot;
    if (robot->legs[index].foot_note) {
        hx_note_value(&model->mechanism, HEXA_NOTE_FEET,
                      model->mechanism.link_labels[leg->foot_link], robot->legs[index].foot_note,
                      leg->foot_radius, "m");
    }
}

// Three feet sink about L / 1500 under the robot's weight.
static void set_material(hx_mending *mending, hexa_model *model) {
    double length = model->info.leg_length;
    hexa_material material = {.friction = mending->def->friction,
                              .stiffness = 500 * model->info.mass * HX_GRAVITY / length};
    material.damping = 0.03 * sqrt(length / HX_GRAVITY) * material.stiffness;
    if (mending->draft->contact_stiffness > 0) {
        material.stiffness = mending->draft->contact_stiffness;
        material.damping = mending->draft->contact_damping;
    } else {
        hx_note_value(&model->mechanism, HEXA_NOTE_GAINS, HX_WHOLE_ROBOT, "contact stiffness",
                      material.stiffness, "N/m");
    }
    for (int body = 0; body < model->info.link_count; body++) {
        for (int k = 0; k < model->mechanism.links[body].shape_count; k++) {
            mending->shapes[body][k].material = material;
        }
    }
}

void hx_mend_feet(hx_legged_mending *robot) {
    hexa_pose poses[HEXA_MAX_LINKS];
    hx_mechanism_place(&robot->model->mechanism, poses);
    for (int i = 0; i < robot->leg_count; i++) {
        add_foot(robot, i, poses);
    }
    set_material(robot->mending, robot->model);
}
