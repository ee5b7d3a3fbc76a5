/* Renders the page's text to a file for the browser to save, at the scene's own size. */
#ifndef KINRENDER_EDITOR_PREVIEW_DOWNLOAD_H
#define KINRENDER_EDITOR_PREVIEW_DOWNLOAD_H

#include "base/buffer.h"

#include <jansson.h>

/* The request has the `text`, a `format` of png, gif or mp4, and for a PNG its `frame`. Until the
 * file is made, this answers that request and each later one with {done, total}, in frames. It
 * returns, with the file or with a refusal, while one is unanswered. */
json_t *download_run(int channel, const char *path, const json_t *request, Buffer *file);

#endif
