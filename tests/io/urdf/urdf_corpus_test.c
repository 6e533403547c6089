// Public robots' files, unedited.
#include "io/urdf/urdf_sample.h"

TestSuite(urdf_corpus, .fini = sample_clean_up);

static void assert_file_walks(const char *relative, int joints) {
    const hexa_model *model = sample_load(shared_path(relative), NULL);
    assert_equal(stroll_info(model).leg_joint_count, joints);
    assert_walks_every_way(model, 20);
    if (sweep_size(false, true)) {
        assert_walks_every_way(sample_parse(sample_saved(model), NULL), 20);
    }
    assert_check_urdf_accepts(model);
}

Test(urdf_corpus, phantomx) {
    assert_file_walks("corpus/robots/phantomx/phantomx_description/urdf/phantomx.urdf", 18);
}

Test(urdf_corpus, pexod) {
    assert_file_walks("corpus/robots/pexod/urdf/pexod.urdf", 18);
}

Test(urdf_corpus, kraby) {
    assert_file_walks("corpus/robots/kraby/gym_kraby/data/hexapod.urdf", 18);
}

Test(urdf_corpus, elspider) {
    assert_file_walks("corpus/robots/elspider/el_mini/urdf/el_mini_collsp.urdf", 18);
}

Test(urdf_corpus, runeharlyk) {
    assert_file_walks("corpus/robots/runeharlyk/resources/model.urdf", 18);
}

Test(urdf_corpus, spiderbot6) {
    assert_file_walks("corpus/robots/spiderbot6/SpiderBot_6Legs/urdf/SpiderBot_6Legs.urdf", 24);
}

Test(urdf_corpus, athlete) {
    assert_file_walks("corpus/robots/athlete/T12/urdf/T12.URDF", 36);
}

Test(urdf_corpus, ochs_is_refused_with_the_reason) {
    const char *path =
        shared_path("corpus/robots/ochs/hexapod_description/urdf/hexapod_model.urdf");
    hexa_model *model = NULL;
    assert_fails(hexa_urdf_load(path, NULL, &model), HEXA_ERROR_FORMAT, "no <inertial>");
    assert_contains(hexa_error_message(), "millimetres");
}
