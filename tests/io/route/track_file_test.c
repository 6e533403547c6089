// Recorded tracks, units and frames in files.
#include <stdio.h>

#include "io/route/parsing.h"
#include "support/files.h"

static hexa_vec3 last_of(const hexa_route *route) {
    return point_of(route, def_of(route).point_count - 1).position;
}

// At 45 degrees north, 0.001 degrees are 78.847 m east and 111.132 m north.
Test(track_file, latitude_and_longitude_are_projected_about_the_start_however_they_are_named) {
    static const char *const forms[] = {
        "lat,lon\n45,-7\n45.001,-6.999\n",
        "Longitude;Latitude\r\r\n-7;45\r\r\n-6,999;45,0010\r\r\n",
        "# lat lng\n45 -7\n45.001 -6.999\n",
        "Latitude (North),Longitude (West)\n45,7\n45.001,6.999\n",
        "x (deg),y (\xC2\xB0)\n-7,45\n-6.999,45.001\n",
        "x,y\ndeg,deg\n-7,45\n-6.999,45.001\n",
        "t,gps.latitude,gps.longitude,accel_x,accel_y\n0,45,-7,1,2\n1,45.001,-6.999,3,4\n",
        "lat_rad,lon_rad\n0.7853981634,-0.1221730476\n0.7854156167,-0.1221555943\n",
        "<gpx><rte><rtept lon='-7' lat='45'/><rtept lat='45.001' lon='-6.999'/></rte></gpx>",
    };
    for (int i = 0; i < HX_COUNT_OF(forms); i++) {
        const hexa_route *route = parse_as(forms[i], NULL);
        assert_true(def_of(route).geographic);
        assert_near(def_of(route).origin.latitude_deg, 45, 1e-8);
        assert_near(def_of(route).origin.longitude_deg, -7, 1e-8);
        assert_vec3_near(last_of(route), hexa_vec3_make(78.847, 111.132, 0), 0.003);
    }
}

Test(track_file, units_and_short_names_are_understood) {
    static const struct {
        const char *header;
        double metres;
    } forms[] = {{"t,x (in),y (in)", 0.0254},
                 {"t,x [yd],y [yd]", 0.9144},
                 {"t,x (millimetres),y (millimetres)", 0.001},
                 {"t,x in km,y in km", 1000},
                 {"t,x (\xC2\xB5m),y (\xC2\xB5m)", 1e-6},
                 {"time,px,py", 1},
                 {"# timestamp,tx,ty", 1},
                 {"t,X (world),Y (world)", 1},
                 {"t,x_ref,y_ref", 1},
                 {"t,foot_x,foot_y", 1},
                 {"t,position in x,position in y", 1},
                 {"t,x (UTM 32N),y (UTM 32N)", 1},
                 {"lat_g,pos_x,pos_y,long_g", 1}};
    for (int i = 0; i < HX_COUNT_OF(forms); i++) {
        char text[128];
        (void)snprintf(text, sizeof text, "%s\n0,0,0\n0.5,30,40\n", forms[i].header);
        assert_near(hexa_route_get_length(parse_as(text, NULL)) / forms[i].metres, 50, 1e-9);
    }
    hexa_road_point point =
        point_of(parse_as("hexa-route,1\nx,y,type,speed (km/h),delay_ms,interval "
                          "[min]\n0,0,ai_start,18,500,2\n9,0\n",
                          NULL),
                 0);
    assert_vec3_near(hexa_vec3_make(point.speed, point.delay, point.interval),
                     hexa_vec3_make(5, 0.5, 120), 1e-12);
}

Test(track_file, what_is_only_partly_understood_is_refused) {
    assert_refused_text("x (cubits),y (cubits)\n0,0\n1,1\n", "x has a unit");
    assert_refused_text("x (10m),y (10m)\n0,0\n1,1\n", "x has a unit");
    assert_refused_text("x_px,y_px\n0,0\n1,1\n", "x has a unit");
    assert_refused_text("x in pixels,y in pixels\n0,0\n1,1\n", "x has a unit");
    assert_refused_text("x,y\nm,ells\n0,0\n1,1\n", "y has a unit");
    assert_refused_text("x (m),y (deg)\n0,0\n1,1\n", "y has a unit");
    assert_refused_text("x,y,type,speed (mach)\n0,0,ai_start,1\n1,1\n", "speed has a unit");
    assert_refused_text("# time a b\n0 1 2\n0.5 3 4\n", "in.csv:1: looks like a header");
    assert_refused_text("lat,other\n\n1,2\n3,4\n", "in.csv:1: looks like a header");
    assert_refused_text("lat,N/S,lon,E/W\n1,S,2,W\n3,S,4,W\n", "hemispheres");
    assert_refused_text("X,Y\n11.575,48.137\n11.576,48.138\n", "may be in degrees");
    assert_refused_text("48.137,11.575\n48.138,11.576\n", "may be in degrees");
    assert_near(hexa_route_get_length(parse_as("x_m,y_m\n11,48\n11.003,48.004\n", NULL)), 0.005,
                1e-9);
    assert_refused_text("lat,lon\n48.1,11.5\n0,0\n", "in.csv:3: place must be within 2000 km");
    assert_refused_text("lat,lon\n4808.2,1134.5\n4808.3,1134.5\n", "in.csv:2: latitude");
}

