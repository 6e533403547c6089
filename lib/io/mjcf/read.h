// From the elements of an MJCF file to a draft. Nothing is mended here.
#ifndef HEXA_IO_MJCF_READ_H
#define HEXA_IO_MJCF_READ_H

#include <hexa/mjcf.h>

#include "io/reading.h"

// The kinds of element that a default class gives attributes to.
typedef enum hx_mjcf_kind {
    HX_MJCF_GEOM,
    HX_MJCF_JOINT,
    HX_MJCF_MESH,
    HX_MJCF_MATERIAL,
    HX_MJCF_ACTUATOR,
    HX_MJCF_KINDS
} hx_mjcf_kind;

// An element, and under it those of its class and of each class around that.
typedef struct hx_mjcf_layer {
    const hx_xml *element;
    const struct hx_mjcf_layer *under;
} hx_mjcf_layer;

typedef struct hx_mjcf_class {
    const char *name;
    const hx_mjcf_layer *layers[HX_MJCF_KINDS];
    const struct hx_mjcf_class *previous; // in the file
} hx_mjcf_class;

// A mesh or a material.
typedef struct hx_mjcf_asset {
    const char *name;
    hx_mjcf_layer layer;
    bool is_read;         // and so has the next
    hx_draft_shape shape; // of a mesh
    hexa_mass solid;      // of a mesh at a density of 1, once it is known
} hx_mjcf_asset;

// What the reader keeps beside each of the draft's joints.
typedef struct hx_mjcf_joint {
    int address;       // in a keyframe's qpos
    double reference;  // its angle in the pose in which the file draws it
    double most_force; // that its actuators may give together
    bool is_actuated;
} hx_mjcf_joint;

typedef struct hx_mjcf {
    hx_reading *reading;
    hx_draft *draft;
    const hx_xml *root;            // with what it includes in place
    const hx_mjcf_layer *compiler; // every <compiler>, the last first
    double angle_unit;             // rad
    const hx_mjcf_class *classes;  // the last defined
    const hx_mjcf_class *main_class;
    int class_count;
    hx_mjcf_asset *assets;
    int asset_count;
    hx_draft_shape unit_ball; // for ellipsoids, once one needs it
    hx_mjcf_joint *joints;
    int position_count; // the length of qpos
    bool lacks_bodies;  // some were left out, with joints that are not counted
    int shape_count;
    const char **paired_geoms;
    int paired_count;
    long weighed_triangles;
} hx_mjcf;

// Where an element stands: in which default class, and in which <frame> of its body.
typedef struct hx_mjcf_place {
    const hx_mjcf_class *class;
    hexa_pose frame;
} hx_mjcf_place;

hexa_status hx_mjcf_read(hx_reading *reading, const hx_xml *root);

// The subject is the element's name attribute, or else its tag.
hexa_status hx_mjcf_note(hx_mjcf *mjcf, hexa_note_topic topic, const hx_xml *element,
                         const char *text);

// The element after `previous`, or with null the first, in all of the root's sections of this name.
const hx_xml *hx_mjcf_next_in(const hx_mjcf *mjcf, const char *section, const hx_xml *previous);

// ---- includes.c

hexa_status hx_mjcf_include_all(hx_reading *reading, const hx_xml *root, const hx_xml **whole);

// ---- defaults.c

hexa_status hx_mjcf_read_classes(hx_mjcf *mjcf);

// The class that an element's `attribute` names. `class` stays as it is if it has none.
hexa_status hx_mjcf_find_class(const hx_mjcf *mjcf, const hx_xml *element, const char *attribute,
                               const hx_mjcf_class **class);

// An element over its own class, or else over `class`.
hexa_status hx_mjcf_layers(const hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_kind kind,
                           const hx_mjcf_class *class, hx_mjcf_layer *layer);

// The topmost element that has an attribute, or null.
const hx_xml *hx_mjcf_holder(const hx_mjcf_layer *layer, const char *attribute);
const char *hx_mjcf_text(const hx_mjcf_layer *layer, const char *attribute, const char *otherwise);

