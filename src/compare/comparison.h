/* The rules of a comparison, and its verdict on each frame. */
#ifndef KINRENDER_COMPARE_COMPARISON_H
#define KINRENDER_COMPARE_COMPARISON_H

#include "base/array.h"
#include "base/diag.h"
#include "compare/verdict.h"

typedef struct {
    int tolerance_levels;
    double max_pixels; /* a count, or a percentage of the frame */
    bool is_percentage;
    const char *report_folder;               /* or NULL */
    const char *expected_name, *actual_name; /* the two sides, as the user gave them */
    bool updates;                            /* what differs is replaced, and so does not fail */
    ARRAY(Verdict) verdicts;
    int64_t removed;     /* stale frames, by an update */
    Buffer common_cause; /* of the verdicts that have one, with the way out; or empty */
    Buffer note;         /* a remark on the whole, or empty */
} Comparison;

/* Adds that many zeroed verdicts, and returns the first; or NULL. Earlier ones may move. */
Verdict *comparison_add(Comparison *comparison, size_t count, Diagnostics *diags);

/* Judges two images, of which one may be NULL, and writes the report's images under the verdict's
 * name. Beside a NULL, an image needs pixels only for a report. Threads may judge different
 * verdicts at once. */
bool comparison_judge(const Comparison *comparison, const RgbaImage *expected,
                      const RgbaImage *actual, Verdict *verdict, Diagnostics *diags);

/* Records that a file could not be read, for the reason in `why`, which moves to `diags` or, for
 * NULL, is dropped. */
void verdict_set_unreadable(Verdict *verdict, Diagnostics *why, Diagnostics *diags);

size_t comparison_count(const Comparison *comparison, VerdictKind kind);

/* Frames that differ, or are on one side only. */
size_t comparison_difference_count(const Comparison *comparison);

/* Appends, for instance, "3 of 60 frames differ". */
void comparison_describe(const Comparison *comparison, Buffer *out);

void comparison_free(Comparison *comparison);

#endif
