/* An asset's materials with their PNG and JPEG textures. One that cannot be read is a warning. */
#ifndef KINRENDER_IMPORT_MESH_TEXTURES_H
#define KINRENDER_IMPORT_MESH_TEXTURES_H

#include "import/mesh/asset_file.h"

/* One for each of the asset's, in the request's arena. NULL, with an error, when memory runs out.
 */
const Material *materials_build(const AssetRequest *request, const Asset *asset);

#endif