Test(track_file, other_formats_and_broken_gpx_are_refused_by_name) {
    assert_refused_text("<?xml version=\"1.0\"?>\n<OpenDRIVE><road/></OpenDRIVE>", "OpenDRIVE");
    assert_refused_text("<osm version='0.6'><node lat='1' lon='2'/></osm>", "OSM");
    assert_refused_text("<kml:kml></kml:kml>", "KML");
    assert_refused_text("{\"type\": \"LineString\"}", "GeoJSON");
    assert_refused_text("PK\3\4", "KMZ");
    assert_refused_text("<robot/>", "not GPX");
    assert_refused_text("<gpx><wpt lat='1' lon='2'/></gpx>", "no track");
    assert_refused_text("<gpx>\n<trk><trkseg>\n<trkpt lat='1' lon='2'/>", "cut short");
    assert_refused_text("<gpx>\n<trk><trkseg>\n<trkpt lat='1' lon='2",
                        "in.csv:3: has a tag that is cut short");
    assert_refused_text("<gpx><trk><trkseg>\n<trkpt lat='1,5' lon='2'/>",
                        "in.csv:2: lat \"1,5\" is not a number");
    assert_refused_text("<gpx><trk><trkseg><trkpt lat='1'/>", "lon is missing");
    assert_refused_text("<gpx><trk><trkseg><trkpt lat='1' lon='1'><trkpt lat='1' lon='2'/>",
                        "out of place");
    assert_refused_text("<gpx><trk><trkseg><trkpt lat='1' lon='1'></trkseg>", "closes another");
}

Test(track_file, gpx_tracks_keep_their_names_heights_and_places_among_each_other) {
    const char *text =
        "<?xml version='1.0'?><g:gpx><metadata><name>no</name></metadata><!-- <trk> --><trk/>"
        "<trk><name>A &amp; caf&#233;&#x1F695;</name>"
        "<trkseg><trkpt lat='45' lon='7'><name>no</name></trkpt></trkseg><trkseg>"
        "<trkpt lat='45.001' lon='7'><ele> 100 </ele></trkpt>"
        "<trkpt lat = '45.002' lon='7'><ele>130</ele><extensions><ele>9</ele></extensions></trkpt>"
        "</trkseg></trk><rte><name><![CDATA[<B>]]></name>"
        "<rtept lat='45' lon='7.001'/><rtept lat='45.001' lon='7.001'/></rte></g:gpx>";
    hexa_route *routes[2];
    assert_ok(hexa_route_parse(text, strlen(text), NULL, NULL, routes, 2, NULL));
    cr_assert_str_eq(def_of(keep_route(routes[0])).name, "A & caf\xC3\xA9\xF0\x9F\x9A\x95");
    cr_assert_str_eq(def_of(keep_route(routes[1])).name, "<B>");
    assert_near(def_of(routes[0]).origin.altitude, 100, 0);
    assert_vec3_near(last_of(routes[0]), hexa_vec3_make(0, 222.264, 30), 0.003);
    assert_near(point_of(routes[1], 0).position.x, 78.847, 0.003);
}

Test(track_file, the_corpus_gpx_track_has_its_length) {
    hexa_route *route = NULL;
    assert_ok(hexa_route_load(shared_path("corpus/tracks/gpxpy/around-visnjan-with-car.gpx"), NULL,
                              &route, 1, NULL));
    assert_near(hexa_route_get_length(keep_route(route)), 2733, 0.02 * 2733);
}

Test(track_file, a_frame_an_origin_and_a_cusp_are_saved_in_version_2) {
    char text[2048];
    const hexa_route *route = two_bend_trip();
    assert_ok(hexa_route_format(&route, 1, text, sizeof text, NULL));
    assert_contains(text, "hexa-route,1\n");

    turn_y_up();
    hexa_route_def def = def_of(parking_route());
    def.geographic = true;
    def.origin = (hexa_geo_point){-33.1, 151.2, 12};
    route = route_from(&def);
    assert_ok(hexa_route_format(&route, 1, text, sizeof text, NULL));
    assert_contains(text, "hexa-route,2\n");
    const hexa_route *again = parse_as(text, NULL);
    assert_true(def_of(again).geographic && def_of(again).origin.longitude_deg == 151.2);
    assert_vec3_near(sample_at(again, 25).position, sample_at(route, 25).position, 0);
    assert_true(sample_at(again, 25).reverse);
}

Test(track_file, a_table_of_world_points_with_y_up_gives_a_loop_there) {
    hexa_route_file_def def = hexa_route_file_def_default();
    def.frame = hexa_level_frame(hexa_vec3_make(0, 1, 0));
    def.world_points = true;
    const hexa_route *route = parse_as("x,y,z\n9,2,0\n0,2,9\n-9,2,0\n0,2,-9\n9,2,0\n", &def);
    assert_near(hexa_route_get_length(route), 18 * HEXA_PI, 1e-9);
    assert_vec3_near(sample_at(route, 4.5 * HEXA_PI).position, hexa_vec3_make(0, 2, 9), 1e-9);
}
