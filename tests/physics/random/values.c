#include <float.h>

#include "physics/random/player.h"

int any_below(player *p, int count) {
    return hx_random_below(&p->seed, count);
}

static bool is_wild(player *p) {
    return any_below(p, p->wildness) == 0;
}

int any_index(player *p, int count) {
    const int hostile[] = {-1, count, INT32_MAX, INT32_MIN};
    return is_wild(p) ? hostile[any_below(p, HX_COUNT_OF(hostile))] : any_below(p, count);
}

double any_number(player *p, double lower, double upper) {
    static const double hostile[] = {NAN,          INFINITY, -INFINITY, 0,    -0.0,  -1,
                                     DBL_TRUE_MIN, 1e-160,   1e-9,      1e-5, 1e3,   1e4,
                                     1e5,          1e7,      1e12,      1e15, 1e160, DBL_MAX};
    return is_wild(p) ? hostile[any_below(p, HX_COUNT_OF(hostile))]
                      : hx_random_uniform(&p->seed, lower, upper);
}

hexa_vec3 any_vec3(player *p, double extent) {
    double x = any_number(p, -extent, extent);
    double y = any_number(p, -extent, extent);
    return VEC(x, y, any_number(p, -extent, extent));
}

static double any_step(player *p, int least, int most) {
    double value = any_number(p, least - 0.5, most + 0.5);
    return fabs(value) > 0.5 ? round(value) / 4 : value * (least > 0);
}

hexa_pose any_pose(player *p) {
    hexa_pose pose = hexa_pose_identity();
    pose.position.x = any_step(p, -3, 3);
    pose.position.y = any_step(p, -3, 3);
    pose.position.z = any_step(p, -1, 4);
    if (any_below(p, 3) == 0) {
        hexa_vec3 axis = any_vec3(p, 1);
        pose.rotation = (hexa_quat){any_number(p, -1, 1), axis.x, axis.y, axis.z};
    } else if (any_below(p, 2) == 0) {
        pose.rotation.x = 1;
    }
    return pose;
}

static void shuffle_arrays(player *p) {
    double scale = 10 * any_step(p, 1, 2);
    bool ragged = any_below(p, 2);
    for (int i = 0; i < HX_COUNT_OF(p->vertices); i++) {
        p->vertices[i] = hexa_vec3_scale(scene_solid(5).vertices[i], scale);
        p->vertices[i].z = ragged ? any_step(p, -1, 1) : p->vertices[i].z;
    }
    for (int i = 0; i < HX_COUNT_OF(p->heights); i++) {
        p->heights[i] = ragged ? any_step(p, -1, 1) : 0;
    }
}

hexa_geometry any_geometry(player *p) {
    hexa_geometry geometry = scene_solid(5);
    geometry.kind = (hexa_geometry_kind)any_index(p, HEXA_GEOMETRY_MESH + 1);
    geometry.radius = any_step(p, 1, 2);
    geometry.length = any_step(p, 1, 4);
    geometry.size.x = 2 * any_step(p, 1, 3);
    geometry.size.y = 2 * any_step(p, 1, 3);
    geometry.size.z = 2 * any_step(p, 1, 2);
    if (geometry.kind > HEXA_GEOMETRY_PLANE) {
        shuffle_arrays(p);
    }
    geometry.heights = p->heights;
    geometry.columns = geometry.rows = 3;
    geometry.vertices = is_wild(p) ? NULL : p->vertices;
    geometry.triangle_count -= is_wild(p) ? any_below(p, 13) : 0;
    return geometry;
}

hexa_material any_material(player *p) {
    hexa_material material = {.friction = any_number(p, 0, 2), .stiffness = HEXA_UNLIMITED};
    material.bounce = any_number(p, 0, 1);
    if (any_below(p, 4) == 0) {
        material.stiffness = any_number(p, 1e3, 1e6);
        material.damping = any_number(p, 0, 1e3);
    }
    return material;
}

hexa_shape_def any_shape_def(player *p) {
    hexa_shape_def def = hexa_shape_def_default();
    def.geometry = any_geometry(p);
    def.pose = any_below(p, 2) ? def.pose : any_pose(p);
    def.density = any_number(p, 1, 100);
    def.material = any_material(p);
    def.sensor = any_below(p, 8) == 0;
    return def;
}

hexa_mass any_mass(player *p) {
    hexa_mass mass = {.mass = any_number(p, 0.1, 10)};
    mass.center = any_vec3(p, 0.2);
    mass.inertia.xx = any_number(p, 0.1, 0.2);
    mass.inertia.yy = any_number(p, 0.1, 0.2);
    mass.inertia.zz = any_number(p, 0.1, 0.2);
    mass.inertia.xy = any_number(p, -0.02, 0.02);
    return mass;
}

hexa_servo any_servo(player *p) {
    hexa_servo servo = hexa_link_def_default().servo;
    double *const fields[] = {&servo.kp,    &servo.kd,      &servo.max_torque, &servo.max_speed,
                              &servo.upper, &servo.damping, &servo.friction};
    for (int i = 0; i < HX_COUNT_OF(fields); i++) {
        *fields[i] = any_below(p, 2) ? *fields[i] : any_number(p, 0, 5);
    }
    servo.lower = -servo.upper;
    return servo;
}

hexa_id any_id(player *p, player_kind kind) {
    int row = is_wild(p) ? any_below(p, PLAYER_KINDS) : (int)kind;
    return p->ids[row][any_below(p, PLAYER_IDS)];
}

hexa_body_id any_body(player *p) {
    return any_below(p, 10) == 0 ? HEXA_BODY_WORLD : (hexa_body_id){any_id(p, BODIES)};
}
