/* What has been made of the files that a scene names, so that each is read only once. */
#ifndef KINRENDER_LOADER_MODEL_ASSET_CACHE_H
#define KINRENDER_LOADER_MODEL_ASSET_CACHE_H

#include "import/mesh/asset_file.h"
#include "loader/builder.h"

/* Each has keys of its own: a path, with any options that shape the result. */
typedef enum {
    ASSET_MESH,
    ASSET_CHARACTER,
    ASSET_FITTED_CHARACTER,
    ASSET_ROBOT,
    ASSET_LOG
} AssetKind;

/* False if nothing is kept under that key. What failed before is kept too, as NULL. */
bool asset_recall(Builder *builder, AssetKind kind, const Symbol *key, LoadedAsset *asset);
void asset_remember(Builder *builder, AssetKind kind, const Symbol *key, LoadedAsset asset);

/* For reading that mesh or character file into the scene. */
AssetRequest asset_request(Builder *builder, const Symbol *path, Place place);

/* Counts triangles that are new to the scene. False, with the build stopped, past the limit. */
bool triangles_count(Builder *builder, size_t count, Place place);

#endif
