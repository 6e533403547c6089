#include <hexa/route_file.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "io/buffer.h"
#include "io/route/parsing.h"
#include "support/files.h"

Test(route_file, waypoints_read_the_same_however_they_were_saved) {
    static const char *const forms[] = {
        "x,y\n0,0\n10.5,-2.25\n1200.5,3\n",
        "0,0\n10.5,-2.25\n1200.5,3",
        "\xEF\xBB\xBFX;Y\r\n0;0\r\n10,5;-2,25\r\n1200,5;3\r\n",
        "0,0;0,0\r10,5;-2,25\r1.200,5;3,0\r",
        "x\ty\n0\t0\n10,5\t-2,25\n1 200,5\t3\n",
        "\"x\",\"y\"\n\"0\",\"0\"\n\"10,5\",\"-2,25\"\n\"1200,5\",\"3\"\n",
        "x,y\n0,0\n10.5,\u22122.25\n\"1,200.5\",+3e0\n",
        "  0   0\n10.5  -2.25\n1200.5 3\n",
        "0, 0\n10.5, -2.25\n1200.5, 3\n",
        "My track, 12 05 2024\n\n,,\nX (m),Y (m)\n0,0\n\n# apex\n10.5,-2.25\n,\n1200.5,3\n",
        "Track 7\n0,0\n10.5,-2.25\n1200.5,3\n",
        "# x and y in metres\n0 0 9\n10.5 -2.25 9\n1200.5 3 9\n",
        "# note\n# s_m; x_m; y_m\n# more\n0;0;0\n1;10.5;-2.25\n2;1200.5;3\n",
        "sep=;\nname;Y;type;speed;X\na;0;tar;fast;0\n\"b;\nc\";-2.25;;;10.5\nd;3;dirt;0;1200.5\n",
        "A,0,0\nB,10.5,-2.25\nC,1200.5,3\n",
        "0,0,7.5,7\n10.5,-2.25,7,7\n1200.5,3,7,7\n",
        "x,y,\n0,0,\n0,0,\n10.5,-2.25,late note\n10.5,-2.25\n1200.5,3\n",
        "pose.position.x,pose.position.y\n0,0\n10.5,-2.25\n1200.5,3\n",
        "x_cm,y [mm]\n0,0\n1050,-2250\n120050,3000\n",
        "# s;x;y;note\n-;[-];[-];-\n0;0;0;\n1;10.5;-2.25;\n2;1200.5;3;\n",
        "# x,y\nm,cm\n0,0\n10.5,-225\n1200.5,300\n",
        "x,y\n,cm\n0,0\n10.5,-225\n1200.5,300\n",
        "```csv\nx,y\n0,0\n10.5,-2.25\n1200.5,3\n```\n",
        "Easting,Northing\ncm,m\n0,0\n1050,-2.25\n120050,3\n",
    };
    for (int i = 0; i < HX_COUNT_OF(forms); i++) {
        const hexa_route *route = parse_as(forms[i], NULL);
        assert_equal(def_of(route).point_count, 3);
        assert_equal(def_of(route).smoothing, HEXA_SMOOTH_THROUGH);
        assert_true(!def_of(route).loop);
        assert_vec3_near(point_of(route, 1).position, hexa_vec3_make(10.5, -2.25, 0), 1e-12);
        assert_vec3_near(point_of(route, 2).position, hexa_vec3_make(1200.5, 3, 0), 1e-12);
    }
}

Test(route_file, what_is_ambiguous_gets_a_message_with_its_line) {
    assert_refused_text("x,y\n0,0\n1,5,2,5\n", "in.csv:3: is ambiguous");
    assert_refused_text("\n0,0,0,0\n1,5,2,5\n", "in.csv:2: is ambiguous");
    assert_refused_text("x;y\n0.5;0\n1,234;2\n", "in.csv:3: is ambiguous");
    assert_refused_text("x;y\n0,5;0\n1.234;2\n", "in.csv:3: is ambiguous");
    assert_refused_text("x,y\n0,0\n\"1,234\",2\n", "in.csv:3: is ambiguous");
    assert_refused_text("x,y,X\n0,0,0\n1,1,1\n", "in.csv:1: x \"X\" is ambiguous");
    assert_refused_text("1,0,0\n2,5,0\n3,5,5\n", "in.csv:1: is ambiguous");
    assert_refused_text("0;0;0\n5;3;4\n15;3;14\n", "in.csv:1: is ambiguous");
    assert_refused_text("O,0\n5,5\n9,5\n", "in.csv:1: is neither a header");
}

