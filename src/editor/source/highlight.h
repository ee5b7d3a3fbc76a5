/* The pieces of the text that the page colours. */
#ifndef KINRENDER_EDITOR_SOURCE_HIGHLIGHT_H
#define KINRENDER_EDITOR_SOURCE_HIGHLIGHT_H

#include "editor/source/outline.h"

#include <jansson.h>

/* An array of [from, to, style] for the pieces of some whole lines, in order. */
json_t *highlight_range(Outline *outline, TextRange range);

#endif
