// A mechanism as MJCF.
#include <hexa/mjcf.h>
#include <string.h>

#include "base/check.h"
#include "base/frame.h"
#include "io/mjcf/custom.h"
#include "io/number.h"
#include "io/xml/write.h"
#include "model/mechanism.h"
#include "physics/mass.h"

#define LONGEST_STEP 0.002 // s
#define SHORTEST_STEP 0.00025

// Friction that holds a foot, and contacts that are about as firm as the library's own. The robot's
// geoms meet the floor and not each other.
#define SETTINGS                                                                                   \
    "  <compiler angle=\"radian\" autolimits=\"true\"/>\n"                                         \
    "  <option timestep=\"%s\" integrator=\"implicitfast\" cone=\"elliptic\" "                     \
    "impratio=\"10\"/>\n"                                                                          \
    "  <default>\n"                                                                                \
    "    <default class=\"link\">\n"                                                               \
    "      <geom conaffinity=\"0\" priority=\"1\" solref=\"0.008 1\" solimp=\"0.95 0.99 "          \
    "0.001\"/>\n"                                                                                  \
    "    </default>\n"                                                                             \
    "  </default>\n"

#define SCENERY                                                                                    \
    "    <light directional=\"true\" pos=\"0 0 3\"/>\n"                                            \
    "    <geom name=\"floor\" type=\"plane\" size=\"0 0 1\"/>\n"

static void indent(hx_buffer *out, int depth) {
    hx_buffer_printf(out, "%*s", 2 * depth, "");
}

static void put_pose(hx_buffer *out, hexa_pose pose) {
    hexa_quat q = pose.rotation;
    hx_xml_put_vec3(out, " pos", pose.position);
    hx_xml_put_numbers(out, " quat", (const double[]){q.w, q.x, q.y, q.z}, 4);
}

// MuJoCo refuses a moment that is over the sum of the other two, as a thin plate's rounded one is.
static void put_mass(hx_buffer *out, const hexa_mass *mass) {
    const double margin = 1 - 1e-12;
    hexa_quat axes;
    hexa_vec3 m = hx_principal_moments(&mass->inertia, &axes);
    m = (hexa_vec3){hx_min(m.x, margin * (m.y + m.z)), hx_min(m.y, margin * (m.x + m.z)),
                    hx_min(m.z, margin * (m.x + m.y))};
    hx_xml_put_number(out, "<inertial mass", mass->mass);
    put_pose(out, hexa_pose_make(mass->center, axes));
    hx_xml_put_vec3(out, " diaginertia", m);
    hx_buffer_text(out, "/>\n");
}

static void put_geom(hx_buffer *out, const hexa_shape_def *shape, int link, int index) {
    const hexa_geometry *form = &shape->geometry;
    hexa_color color = shape->color;
    if (form->kind == HEXA_GEOMETRY_HULL) {
        hx_buffer_printf(out, "<geom type=\"mesh\" mesh=\"hull_%d_%d\"", link, index);
    } else if (form->kind == HEXA_GEOMETRY_BOX) {
        hx_xml_put_vec3(out, "<geom type=\"box\" size", hexa_vec3_scale(form->size, 0.5));
    } else if (form->kind == HEXA_GEOMETRY_SPHERE || form->length == 0) {
        hx_xml_put_number(out, "<geom type=\"sphere\" size", form->radius);
    } else {
        hx_xml_put_text(out, "<geom type",
                        form->kind == HEXA_GEOMETRY_CAPSULE ? "capsule" : "cylinder");
        hx_xml_put_numbers(out, " size", (const double[]){form->radius, form->length / 2}, 2);
    }
    put_pose(out, shape->pose);
    hx_xml_put_number(out, " friction", shape->material.friction);
    hx_xml_put_numbers(out, " rgba", (const double[]){color.r, color.g, color.b, color.a}, 4);
    hx_buffer_text(out, "/>\n");
}

