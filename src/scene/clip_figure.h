/* The solid figure that is drawn over a clip's skeleton. */
#ifndef KINRENDER_SCENE_CLIP_FIGURE_H
#define KINRENDER_SCENE_CLIP_FIGURE_H

#include "scene/clip.h"
#include "scene/clip_anatomy.h"

/* Shapes in the file's units. Their `joint` is a node of the BVH, and never an End Site. */
typedef ARRAY(ClipShape) Figure;

/* The caller frees the items, also after false, which means that memory ran out. */
bool figure_fit(Figure *figure, const Anatomy *anatomy);

#endif
