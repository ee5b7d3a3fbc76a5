/* Stands in for the readers that need a library. The scenes of pose_hash name no such file. */
#include "image/png_read.h"
#include "import/mesh/asset_file.h"
#include "import/mesh/mesh_build.h"
#include "import/mesh/mesh_file.h"
#include "import/mesh/mesh_format.h"
#include "import/mesh/textures.h"
#include "import/robot/xml.h"

#include <stdio.h>
#include <stdlib.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

/* NOLINTBEGIN(misc-unused-parameters): each only has to link. */
_Noreturn static void refuse(void) {
    fputs("pose_hash reads no heightmaps, meshes or robots\n", stderr);
    abort();
}

bool png_read_gray(const char *path, size_t max_pixels, GrayImage *out, Diagnostics *diags) {
    refuse();
}

bool asset_read(const AssetRequest *request, Asset *asset) {
    refuse();
}

void asset_free(Asset *asset) {
    refuse();
}

const Material *materials_build(const AssetRequest *request, const Asset *asset) {
    refuse();
}

const Mesh *mesh_build_node(const MeshParts *parts, size_t node) {
    refuse();
}

MeshFormat mesh_format_of(const char *path) {
    return MESH_UNKNOWN;
}

size_t mesh_read_batch(const AssetRequest *requests, size_t count, int threads,
                       const Mesh **meshes) {
    refuse();
}

const XmlElement *xml_parse(const Source *source, Arena *arena, Diagnostics *diags) {
    refuse();
}

const XmlElement *xml_child(const XmlElement *element, const char *name) {
    refuse();
}

const char *xml_attribute(const XmlElement *element, const char *name) {
    refuse();
}

/* NOLINTEND(misc-unused-parameters) */
