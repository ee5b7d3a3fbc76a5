/* The fonts of one text: its own, and those that it borrows from the system for what that lacks. */
#ifndef KINRENDER_PAINT_FONT_SET_H
#define KINRENDER_PAINT_FONT_SET_H

#include "base/diag.h"
#include "paint/font.h"

enum {
    MOST_FONTS = 8
};

/* It starts zeroed, but for its library. */
typedef struct {
    FontLibrary *library;
    Font *fonts[MOST_FONTS]; /* its own comes first */
    size_t count;
    int failed_searches;
    uint32_t first_borrowed, first_missing;
} FontSet;

/* Finds all the fonts before any glyph is set, so that one accent does not mix two typefaces. The
 * path is NULL for the built-in font. False, with an error, for a file that is no font. */
bool font_set_gather(FontSet *set, const char *path, const uint32_t *characters, size_t count,
                     Place place, Diagnostics *diags);

/* The first that has the character; NULL leaves it to the built-in font. */
Font *font_set_find(const FontSet *set, uint32_t character);

/* Warns of the first character that was borrowed, and of the first that no font has. */
void font_set_warn(const FontSet *set, Place place, Diagnostics *diags);

#endif
