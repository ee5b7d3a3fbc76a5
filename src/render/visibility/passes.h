/* The passes in which a frame is painted, when actors fade or have outlines.
 *
 * Such an actor, a body, is painted at one go, and occlusion cuts from it what earlier passes hide.
 * First comes all that is no body; then the bodies that are opaque; then those that fade, from far
 * to near; and last the translucent shapes, but for those that lie only behind bodies that fade. */
#ifndef KINRENDER_RENDER_VISIBILITY_PASSES_H
#define KINRENDER_RENDER_VISIBILITY_PASSES_H

#include "render/visibility/overlap.h"

typedef struct {
    int32_t actor;
    bool fades;
    double depth; /* the sum of its primitives', and then their mean */
    int32_t primitive_count;
} BodyDepth;

/* Working memory. Zeroed, it is ready. */
typedef struct {
    ARRAY(BodyDepth) bodies;
    ARRAY(int32_t) pass_of_actor;
} Passes;

/* Sets each group's pass, which is 0 in a frame with no bodies. False when memory runs out. */
bool passes_assign(Passes *passes, PrimitiveList *primitive_list, const Overlaps *overlaps);
void passes_free(Passes *passes);

#endif
