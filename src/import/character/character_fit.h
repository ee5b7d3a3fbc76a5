/* Puts a character into the scene's metres and axes.
 *
 * Files scale their nodes freely: a rig in centimetres under a root that shrinks it, say. Fitting
 * takes that scale out of every node and hands it to the meshes, so that at rest each joint's frame
 * is in metres, for solvers and for whatever is attached. No node or vertex moves by that. */
#ifndef KINRENDER_IMPORT_CHARACTER_CHARACTER_FIT_H
#define KINRENDER_IMPORT_CHARACTER_CHARACTER_FIT_H

#include "import/character/character.h"

typedef struct {
    double units;          /* if above 0, the file's positions times this, and nothing more */
    double height_m;       /* if above 0, its height; else it keeps a size that is plausible */
    const bool *is_hidden; /* for each node: its mesh is left out; or NULL */
} CharacterFit;

/* Without `units` it stands upright on y = 0 about the y axis, and faces +x. It shares its vertices
 * and keys with the original. NULL when memory runs out. */
const Character *character_fit(Arena *arena, const Character *original, CharacterFit fit);

#endif
