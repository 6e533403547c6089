// The viewer's OpenGL programs. Each is 0 if the driver cannot build it.
#ifndef EXAMPLES_VIEWER_SHADERS_H
#define EXAMPLES_VIEWER_SHADERS_H

#include <epoxy/gl.h>

// Lit, shadowed solids.
GLuint shader_build_solid(void);

// Solids' depth alone, for the shadow map.
GLuint shader_build_depth(void);

// paint_vertex triangles.
GLuint shader_build_paint(void);

#endif
