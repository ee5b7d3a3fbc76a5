/* Which round shapes of one colour are joined into one form: the links of a neck or a limb, or the
 * lumps of a body. It depends on the pose but not on the camera, so it does not change as the
 * camera moves. */
#ifndef KINRENDER_VIEW_WELD_H
#define KINRENDER_VIEW_WELD_H

#include "sim/pose.h"

typedef struct {
    int32_t root;           /* the first shape of its form */
    int32_t previous, next; /* the links on either side of it, or NONE */
    double along;           /* metres from the start of the form to its own */
} Weld;

/* Zeroed, it is empty. It serves one scene. */
typedef struct {
    ARRAY(Weld) of_shape;
    ARRAY(Span) candidates_of_shape;
    ARRAY(int32_t) candidates; /* for each, the earlier shapes that it might join */
} Welds;

/* False when memory runs out. */
bool welds_find(Welds *welds, const Scene *scene, const Pose *pose);
void welds_free(Welds *welds);

#endif
