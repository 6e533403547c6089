// Saves the scene of every kind in one process, and goes on from it in another.
//
//   hexa-resume save FILE STEPS MORE [CORNERS]   plays STEPS, saves, and plays MORE
//   hexa-resume load FILE MORE                   loads, and plays MORE
//
// Each prints the digest of those last steps.
#include <inttypes.h>
#include <string.h>

#include "save/every_kind.h"

static int number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

int main(int argc, char **argv) {
    hexa_world *world = NULL;
    int more = 0;
    if ((argc == 5 || argc == 6) && strcmp(argv[1], "save") == 0) {
        world = every_kind_create(argc == 6 ? (unsigned)number(argv[5]) : WITH_EVERYTHING);
        every_kind_play(world, number(argv[3]));
        MUST(hexa_world_save(world, argv[2]));
        more = number(argv[4]);
    } else if (argc == 4 && strcmp(argv[1], "load") == 0) {
        MUST(hexa_world_load(argv[2], &world));
        more = number(argv[3]);
    } else {
        (void)fputs("usage: hexa-resume save FILE STEPS MORE [CORNERS] | load FILE MORE\n", stderr);
        return 2;
    }
    int printed = printf("%016" PRIx64 "\n", every_kind_play(world, more));
    hexa_world_destroy(world);
    return printed > 0 && fflush(stdout) == 0 ? 0 : 1;
}
