// Random calls abort nothing, leak nothing and print nothing, and those refused change nothing.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "physics/random/player.h"
#include "save/saved.h"
#include "support/files.h"

#define CALLS_A_WORLD 125

typedef struct outcomes {
    long by_status[HEXA_ERROR_SNAPSHOT + 1];
    long contacts;
} outcomes;

static hexa_status call_and_check(player *p) {
    scene_snapshot before = scene_save(p->world);
    hexa_status status = any_call(p);
    if (status != HEXA_OK && status != HEXA_ERROR_DIVERGED) {
        scene_snapshot after = scene_save(p->world);
        if (after.size != before.size || memcmp(after.bytes, before.bytes, after.size) != 0) {
            fail_at(HERE, "a call changed the world, and failed: %s", hexa_error_message());
        }
        assert_equal(hexa_error_last()->status, status);
        free(after.bytes);
    }
    free(before.bytes);
    return status;
}

static hexa_status step_and_check(player *p) {
    double seconds = any_number(p, 0, 0.015);
    hexa_status status = hexa_world_step(p->world, seconds);
    for (int i = 0; i < PLAYER_IDS && status == HEXA_OK; i++) {
        hexa_body_state state;
        if (hexa_body_get_state(p->world, (hexa_body_id){p->ids[BODIES][i]}, &state) == HEXA_OK) {
            assert_true(isfinite(hexa_vec3_length(state.pose.position) + state.pose.rotation.w +
                                 hexa_vec3_length(state.linear_velocity) +
                                 hexa_vec3_length(state.angular_velocity)));
        }
    }
    return status;
}

// Returns the number of calls, which a divergence cuts short.
static int play_world(player *p, outcomes *seen) {
    hexa_status status = HEXA_OK;
    int calls = 0;
    p->world = scene_create(hexa_world_def_default());
    for (; calls < CALLS_A_WORLD && status != HEXA_ERROR_DIVERGED; calls++) {
        status = any_below(p, 8) == 0 ? step_and_check(p) : call_and_check(p);
        seen->by_status[status]++;
        seen->contacts += scene_stats(p->world).contacts;
    }
    hexa_world_destroy(p->world);
    return calls;
}

static outcomes play(long calls) {
    static const int wildness[] = {10, 60, 300};
    player p = {0};
    outcomes seen = {0};
    for (int round = 0; calls > 0; round++) {
        p.seed = (uint64_t)round;
        p.wildness = wildness[round % HX_COUNT_OF(wildness)];
        calls -= play_world(&p, &seen);
    }
    free(p.snapshot.bytes);
    return seen;
}

Test(random_calls, a_million_abort_nothing_and_print_nothing) {
    const char *log = scratch_text("output", "");
    int terminal = dup(STDERR_FILENO);
    assert_true(freopen(log, "a", stdout) && dup2(STDOUT_FILENO, STDERR_FILENO) >= 0);
    long calls = sweep_size(40000, 1000000);
    outcomes seen = play(calls);
    assert_true(fflush(stdout) == 0 && dup2(terminal, STDERR_FILENO) >= 0);

    char *output = read_whole_file(log, NULL);
    cr_assert_str_empty(output);
    free(output);
    cr_log_info("%ld done, %ld diverged, %ld contacts", seen.by_status[HEXA_OK],
                seen.by_status[HEXA_ERROR_DIVERGED], seen.contacts);
    assert_above((double)seen.by_status[HEXA_OK], (double)calls / 3);
    assert_above((double)seen.contacts, (double)calls);
    for (int status = HEXA_ERROR_ARGUMENT; status <= HEXA_ERROR_LIMIT; status++) {
        assert_above((double)seen.by_status[status], (double)calls / 1000);
    }
}

// Returns the status that both gave.
static hexa_status call_both(player *p, hexa_world *copy) {
    player twin = *p;
    twin.world = copy;
    bool steps = any_below(p, 4) == 0;
    any_below(&twin, 4);
    hexa_status status = steps ? step_and_check(p) : any_call(p);
    assert_equal(steps ? step_and_check(&twin) : any_call(&twin), status);
    assert_true(memcmp(twin.ids, p->ids, sizeof p->ids) == 0);
    return status;
}

Test(random_calls, each_does_the_same_in_a_world_that_has_just_been_saved_and_loaded) {
    for (int round = 0; round < sweep_size(20, 150); round++) {
        player p = {
            .seed = (uint64_t)round, .wildness = round % 2 ? 10 : 100, .skips_snapshots = true};
        p.world = scene_create(hexa_world_def_default());
        hexa_status status = HEXA_OK;
        for (int call = 0; call < CALLS_A_WORLD && status != HEXA_ERROR_DIVERGED; call++) {
            hexa_world *copy = copy_world(p.world);
            status = call_both(&p, copy);
            if (status != HEXA_ERROR_DIVERGED && world_digest(copy) != world_digest(p.world)) {
                fail_at(HERE, "they differ after call %d of round %d", call, round);
            }
            hexa_world_destroy(copy);
        }
        hexa_world_destroy(p.world);
    }
}
