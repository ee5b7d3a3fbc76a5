/* What may be typed at the cursor, from the word tables and the text's own names. */
#ifndef KINRENDER_EDITOR_SOURCE_COMPLETION_H
#define KINRENDER_EDITOR_SOURCE_COMPLETION_H

#include "editor/source/outline.h"

#include <jansson.h>

/* For the request's `cursor`, gives {from, choices: [{text, values, help}]}. A choice replaces the
 * text between `from` and the cursor. */
json_t *completion_answer(Outline *outline, const json_t *request);

#endif
