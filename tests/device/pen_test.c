#include "device/rig.h"

#define MAX_STROKES 4096

// A pen on a body that floats 1 m over the floor.
typedef struct test_plotter {
    hexa_world *world;
    hexa_pen_def def;
    hexa_device_id pen;
    int count;
} test_plotter;

static hexa_stroke strokes[MAX_STROKES];

static void add_solid(hexa_world *world, hexa_body_id body, hexa_geometry geometry) {
    hexa_shape_def shape = hexa_shape_def_default();
    shape.geometry = geometry;
    assert_ok(hexa_shape_create(world, body, &shape, NULL));
}

static test_plotter plan_plotter(double evaporation, double substep) {
    test_plotter plotter = {.world = weightless_world(), .def = hexa_pen_def_default()};
    hexa_world_def world;
    assert_ok(hexa_world_get_def(plotter.world, &world));
    world.ink_evaporation = evaporation;
    world.max_substep = substep;
    assert_ok(hexa_world_set_def(plotter.world, &world));
    add_solid(plotter.world, HEXA_BODY_WORLD, hexa_geometry_plane());
    plotter.def.body = add_free_body(plotter.world, hexa_pose_at(0, 0, 1), 1, 1);
    add_solid(plotter.world, plotter.def.body, hexa_geometry_sphere(0.05));
    return plotter;
}

static void fit_pen(test_plotter *plotter) {
    assert_ok(hexa_pen_create(plotter->world, &plotter->def, &plotter->pen));
}

static test_plotter make_plotter(double evaporation) {
    test_plotter plotter = plan_plotter(evaporation, DEVICE_STEP);
    fit_pen(&plotter);
    return plotter;
}

static void read_strokes(test_plotter *plotter) {
    assert_ok(
        hexa_pen_get_strokes(plotter->world, plotter->pen, strokes, MAX_STROKES, &plotter->count));
}

static void move(test_plotter *plotter, double speed, double spin, double seconds) {
    assert_ok(hexa_body_set_velocity(plotter->world, plotter->def.body, (hexa_vec3){speed, 0, 0},
                                     (hexa_vec3){0, 0, spin}));
    advance(plotter->world, seconds);
    read_strokes(plotter);
}

static void assert_stroke(int n, double from_x, double to_x) {
    assert_vec3_near(strokes[n].from, ((hexa_vec3){from_x, 0, 0}), 1.5 * DEVICE_STEP);
    assert_vec3_near(strokes[n].to, ((hexa_vec3){to_x, 0, 0}), 1.5 * DEVICE_STEP);
}

Test(pen, by_default_draws_a_lasting_thin_black_line_below_it) {
    assert_near(hexa_world_def_default().ink_evaporation, 0, 0);
    test_plotter plotter = make_plotter(0);
    move(&plotter, 1, 0, 2);
    assert_equal(plotter.count, 1);
    assert_stroke(0, 0, 2);
    assert_true(hexa_id_equal(strokes[0].body.id, HEXA_BODY_WORLD.id));
    assert_vec3_near(strokes[0].normal, ((hexa_vec3){0, 0, 1}), 1e-12);
    hexa_ink ink = strokes[0].ink;
    assert_true(ink.color.r + ink.color.g + ink.color.b == 0);
    assert_true(ink.density == 0.5 && ink.lead_size == 0.002);
    hexa_world_destroy(plotter.world);
}

Test(pen, strokes_follow_a_curve_unbroken_within_a_quarter_of_their_width) {
    test_plotter plotter = plan_plotter(0, DEVICE_STEP);
    plotter.def.position = (hexa_vec3){0.5, 0, 0};
    fit_pen(&plotter);
    move(&plotter, 0, HEXA_PI, 2);
    double length = 0;
    for (int i = 0; i < plotter.count; i++) {
        hexa_vec3 middle = hexa_vec3_scale(hexa_vec3_add(strokes[i].from, strokes[i].to), 0.5);
        assert_near(hexa_vec3_length(middle), 0.5, 0.002 / 4);
        assert_vec3_near(strokes[i].from, i > 0 ? strokes[i - 1].to : strokes[i].from, 0);
        length += hexa_vec3_distance(strokes[i].from, strokes[i].to);
    }
    assert_close(length, HEXA_PI);
    assert_below(plotter.count, 400);
    hexa_world_destroy(plotter.world);
}

Test(pen, ink_fades_as_exp_of_minus_evaporation_t_all_along_a_line) {
    test_plotter plotter = make_plotter(0.4);
    move(&plotter, 1, 0, 2);
    assert_ok(hexa_pen_set_writing(plotter.world, plotter.pen, false));
    move(&plotter, 1, 0, 3);
    assert_stroke(0, 0, strokes[0].to.x);
    assert_stroke(plotter.count - 1, strokes[plotter.count - 1].from.x, 2);
    for (int i = 0; i < plotter.count; i++) {
        assert_close(strokes[i].ink.density, 0.5 * exp(-0.4 * (5 - strokes[i].from.x)));
        assert_close(strokes[i].ink.density, 0.5 * exp(-0.4 * (5 - strokes[i].to.x)));
    }
    hexa_world_destroy(plotter.world);
}

