/* A binary glTF 2.0 file being put together: the JSON of each top-level array, and the bytes that
 * they refer to. A zeroed Glb is empty. Running out of memory shows in glb_finish. */
#ifndef KINRENDER_EXPORT_GLB_H
#define KINRENDER_EXPORT_GLB_H

#include "base/color.h"
#include "base/diag.h"
#include "base/table.h"
#include "export/tessellate.h"

typedef enum {
    GLB_NODES,
    GLB_MESHES,
    GLB_MATERIALS,
    GLB_CAMERAS,
    GLB_ACCESSORS,
    GLB_VIEWS,
    GLB_SAMPLERS,
    GLB_CHANNELS,
    GLB_LIST_COUNT
} GlbList;

typedef struct {
    Buffer lists[GLB_LIST_COUNT];
    int32_t counts[GLB_LIST_COUNT];
    Buffer binary;
    Table materials;
    bool uses_unlit;
    bool failed;
} Glb;

typedef struct {
    Color color;
    bool is_unlit, is_two_sided;
} GlbSurface;

/* Starts an item, whose JSON the caller then appends to that list. Returns its index. */
int32_t glb_begin(Glb *glb, GlbList list);

/* Each returns an index. A key is 1, 3 or 4 floats wide. */
int32_t glb_add_keys(Glb *glb, const float *values, size_t count, size_t width);

/* With `morphs`, each coordinate of each vertex gets a morph target that adds 1 to it. */
int32_t glb_add_mesh(Glb *glb, const Tessellation *mesh, GlbSurface surface, bool morphs);

/* Appends the file. Its scene has the listed nodes, and its one light is number 0. */
bool glb_finish(Glb *glb, const char *root_nodes, Buffer *out, Diagnostics *diags);

void glb_free(Glb *glb);

#endif
