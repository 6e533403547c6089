// GPX: each track, with its segments joined, and each planned route.
#include <string.h>

#include "base/error.h"
#include "base/scalar.h"
#include "io/number.h"
#include "io/route/draft.h"
#include "io/route/markup.h"
#include "io/text.h"

#define NOWHERE (-1)

typedef struct gpx {
    hx_route_reader *in;
    int depth;       // of the element that is open; the root's is 1
    int route_depth; // of the open track or route, or NOWHERE
    int point_depth;
    hexa_road_point point; // its altitude carries over to a point that gives none
    long point_line;
    bool has_altitude; // any point has had one
} gpx;

static hexa_status refuse(const hx_tag *tag, const char *field, const char *reason) {
    return hx_in_file(hx_fail(HEXA_ERROR_FORMAT, field, reason), NULL, tag->line);
}

static bool is(const hx_tag *tag, const char *names) {
    return hx_is_among(hx_route_fold(tag->name.text).text, names);
}

static hexa_status check_root(const hx_tag *root) {
    static const char *const others[][2] = {
        {"opendrive", "is OpenDRIVE, which is not supported: export a lane as GPX or CSV"},
        {"osm osmchange",
         "is OpenStreetMap (OSM) data, which is not supported: export a way as GPX"},
        {"kml", "is KML, which is not supported: export it as GPX"},
        {"trainingcenterdatabase", "is TCX, which is not supported: export it as GPX"},
    };
    for (int i = 0; i < HX_COUNT_OF(others); i++) {
        if (is(root, others[i][0])) {
            return refuse(root, "", others[i][1]);
        }
    }
    return is(root, "gpx") && root->opens ? HEXA_OK : refuse(root, "", "is XML, but not GPX");
}

static hexa_status read_number(const hx_tag *tag, const char *field, hx_csv_text text,
                               double *value) {
    const char *trimmed = hx_text_trim(text.text);
    return hx_number_parse(trimmed, value)
               ? HEXA_OK
               : hx_with_name(refuse(tag, field, "is not a number"), trimmed);
}

static hexa_status read_angle(const hx_tag *tag, const char *field, double *value) {
    hx_csv_text text;
    return hx_tag_attribute(tag, field, &text) ? read_number(tag, field, text, value)
                                               : refuse(tag, field, "is missing");
}

// Earlier points have height 0, so the first altitude is the origin's.
static hexa_status read_altitude(gpx *file, const hx_tag *tag) {
    hx_csv_text text = hx_tag_text(tag);
    if (!*hx_text_trim(text.text)) {
        return HEXA_OK;
    }
    HX_TRY(read_number(tag, "ele", text, &file->point.position.z));
    if (!file->has_altitude) {
        file->in->origin.altitude = file->point.position.z;
        file->has_altitude = true;
    }
    return HEXA_OK;
}

// As much as a route's name can hold, in whole characters and on one line.
static hx_csv_text read_name(const hx_tag *tag) {
    hx_csv_text name = hx_tag_text(tag);
    size_t length = strlen(hx_text_trim(name.text));
    length = length < HEXA_MAX_ROUTE_NAME ? length : HEXA_MAX_ROUTE_NAME;
    while (length > 0 && ((unsigned char)name.text[length] & 0xC0U) == 0x80U) {
        length--;
    }
    name.text[length] = '\0';
    for (char *c = name.text; *c; c++) {
        *c = (char)((unsigned char)*c < ' ' ? ' ' : *c);
    }
    return name;
}

static hexa_status open_element(gpx *file, const hx_tag *tag) {
    int parent = file->depth++;
    if (parent == 1 && is(tag, "trk rte")) {
        file->route_depth = file->depth;
    } else if (parent == file->route_depth && is(tag, "name")) {
        file->in->draft.name = read_name(tag);
    } else if (parent == file->point_depth && is(tag, "ele")) {
        return read_altitude(file, tag);
    } else if (is(tag, "trkpt rtept")) {
        if (file->route_depth == NOWHERE || file->point_depth != NOWHERE) {
            return refuse(tag, "", "has a point out of place: a tag before it is missing");
        }
        file->point_depth = file->depth;
        file->point_line = tag->line;
        HX_TRY(read_angle(tag, "lat", &file->point.position.y));
        return read_angle(tag, "lon", &file->point.position.x);
    }
    return HEXA_OK;
}

static hexa_status close_element(gpx *file, const hx_tag *tag) {
    int depth = file->depth--;
    const char *expected = depth == file->point_depth   ? "trkpt rtept"
                           : depth == file->route_depth ? "trk rte"
                           : depth == 1                 ? "gpx"
                                                        : NULL;
    if (expected ? !is(tag, expected) : is(tag, "gpx")) {
        return hx_with_name(refuse(tag, "tag", "closes another element than the one that is open"),
                            tag->name.text);
    }
    if (depth == file->point_depth) {
        file->point_depth = NOWHERE;
        return hx_route_blame_line(hx_route_add_point(file->in, file->point, file->point_line),
                                   file->point_line);
    }
    if (depth == file->route_depth) {
        file->route_depth = NOWHERE;
        if (file->in->draft.points.count > 0) {
            return hx_route_finish_draft(file->in);
        }
        hx_route_begin_draft(&file->in->draft);
    }
    return HEXA_OK;
}

hexa_status hx_route_read_gpx(hx_route_reader *in, const char *text) {
    hx_markup cursor = {text, 1};
    hx_tag tag;
    gpx file = {.in = in,
                .route_depth = NOWHERE,
                .point_depth = NOWHERE,
                .point = hexa_road_point_line(0, 0)};
    in->geographic = true;
    HX_TRY(hx_markup_next(&cursor, &tag));
    while (tag.opens || tag.closes) {
        HX_TRY(file.depth == 0 ? check_root(&tag) : HEXA_OK);
        HX_TRY(tag.opens ? open_element(&file, &tag) : HEXA_OK);
        HX_TRY(tag.closes ? close_element(&file, &tag) : HEXA_OK);
        HX_TRY(hx_markup_next(&cursor, &tag));
    }
    if (file.depth > 0) {
        return refuse(&tag, "", "is cut short: it ends before </gpx>");
    }
    return in->routes.count > 0 ? HEXA_OK : refuse(&tag, "", "has no track or route with points");
}
