/* A binary glTF 2.0 file being put together: its JSON, and the bytes that this refers to. A zeroed
 * Glb is empty. Each function takes over the value that it is given. That may be NULL, since
 * running out of memory shows only in glb_finish. */
#ifndef KINRENDER_EXPORT_GLTF_GLB_H
#define KINRENDER_EXPORT_GLTF_GLB_H

#include "base/diag.h"
#include "base/json_buffer.h"
#include "base/table.h"

typedef struct {
    json_t *root;
    Buffer binary;
    Table materials, images;
    bool failed;
} Glb;

typedef enum {
    GLB_DATA,     /* floats that only the processor reads, such as keys */
    GLB_VERTICES, /* floats */
    GLB_INDICES,  /* uint32_t */
    GLB_JOINTS /* pairs of uint16_t, each packed into a uint32_t with the first in its low half */
} GlbUse;

/* Appends an item to a top-level array such as "nodes", and returns its index. */
int32_t glb_add(Glb *glb, const char *list, json_t *item);
json_t *glb_item(const Glb *glb, const char *list, int32_t index);

/* A key of an object, and an item of the array under a key, which is made when first needed. */
void glb_set(Glb *glb, json_t *object, const char *key, json_t *value);
void glb_append(Glb *glb, json_t *object, const char *key, json_t *value);

json_t *glb_floats(Glb *glb, const float *values, size_t count);

/* Adds a node under another, or for -1 at the top of the scene, and returns its index. */
int32_t glb_add_node(Glb *glb, const char *name, int32_t parent);
void glb_set_node(Glb *glb, int32_t node, const char *key, json_t *value);

/* Returns the accessor's index. An element is 1, 2, 3, 4 or 16 components wide. */
int32_t glb_add_accessor(Glb *glb, const void *words, size_t count, size_t width, GlbUse use);

/* Returns the index of a view of those bytes, as of an image's file. */
int32_t glb_add_bytes(Glb *glb, const void *bytes, size_t length);

/* Lists an extension as used, once. */
void glb_use_extension(Glb *glb, const char *name);

/* Appends the file. */
bool glb_finish(Glb *glb, Buffer *out, Diagnostics *diags);

void glb_free(Glb *glb);

#endif
