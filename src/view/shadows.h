/* The shadows that the sun casts on the ground. */
#ifndef KINRENDER_VIEW_SHADOWS_H
#define KINRENDER_VIEW_SHADOWS_H

#include "view/lattice.h"
#include "view/wash.h"

/* The lattice is the one that the ground was drawn with. The wash and the patches are empty before
 * and after. */
void shadows_draw(const Stage *stage, const Pose *pose, const Lattice *lattice, Wash *wash,
                  Patches *scratch, DrawList *out);

#endif
