// One load of a robot: where its other files come from, and the draft that it fills.
#ifndef HEXA_IO_READING_H
#define HEXA_IO_READING_H

#include "io/buffer.h"
#include "io/xml/xml.h"

#define HX_PACKAGE_SCHEME "package://"

typedef struct hx_reading {
    const hexa_load_def *def;
    hx_draft *draft;
    const char *folder; // of the first file, or null if it came from memory
    struct hx_known_package *packages;
    int package_count;
    struct hx_stored_mesh *meshes;
    size_t mesh_bytes;
    bool needs_surfaces; // meshes' triangles are kept even if visuals are not wanted
    int point_count;     // of the shapes that will be fitted
} hx_reading;

// A package's folder, or null if it is not found. It lasts as long as the draft.
hexa_status hx_reading_find_package(hx_reading *reading, const char *package, const char **folder);

// Fills an empty buffer with a mesh's bytes. One that is nowhere to be found gives HEXA_ERROR_IO.
hexa_status hx_reading_get_mesh(hx_reading *reading, const char *name, hx_buffer *bytes);

// The path that `name` means in the file `from`, which may be null. It lasts as long as the draft.
hexa_status hx_reading_resolve(hx_reading *reading, const char *from, const char *name,
                               const char **path);

// Fills an empty buffer with an included file's bytes. If `path` is not there and `search` is set,
// it may be changed to one that is.
hexa_status hx_reading_get_file(hx_reading *reading, const char **path, bool search, size_t limit,
                                hx_buffer *bytes);

static inline hexa_status hx_reading_note(hx_reading *reading, hexa_note_topic topic,
                                          const hx_xml *element, const char *subject,
                                          const char *text) {
    return hx_draft_add_note(reading->draft, topic, hx_xml_label(element, subject), text);
}

// Passes over a link's visual that failed with `status`, with a note if visuals were asked for.
hexa_status hx_reading_skip_visual(hx_reading *reading, const hx_xml *element, hexa_status status,
                                   hx_draft_link *link);

// Counts the points of a shape that will be fitted, since a small file can name one dense mesh
// thousands of times.
hexa_status hx_reading_count_points(hx_reading *reading, const hx_xml *owner, int points);

#endif
