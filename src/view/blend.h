/* The tones of a part that has mates. Its brightness is averaged with theirs, by weights that are
 * equal on the crease between them, so that tones run on from one to the other. */
#ifndef KINRENDER_VIEW_BLEND_H
#define KINRENDER_VIEW_BLEND_H

#include "view/ladder.h"
#include "view/mates.h"
#include "view/sunlit.h"
#include "view/toon.h"

/* A mate, made ready for many samples of one part. */
typedef struct {
    const Part *part;
    PartLight light;
    Rect region; /* where it may have a say, in the frame of its own footprint */
    double per_reach, strength;
} Neighbour;

/* Working memory. Zeroed, it is ready. */
typedef struct {
    const Cast *cast;
    const Part *part;
    PartLight light;
    ARRAY(Neighbour) neighbours; /* those of one form are together */
    Path rim;
    Ladder ladder;
} Blender;

/* Adds the patches to tones that toon_start_round has set. Running out of memory shows there. */
void blend_shade(Blender *blender, const Cast *cast, const Mates *mates, int32_t part,
                 Vec3 light_view, Tones *tones);

/* Narrows the holes of the part last shaded along its creases. Called before each later layer, it
 * makes that cover the edge of the one below, which would otherwise show as a hairline. */
void blend_narrow_holes(Blender *blender, Contours *holes);

void blender_free(Blender *blender);

#endif
