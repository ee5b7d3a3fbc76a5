/* What a comparison found in one frame. */
#ifndef KINRENDER_COMPARE_VERDICT_H
#define KINRENDER_COMPARE_VERDICT_H

#include "base/buffer.h"
#include "compare/difference.h"

typedef enum {
    VERDICT_SAME,
    VERDICT_DIFFERENT,
    VERDICT_ONLY_EXPECTED,
    VERDICT_ONLY_ACTUAL,
    VERDICT_UNREADABLE,
} VerdictKind;

typedef enum {
    IMAGE_EXPECTED,
    IMAGE_ACTUAL,
    IMAGE_HIGHLIGHTED,
    IMAGE_ROLE_COUNT
} ImageRole;

/* A zeroed Verdict says "the same". Its texts are raw, and are escaped where they are shown. */
typedef struct {
    VerdictKind kind;
    Buffer name, cause;
    Buffer explanation; /* what moved, where that is known */
    int width, height;
    int expected_width, expected_height; /* where that is another size; else 0 */
    bool has_common_cause;               /* which the comparison gives once, for many frames */
    Difference difference;
    bool is_reported[IMAGE_ROLE_COUNT]; /* the images that the report's folder holds */
} Verdict;

#endif
