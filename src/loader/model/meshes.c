#include "loader/model/meshes.h"

#include "import/mesh/mesh_file.h"
#include "loader/model/asset_cache.h"
#include "loader/statements.h"

const Mesh *mesh_load(Builder *builder, const Symbol *path, Place place) {
    LoadedAsset asset;
    if (asset_recall(builder, ASSET_MESH, path, &asset)) {
        builder->silent_setbacks += asset.mesh == NULL;
        return asset.mesh;
    }
    const AssetRequest request = asset_request(builder, path, place);
    asset.mesh = mesh_read(&request);
    asset_remember(builder, ASSET_MESH, path, asset);
    return asset.mesh != NULL &&
                   triangles_count(builder, asset.mesh->levels[0].triangle_count, place)
               ? asset.mesh
               : NULL;
}

bool read_mesh(const Line *line, Shape *shape) {
    const Symbol *path = NULL;
    if (read_path(line, 0, &path)) {
        shape->mesh = mesh_load(line->builder, path, value_place(line, 0));
    }
    return shape->mesh != NULL;
}