// MuJoCo needs some room between a joint's stops.
static void put_joint(hx_buffer *out, const hexa_link_def *link, const char *name) {
    const hexa_servo *servo = &link->servo;
    hx_xml_put_text(out, "<joint name", name);
    hx_xml_put_text(out, " type", link->joint == HEXA_LINK_SLIDER ? "slide" : "hinge");
    hx_xml_put_vec3(out, " axis", link->axis);
    if (isfinite(servo->lower) || isfinite(servo->upper)) {
        double upper = servo->upper > servo->lower ? servo->upper : servo->lower + 1e-6;
        hx_xml_put_numbers(out, " range", (const double[]){servo->lower, upper}, 2);
    }
    hx_xml_put_number(out, " armature", link->rotor_inertia);
    hx_xml_put_number(out, " damping", servo->damping);
    hx_xml_put_number(out, " frictionloss", servo->friction);
    hx_buffer_text(out, "/>\n");
}

// Lists the links in the order in which it writes them, which is that of MuJoCo's joints.
typedef struct link_order {
    int links[HEXA_MAX_LINKS];
    int count;
} link_order;

static void put_body(hx_buffer *out, const hexa_mechanism *mechanism, int index, int depth,
                     link_order *order) {
    const hexa_link_def *link = &mechanism->links[index];
    const char *name = mechanism->link_labels[index].name;
    order->links[order->count++] = index;
    indent(out, depth);
    hx_buffer_text(out, index == 0 ? "<body childclass=\"link\"" : "<body");
    if (strcmp(name, "world") != 0) { // which MuJoCo keeps for itself
        hx_xml_put_text(out, " name", name);
    }
    put_pose(out, index == 0 ? mechanism->pose : link->pose);
    hx_buffer_text(out, ">\n");
    indent(out, depth + 1);
    put_mass(out, &link->mass);
    if (index > 0) {
        indent(out, depth + 1);
        put_joint(out, link, mechanism->joint_labels[index - 1].name);
    } else if (!mechanism->fixed_base) {
        indent(out, depth + 1);
        hx_buffer_text(out, "<freejoint/>\n");
    }
    for (int k = 0; k < link->shape_count; k++) {
        indent(out, depth + 1);
        put_geom(out, &link->shapes[k], index, k);
    }
    for (int child = index + 1; child < mechanism->link_count; child++) {
        if (mechanism->links[child].parent == index) {
            put_body(out, mechanism, child, depth + 1, order);
        }
    }
    indent(out, depth);
    hx_buffer_text(out, "</body>\n");
}

static void put_hull(hx_buffer *out, const hexa_geometry *hull) {
    for (int i = 0; i < 3 * hull->vertex_count; i++) {
        hexa_vec3 vertex = hull->vertices[i / 3];
        hx_buffer_text(out, i > 0 ? " " : "");
        hx_buffer_number(out, (const double[]){vertex.x, vertex.y, vertex.z}[i % 3]);
    }
}

static void put_assets(hx_buffer *out, const hexa_mechanism *mechanism) {
    hx_buffer_text(out, "  <asset>\n");
    for (int i = 0; i < mechanism->link_count; i++) {
        for (int k = 0; k < mechanism->links[i].shape_count; k++) {
            const hexa_geometry *form = &mechanism->links[i].shapes[k].geometry;
            if (form->kind == HEXA_GEOMETRY_HULL) {
                hx_buffer_printf(out, "    <mesh name=\"hull_%d_%d\" vertex=\"", i, k);
                put_hull(out, form);
                hx_buffer_text(out, "\"/>\n");
            }
        }
    }
    hx_buffer_text(out, "  </asset>\n");
}