// Up to `most` numbers. A layer that gives fewer leaves the rest to those under it.
hexa_status hx_mjcf_numbers(const hx_mjcf_layer *layer, const char *attribute, double *values,
                            int most);
hexa_status hx_mjcf_amount(const hx_mjcf_layer *layer, const char *attribute, double *value);

// One of `words`, which have spaces between. `word` stays as it is if none is given.
hexa_status hx_mjcf_word(const hx_mjcf_layer *layer, const char *attribute, const char *words,
                         const char **word);

// A range that its `flag` attribute turns on, or that with "auto" is on if it is given. It is
// unlimited if it is off.
hexa_status hx_mjcf_range(const hx_mjcf_layer *layer, const char *flag, const char *attribute,
                          double range[2]);

// ---- poses.c

// From `pos`, and any of the five ways to give an orientation.
hexa_status hx_mjcf_pose(const hx_mjcf *mjcf, const hx_mjcf_layer *layer, hexa_pose *pose);
hexa_status hx_mjcf_quat(const hx_xml *element, const char *attribute, hexa_quat *rotation);

// From `fromto`: a frame at its middle, with z along it.
hexa_status hx_mjcf_span(const hx_xml *element, hexa_pose *pose, double *length);

// Visits each element with one of these `tags` in a body or in its frames.
typedef hexa_status hx_mjcf_visitor(hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                                    void *context);
hexa_status hx_mjcf_visit(hx_mjcf *mjcf, const hx_xml *body, hx_mjcf_place place, const char *tags,
                          hx_mjcf_visitor *visit, void *context);

// ---- meshes.c

hexa_status hx_mjcf_list_assets(hx_mjcf *mjcf);

// The <mesh> or <material> that a geom's attribute of that name gives.
hexa_status hx_mjcf_find_asset(hx_mjcf *mjcf, const hx_mjcf_layer *geom, const char *kind,
                               hx_mjcf_asset **asset);
hexa_status hx_mjcf_read_mesh(hx_mjcf *mjcf, hx_mjcf_asset *mesh);
hexa_status hx_mjcf_ellipsoid(hx_mjcf *mjcf, hexa_vec3 radii, hx_draft_shape *shape);

// ---- inertia.c

// In the mesh's own frame, at a density of 1.
hexa_status hx_mjcf_weigh_mesh(hx_mjcf *mjcf, hx_mjcf_asset *mesh, hexa_mass *solid);
hexa_status hx_mjcf_read_inertial(const hx_mjcf *mjcf, const hx_xml *inertial, hexa_mass *mass);

// The compiler's bounds on one body, and its total for them all.
hexa_status hx_mjcf_bound_mass(const hx_mjcf *mjcf, hexa_mass *mass);
hexa_status hx_mjcf_scale_masses(hx_mjcf *mjcf);

// ---- geoms.c

hexa_status hx_mjcf_list_pairs(hx_mjcf *mjcf);

// A body's shapes, visuals and mass.
hexa_status hx_mjcf_fill_link(hx_mjcf *mjcf, const hx_xml *body, hx_mjcf_place inside,
                              hx_draft_link *link);

// ---- joints.c

// Fills in all but its pose and its ends. `anchor` is in its body's frame.
hexa_status hx_mjcf_read_joint(hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                               hx_draft_joint *joint, hexa_vec3 *anchor);
hexa_status hx_mjcf_joint_kind(const hx_mjcf *mjcf, const hx_xml *element, hx_mjcf_place place,
                               hx_draft_joint_kind *kind);

// How many numbers of qpos a joint of this kind takes.
int hx_mjcf_position_count(hx_draft_joint_kind kind);

// The hinge or slider of that name, which may be null; or -1.
int hx_mjcf_find_joint(const hx_mjcf *mjcf, const char *name);

hexa_status hx_mjcf_read_equalities(hx_mjcf *mjcf);
hexa_status hx_mjcf_read_keyframes(hx_mjcf *mjcf);

// ---- bodies.c and actuators.c

hexa_status hx_mjcf_read_bodies(hx_mjcf *mjcf);
hexa_status hx_mjcf_read_actuators(hx_mjcf *mjcf);

#endif
