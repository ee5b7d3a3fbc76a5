/* The words and numbers of a BVH file. */
#ifndef KINRENDER_IMPORT_CLIP_BVH_SCAN_H
#define KINRENDER_IMPORT_CLIP_BVH_SCAN_H

#include "base/diag.h"

typedef struct {
    const Source *source;
    size_t at;
    Diagnostics *diags;
} BvhScanner;

/* Of length 0 at the end of the file. */
typedef struct {
    const char *text;
    size_t length;
} BvhWord;

/* Skips spaces and a comment. True when nothing else is left on the line. */
bool bvh_scan_line_is_over(BvhScanner *scanner);

/* Skips line ends too. True when nothing else is left in the file. */
bool bvh_scan_is_over(BvhScanner *scanner);

/* A brace or a colon is a word by itself. */
BvhWord bvh_scan_word(BvhScanner *scanner);

/* Takes the next word only if it is this lower-case one, in any case. */
bool bvh_scan_accept(BvhScanner *scanner, const char *word);
bool bvh_word_is(BvhWord word, const char *lower_case);

/* The rest of the line, up to an opening brace, without the spaces or quotes around it. */
BvhWord bvh_scan_name(BvhScanner *scanner);

/* Both report an error that says what was expected. */
bool bvh_scan_number(BvhScanner *scanner, const char *what, double *value);
bool bvh_scan_refuse(const BvhScanner *scanner, BvhWord found, const char *expected);

/* The place of what comes next, or of the last line when nothing does. */
Place bvh_scan_place(BvhScanner *scanner);

#endif
