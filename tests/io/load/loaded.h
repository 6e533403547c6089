// Mechanisms for tests. Each lasts until loaded_clean_up(), which ends each test.
#ifndef HEXA_TESTS_IO_LOAD_LOADED_H
#define HEXA_TESTS_IO_LOAD_LOADED_H

#include "io/urdf/urdf_sample.h"

#define SAMPLE_ARM HEXA_SOURCE_DIR "/examples/robots/arm.urdf.xacro"
#define SAMPLE_QUADRUPED HEXA_SOURCE_DIR "/examples/robots/quadruped.xml"

void loaded_clean_up(void);

// `def` may be null. The second writes the text to the scratch folder first.
const hexa_mechanism *loaded_file(const char *path, const hexa_load_def *def);
const hexa_mechanism *loaded_text(const char *text, const hexa_load_def *def);

hexa_mechanism_info loaded_info(const hexa_mechanism *mechanism);
hexa_multibody_def loaded_def(const hexa_mechanism *mechanism);

// The link that the joint of this name carries.
hexa_link_def loaded_link(const hexa_mechanism *mechanism, const char *joint);

// How many notes hold `part`.
int loaded_notes(const hexa_mechanism *mechanism, const char *part);

// Spawns it over a floor, in a world that is cleaned up with it.
hexa_world *loaded_spawn(const hexa_mechanism *mechanism, hexa_multibody_id *multibody);

void assert_text_refused(const char *text, hexa_status status, const char *cause);

#endif
