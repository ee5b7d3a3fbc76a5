/* Says in a line what moved between two records of the same frame. */
#ifndef KINRENDER_COMPARE_MOVEMENT_H
#define KINRENDER_COMPARE_MOVEMENT_H

#include "compare/joint_log.h"

/* Appends, for instance, "frame 37: bot.foot3 moved 4.2 px (0.031 m)". The camera is the later one.
 */
void movement_explain(const JointRecord *before, const JointRecord *after, const Camera *camera,
                      Buffer *out);

#endif
