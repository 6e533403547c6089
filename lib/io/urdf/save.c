// A model as URDF. What URDF has no words for goes in <hexa> elements, which other readers skip.
#include <hexa/urdf.h>

#include "base/check.h"
#include "base/maths.h"
#include "io/xml/write.h"
#include "legged/model.h"

// Yaw is taken out first, so that roll makes up for its error where pitch is a quarter turn.
static hexa_vec3 exact_rpy(hexa_quat rotation) {
    hexa_vec3 x = hexa_quat_rotate(rotation, (hexa_vec3){1, 0, 0});
    double level = hx_hypot(x.x, x.y);
    double yaw = level > 1e-12 ? hx_atan2(x.y, x.x) : 0;
    double pitch = hx_atan2(-x.z, level);
    hexa_quat roll = hexa_quat_mul(hexa_quat_invert(hexa_quat_from_rpy(0, pitch, yaw)), rotation);
    return (hexa_vec3){hexa_angle_wrap(2 * hx_atan2(roll.x, roll.w)), pitch, yaw};
}

static void put_origin(hx_buffer *out, const char *indent, hexa_pose pose) {
    hx_buffer_text(out, indent);
    hx_xml_put_vec3(out, "<origin xyz", pose.position);
    hx_xml_put_vec3(out, " rpy", exact_rpy(pose.rotation));
    hx_buffer_text(out, "/>\n");
}

static void put_mass(hx_buffer *out, const hexa_mass *mass) {
    hx_buffer_text(out, "    <inertial>\n");
    put_origin(out, "      ", hexa_pose_make(mass->center, hexa_quat_identity()));
    hx_xml_put_number(out, "      <mass value", mass->mass);
    hx_xml_put_number(out, "/>\n      <inertia ixx", mass->inertia.xx);
    hx_xml_put_number(out, " ixy", mass->inertia.xy);
    hx_xml_put_number(out, " ixz", mass->inertia.xz);
    hx_xml_put_number(out, " iyy", mass->inertia.yy);
    hx_xml_put_number(out, " iyz", mass->inertia.yz);
    hx_xml_put_number(out, " izz", mass->inertia.zz);
    hx_buffer_text(out, "/>\n    </inertial>\n");
}

static void put_geometry(hx_buffer *out, const hexa_shape_def *shape) {
    const hexa_geometry *form = &shape->geometry;
    bool capsule = form->kind == HEXA_GEOMETRY_CAPSULE;
    put_origin(out, "      ", shape->pose);
    hx_buffer_text(out, "      <geometry>");
    if (form->kind == HEXA_GEOMETRY_BOX) {
        hx_xml_put_vec3(out, "<box size", form->size);
    } else if (form->kind == HEXA_GEOMETRY_SPHERE) {
        hx_xml_put_number(out, "<sphere radius", form->radius);
    } else {
        hx_xml_put_number(out, "<cylinder radius", form->radius);
        hx_xml_put_number(out, " length", form->length + (capsule ? 2 * form->radius : 0));
    }
    hx_buffer_printf(out, "%s/></geometry>\n", capsule ? " hexa_capsule=\"true\"" : "");
}

static void put_shape(hx_buffer *out, const hexa_shape_def *shape) {
    hexa_color color = shape->color;
    hx_buffer_text(out, "    <visual>\n");
    put_geometry(out, shape);
    hx_buffer_printf(out, "      <material name=\"rgb_%02lx%02lx%02lx\">", lround(255 * color.r),
                     lround(255 * color.g), lround(255 * color.b));
    hx_xml_put_numbers(out, "<color rgba", (const double[]){color.r, color.g, color.b, color.a}, 4);
    hx_buffer_text(out, "/></material>\n    </visual>\n    <collision>\n");
    put_geometry(out, shape);
    hx_buffer_text(out, "    </collision>\n");
}

static void put_link(hx_buffer *out, const hexa_model *model, int index) {
    const hexa_link_def *link = &model->mechanism.links[index];
    hx_xml_put_text(out, "  <link name", model->mechanism.link_labels[index].name);
    hx_buffer_text(out, ">\n");
    put_mass(out, &link->mass);
    for (int k = 0; k < link->shape_count; k++) {
        put_shape(out, &link->shapes[k]);
    }
    hx_buffer_text(out, "  </link>\n");
}

