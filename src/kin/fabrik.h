/* Inverse kinematics for a chain of any length, with no memory between calls. */
#ifndef KINRENDER_KIN_FABRIK_H
#define KINRENDER_KIN_FABRIK_H

#include "base/vec.h"

#include <stddef.h>

/* Moves the link_count + 1 points of a posed chain so that the last lies on the target; the first
 * stays. The chain keeps the character of its pose, and follows a moving target without jumps
 * unless that passes through the root or directly behind it. False when the target is out of
 * reach: the chain then ends as near as it can, which for a far target is dead straight. */
bool fabrik_solve(Vec3 *points, const double *lengths, size_t link_count, Vec3 target);

#endif
