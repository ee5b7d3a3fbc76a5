#include "import/mesh/assimp/import.h"

#include "import/mesh/assimp/animations.h"
#include "import/mesh/assimp/file_access.h"
#include "import/mesh/assimp/gltf_rewrite.h"
#include "import/mesh/assimp/materials.h"
#include "import/mesh/assimp/surfaces.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

static const double CENTIMETRE_M = 0.01;

typedef struct {
    const struct aiNode *node;
    int32_t parent;
} PendingNode;

static bool add_node(Conversion *conversion, PendingNode pending) {
    const Asset *asset = conversion->asset;
    const struct aiNode *given = pending.node;
    const AssetNode node = {
        .name = conversion_text(conversion, gltf_plain_name(given->mName.data)),
        .parent = pending.parent,
        .local = conversion_frame(&given->mTransformation),
        .surfaces = {(int32_t)asset->node_surfaces.count, (int32_t)given->mNumMeshes}};
    if (asset->nodes.count >= ASSET_MAX_NODES) {
        return conversion_fail(conversion, "is past the limit of 100,000 nodes");
    }
    if (!affine_is_finite(&node.local)) {
        return conversion_fail(conversion, "has a node whose place is not a finite number");
    }
    for (size_t i = 0; i < given->mNumMeshes; i++) {
        if (given->mMeshes[i] >= conversion->scene->mNumMeshes) {
            return conversion_fail(conversion, "has a node with a mesh that it lacks");
        }
        if (!CONVERSION_PUSH(conversion, node_surfaces, (int32_t)given->mMeshes[i])) {
            return false;
        }
    }
    return conversion_name_node(conversion, given->mName.data, (int32_t)asset->nodes.count) &&
           CONVERSION_PUSH(conversion, nodes, node);
}

/* assimp puts a node of its own above an FBX's roots, and above a glTF's where there are several.
 */
static bool has_made_up_root(const Conversion *conversion) {
    const struct aiNode *root = conversion->scene->mRootNode;
    const MeshFormat format = conversion->source->format;
    const bool is_tagged = gltf_plain_name(root->mName.data) != root->mName.data;
    return root->mNumMeshes == 0 && aiMatrix4IsIdentity(&root->mTransformation) &&
           (format == MESH_FBX || (mesh_format_is_gltf(format) && !is_tagged));
}

static bool convert_nodes(Conversion *conversion) {
    ARRAY(PendingNode) stack = {0};
    const struct aiNode *root = conversion->scene->mRootNode;
    bool is_done = ARRAY_PUSH(&stack, (PendingNode){root, ASSET_ABSENT});
    while (is_done && stack.count > 0) {
        const PendingNode pending = stack.items[--stack.count];
        int32_t index = ASSET_ABSENT;
        if (pending.node != root || !has_made_up_root(conversion)) {
            index = (int32_t)conversion->asset->nodes.count;
            is_done = add_node(conversion, pending);
        }
        for (size_t i = pending.node->mNumChildren; is_done && i-- > 0;) {
            is_done = ARRAY_PUSH(&stack, (PendingNode){pending.node->mChildren[i], index});
        }
    }
    free(stack.items);
    return is_done || conversion_fail(conversion, "%s", asset_text(conversion->asset, 0));
}

/* A mesh counts once for each node that shows it. */
static bool check_triangle_count(Conversion *conversion) {
    const Asset *asset = conversion->asset;
    size_t count = 0;
    for (size_t i = 0; i < asset->node_surfaces.count; i++) {
        count += (size_t)asset->surfaces.items[asset->node_surfaces.items[i]].indices.count / 3;
    }
    if (count > ASSET_MAX_TRIANGLES) {
        return conversion_fail(conversion, "is past the limit of 5 million triangles");
    }
    return count > 0 || conversion_fail(conversion, "holds no triangles");
}

