/* The state of an assimp scene on its way into an Asset, private to this folder. */
#ifndef KINRENDER_IMPORT_MESH_ASSIMP_CONVERSION_H
#define KINRENDER_IMPORT_MESH_ASSIMP_CONVERSION_H

#include "base/table.h"
#include "import/mesh/asset.h"
#include "import/mesh/mesh_format.h"

#include <assimp/scene.h>

/* What assimp would lose of a glTF's animations. */
typedef struct {
    Table blends; /* a KeyBlend for each channel that is not linear, under conversion_channel_key */
    size_t animation_count; /* the file's own; after them come their twins, if there are any */
} GltfNotes;

typedef struct {
    const struct aiScene *scene;
    MeshSource *source;
    Asset *asset;
    Table node_by_name;
    GltfNotes gltf;
} Conversion;

/* Sets the asset's fault, a phrase that follows the file's name, unless it has one. Returns false.
 */
bool conversion_fail(Conversion *conversion, const char *format, ...) PRINTF_LIKE(2, 3);
bool conversion_out_of_memory(Conversion *conversion);

#define CONVERSION_PUSH(conversion, array, ...)                                                    \
    (ARRAY_PUSH(&(conversion)->asset->array, __VA_ARGS__) || conversion_out_of_memory(conversion))

/* Appends to the asset's `bytes` with a final NUL. ASSET_ABSENT when memory runs out. */
AssetText conversion_store(Conversion *conversion, const void *bytes, size_t length);
AssetText conversion_text(Conversion *conversion, const char *text);

/* The first node that assimp knows by that name, or ASSET_ABSENT. */
int32_t conversion_find_node(const Conversion *conversion, const char *name);
bool conversion_name_node(Conversion *conversion, const char *name, int32_t node);

uint64_t conversion_channel_key(size_t animation, const char *node_name, KeyedProperty kind);

Affine conversion_frame(const struct aiMatrix4x4 *matrix);

/* glTF's colours are linear, and those of the other formats are sRGB already. */
Color conversion_color(const Conversion *conversion, struct aiColor4D color);

#endif
