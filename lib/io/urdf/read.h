// From the elements of a URDF file to a draft. Nothing is mended here.
#ifndef HEXA_IO_URDF_READ_H
#define HEXA_IO_URDF_READ_H

#include "io/reading.h"

hexa_status hx_urdf_read(hx_reading *reading, const hx_xml *robot);

// The pose in `owner`'s <origin>, or the identity.
hexa_status hx_urdf_origin(const hx_xml *owner, hexa_pose *pose);

hexa_status hx_urdf_read_links(hx_reading *reading, const hx_xml *robot);
hexa_status hx_urdf_read_joints(hx_reading *reading, const hx_xml *robot);

// Notes each element and attribute that might matter and is not read.
hexa_status hx_urdf_note_unread(hx_reading *reading, const hx_xml *robot);

#endif
