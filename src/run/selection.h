/* Which of a scene's frames a run is about. Frames keep their numbers, and come in order:
 *
 *     for (int64_t n = selection_next(s, -1); n >= 0; n = selection_next(s, n))
 */
#ifndef KINRENDER_RUN_SELECTION_H
#define KINRENDER_RUN_SELECTION_H

#include "base/diag.h"

typedef struct {
    int64_t total;   /* the scene's frames */
    int64_t count;   /* those selected; only a shard can have none */
    bool is_whole;   /* nothing was asked for but all the frames */
    uint8_t *chosen; /* a bit for each frame */
} Selection;

/* The values of --frame, --frames, --shard and --time as typed, each NULL when absent. */
typedef struct {
    const char *frame, *frames, *shard, *time;
    double fps; /* by which a time is read */
} SelectionText;

bool selection_parse(SelectionText text, int64_t total, Selection *out, Diagnostics *diags);

/* The frames from the first one on. */
bool selection_of_range(int64_t first, int64_t total, Selection *out, Diagnostics *diags);

/* The part that a --shard value names, from 1; 0 if it is not valid. */
int64_t selection_shard_part(const char *shard);

bool selection_has(const Selection *selection, int64_t frame);

/* The first selected frame after that one, or -1. */
int64_t selection_next(const Selection *selection, int64_t after);

void selection_free(Selection *selection);

#endif
