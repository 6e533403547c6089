#include "common/viewer/shaders.h"

#include "common/report.h"

static const char SOLID_VERTEX[] = "layout(location = 0) in vec3 position;\n"
                                   "layout(location = 1) in vec3 normal;\n"
                                   "uniform mat4 projection, model;\n"
                                   "out vec3 from_eye, smooth_normal;\n"
                                   "void main() {\n"
                                   "    from_eye = (model * vec4(position, 1)).xyz;\n"
                                   "    smooth_normal = mat3(model) * normal;\n"
                                   "    gl_Position = projection * vec4(from_eye, 1);\n"
                                   "}\n";

static const char SOLID_FRAGMENT[] =
    "in vec3 from_eye, smooth_normal;\n"
    "uniform mat4 to_shadow, to_squares;\n"
    "uniform sampler2DShadow shadow_map;\n"
    "uniform vec4 color;\n"
    "uniform vec3 sun, haze;\n"
    "uniform float shadow_texel, haze_distance;\n"
    "uniform bool glowing, chequered;\n"
    "out vec4 pixel;\n"

    "float sunlight(vec3 normal) {\n"
    "    vec3 at = (to_shadow * vec4(from_eye + 2.5 * shadow_texel * normal, 1)).xyz;\n"
    "    float outside = smoothstep(0.85, 1.0, max(abs(at.x), max(abs(at.y), abs(at.z))));\n"
    "    vec2 spread = 0.8 / vec2(textureSize(shadow_map, 0));\n"
    "    float lit = 0.0;\n"
    "    for (int i = 0; i < 4; i++) {\n"
    "        vec2 corner = vec2(i & 1, i >> 1) * 2.0 - 1.0;\n"
    "        lit += texture(shadow_map, 0.5 * at + 0.5 + vec3(corner * spread, 0));\n"
    "    }\n"
    "    return mix(lit / 4.0, 1.0, outside);\n"
    "}\n"

    // From -1 to 1. A square wave's mean over a pixel is a difference of its integral, a triangle.
    "float squares(vec2 at) {\n"
    "    vec2 width = fwidth(at) + 1e-4;\n"
    "    vec2 wave = 2.0 * (abs(fract((at - width / 2.0) / 2.0) - 0.5)\n"
    "                     - abs(fract((at + width / 2.0) / 2.0) - 0.5)) / width;\n"
    "    return wave.x * wave.y;\n"
    "}\n"

    "vec3 albedo() {\n"
    "    vec3 paint = color.rgb;\n"
    "    if (chequered) {\n"
    "        vec2 at = (to_squares * vec4(from_eye, 1)).xy;\n"
    "        paint = mix(vec3(0.74, 0.76, 0.79), paint, 0.25);\n"
    "        paint *= 1.0 + 0.05 * squares(at) + 0.018 * squares(at / 10.0);\n"
    "    }\n"
    "    return pow(paint, vec3(2.2));\n"
    "}\n"

    "void main() {\n"
    "    vec3 to_eye = -normalize(from_eye);\n"
    "    vec3 face = normalize(cross(normalize(dFdx(from_eye)), normalize(dFdy(from_eye))));\n"
    "    vec3 normal = smooth_normal == vec3(0) ? face : normalize(smooth_normal);\n"
    "    float direct = max(dot(normal, sun), 0.0) * sunlight(normal);\n"
    "    vec3 sky = mix(vec3(0.20, 0.19, 0.18), vec3(0.36, 0.40, 0.47), 0.5 + 0.5 * normal.z);\n"
    "    vec3 light = sky + direct * vec3(0.86, 0.80, 0.70) + 0.14 * abs(dot(normal, to_eye));\n"
    "    float gloss = pow(max(dot(normal, normalize(sun + to_eye)), 0.0), 48.0);\n"
    "    vec3 shaded = albedo() * light + (chequered ? 0.0 : 0.22 * gloss * direct);\n"
    "    vec3 seen = glowing ? mix(color.rgb, vec3(1), 0.35 * pow(abs(dot(normal, to_eye)), 4.0))\n"
    "                        : pow(shaded, vec3(1.0 / 2.2));\n"
    "    float clearness = exp(-pow(length(from_eye) / haze_distance, 1.5));\n"
    "    pixel = vec4(mix(haze, seen, clearness), color.a);\n"
    "}\n";

static const char DEPTH_FRAGMENT[] = "void main() {}\n";

static const char PAINT_VERTEX[] = "layout(location = 0) in vec3 position;\n"
                                   "layout(location = 1) in vec4 color;\n"
                                   "layout(location = 2) in vec2 texel;\n"
                                   "uniform mat4 projection;\n"
                                   "centroid out vec4 tint;\n"
                                   "centroid out vec2 in_atlas;\n"
                                   "void main() {\n"
                                   "    tint = color;\n"
                                   "    in_atlas = texel;\n"
                                   "    gl_Position = projection * vec4(position, 1);\n"
                                   "}\n";

static const char PAINT_FRAGMENT[] =
    "centroid in vec4 tint;\n"
    "centroid in vec2 in_atlas;\n"
    "uniform sampler2D atlas;\n"
    "uniform float opacity;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    "    float ink = in_atlas.x < 0.0 ? 1.0 : texelFetch(atlas, ivec2(in_atlas), 0).r;\n"
    "    pixel = vec4(tint.rgb, tint.a * ink * opacity);\n"
    "}\n";

static void attach_stage(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *[]){"#version 330 core\n", source}, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[1024] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        example_warn("shader: %s", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint build(const char *vertex, const char *fragment) {
    GLuint program = glCreateProgram();
    attach_stage(program, GL_VERTEX_SHADER, vertex);
    attach_stage(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked ? program : 0;
}

GLuint shader_build_solid(void) {
    return build(SOLID_VERTEX, SOLID_FRAGMENT);
}

GLuint shader_build_depth(void) {
    return build(SOLID_VERTEX, DEPTH_FRAGMENT);
}

GLuint shader_build_paint(void) {
    return build(PAINT_VERTEX, PAINT_FRAGMENT);
}
