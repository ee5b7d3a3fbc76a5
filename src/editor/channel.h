/* Messages between the server and a worker process: each is its length, and then its bytes. A
 * request is JSON. A reply is a line of JSON, and after it the bytes of any picture or file. */
#ifndef KINRENDER_EDITOR_CHANNEL_H
#define KINRENDER_EDITOR_CHANNEL_H

#include "base/color.h"
#include "base/diag.h"
#include "base/vec.h"

#include <jansson.h>

typedef uint64_t MessageLength;

/* The worker's end. The first two end the process once the server has gone. */

/* Waits for the next request. NULL for one that is not JSON. */
json_t *channel_receive(int channel);

/* Takes over the reply. The attachment may be NULL. */
void channel_reply(int channel, json_t *reply, const Buffer *attachment);

bool channel_has_request(int channel);

/* A reply which says, in a sentence for the user, why nothing was done. */
json_t *reply_refusal(const char *reason);

/* The same with the first error's cause and way out. */
json_t *reply_failure(Diagnostics *diags);

/* A request's string, or "" when it has none of that name. */
const char *request_text(const json_t *request, const char *key);

/* A request's number, or the fallback. */
double request_number(const json_t *request, const char *key, double fallback);

/* To and from [x, y, z]. */
json_t *vec3_describe(Vec3 vector);
Vec3 vec3_requested(const json_t *array);

/* As "#rrggbb". */
json_t *color_describe(Color color);

#endif
