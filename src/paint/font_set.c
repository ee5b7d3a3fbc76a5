#include "paint/font_set.h"

#include "draw/pen_font.h"
#include "paint/script.h"

enum {
    MOST_FAILED_SEARCHES = 32
};

Font *font_set_find(const FontSet *set, uint32_t character) {
    for (size_t i = 0; i < set->count; i++) {
        if (font_glyph_number(set->fonts[i], character) != 0) {
            return set->fonts[i];
        }
    }
    return NULL;
}

static void borrow_font(FontSet *set, uint32_t character) {
    const bool may_search = set->count < MOST_FONTS && set->failed_searches < MOST_FAILED_SEARCHES;
    Font *font = may_search ? font_open_system(set->library, character) : NULL;
    uint32_t *first = font != NULL ? &set->first_borrowed : &set->first_missing;
    if (font != NULL) {
        set->fonts[set->count++] = font;
    } else if (character != set->first_missing) {
        set->failed_searches++;
    }
    *first = *first != 0 ? *first : character;
}

bool font_set_gather(FontSet *set, const char *path, const uint32_t *characters, size_t count,
                     Place place, Diagnostics *diags) {
    if (path != NULL) {
        set->fonts[0] = font_open(set->library, path);
        if (set->fonts[0] == NULL) {
            diag_error(diags, place, "cannot read '%s' as a font", path);
            diag_hint(diags, "give a TrueType or OpenType file with outlines; a font of colour "
                             "pictures has none");
            return false;
        }
        set->count = 1;
    }
    /* The built-in font cannot be shaped, so it has no part in a text that must be. */
    bool is_shaped = false;
    for (size_t i = 0; i < count && !is_shaped; i++) {
        is_shaped = script_is_complex(characters[i]);
    }
    for (int wants_ascii = 0; wants_ascii <= (is_shaped && set->count > 0); wants_ascii++) {
        for (size_t i = 0; i < count; i++) {
            const uint32_t character = characters[i];
            if (character != '\n' && pen_font_has(character) == wants_ascii &&
                !script_is_invisible(character) && font_set_find(set, character) == NULL) {
                borrow_font(set, character);
            }
        }
    }
    return true;
}

void font_set_warn(const FontSet *set, Place place, Diagnostics *diags) {
    const unsigned missing = set->first_missing;
    if (set->first_borrowed != 0) {
        diag_warning(diags, place,
                     "this text needs the system's fonts for U+%04X, so it may look different on "
                     "another machine",
                     (unsigned)set->first_borrowed);
        diag_hint(diags, "a caption's font \"FILE.ttf\" makes it the same everywhere");
    }
    if (script_is_emoji(missing)) {
        diag_warning(diags, place,
                     "none of the system's fonts has an outline for the emoji U+%04X, so it is "
                     "drawn as '%c'",
                     missing, (char)STAND_IN_CHARACTER);
        diag_hint(diags, "colour emoji are pictures, which captions cannot draw; name a "
                         "black-and-white font such as Noto Emoji with font \"FILE.ttf\"");
    } else if (missing != 0) {
        diag_warning(diags, place, "none of the system's fonts has U+%04X, so it is drawn as '%c'",
                     missing, (char)STAND_IN_CHARACTER);
        diag_hint(diags, "a caption can name a font that has it: font \"FILE.ttf\"");
    }
}
