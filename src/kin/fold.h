/* A flat chain whose joints all bend together, in fixed proportion, as a hind leg's do. */
#ifndef KINRENDER_KIN_FOLD_H
#define KINRENDER_KIN_FOLD_H

#include "base/vec.h"

#include <stdint.h>

/* Bone i turns from the bone before it by folds[i] radians, times one factor for the whole chain.
 * folds[0] is 0, and some other is not. A negative fold sticks out towards the pole. */
typedef struct {
    int32_t links;
    const double *bones, *folds;
} FoldingChain;

double fold_sharpest(const FoldingChain *chain);

/* The distance between its ends at that factor. */
double fold_span(const FoldingChain *chain, double factor);

/* From the root in points[0], sets points[1] to points[links]. The end lies on the line to the
 * target, as near to it as the chain can stretch or fold. */
void fold_solve(const FoldingChain *chain, Vec3 target, Vec3 pole, Vec3 *points);

#endif
