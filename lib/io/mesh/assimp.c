// DAE and OBJ, through Assimp.
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

#include "base/scalar.h"
#include "io/mesh/mesh.h"
#include "io/text.h"

// Assimp makes a material up for a mesh that has none, and for each that an OBJ names.
static hexa_color color_of(const struct aiMaterial *material, const char *format) {
    struct aiString name = {0};
    struct aiColor4D diffuse;
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    if (strcmp(format, "obj") == 0 || name.length == 0 ||
        strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0 ||
        aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &diffuse) != aiReturn_SUCCESS) {
        return (hexa_color){0, 0, 0, 0};
    }
    return (hexa_color){hx_clamp((double)diffuse.r, 0, 1), hx_clamp((double)diffuse.g, 0, 1),
                        hx_clamp((double)diffuse.b, 0, 1), 1};
}

static void append_part(const struct aiMesh *part, hexa_color color, hx_decoded_mesh *mesh) {
    uint32_t first = (uint32_t)(mesh->vertices.size / sizeof(hexa_vec3));
    hx_decoded_part run = {mesh->corners.size / sizeof(uint32_t), color};
    hx_buffer_append(&mesh->parts, &run, sizeof run);
    for (unsigned k = 0; k < part->mNumVertices; k++) {
        struct aiVector3D at = part->mVertices[k];
        hexa_vec3 vertex = {(double)at.x, (double)at.y, (double)at.z};
        hx_buffer_append(&mesh->vertices, &vertex, sizeof vertex);
    }
    for (unsigned k = 0; k < part->mNumFaces; k++) {
        const struct aiFace *face = &part->mFaces[k];
        for (unsigned i = 0; face->mNumIndices == 3 && i < 3; i++) {
            hx_buffer_append(&mesh->corners, &(uint32_t){first + face->mIndices[i]},
                             sizeof(uint32_t));
        }
    }
}

// Node matrices and the unit are applied. The up axis is not, as in ROS.
static const struct aiScene *import(const hx_buffer *text, const char *format) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        text->data, (unsigned)text->size,
        aiProcess_ValidateDataStructure | aiProcess_PreTransformVertices | aiProcess_Triangulate,
        format, settings);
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
                             hx_decoded_mesh *mesh) {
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
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *part = scene->mMeshes[i];
        append_part(part, color_of(scene->mMaterials[part->mMaterialIndex], format), mesh);
    }
    aiReleaseImport(scene);
    return HEXA_OK;
}
