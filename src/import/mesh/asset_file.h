/* Reads a mesh or character file. assimp runs in a child process, with a limit on its time and
 * memory, so that a file on which it crashes or never ends gets an error like any other. */
#ifndef KINRENDER_IMPORT_MESH_ASSET_FILE_H
#define KINRENDER_IMPORT_MESH_ASSET_FILE_H

#include "base/arena.h"
#include "base/diag.h"
#include "import/mesh/asset.h"

/* What reading a file needs, and where its results go. */
typedef struct {
    const char *path;
    Place place;        /* where it is named, for messages */
    Arena *arena;       /* owns what is built from it */
    Buffer *files_used; /* or NULL; gains each further file that is read or sought, with a NUL */
    Diagnostics *diags;
} AssetRequest;

/* On success the asset has at least one node. Either way the caller frees it. */
bool asset_read(const AssetRequest *request, Asset *asset);

void asset_note_file(const AssetRequest *request, const char *path);

#endif
