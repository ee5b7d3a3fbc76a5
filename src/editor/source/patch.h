/* The edits that one gesture makes to the text. They touch as little as they can, and what they add
 * follows the layout around it. A gesture that cannot be made refuses, and then edits nothing. */
#ifndef KINRENDER_EDITOR_SOURCE_PATCH_H
#define KINRENDER_EDITOR_SOURCE_PATCH_H

#include "editor/source/outline.h"

#include <jansson.h>

/* Within new text, this stands before the statement that the page should then select. */
#define SELECT_HERE "\x01"

typedef struct {
    TextRange range;
    const char *text;
    size_t order;
} TextEdit;

/* New statements for one place in a block. */
typedef struct {
    int32_t block, after;
    Buffer lines;
    bool is_nested; /* one of them takes several lines */
} Insertion;

/* Starts zeroed, but for the outline, whose arena holds its texts. */
typedef struct {
    Outline *outline;
    ARRAY(TextEdit) edits;
    ARRAY(Insertion) insertions;
    const char *refusal, *note; /* sentences for the user, or NULL */
} TextPatch;

/* Text that lives as long as the outline. */
const char *patch_format(TextPatch *patch, const char *format, ...) PRINTF_LIKE(2, 3);
const char *patch_number(TextPatch *patch, double number);

/* The first reason stays. Returns false. */
bool patch_refuse(TextPatch *patch, const char *reason);

void patch_replace(TextPatch *patch, TextRange range, const char *text);

/* Both refuse to write over an expression. A number that is already so stays as it was typed. */
bool patch_value(TextPatch *patch, int32_t statement, size_t index, const char *text);
bool patch_value_number(TextPatch *patch, int32_t statement, size_t index, double number);

/* Adds a statement after one of the block's own, or first for NO_STATEMENT. A statement that has no
 * block gains one. Each level inside the text is indented by two spaces. */
void patch_insert(TextPatch *patch, int32_t block, int32_t after, const char *text);
void patch_append(TextPatch *patch, int32_t block, const char *text);

/* A comment that follows it on its line stays. */
void patch_remove(TextPatch *patch, int32_t statement);

/* The stem, or the stem and a number, such that no name of the text starts so. */
const char *patch_free_name(TextPatch *patch, const char *stem);

/* Frees the patch, and gives {edits: [{from, to, text}], select, note} or {refused}. The edits are
 * in order and apart; `select` is a place in the text that they make. */
json_t *patch_finish(TextPatch *patch);

#endif
