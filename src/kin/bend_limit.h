/* Brings a solved chain within a limit on the bend at each joint, with no memory between calls. */
#ifndef KINRENDER_KIN_BEND_LIMIT_H
#define KINRENDER_KIN_BEND_LIMIT_H

#include "base/vec.h"

#include <stddef.h>

typedef struct {
    double angle_rad;
    Vec3 above; /* the unit direction of a bone that the first link bends from; 0 for a free one */
} BendLimit;

/* Moves the link_count + 1 points but the first. The limit always holds, and the last point ends
 * on the target or near to it. A chain that is within the limit already is left as it is. */
void bend_limit_solve(Vec3 *points, const double *lengths, size_t link_count, Vec3 target,
                      BendLimit limit);

#endif