static void put_mimic(hx_buffer *out, const hexa_model *model, int joint) {
    hexa_link_coupling coupling = hx_coupling_of(&model->mechanism, joint + 1);
    if (coupling.leader > 0) {
        hx_xml_put_text(out, "    <mimic joint",
                        model->mechanism.joint_labels[coupling.leader - 1].name);
        hx_xml_put_number(out, " multiplier", coupling.ratio);
        hx_xml_put_number(out, " offset", coupling.offset);
        hx_buffer_text(out, "/>\n");
    }
}

static void put_joint(hx_buffer *out, const hexa_model *model, int joint) {
    const hexa_link_def *link = &model->mechanism.links[joint + 1];
    const hexa_servo *servo = &link->servo;
    bool ranged = isfinite(servo->lower) || isfinite(servo->upper);
    hx_xml_put_text(out, "  <joint name", model->mechanism.joint_labels[joint].name);
    hx_xml_put_text(out, " type", ranged ? "revolute" : "continuous");
    hx_xml_put_text(out, ">\n    <parent link", model->mechanism.link_labels[link->parent].name);
    hx_xml_put_text(out, "/>\n    <child link", model->mechanism.link_labels[joint + 1].name);
    put_origin(out, "/>\n    ", link->pose);
    hx_xml_put_vec3(out, "    <axis xyz", link->axis);
    hx_xml_put_number(out, "/>\n    <limit effort", servo->max_torque);
    hx_xml_put_number(out, " velocity", servo->max_speed);
    if (ranged) {
        hx_xml_put_number(out, " lower", servo->lower);
        hx_xml_put_number(out, " upper", servo->upper);
    }
    hx_xml_put_number(out, "/>\n    <dynamics damping", servo->damping);
    hx_xml_put_number(out, " friction", servo->friction);
    if (link->rotor_inertia > 0) {
        hx_xml_put_number(out, " armature", link->rotor_inertia);
    }
    hx_xml_put_number(out, "/>\n    <hexa kp", servo->kp);
    hx_xml_put_number(out, " kd", servo->kd);
    hx_xml_put_number(out, " stand", link->angle);
    hx_buffer_text(out, "/>\n");
    put_mimic(out, model, joint);
    hx_buffer_text(out, "  </joint>\n");
}

static void put_settings(hx_buffer *out, const hexa_model *model) {
    const hexa_material *material = &model->mechanism.links[0].shapes[0].material;
    hx_xml_put_number(out, "  <hexa version=\"1\" friction", material->friction);
    hx_xml_put_number(out, " contact_stiffness", material->stiffness);
    hx_xml_put_number(out, " contact_damping", material->damping);
    hx_xml_put_number(out, " stance_reach", model->info.stance_reach);
    hx_xml_put_number(out, " stance_height", model->info.stance_height);
    hx_buffer_text(out, ">\n");
    for (const hexa_model_leg *leg = model->legs; leg < model->legs + model->info.leg_count;
         leg++) {
        hx_xml_put_text(out, "    <foot link", model->mechanism.link_labels[leg->foot_link].name);
        hx_xml_put_vec3(out, " xyz", leg->foot);
        hx_xml_put_number(out, " radius", leg->foot_radius);
        hx_buffer_text(out, "/>\n");
    }
    hx_buffer_text(out, "  </hexa>\n");
}

static hx_buffer format(const hexa_model *model) {
    hx_buffer out = {0};
    hx_xml_put_text(&out, HX_XML_DECLARATION "<robot name", model->info.name);
    hx_buffer_text(&out, ">\n");
    put_settings(&out, model);
    put_link(&out, model, 0);
    for (int joint = 0; joint < model->info.joint_count; joint++) {
        put_joint(&out, model, joint);
        put_link(&out, model, joint + 1);
    }
    hx_buffer_text(&out, "</robot>\n");
    return out;
}

hexa_status hexa_urdf_save(const hexa_model *model, const char *path) {
    HX_REQUIRE(model);
    HX_REQUIRE(path);
    hx_buffer text = format(model);
    return hx_xml_save(&text, path);
}

hexa_status hexa_urdf_format(const hexa_model *model, char *text, size_t capacity, size_t *length) {
    HX_REQUIRE(model);
    hx_buffer whole = format(model);
    return hx_xml_copy_out(&whole, text, capacity, length);
}
