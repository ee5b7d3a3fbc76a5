/* Which round shapes of one colour are joined into one group: the links of a neck or a limb.
 * It depends on the pose but not on the camera, so it does not change as the
 * camera moves. */
#ifndef KINRENDER_RENDER_OUTLINE_WELD_H
#define KINRENDER_RENDER_OUTLINE_WELD_H

#include "sim/rig/pose.h"

typedef struct {
    int32_t root; /* the first link of its group */
    int32_t next; /* the link that carries on from it, or NONE */
    double along; /* metres from the start of the group to its own */
} Weld;

/* Zeroed, it is empty. It serves one scene. */
typedef struct {
    ARRAY(Weld) of_shape;
    ARRAY(Span) candidates_of_shape;
    ARRAY(int32_t) candidates; /* for each, the shapes that it might carry on from */
} Welds;

/* Whether it is round, solid and lit, as both a weld and a blend need. */
bool shape_can_join(const Shape *shape);

/* False when memory runs out. */
bool welds_find(Welds *welds, const Scene *scene, const Pose *pose);
void welds_free(Welds *welds);

#endif
