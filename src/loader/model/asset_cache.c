#include "loader/model/asset_cache.h"

enum {
    MAX_SCENE_TRIANGLES = 10000000
};

bool asset_recall(Builder *builder, AssetKind kind, const Symbol *key, LoadedAsset *asset) {
    const int32_t index = builder_find(builder, SPACE_ASSET, (int32_t)kind, key);
    if (index != NONE) {
        *asset = builder->assets.items[index];
    }
    return index != NONE;
}

void asset_remember(Builder *builder, AssetKind kind, const Symbol *key, LoadedAsset asset) {
    if (BUILDER_PUSH(builder, &builder->assets, asset)) {
        builder_name(builder, SPACE_ASSET, (int32_t)kind, key, (int32_t)builder->assets.count - 1);
    }
}

AssetRequest asset_request(Builder *builder, const Symbol *path, Place place) {
    return (AssetRequest){.path = path->text,
                          .place = builder_blame(builder, place),
                          .arena = &builder->scene->arena,
                          .files_used = builder->files_used,
                          .diags = builder->file_diags};
}

bool triangles_count(Builder *builder, size_t count, Place place) {
    builder->triangle_count += count;
    if (builder->triangle_count > MAX_SCENE_TRIANGLES) {
        builder->has_stopped = true;
        return fail(builder, place,
                    "the scene's mesh files are past the limit of 10 million triangles");
    }
    return true;
}
