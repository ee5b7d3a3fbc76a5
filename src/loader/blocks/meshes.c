#include "loader/blocks/meshes.h"

#include "import/mesh/mesh_file.h"
#include "loader/statements.h"

enum {
    MAX_SCENE_TRIANGLES = 10000000
};

AssetRequest asset_request(Builder *builder, const Symbol *path, Place place) {
    return (AssetRequest){.path = path->text,
                          .place = builder_blame(builder, place),
                          .arena = &builder->scene->arena,
                          .files_used = builder->files_used,
                          .diags = builder->file_diags};
}

bool mesh_count(Builder *builder, const Mesh *mesh, Place place) {
    builder->triangle_count += mesh->levels[0].triangle_count;
    if (builder->triangle_count > MAX_SCENE_TRIANGLES) {
        builder->has_stopped = true;
        return fail(builder, place,
                    "the scene's mesh files are past the limit of 10 million triangles");
    }
    return true;
}

const Mesh *mesh_load(Builder *builder, const Symbol *path, Place place) {
    const int32_t known = builder_find(builder, SPACE_MESH, NONE, path);
    if (known != NONE) {
        builder->silent_setbacks += builder->assets.items[known].mesh == NULL;
        return builder->assets.items[known].mesh;
    }
    const AssetRequest request = asset_request(builder, path, place);
    const Mesh *mesh = mesh_read(&request);
    const bool is_kept =
        builder_name(builder, SPACE_MESH, NONE, path, (int32_t)builder->assets.count) &&
        BUILDER_PUSH(builder, &builder->assets, (LoadedAsset){.mesh = mesh});
    return is_kept && mesh != NULL && mesh_count(builder, mesh, place) ? mesh : NULL;
}

bool read_mesh(const Line *line, Shape *shape) {
    const Symbol *path = NULL;
    if (read_path(line, 0, &path)) {
        shape->mesh = mesh_load(line->builder, path, value_place(line, 0));
    }
    return shape->mesh != NULL;
}
