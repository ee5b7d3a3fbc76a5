/* The head of a clip's figure, with a face that shows which way it looks. */
#ifndef KINRENDER_IMPORT_CLIP_CLIP_HEAD_H
#define KINRENDER_IMPORT_CLIP_CLIP_HEAD_H

#include "import/clip/anatomy.h"
#include "import/clip/clip_shape.h"

/* `sideways` runs from one shoulder to the other, in the head's frame. The radii are along the
 * skull, across it, and the third way. */
void head_fit(ClipFigure *figure, const Anatomy *anatomy, Vec3 sideways, Vec3 radii,
              const Color *color);

#endif
