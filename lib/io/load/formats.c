// Formats are told by their content, and those that are not read are refused by name.
#include <string.h>

#include "base/scalar.h"
#include "io/load/load.h"
#include "io/text.h"

#define NOT_READ ", which is not read: convert it to URDF or MJCF"
#define NO_ROBOT ", which holds no joints: give the URDF or MJCF file that names it"

typedef struct foreign_format {
    const char *mark;
    const char *reason;
} foreign_format;

static const foreign_format BY_START[] = {
    {"#usda", "is USD" NOT_READ},
    {"PXR-USDC", "is USD" NOT_READ},
    {"#VRML", "is a Webots or VRML file" NOT_READ},
    {"ISO-10303", "is a STEP file" NOT_READ},
    {"VREP", "is a CoppeliaSim file" NOT_READ},
    {"glTF", "is a glTF scene" NO_ROBOT},
    {"solid", "is an STL mesh" NO_ROBOT},
    {"PK\3\4", "is a zip archive: unpack it, and give the robot's file"},
    {"\x1F\x8B", "is compressed with gzip: unpack it first"},
    {"{", "is JSON" NOT_READ},
    {"version https://git-lfs", "is a Git LFS pointer: fetch the file itself with git lfs pull"},
    {"<!DOCTYPE html", "is a web page: download the raw file"},
    {"hexa-gait", "is a gait file, and no robot"},
};

static const foreign_format BY_ROOT[] = {
    {"sdf", "starts SDF" NOT_READ},
    {"gazebo", "starts SDF" NOT_READ},
    {"COLLADA", "starts COLLADA" NOT_READ},
    {"skel", "starts DART's SKEL" NOT_READ},
    {"OpenSimDocument", "starts an OpenSim model" NOT_READ},
    {"launch", "starts a ROS launch file: give the URDF or xacro file that it names"},
    {"mujocoinclude", "starts a part of an MJCF model: give the file that includes it"},
};

hexa_status hx_fail_root(const hx_xml *root) {
    const char *reason = "must be <robot> in URDF, or <mujoco> in MJCF";
    for (int i = 0; i < HX_COUNT_OF(BY_ROOT); i++) {
        reason = strcmp(root->name, BY_ROOT[i].mark) == 0 ? BY_ROOT[i].reason : reason;
    }
    return hx_xml_fail(root, "the root element", root->name, reason);
}

static hexa_status refuse_foreign(const char *start, const char *name) {
    for (int i = 0; i < HX_COUNT_OF(BY_START); i++) {
        if (hx_text_starts_with(start, BY_START[i].mark)) {
            return hx_in_file(hx_fail(HEXA_ERROR_FORMAT, "the file", BY_START[i].reason), name, 1);
        }
    }
    return HEXA_OK;
}

// A robot file may start with comments.
static bool starts_dimensions(hx_buffer *text) {
    hx_lines lines = {text->data, 0};
    const char *line = hx_lines_next(&lines);
    while (line && (!*line || *line == '#')) {
        line = hx_lines_next(&lines);
    }
    return line && hx_text_starts_with(line, "hexa-robot");
}

hexa_status hx_tell_format(const hx_source *source, bool *dimensions) {
    char head[32] = "";
    memcpy(head, source->bytes, source->size < sizeof head ? source->size : sizeof head - 1);
    HX_TRY(refuse_foreign(head, source->name));
    hx_buffer text = {0};
    HX_TRY(hx_text_decode(source->bytes, source->size, source->name, &text));
    hexa_status status = refuse_foreign(hx_text_skip_blanks(text.data), source->name);
    *dimensions = starts_dimensions(&text);
    hx_buffer_free(&text);
    return status;
}