static double metadata_number(const struct aiMetadata *metadata, const char *key, double fallback) {
    for (size_t i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (strcmp(metadata->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : fallback;
        }
    }
    return fallback;
}

/* assimp leaves an FBX in its own unit and axes, and only reports them. */
static void read_fbx_axes(const struct aiMetadata *metadata, AssetHeader *header) {
    const double unit_cm = metadata_number(metadata, "UnitScaleFactor", 1);
    const double axis = metadata_number(metadata, "UpAxis", 1);
    const double sign = metadata_number(metadata, "UpAxisSign", 1) < 0 ? -1 : 1;
    const Vec3 up = {axis == 0 ? sign : 0, axis != 0 && axis != 2 ? sign : 0, axis == 2 ? sign : 0};
    header->unit_m = (unit_cm > 0 && isfinite(unit_cm) ? unit_cm : 1) * CENTIMETRE_M;
    header->upright = affine_rotation_between(up, (Vec3){0, 1, 0});
}

/* An STL does not say, but comes from CAD. */
static bool has_z_up(const MeshSource *source) {
    return source->format == MESH_STL ||
           (source->format == MESH_DAE && strstr(source->bytes.data, "Z_UP") != NULL);
}

/* assimp passes over an indented line of an OBJ, and a vertex with a number such as .5 in it. */
static bool tidy_obj(Conversion *conversion) {
    Buffer *bytes = &conversion->source->bytes;
    Buffer tidy = {0};
    for (const char *line = bytes->data; *line != '\0';) {
        line += strspn(line, " \t");
        const char *end = line + strcspn(line, "\n");
        end += *end != '\0';
        const char *rest = line;
        for (const char *at = line + 1; *line == 'v' && at < end; at++) {
            if (*at == '.' && (at[-1] == ' ' || at[-1] == '\t')) {
                buffer_append(&tidy, rest, (size_t)(at - rest));
                buffer_print(&tidy, "0");
                rest = at;
            }
        }
        buffer_append(&tidy, rest, (size_t)(end - rest));
        line = end;
    }
    buffer_print(&tidy, "\n# assimp refuses a very short file\n");
    buffer_free(bytes);
    *bytes = tidy;
    return !tidy.failed || conversion_out_of_memory(conversion);
}

static bool run_assimp(Conversion *conversion) {
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, 0);

    Buffer name = {0};
    struct aiFileIO access = file_access_for(conversion);
    buffer_printf(&name, STAND_IN_STEM "%s", mesh_format_extension(conversion->source->format));
    conversion->scene =
        aiImportFileExWithProperties(buffer_text(&name), aiProcess_Triangulate, &access, options);
    buffer_free(&name);
    if (conversion->scene == NULL || conversion->scene->mRootNode == NULL) {
        const char *cause = aiGetErrorString();
        return conversion_fail(conversion, "cannot be read: %.*s", (int)strcspn(cause, "\r\n"),
                               cause);
    }
    return true;
}

void assimp_import(MeshSource *source, Asset *asset) {
    Conversion conversion = {.source = source, .asset = asset};
    asset->header = (AssetHeader){.fault = ASSET_ABSENT, .unit_m = 1, .upright = affine_identity()};
    if (conversion_text(&conversion, "needs more memory than there is") == ASSET_ABSENT) {
        abort();
    }
    const bool is_done = (!mesh_format_is_gltf(source->format) || gltf_rewrite(&conversion)) &&
                         (source->format != MESH_OBJ || tidy_obj(&conversion)) &&
                         run_assimp(&conversion) && convert_nodes(&conversion) &&
                         convert_materials(&conversion) && convert_surfaces(&conversion) &&
                         check_triangle_count(&conversion) && convert_animations(&conversion);
    if (is_done && source->format == MESH_FBX) {
        read_fbx_axes(conversion.scene->mMetaData, &asset->header);
    } else if (has_z_up(source)) {
        asset->header.upright = affine_rotation_between((Vec3){0, 0, 1}, (Vec3){0, 1, 0});
    }
}
