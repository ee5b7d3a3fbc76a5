#include "loader/model/meshes.h"

#include "import/mesh/mesh_file.h"
#include "loader/model/asset_cache.h"
#include "loader/statements.h"

enum {
    BATCH_FILES = 64
};

/* Files that are yet to be read, each once. */
typedef struct {
    const Symbol *paths[BATCH_FILES];
    AssetRequest requests[BATCH_FILES];
    size_t count;
} MeshQueue;

/* False for a file that has failed before. */
static bool enqueue(Builder *builder, MeshQueue *queue, MeshName name) {
    LoadedAsset asset;
    if (asset_recall(builder, ASSET_MESH, name.path, &asset)) {
        builder->silent_setbacks += asset.mesh == NULL;
        return asset.mesh != NULL;
    }
    for (size_t i = 0; i < queue->count; i++) {
        if (queue->paths[i] == name.path) {
            return true;
        }
    }
    queue->paths[queue->count] = name.path;
    queue->requests[queue->count++] = asset_request(builder, name.path, name.place);
    return true;
}

static bool read_queue(Builder *builder, MeshQueue *queue) {
    const Mesh *meshes[BATCH_FILES];
    bool is_read = true;
    for (size_t i = 0, end = 0; i < end || (is_read && i < queue->count); i++) {
        if (i == end) {
            end += mesh_read_batch(queue->requests + i, queue->count - i, builder->threads,
                                   meshes + i);
        }
        asset_remember(builder, ASSET_MESH, queue->paths[i], (LoadedAsset){.mesh = meshes[i]});
        is_read =
            is_read && meshes[i] != NULL &&
            triangles_count(builder, meshes[i]->levels[0].triangle_count, queue->requests[i].place);
    }
    queue->count = 0;
    return is_read;
}

bool meshes_load(Builder *builder, const MeshName *names, size_t count) {
    MeshQueue queue = {.count = 0};
    for (size_t i = 0; i < count; i++) {
        if (!enqueue(builder, &queue, names[i]) ||
            (queue.count == BATCH_FILES && !read_queue(builder, &queue))) {
            return false;
        }
    }
    return read_queue(builder, &queue);
}

const Mesh *mesh_load(Builder *builder, const Symbol *path, Place place) {
    LoadedAsset asset;
    return meshes_load(builder, &(MeshName){path, place}, 1) &&
                   asset_recall(builder, ASSET_MESH, path, &asset)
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
