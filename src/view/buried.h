/* Whether the ground can hide a part, and whether it does at a point. */
#ifndef KINRENDER_VIEW_BURIED_H
#define KINRENDER_VIEW_BURIED_H

#include "view/part.h"

/* False when the ground is sure to hide none of the part. Otherwise narrows `region`, which starts
 * as the footprint's rectangle, to where it might. */
bool ground_may_hide(const Ground *ground, const Camera *camera, const Part *part, Rect *region);

/* Whether the ground lies on a ray of the view before a depth of the part. */
bool ground_hides(const Ground *ground, const Camera *camera, const Part *part, Ray ray_view,
                  double depth);

#endif
