/* Tells a mesh file's format by its name, and checks its bytes against that before assimp sees
 * them, since assimp guesses at other formats, trusts counts, and takes many cut files for whole.
 */
#ifndef KINRENDER_IMPORT_MESH_MESH_FORMAT_H
#define KINRENDER_IMPORT_MESH_MESH_FORMAT_H

#include "base/diag.h"

typedef enum {
    MESH_STL,
    MESH_OBJ,
    MESH_PLY,
    MESH_DAE,
    MESH_GLTF,
    MESH_GLB,
    MESH_FBX,
    MESH_UNKNOWN
} MeshFormat;

enum {
    MESH_MAX_FILE_BYTES = 500000000
};

/* A file whose bytes look like a whole one of its format. */
typedef struct {
    const char *path;
    MeshFormat format;
    Buffer bytes;
} MeshSource;

MeshFormat mesh_format_of(const char *path);

/* In lower case, with its dot. */
const char *mesh_format_extension(MeshFormat format);

static inline bool mesh_format_is_gltf(MeshFormat format) {
    return format == MESH_GLTF || format == MESH_GLB;
}

/* As binary STL and glTF files write their lengths. */
uint64_t little_endian_32(const char *bytes);

/* An error stands at `place` and names the file. Either way the caller frees `bytes`. */
bool mesh_source_read(const char *path, Place place, MeshSource *source, Diagnostics *diags);

/* Replaces the buffer's text with the path of a file that a mesh file names, which may be written
 * with backslashes or as a URI. Returns whether a regular file is there. */
bool mesh_companion_path(const char *mesh_path, const char *name, Buffer *path);

#endif