Test(pen, reaches_as_far_as_it_is_told_along_its_own_ray) {
    static const double cases[][2] = {{1.4, 0}, {1.42, 1}, {0, 1}, {-1, 1}};
    for (int i = 0; i < HX_COUNT_OF(cases); i++) {
        test_plotter plotter = plan_plotter(0, DEVICE_STEP);
        plotter.def.direction = (hexa_vec3){3, 0, -3};
        plotter.def.max_distance = cases[i][0];
        fit_pen(&plotter);
        move(&plotter, 0, 0, 0.1);
        assert_equal(plotter.count, cases[i][1]);
        if (plotter.count > 0) {
            assert_stroke(0, 1, 1);
        }
        hexa_world_destroy(plotter.world);
    }
}

Test(pen, leaves_a_gap_while_it_is_off_or_carried_and_changes_ink) {
    test_plotter plotter = make_plotter(0);
    move(&plotter, 1, 0, 0.1);
    assert_ok(hexa_pen_set_writing(plotter.world, plotter.pen, false));
    move(&plotter, 1, 0, 0.1);
    assert_ok(hexa_pen_set_writing(plotter.world, plotter.pen, true));
    move(&plotter, 1, 0, 0.1);
    assert_ok(hexa_body_set_pose(plotter.world, plotter.def.body, hexa_pose_at(5, 0, 1)));
    move(&plotter, 1, 0, 0.1);
    assert_ok(hexa_pen_set_ink(plotter.world, plotter.pen, (hexa_ink){{1, 0, 0, 1}, 1, 0.01}));
    move(&plotter, 1, 0, 0.1);
    assert_equal(plotter.count, 4);
    assert_stroke(0, 0, 0.1);
    assert_stroke(1, 0.2, 0.3);
    assert_stroke(2, 5, 5.1);
    assert_stroke(3, 5.1, 5.2);
    assert_true(strokes[2].ink.color.r == 0 && strokes[3].ink.color.r == 1);
    assert_ok(hexa_pen_clear(plotter.world, plotter.pen));
    move(&plotter, 1, 0, 0.1);
    assert_equal(plotter.count, 1);
    assert_stroke(0, 5.2, 5.3);
    hexa_world_destroy(plotter.world);
}

Test(pen, writes_on_a_moving_body_in_its_frame_and_loses_that_with_it) {
    test_plotter plotter = make_plotter(0);
    hexa_pose turned = {{0, 0, 0.5}, hexa_quat_from_rpy(0, 0, HEXA_PI / 2)};
    hexa_body_id board = add_free_body(plotter.world, turned, 1, 1);
    add_solid(plotter.world, board, hexa_geometry_box(1, 1, 0.2));
    assert_ok(
        hexa_body_set_velocity(plotter.world, board, (hexa_vec3){1, 0, 0}, (hexa_vec3){0, 0, 0}));
    move(&plotter, 0, 0, 1);
    assert_equal(plotter.count, 2);
    assert_true(hexa_id_equal(strokes[0].body.id, board.id));
    assert_vec3_near(strokes[0].from, ((hexa_vec3){0, 0, 0.1}), 0.002);
    assert_vec3_near(strokes[0].to, ((hexa_vec3){0, 0.5, 0.1}), 0.002);
    assert_ok(hexa_body_destroy(plotter.world, board));
    read_strokes(&plotter);
    assert_equal(plotter.count, 1);
    assert_stroke(0, 0, 0);
    hexa_world_destroy(plotter.world);
}

// A snapshot holds all that a pen keeps.
Test(pen, keeps_only_its_newest_strokes_over_an_hour) {
    test_plotter plotter = plan_plotter(0.01, 1.0 / sweep_size(20, 200));
    plotter.def.position = (hexa_vec3){0.5, 0, 0};
    fit_pen(&plotter);
    size_t full = 0;
    for (int minute = 1; minute <= 60; minute++) {
        move(&plotter, 0.1, 2, 60);
        size_t size = 0;
        assert_ok(hexa_world_get_snapshot_size(plotter.world, &size));
        full = minute <= 10 ? size : full;
        assert_equal(size, full);
    }
    assert_below((double)full, 1e6);
    assert_equal(plotter.count, MAX_STROKES);
    assert_near(strokes[MAX_STROKES - 1].to.x, 360 + 0.5 * cos(7200), 1e-3);
    for (int i = 1; i < plotter.count; i++) {
        assert_vec3_near(strokes[i].from, strokes[i - 1].to, 0);
    }
    hexa_world_destroy(plotter.world);
}