static void put_equalities(hx_buffer *out, const hexa_mechanism *mechanism) {
    hx_buffer_text(out, "  <equality>\n");
    for (int i = 1; i < mechanism->link_count; i++) {
        hexa_link_coupling coupling = hx_coupling_of(mechanism, i);
        if (coupling.leader > 0) {
            hx_xml_put_text(out, "    <joint joint1", mechanism->joint_labels[i - 1].name);
            hx_xml_put_text(out, " joint2", mechanism->joint_labels[coupling.leader - 1].name);
            hx_xml_put_numbers(out, " polycoef",
                               (const double[]){coupling.offset, coupling.ratio, 0, 0, 0}, 5);
            hx_buffer_text(out, " solref=\"0.005 1\" solimp=\"0.95 0.99 0.001\"/>\n");
        }
    }
    hx_buffer_text(out, "  </equality>\n");
}

static void put_actuators(hx_buffer *out, const hexa_mechanism *mechanism) {
    hx_buffer_text(out, "  <actuator>\n");
    for (int i = 1; i < mechanism->link_count; i++) {
        const hexa_servo *servo = &mechanism->links[i].servo;
        if (hx_coupling_of(mechanism, i).leader > 0) {
            continue;
        }
        hx_xml_put_text(out, "    <position name", mechanism->joint_labels[i - 1].name);
        hx_xml_put_text(out, " joint", mechanism->joint_labels[i - 1].name);
        hx_xml_put_number(out, " kp", servo->kp);
        hx_xml_put_number(out, " kv", servo->kd);
        if (isfinite(servo->max_torque)) {
            double most = hx_max(servo->max_torque, 1e-12); // a range of 0 to 0 means none
            hx_xml_put_numbers(out, " forcerange", (const double[]){-most, most}, 2);
        }
        hx_buffer_text(out, "/>\n");
    }
    hx_buffer_text(out, "  </actuator>\n");
}

static void put_keyframe(hx_buffer *out, const hexa_mechanism *mechanism, const link_order *order,
                         const hexa_keyframe *keyframe) {
    hexa_vec3 at = keyframe->pose.position;
    hexa_quat q = keyframe->pose.rotation;
    double values[7 + HEXA_MAX_LINKS] = {at.x, at.y, at.z, q.w, q.x, q.y, q.z};
    int count = mechanism->fixed_base ? 0 : 7;
    for (int i = 1; i < order->count; i++) {
        values[count++] = keyframe->angles[order->links[i] - 1];
    }
    hx_xml_put_text(out, "    <key name", keyframe->name);
    hx_xml_put_numbers(out, " qpos", values, count);
    count = 0;
    for (int i = 1; i < mechanism->link_count; i++) {
        values[count] = keyframe->angles[i - 1];
        count += hx_coupling_of(mechanism, i).leader == 0;
    }
    hx_xml_put_numbers(out, " ctrl", values, count);
    hx_buffer_text(out, "/>\n");
}

// The first is the pose that it starts in, which comes from its own first if it has any.
static void put_keyframes(hx_buffer *out, const hexa_mechanism *mechanism,
                          const link_order *order) {
    double angles[HEXA_MAX_LINKS] = {0};
    for (int i = 1; i < mechanism->link_count; i++) {
        angles[i - 1] = mechanism->links[i].angle;
    }
    const char *name = mechanism->keyframe_count > 0 ? mechanism->keyframes[0].name : "home";
    hx_buffer_text(out, "  <keyframe>\n");
    put_keyframe(out, mechanism, order, &(hexa_keyframe){name, mechanism->pose, angles});
    for (int i = 1; i < mechanism->keyframe_count; i++) {
        put_keyframe(out, mechanism, order, &mechanism->keyframes[i]);
    }
    hx_buffer_text(out, "  </keyframe>\n");
}

