// From the elements of a URDF file to a draft. Nothing is mended here.
#ifndef HEXA_IO_URDF_READ_H
#define HEXA_IO_URDF_READ_H

#include "io/mesh/mesh.h"
#include "io/urdf/xml.h"
#include "model/draft.h"

#define HX_URDF_MAX_VALUE 1e9 // of any number but a joint's limits

// Each of these leaves its output as it is if the element or the attribute is absent. `attribute`
// is a static string.
hexa_status hx_urdf_numbers(const hx_xml *element, const char *attribute, double *values,
                            int count);
hexa_status hx_urdf_vec3(const hx_xml *element, const char *attribute, hexa_vec3 *v);
hexa_status hx_urdf_amount(const hx_xml *element, const char *attribute, double *value); // from 0
hexa_status hx_urdf_limit(const hx_xml *element, const char *attribute, double *value);  // or inf

// The pose in `owner`'s <origin>, or the identity.
hexa_status hx_urdf_origin(const hx_xml *owner, hexa_pose *pose);

// An attribute that must be there. `element` is not null.
hexa_status hx_urdf_text(const hx_xml *element, const char *attribute, const char **text);

// Refuses a file as unexpanded xacro, at `element`, with the command that expands it.
hexa_status hx_urdf_fail_xacro(const hx_xml *element);

// Refuses one link, joint or shape too many, at `element`.
hexa_status hx_urdf_check_count(const hx_xml *element, const char *field, int count);

hexa_status hx_urdf_read_links(const hx_xml *robot, hx_mesh_store *meshes, hx_draft *draft);
hexa_status hx_urdf_read_joints(const hx_xml *robot, hx_arena *arena, hx_draft *draft);

#endif
