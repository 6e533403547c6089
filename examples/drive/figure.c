// A robot drawn from its gait alone, which is all that a gait file tells of it.
#include "drive/drive.h"

#define THICKNESS 0.025 // of the robot's radius
#define BODY_COLOR 0x8A97A8
#define LEG_COLOR 0x3F6FB5
#define MARKED_COLOR 0xF28C1E
#define NOSE_COLOR 0xD04030

double figure_radius(const hexa_gait_def *def) {
    double radius = 0;
    for (int i = 0; i < def->leg_count; i++) {
        radius = fmax(radius, hexa_vec3_length(def->legs[i].foot));
    }
    return radius;
}

// Each stick gets the next key. Its length never changes, since a key's geometry must not.
typedef struct stick_drawer {
    const hexa_draw *draw;
    double radius;
    uint32_t key;
} stick_drawer;

static void draw_stick(stick_drawer *own, hexa_pose frame, hexa_vec3 from, hexa_vec3 to,
                       uint32_t rgb) {
    hexa_vec3 along = hexa_vec3_sub(to, from);
    hexa_pose local = {hexa_vec3_add_scaled(from, along, 0.5),
                       hexa_quat_between((hexa_vec3){0, 0, 1}, along)};
    example_draw_solid(own->draw, own->key++,
                       hexa_geometry_capsule(own->radius, fmax(hexa_vec3_length(along), 1e-6)),
                       hexa_pose_mul(frame, local), rgb);
}

static void draw_leg(stick_drawer *own, const hexa_leg_def *leg, const double *angles,
                     hexa_pose frame, int marked) {
    for (int j = 0; j < leg->joint_count; j++) {
        const hexa_leg_joint *joint = &leg->joints[j];
        hexa_quat turn = hexa_quat_from_axis_angle(joint->axis, angles[j]);
        hexa_vec3 shift = hexa_vec3_sub(joint->anchor, hexa_quat_rotate(turn, joint->anchor));
        frame = hexa_pose_mul(frame, (hexa_pose){shift, turn});
        draw_stick(own, frame, joint->anchor,
                   j + 1 < leg->joint_count ? joint[1].anchor : leg->foot,
                   j == marked ? MARKED_COLOR : LEG_COLOR);
        example_draw_solid(own->draw, own->key++, hexa_geometry_sphere(1.5 * own->radius),
                           hexa_pose_mul(frame, (hexa_pose){joint->anchor, hexa_quat_identity()}),
                           j == marked ? MARKED_COLOR : BODY_COLOR);
    }
}

// The bar between the two front hips is red.
void figure_draw(const hexa_gait_def *def, const double *angles, hexa_pose body, int marked,
                 const hexa_draw *draw) {
    stick_drawer own = {draw, THICKNESS * figure_radius(def), 1};
    for (int i = 0; i < def->leg_count; i++) {
        const hexa_leg_def *leg = &def->legs[i];
        draw_stick(&own, body, leg->joints[0].anchor,
                   def->legs[(i + 1) % def->leg_count].joints[0].anchor,
                   i + 1 == def->leg_count ? NOSE_COLOR : BODY_COLOR);
        draw_leg(&own, leg, angles, body, marked);
        angles += leg->joint_count;
        marked -= leg->joint_count;
    }
}
