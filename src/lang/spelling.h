/* The known word nearest to a mistyped one, for "did you mean" hints. */
#ifndef KINRENDER_LANG_SPELLING_H
#define KINRENDER_LANG_SPELLING_H

#include "base/diag.h"

typedef struct {
    const char *typed;
    const char *nearest; /* NULL until one is near enough */
    size_t distance;
} Spelling;

/* Of equally near words, the first offered stays. */
void spelling_offer(Spelling *spelling, const char *known);

/* Adds the hint to the latest message; false when no word was near. */
bool spelling_hint(const Spelling *spelling, Diagnostics *diags);

#endif