static void put_custom(hx_buffer *out, const hexa_mechanism *mechanism) {
    hx_buffer_text(out, "  <custom>\n    <numeric name=\"" HX_MJCF_VERSION "\" data=\"1\"/>\n");
    if (mechanism->faces_x) {
        hx_buffer_text(out, "    <numeric name=\"" HX_MJCF_FACES_X "\" data=\"1\"/>\n");
    }
    for (int i = 1; i < mechanism->link_count; i++) {
        hx_buffer name = {0};
        hx_buffer_printf(&name, HX_MJCF_MAX_SPEED "%s", mechanism->joint_labels[i - 1].name);
        out->failed = out->failed || name.failed;
        if (isfinite(mechanism->links[i].servo.max_speed)) {
            hx_xml_put_text(out, "    <numeric name", name.data);
            hx_xml_put_number(out, " data", mechanism->links[i].servo.max_speed);
            hx_buffer_text(out, "/>\n");
        }
        hx_buffer_free(&name);
    }
    hx_buffer_text(out, "  </custom>\n");
}

// Of all that a joint carries, about its axis or along it, as the mechanism starts.
static double carried_inertia(const hexa_mechanism *mechanism, const hexa_pose *poses, int link) {
    const hexa_link_def *own = &mechanism->links[link];
    hexa_vec3 axis = hexa_quat_rotate(poses[link].rotation, hexa_vec3_normalize(own->axis));
    bool carried[HEXA_MAX_LINKS] = {false};
    double sum = own->rotor_inertia;
    for (int i = link; i < mechanism->link_count; i++) {
        carried[i] = i == link || carried[mechanism->links[i].parent];
        const hexa_mass *mass = &mechanism->links[i].mass;
        hexa_vec3 local = hexa_quat_unrotate(poses[i].rotation, axis);
        hexa_vec3 arm = hexa_vec3_cross(
            axis, hexa_vec3_sub(hexa_pose_apply(poses[i], mass->center), poses[link].position));
        double turning = hexa_vec3_dot(local, hx_inertia_apply(&mass->inertia, local)) +
                         mass->mass * hexa_vec3_dot(arm, arm);
        sum += !carried[i] ? 0 : own->joint == HEXA_LINK_SLIDER ? mass->mass : turning;
    }
    return sum;
}

// MuJoCo's damping is explicit while an actuator is at its limit, and a light link then chatters
// unless the step is under twice its inertia over that damping.
static double stable_timestep(const hexa_mechanism *mechanism) {
    hexa_pose poses[HEXA_MAX_LINKS];
    hx_mechanism_place(mechanism, poses);
    double step = LONGEST_STEP;
    for (int i = 1; i < mechanism->link_count; i++) {
        double inertia = carried_inertia(mechanism, poses, i);
        while (step > SHORTEST_STEP && step * mechanism->links[i].servo.kd > 2 * inertia) {
            step /= 2;
        }
    }
    return step;
}

static hx_buffer format(const hexa_mechanism *mechanism) {
    hx_buffer out = {0};
    link_order order = {.count = 0};
    hx_xml_put_text(&out, HX_XML_DECLARATION "<mujoco model", mechanism->name);
    hx_buffer_printf(&out, ">\n" SETTINGS, hx_number_format(stable_timestep(mechanism)).text);
    put_assets(&out, mechanism);
    hx_buffer_text(&out, "  <worldbody>\n" SCENERY);
    put_body(&out, mechanism, 0, 2, &order);
    hx_buffer_text(&out, "  </worldbody>\n");
    put_equalities(&out, mechanism);
    put_actuators(&out, mechanism);
    put_keyframes(&out, mechanism, &order);
    put_custom(&out, mechanism);
    hx_buffer_text(&out, "</mujoco>\n");
    return out;
}

hexa_status hexa_mjcf_save(const hexa_mechanism *mechanism, const char *path) {
    HX_REQUIRE(mechanism);
    HX_REQUIRE(path);
    hx_buffer text = format(mechanism);
    return hx_xml_save(&text, path);
}

hexa_status hexa_mjcf_format(const hexa_mechanism *mechanism, char *text, size_t capacity,
                             size_t *length) {
    HX_REQUIRE(mechanism);
    hx_buffer whole = format(mechanism);
    return hx_xml_copy_out(&whole, text, capacity, length);
}
