#include "import/mesh/mesh_file.h"

#include "import/mesh/mesh_build.h"
#include "import/mesh/textures.h"

const Mesh *mesh_read(const AssetRequest *request) {
    Asset asset = {0};
    MeshParts parts = {.request = request, .asset = &asset};
    if (asset_read(request, &asset)) {
        parts.materials = materials_build(request, &asset);
    }
    const Mesh *mesh = parts.materials != NULL ? mesh_build_whole(&parts) : NULL;
    asset_free(&asset);
    if (mesh != NULL && mesh->level_count == 0) {
        diag_error(request->diags, request->place, "%s holds no triangles", request->path);
        return NULL;
    }
    return mesh;
}
