/* Signs that a mesh file stops before its end. Each takes the file's bytes with a NUL after them.
 */
#ifndef KINRENDER_IMPORT_MESH_TRUNCATION_H
#define KINRENDER_IMPORT_MESH_TRUNCATION_H

#include <stdbool.h>
#include <stddef.h>

/* The text is in lower case. */
bool text_stl_is_cut(const char *text);

/* An OBJ declares no counts. It is taken as cut when its last line has no end, and either that
 * line is half a face or some vertex belongs to nothing. */
bool obj_is_cut(const char *text);

bool ply_is_cut(const char *bytes, size_t length);

#endif
