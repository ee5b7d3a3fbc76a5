/* All that the page's panels show of the text. It needs no scene, so it is quick and survives most
 * mistakes. page/types.js describes the reply, as Analysis. */
#ifndef KINRENDER_EDITOR_SOURCE_ANALYSIS_H
#define KINRENDER_EDITOR_SOURCE_ANALYSIS_H

#include "editor/source/outline.h"

#include <jansson.h>

/* The request has the lines in view as `from` and `to`, the `cursor`, and the place of any
 * `selected` statement. */
json_t *analysis_answer(Outline *outline, const json_t *request);

#endif
