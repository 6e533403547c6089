#include "terrain/kinds.h"

#include "base/check.h"

#define STEEPEST 1.5 // rad
#define LARGEST 1e4  // m

hexa_terrain_def hexa_terrain_def_default(void) {
    return (hexa_terrain_def){.cookie = HX_COOKIE(hexa_terrain_def), .width = 0.1};
}

hexa_status hx_check_terrain(const hexa_terrain_def *def) {
    HX_REQUIRE_DEF(def);
    HX_TRY(hx_check((unsigned)def->kind <= HEXA_TERRAIN_NOISE, "kind",
                    "must be a hexa_terrain_kind", def->kind));
    double most = def->kind == HEXA_TERRAIN_SLOPE ? STEEPEST : LARGEST;
    HX_TRY(
        hx_check_within("amount", def->amount, def->kind >= HEXA_TERRAIN_BLOCKS ? 0 : -most, most));
    HX_TRY(hx_check_within("width", def->width, 1e-4, LARGEST));
    return hx_check_within("start", def->start, 0, LARGEST);
}

double hx_block_noise(uint64_t seed, int column, int row) {
    uint64_t bits = seed;
    const uint32_t parts[] = {0, (uint32_t)column, (uint32_t)row};
    for (int i = 0; i < 3; i++) {
        bits = (bits + parts[i] + 1) * 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 32U)) * 0xBF58476D1CE4E5B9U;
        bits ^= bits >> 29U;
    }
    return (double)(bits >> 11U) * 0x1p-53;
}
