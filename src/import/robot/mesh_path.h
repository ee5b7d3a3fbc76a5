/* Finds the file that a URDF's mesh names. */
#ifndef KINRENDER_IMPORT_ROBOT_MESH_PATH_H
#define KINRENDER_IMPORT_ROBOT_MESH_PATH_H

#include "import/robot/robot.h"

/* Replaces the buffer's text with the path. An error lists where the file was sought, and
 * `files_used`, unless it is NULL, gains those paths, each with a NUL. */
bool robot_find_mesh(const Robot *robot, const RobotShape *shape, Buffer *path, Buffer *files_used,
                     Diagnostics *diags);

#endif