Test(route_file, what_is_wrong_gets_a_message_with_its_line) {
    assert_refused_text("", "no rows");
    assert_refused_text("x,y\n1,2\n1,2\n", "in.csv:2: needs at least two");
    assert_refused_text("x,y\n0,0\n1,two\n", "in.csv:3: y \"two\" is not a number");
    assert_refused_text("x,y\n0,0\n#N/A,1\n2,2\n", "in.csv:3: x \"#N/A\"");
    assert_refused_text("x,y\n0,0\n1\n", "in.csv:3: y is missing");
    assert_refused_text("x,y\n0,0\nnan,1\n", "in.csv:3: x must be within");
    assert_refused_text("x,y,move\n0,0,curve\n1,1\n", "in.csv:2: move \"curve\" must be line or");
    assert_refused_text("x,y,move,cars\n0,0,,201\n1,1\n", "in.csv:2: cars \"201\"");
    assert_refused_text("x,y,move,loop\n0,0,,yes\n1,1,,no\n", "in.csv:3: loop contradicts");
    assert_refused_text("hexa-route,3\nx,y\n0,0\n1,1\n", "in.csv:1: is not version 1 or 2");
    assert_refused_text("x,y,move,clockwise\n0,0\n\n9,0,bend,yes\n12,3\n12,9\n",
                        "in.csv:4: clockwise is set");
    assert_refused_text("x,y,route\n0,0,a\n1,1\n2,2,b\n3,3\n", "number of routes");
}

Test(route_file, a_loop_is_found_by_a_repeated_point_or_by_waypoints_that_lead_back) {
    const char *repeated = "0,0\n10,0\n10,10\n0,10\n0.001,0\n";
    assert_true(def_of(parse_as(repeated, NULL)).loop);
    assert_equal(def_of(parse_as(repeated, NULL)).point_count, 4);
    assert_true(def_of(parse_as("0,0\n5,0\n9,0\n9,5\n9,9\n5,9\n0,9\n0,5\n", NULL)).loop);
    const char *horseshoe = "0,0\n10,0\n10,10\n0,10\n";
    assert_true(!def_of(parse_as(horseshoe, NULL)).loop);
    hexa_route_file_def def = hexa_route_file_def_default();
    def.closure = HEXA_CLOSURE_LOOP;
    def.smoothing = HEXA_SMOOTH_CORNERS;
    def.corner_radius = 1;
    assert_near(hexa_route_get_length(parse_as(horseshoe, &def)), 32 + 2 * HEXA_PI, 1e-12);
    def.closure = HEXA_CLOSURE_OPEN;
    assert_true(!def_of(parse_as(repeated, &def)).loop);
}

Test(route_file, road_fields_read_in_any_case_and_order) {
    const hexa_route *route = parse_as("Type;Cars;X;Y;Move;Clockwise;Direction;Speed (m/s)\n"
                                       "AI Start;0, 2;0;0;;;;7,5\n"
                                       "GREETING;;10;0;Bend;TRUE;Left\n"
                                       "End;;13;-3\n",
                                       NULL);
    assert_equal(point_of(route, 0).type, HEXA_ROAD_AI_START);
    assert_equal(point_of(route, 0).cars, 5);
    assert_near(point_of(route, 0).speed, 7.5, 0);
    assert_equal(point_of(route, 1).direction, HEXA_ROAD_LEFT);
    assert_near(hexa_route_get_length(route), 10 + 1.5 * HEXA_PI, 1e-12);
}

static void assert_same_point(hexa_road_point a, hexa_road_point b) {
    assert_vec3_near(a.position, b.position, 0);
    assert_true(a.type == b.type && a.move == b.move && a.clockwise == b.clockwise);
    assert_true(a.radius == b.radius && a.direction == b.direction && a.cars == b.cars);
    assert_true(a.delay == b.delay && a.interval == b.interval && a.speed == b.speed);
}

