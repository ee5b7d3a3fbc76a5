/* A text over the picture: a title, a subtitle, or a label that follows its target. */
#ifndef KINRENDER_SCENE_CAPTION_H
#define KINRENDER_SCENE_CAPTION_H

#include "scene/actor.h"
#include "scene/timing.h"

typedef enum {
    ALIGN_LEFT,
    ALIGN_CENTER,
    ALIGN_RIGHT,
    ALIGN_START /* the block's left edge is placed, and each line starts where its script does */
} TextAlign;

/* How much of a text's width lies to the left of the point at which it is placed. */
static inline double text_align_share(TextAlign align) {
    return align == ALIGN_CENTER ? 0.5 : align == ALIGN_RIGHT ? 1 : 0;
}

/* Pixels are those of the rendered image, so they are already scaled by --size. */
typedef struct {
    const char *text;      /* UTF-8; may hold line ends */
    const char *font_path; /* or NULL */
    Place place;
    Vec2 corner_px; /* the top of its aligned edge; a label's offset from above its target */
    double size_px;
    double margin_px;  /* that wrapped lines leave at the image's sides */
    double stacked_px; /* how far each line moves the next caption down; 0 for one that is placed */
    TextAlign align;
    Color color;
    const Value *color_channels;
    const Value *opacity; /* or NULL */
    Timing timing;
    Target follow;
} Caption;

#endif
