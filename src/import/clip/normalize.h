/* How a clip of unknown units and axes is stood in its actor's frame. */
#ifndef KINRENDER_IMPORT_CLIP_NORMALIZE_H
#define KINRENDER_IMPORT_CLIP_NORMALIZE_H

#include "import/clip/clip_figure.h"

/* The metres in one unit of the file that give the figure a natural size. */
double normalize_units(const Anatomy *anatomy);

/* The turn that brings the file's up axis to +y. */
Affine normalize_upright(Vec3 up);

/* The rigid move, in the file's units, after which the figure is upright, faces +x, starts over the
 * origin and has its soles at height 0. */
Affine normalize_on_ground(const Anatomy *anatomy, const ClipFigure *figure);

#endif
