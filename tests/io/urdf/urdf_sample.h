// The sample URDF, edited as each test needs.
#ifndef HEXA_TESTS_IO_URDF_URDF_SAMPLE_H
#define HEXA_TESTS_IO_URDF_URDF_SAMPLE_H

#include "io/buffer.h"
#include "legged/stroll.h"
#include "support/files.h"

#define SAMPLE_URDF HEXA_SOURCE_DIR "/examples/robots/simple.urdf"
#define SAMPLE_TIBIA "<cylinder radius=\"0.006\" length=\"0.12\"/>"

// What these functions return lasts until sample_clean_up(), which ends each test.
void sample_clean_up(void);

// The sample, after each pair of arguments has replaced every place that has the one by the other.
#define sample_with(...) sample_edit(NULL, (const char *const[]){__VA_ARGS__, NULL})
const char *sample_edit(const char *text, const char *const *pairs);
const char *sample_text(void);

// Adds elements at the end of the robot.
const char *sample_plus(const char *elements);

// Without any element of this name.
const char *sample_without(const char *text, const char *element);

// `def` may be null. The first reads memory, and the second a file.
const hexa_model *sample_parse(const char *text, const hexa_urdf_def *def);
const hexa_model *sample_load(const char *path, const hexa_urdf_def *def);

// A model as URDF, which states all that it holds.
const char *sample_saved(const hexa_model *model);

// Skips the test where urdfdom's check_urdf is not installed.
void assert_check_urdf_accepts(const hexa_model *model);

// The line on which `part` first stands.
long sample_line_of(const char *text, const char *part);

// How many notes hold `part`.
int sample_notes(const hexa_model *model, const char *part);

// The link that the joint of this name carries.
hexa_link_def sample_link(const hexa_model *model, const char *joint);

// The eight corners of a box about the origin, as twelve triangles.
hx_buffer sample_binary_stl(hexa_vec3 size);

#endif
