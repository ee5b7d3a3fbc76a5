/* The mesh files of a scene. Each is read once, however many shapes show it. */
#ifndef KINRENDER_LOADER_BLOCKS_MESHES_H
#define KINRENDER_LOADER_BLOCKS_MESHES_H

#include "import/mesh/asset_file.h"
#include "loader/builder.h"

/* For reading that file into the scene. */
AssetRequest asset_request(Builder *builder, const Symbol *path, Place place);

/* Counts a mesh that is new to the scene. False, with the build stopped, past the limit. */
bool mesh_count(Builder *builder, const Mesh *mesh, Place place);

/* NULL after an error, which is reported only the first time. */
const Mesh *mesh_load(Builder *builder, const Symbol *path, Place place);

/* The values of `mesh "FILE"`. */
bool read_mesh(const Line *line, Shape *shape);

#endif
