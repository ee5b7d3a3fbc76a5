/* The mesh files of a scene. Each is read once, however many shapes show it. */
#ifndef KINRENDER_LOADER_MODEL_MESHES_H
#define KINRENDER_LOADER_MODEL_MESHES_H

#include "loader/builder.h"

typedef struct {
    const Symbol *path;
    Place place;
} MeshName;

/* Loads several side by side, for mesh_load to find. False after an error, which ends it. */
bool meshes_load(Builder *builder, const MeshName *names, size_t count);

/* NULL after an error, which is reported only the first time. */
const Mesh *mesh_load(Builder *builder, const Symbol *path, Place place);

/* The values of `mesh "FILE"`. */
bool read_mesh(const Line *line, Shape *shape);

#endif
