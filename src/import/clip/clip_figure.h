/* The solid figure that is drawn over a clip's skeleton. */
#ifndef KINRENDER_IMPORT_CLIP_CLIP_FIGURE_H
#define KINRENDER_IMPORT_CLIP_CLIP_FIGURE_H

#include "import/clip/anatomy.h"
#include "import/clip/clip_shape.h"

/* The caller frees the shapes, also after false, which means that memory ran out. */
bool clip_figure_fit(ClipFigure *figure, const Anatomy *anatomy);

#endif
