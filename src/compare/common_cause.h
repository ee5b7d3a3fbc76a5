/* Tells once why many frames fail, when `check` lacks the options that its goldens were made with.
 */
#ifndef KINRENDER_COMPARE_COMMON_CAUSE_H
#define KINRENDER_COMPARE_COMMON_CAUSE_H

#include "compare/comparison.h"

/* What is known of how a golden folder was made. */
typedef struct {
    const int64_t *frames; /* that it holds, rising; at least one */
    size_t frame_count;
    int64_t scene_frames;  /* in this run */
    const char *overrides; /* as --update had them, where these were others; else NULL */
    bool has_overrides;    /* this run has some, as in a trial of what they change */
} GoldenOrigin;

/* Sets the comparison's common cause, and marks the verdicts that it stands for. */
void common_cause_find(Comparison *comparison, GoldenOrigin origin);

#endif
