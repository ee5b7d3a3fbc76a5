#include "import/mesh/mesh_file.h"

#include "base/threads.h"
#include "import/mesh/mesh_build.h"
#include "import/mesh/textures.h"

#include <stdatomic.h>
#include <stdlib.h>

/* A batch takes no further file once it holds this many triangles, which bounds its memory. */
static const size_t BATCH_TRIANGLES = 1000000;

/* A file that has been read. Its mesh is built with an arena and messages of its own. */
typedef struct {
    Asset asset;
    const Material *materials;
    Arena arena;
    Diagnostics diags;
    const Mesh *mesh;
} PendingMesh;

typedef struct {
    PendingMesh *pending;
    size_t count;
    atomic_size_t next;
} MeshBatch;

/* Reading forks, which is safe only while there is one thread. */
static void read_files(MeshBatch *batch, const AssetRequest *requests, size_t count) {
    bool is_read = true;
    for (size_t triangles = 0; is_read && batch->count < count && triangles < BATCH_TRIANGLES;) {
        const AssetRequest *request = &requests[batch->count];
        PendingMesh *file = &batch->pending[batch->count++];
        if (asset_read(request, &file->asset)) {
            file->materials = materials_build(request, &file->asset);
        }
        is_read = file->materials != NULL;
        triangles += file->asset.indices.count / 3;
    }
}

static void build_meshes(void *shared) {
    MeshBatch *batch = shared;
    for (size_t i = batch->next++; i < batch->count; i = batch->next++) {
        PendingMesh *file = &batch->pending[i];
        const AssetRequest own = {.arena = &file->arena, .diags = &file->diags};
        if (file->materials != NULL) {
            file->mesh = mesh_build_whole(&(MeshParts){&own, &file->asset, file->materials});
        }
        asset_free(&file->asset);
    }
}

static const Mesh *hand_over(PendingMesh *file, const AssetRequest *request) {
    arena_move(request->arena, &file->arena);
    diag_move(request->diags, &file->diags);
    if (file->mesh != NULL && file->mesh->level_count == 0) {
        diag_error(request->diags, request->place, "%s holds no triangles", request->path);
        return NULL;
    }
    return file->mesh;
}

size_t mesh_read_batch(const AssetRequest *requests, size_t count, int threads,
                       const Mesh **meshes) {
    MeshBatch batch = {.pending = calloc(count, sizeof(PendingMesh))};
    if (batch.pending == NULL) {
        diag_out_of_memory(requests->diags);
        meshes[0] = NULL;
        return 1;
    }
    read_files(&batch, requests, count);
    threads_run((size_t)threads < batch.count ? threads : (int)batch.count, build_meshes, &batch);
    for (size_t i = 0; i < batch.count; i++) {
        meshes[i] = hand_over(&batch.pending[i], &requests[i]);
    }
    free(batch.pending);
    return batch.count;
}
