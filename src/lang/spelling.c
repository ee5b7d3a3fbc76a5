#include "lang/spelling.h"

#include <string.h>

enum {
    LONGEST_WORD = 40,
    LETTERS_PER_EDIT = 3,
    SHORTEST_PREFIX = 3
};

static bool same_letter(char a, char b) {
    const int case_bit = 'a' - 'A';
    const int lower = a | case_bit;
    return a == b || (lower >= 'a' && lower <= 'z' && lower == (b | case_bit));
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours, whatever the letter case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const size_t replaced = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            row[j] = least(replaced, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void spelling_offer(Spelling *spelling, const char *known) {
    const size_t typed_length = strnlen(spelling->typed, LONGEST_WORD + 1);
    const size_t known_length = strnlen(known, LONGEST_WORD + 1);
    if (typed_length > LONGEST_WORD || known_length > LONGEST_WORD ||
        strcmp(spelling->typed, known) == 0) {
        return;
    }
    const size_t shared = least(typed_length, known_length);
    const size_t most_edits = (typed_length + 1) / LETTERS_PER_EDIT;
    const bool is_prefix = shared >= SHORTEST_PREFIX && memcmp(spelling->typed, known, shared) == 0;
    if (!is_prefix && typed_length + known_length - 2 * shared > most_edits) {
        return;
    }
    const size_t distance = edit_distance(spelling->typed, typed_length, known, known_length);
    const bool is_near = is_prefix || distance <= most_edits;
    if (is_near && (spelling->nearest == NULL || distance < spelling->distance)) {
        spelling->nearest = known;
        spelling->distance = distance;
    }
}

bool spelling_hint(const Spelling *spelling, Diagnostics *diags) {
    if (spelling->nearest != NULL) {
        diag_hint(diags, "did you mean '%s'?", spelling->nearest);
    }
    return spelling->nearest != NULL;
}