static void assert_same_route(const hexa_route *a, const hexa_route *b) {
    cr_assert_str_eq(def_of(a).name, def_of(b).name);
    assert_equal(def_of(a).point_count, def_of(b).point_count);
    assert_near(hexa_route_get_length(a), hexa_route_get_length(b), 0);
    for (int i = 0; i < def_of(a).point_count; i++) {
        assert_same_point(point_of(a, i), point_of(b, i));
    }
}

Test(route_file, saved_routes_load_with_every_field_under_any_locale) {
    (void)setlocale(LC_ALL, "de_DE.UTF-8");
    hexa_road_point points[] = {typed(LINE(-10.125, 0), HEXA_ROAD_AI_START), RIGHT(0, 0),
                                LINE(10.0 / 3, -7), LINE(10.0 / 3, -20)};
    points[0].delay = 0.1;
    points[0].interval = HEXA_UNLIMITED;
    points[0].speed = 1e-3;
    points[0].cars = 1U << 31U | 6U;
    points[1].radius = 1.5;
    points[2].position.z = 2;
    hexa_vec3 waypoints[] = {{0, 0, 0}, {9, 0, 1}, {9, 9, 0}};
    hexa_route_def def = hexa_route_def_default();
    def.waypoints = waypoints;
    def.point_count = 3;
    def.loop = true;
    def.smoothing = HEXA_SMOOTH_CORNERS;
    def.corner_radius = 0.7;
    def.name = "the \"ring\", inner";
    const hexa_route *saved[] = {OPEN_ROUTE(points), two_bend_trip(), route_from(&def)};
    assert_ok(hexa_route_save(saved, 3, scratch_path("town.csv")));
    hexa_route *loaded[4] = {0};
    int count = 0;
    assert_ok(hexa_route_load(scratch_path("town.csv"), NULL, loaded, 4, &count));
    assert_equal(count, 3);
    for (int i = 0; i < 3; i++) {
        assert_same_route(keep_route(loaded[i]), saved[i]);
    }
    char text[1024];
    assert_ok(hexa_route_format(saved, 1, text, sizeof text, NULL));
    assert_same_route(parse_as(text, NULL), saved[0]);
}

Test(route_file, published_tracks_load_as_loops) {
    static const struct {
        const char *path;
        double length;
    } tracks[] = {
        {"corpus/tracks/racetrack-database/Norisring.csv", 2295.8},
        {"corpus/tracks/racetrack-database/Suzuka.csv", 5802.9},
        {"corpus/tracks/f1tenth_racetracks/Oschersleben_raceline.csv", 250.3},
    };
    for (int i = 0; i < HX_COUNT_OF(tracks); i++) {
        hexa_route *route = NULL;
        assert_ok(hexa_route_load(shared_path(tracks[i].path), NULL, &route, 1, NULL));
        assert_true(def_of(keep_route(route)).loop);
        assert_near(hexa_route_get_length(route), tracks[i].length, 0.001 * tracks[i].length);
        assert_smooth(route);
    }
}

Test(route_file, very_many_points_load) {
    int count = sweep_size(20000, 1000000);
    hx_buffer text = {0};
    for (int i = 0; i < count; i++) {
        hx_buffer_number(&text, count * cos(2 * HEXA_PI * i / count));
        hx_buffer_text(&text, ",");
        hx_buffer_number(&text, count * sin(2 * HEXA_PI * i / count));
        hx_buffer_text(&text, "\n");
    }
    assert_true(text.data);
    assert_near(hexa_route_get_length(parse_as(text.data, NULL)), 2 * HEXA_PI * count, 1e-3);
    hx_buffer_free(&text);
}

Test(route_file, a_file_past_a_limit_is_refused_unread) {
    size_t size = HEXA_MAX_ROUTE_LINES + 1;
    char *bytes = malloc(size);
    assert_true(bytes);
    memset(bytes, '\n', size);
    int count = 0;
    assert_fails(hexa_route_parse(bytes, size, "big", NULL, NULL, 0, &count), HEXA_ERROR_LIMIT,
                 "big: has more than 2100000 lines");
    assert_fails(hexa_route_parse(bytes, HEXA_MAX_ROUTE_BYTES + 1, "big", NULL, NULL, 0, &count),
                 HEXA_ERROR_LIMIT, "big");
    free(bytes);
    assert_fails(hexa_route_load(scratch_path("absent.csv"), NULL, NULL, 0, &count), HEXA_ERROR_IO,
                 "absent.csv");
}
