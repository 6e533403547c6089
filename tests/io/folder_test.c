#include <criterion/criterion.h>
#include <fnmatch.h>
#include <stdio.h>

#include "base/random.h"
#include "io/folder.h"
#include "support/files.h"

Test(folder, names_come_in_byte_order) {
    const char *const names[] = {".hidden", "B", "a", "b"};
    scratch_text("list/b", "");
    scratch_text("list/B", "");
    scratch_text("list/a/inner", "");
    scratch_text("list/.hidden", "");
    hx_folder folder = hx_folder_list(scratch_path("list"));
    cr_assert_eq(folder.names.count, 4);
    for (int i = 0; i < 4; i++) {
        cr_assert_str_eq(folder.names.items[i], names[i]);
    }
    hx_folder_free(&folder);
    cr_assert_eq(hx_folder_list(scratch_path("none")).names.count, 0);
}

static void random_text(uint64_t *seed, const char *const *pieces, int count, char text[64]) {
    size_t length = 0;
    text[0] = '\0';
    for (int i = hx_random_below(seed, 5); i >= 0; i--) {
        length += (size_t)snprintf(text + length, 64 - length, "%s",
                                   pieces[hx_random_below(seed, count)]);
    }
}

Test(folder, patterns_match_as_fnmatch_does) {
    const char *const letters[] = {"a", "b", "c", "-", "]", "."};
    const char *const items[] = {"a", "b", "*", "*", "?", "[a-b]", "[!b]", "[]a]", "[c-]", "."};
    uint64_t seed = 1;
    int matches = 0;
    for (int i = 0; i < 20000; i++) {
        char name[64];
        char pattern[64];
        random_text(&seed, letters, 6, name);
        random_text(&seed, items, 10, pattern);
        bool expected = fnmatch(pattern, name, 0) == 0 && (name[0] != '.' || pattern[0] == '.');
        cr_assert_eq(hx_name_matches(name, pattern), expected, "%s and %s", name, pattern);
        matches += expected;
    }
    cr_assert_gt(matches, 1000);
}

Test(folder, a_wildcard_takes_a_whole_character_and_an_open_bracket_is_plain) {
    cr_assert(hx_name_matches("\xC3\xA9.x", "?.x"));
    cr_assert_not(hx_name_matches("\xC3\xA9.x", "??.x"));
    cr_assert(hx_name_matches("a[b", "a[*"));
}
