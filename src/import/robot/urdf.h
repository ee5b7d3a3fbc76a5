/* Reads a URDF file. It opens no other file: meshes are only named. */
#ifndef KINRENDER_IMPORT_ROBOT_URDF_H
#define KINRENDER_IMPORT_ROBOT_URDF_H

#include "base/arena.h"
#include "import/robot/robot.h"

enum {
    MAX_URDF_BYTES = 32 * 1024 * 1024
};

/* The robot lives in the arena, and its places are in the source, which is decoded text. NULL after
 * an error. */
const Robot *urdf_parse(const Source *source, Arena *arena, Diagnostics *diags);

#endif
