// Prints each scene's name and hash, for .ci/checks/determinism.sh. Run it from the project's root.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "determinism/scenes.h"

void expect(bool happened, const char *what) {
    if (!happened) {
        (void)fprintf(stderr, "A scene failed: %s\n", what);
        exit(EXIT_FAILURE);
    }
}

void require(hexa_status status) {
    expect(status == HEXA_OK, hexa_error_message());
}

static void hash_word(uint64_t *hash, uint64_t word) {
    word ^= *hash;
    *hash = hx_random_next(&word);
}

// Processors differ in the bits of a NaN, so all count as one.
void hash_doubles(uint64_t *hash, const double *values, int count) {
    for (int i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        hash_word(hash, isnan(values[i]) ? 1 : bits);
    }
}

void hash_floats(uint64_t *hash, const float *values, int count) {
    for (int i = 0; i < count; i++) {
        hash_doubles(hash, &(double){(double)values[i]}, 1);
    }
}

void hash_vec3(uint64_t *hash, hexa_vec3 v) {
    hash_doubles(hash, (double[]){v.x, v.y, v.z}, 3);
}

void hash_run(uint64_t *hash, hexa_world *world, int tenths) {
    for (int i = 0; i < tenths; i++) {
        uint64_t now;
        require(hexa_world_step(world, 0.1));
        require(hexa_world_get_hash(world, &now));
        hash_word(hash, now);
    }
}

hexa_world *make_world(const hexa_shape_def *ground) {
    hexa_world_def def = hexa_world_def_default();
    hexa_shape_def plane = hexa_shape_def_default();
    plane.geometry = hexa_geometry_plane();
    hexa_world *world;
    require(hexa_world_create(&def, &world));
    require(hexa_shape_create(world, HEXA_BODY_WORLD, ground ? ground : &plane, NULL));
    return world;
}

static uint64_t maths_scene(void) {
    double (*const of_one[])(double) = {hx_sin,  hx_cos,  hx_tan,  hx_asin,  hx_acos,  hx_atan,
                                        hx_exp,  hx_log,  hx_cbrt, hx_expm1, hx_log2,  hx_log10,
                                        hx_sinh, hx_cosh, hx_tanh, hx_asinh, hx_acosh, hx_atanh};
    uint64_t hash = 0;
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        double x = ldexp(hx_random_uniform(&seed, -1, 1), i % 32 - 8);
        double y = hx_random_normal(&seed);
        for (int k = 0; k < HX_COUNT_OF(of_one); k++) {
            hash_doubles(&hash, &(double){of_one[k](x)}, 1);
        }
        hash_vec3(&hash, VEC(hx_atan2(y, x), hx_hypot(x, y), hx_pow(x, y)));
        hash_floats(&hash, (float[]){hx_tanhf((float)x), hx_expm1f((float)x)}, 2);
    }
    return hash;
}

int main(void) {
    static const struct {
        const char *name;
        uint64_t (*run)(void);
    } scenes[] = {{"maths", maths_scene},
                  {"boxes", boxes_scene},
                  {"heap", heap_scene},
                  {"solids", solids_scene},
                  {"joints", joints_scene},
                  {"cars", cars_scene},
                  {"traffic", traffic_scene},
                  {"robots", robots_scene},
                  {"arm", arm_scene},
                  {"gait_batch", gait_batch_scene},
                  {"rough_batch", rough_batch_scene},
                  {"resting_batch", resting_batch_scene},
                  {"tuning", tuning_scene},
                  {"training", training_scene}};
    for (int i = 0; i < HX_COUNT_OF(scenes); i++) {
        printf("%016" PRIx64 " %s\n", scenes[i].run(), scenes[i].name);
    }
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
