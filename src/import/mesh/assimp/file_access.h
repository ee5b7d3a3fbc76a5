/* The files as assimp sees them: the source under a stand-in name, and the buffers or material
 * libraries that it names. So assimp cannot open one that it guesses from the source's own name. */
#ifndef KINRENDER_IMPORT_MESH_ASSIMP_FILE_ACCESS_H
#define KINRENDER_IMPORT_MESH_ASSIMP_FILE_ACCESS_H

#include "import/mesh/assimp/conversion.h"

#include <assimp/cfileio.h>

/* With the format's extension, it is the name to import. It may appear in assimp's messages. */
#define STAND_IN_STEM "(the file)"

/* Each other file that is sought joins the asset's companions. */
struct aiFileIO file_access_for(Conversion *conversion);

#endif
