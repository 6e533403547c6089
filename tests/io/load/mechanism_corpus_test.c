// Public files, unedited. The masses are the sums of those in each file.
#include <stdlib.h>
#include <string.h>

#include "io/load/loaded.h"
#include "io/xml/xml.h"

TestSuite(mechanism_corpus, .fini = loaded_clean_up);

static void assert_loads(const char *relative, int joints, double mass) {
    const hexa_mechanism *mechanism = loaded_file(shared_path(relative), NULL);
    assert_equal(loaded_info(mechanism).joint_count, joints);
    assert_near(loaded_info(mechanism).mass, mass, 1e-6);
    hexa_multibody_id multibody;
    assert_ok(hexa_world_step(loaded_spawn(mechanism, &multibody), 0.2));
}

Test(mechanism_corpus, quadrupeds_a_biped_and_an_arm_keep_their_joints_and_mass) {
    assert_loads("corpus/robots/go2/robots/go2_description/urdf/go2.urdf", 12, 16.085);
    assert_loads("corpus/robots/bolt/robots/bolt_description/robots/bolt.urdf", 6, 1.25387789);
    assert_loads("corpus/robots/bittle/models/bittle_esp32.urdf", 8, 0.269);
    assert_loads("corpus/robots/panda/robots/panda_description/urdf/panda.urdf", 9, 17.451901);
    assert_loads("corpus/robots/ant/gymnasium/envs/mujoco/assets/ant.xml", 8, 0.91088008);
}

Test(mechanism_corpus, enjoykin_and_frank_walk) {
    assert_walks_every_way(
        sample_load(
            shared_path("corpus/robots/enjoykin/src/hexapod_description/urdf/hexapod.urdf.xacro"),
            NULL),
        20);
    assert_walks_every_way(
        sample_load(shared_path("corpus/robots/frank/src/hexapod_description/urdf/Hexapod.urdf"),
                    NULL),
        20);
}

// Words are the same, or are numbers that differ only by how many digits were printed.
static void assert_same_words(const char *ours, const char *theirs) {
    const char *blanks = " \t\r\n";
    for (ours = ours ? ours : "", theirs = theirs ? theirs : "";;) {
        ours += strspn(ours, blanks);
        theirs += strspn(theirs, blanks);
        size_t lengths[] = {strcspn(ours, blanks), strcspn(theirs, blanks)};
        if (lengths[0] + lengths[1] == 0) {
            return;
        }
        if (lengths[0] != lengths[1] || strncmp(ours, theirs, lengths[0]) != 0) {
            char *ends[2];
            assert_near(strtod(ours, &ends[0]), strtod(theirs, &ends[1]), 1e-9);
            assert_true(lengths[0] * lengths[1] > 0 && ends[0] == ours + lengths[0] &&
                        ends[1] == theirs + lengths[1]);
        }
        ours += lengths[0];
        theirs += lengths[1];
    }
}

static void assert_same_element(const hx_xml *ours, const hx_xml *theirs) {
    assert_true(hx_xml_is(ours, theirs->name));
    for (const char **name = ours->attributes; *name; name += 2) {
        assert_true(hx_xml_attribute(theirs, *name));
    }
    for (const char **name = theirs->attributes; *name; name += 2) {
        assert_true(hx_xml_attribute(ours, *name));
        assert_same_words(hx_xml_attribute(ours, *name), name[1]);
    }
    assert_same_words(ours->text, theirs->text);
    for (ours = ours->first_child, theirs = theirs->first_child; ours || theirs;
         ours = ours->next, theirs = theirs->next) {
        assert_true(ours && theirs);
        assert_same_element(ours, theirs);
    }
}

static const hx_xml *parse(const char *path, hx_arena *arena) {
    size_t size = 0;
    char *text = read_whole_file(path, &size);
    const hx_xml *root = NULL;
    assert_ok(hx_xml_parse(text, size, path, arena, &root));
    free(text);
    return root;
}

Test(mechanism_corpus, pr2_expands_to_its_published_result) {
    hx_arena arena = {0};
    assert_ok(hexa_xacro_save(shared_path("corpus/xacro/pr2/pr2.urdf.xacro"), NULL,
                              scratch_path("pr2.urdf")));
    assert_same_element(parse(scratch_path("pr2.urdf"), &arena),
                        parse(shared_path("corpus/xacro/pr2/pr2_1.11.4.xml"), &arena));
    hx_arena_free(&arena);
}
