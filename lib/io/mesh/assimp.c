// DAE and OBJ, through Assimp.
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

#include "io/mesh/mesh.h"
#include "io/text.h"

static void append_vertices(const struct aiScene *scene, hx_buffer *vertices) {
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        for (unsigned k = 0; k < mesh->mNumVertices; k++) {
            struct aiVector3D at = mesh->mVertices[k];
            hexa_vec3 vertex = {(double)at.x, (double)at.y, (double)at.z};
            hx_buffer_append(vertices, &vertex, sizeof vertex);
        }
    }
}

// Node matrices and the unit are applied. The up axis is not, as in ROS.
static const struct aiScene *import(const hx_buffer *text, const char *format) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        text->data, (unsigned)text->size,
        aiProcess_ValidateDataStructure | aiProcess_PreTransformVertices, format, settings);
    aiReleasePropertyStore(settings);
    return scene;
}

// Assimp would open whatever file an OBJ names for its materials.
static void comment_out_material_files(char *text) {
    while ((text = strstr(text, "mtllib"))) {
        *text = '#';
    }
}

hexa_status hx_assimp_decode(const void *bytes, size_t size, const char *name,
                             hx_buffer *vertices) {
    const char *format = hx_text_ends_with(name, ".obj") ? "obj" : "dae";
    hx_buffer text = {0};
    HX_TRY(hx_text_decode(bytes, size, name, &text));
    if (strcmp(format, "obj") == 0) {
        comment_out_material_files(text.data);
    }
    hx_buffer_text(&text, "\n"); // or the last line of an OBJ may be lost
    const struct aiScene *scene = import(&text, format);
    hx_buffer_free(&text);
    if (!scene) {
        return hx_with_name(hx_fail(HEXA_ERROR_FORMAT, "mesh", "is malformed"), name);
    }
    append_vertices(scene, vertices);
    aiReleaseImport(scene);
    return HEXA_OK;
}
