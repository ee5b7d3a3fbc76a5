#include "paint/text_layout.h"

#include "draw/pen_font.h"
#include "paint/script.h"

#include <stdlib.h>

/* A line is measured by setting a run of characters that doubles until it is too wide. */
enum {
    FIRST_RUN = 64,
    LONGEST_LINE = 2048
};

/* What is left of the text up to its next line end. */
typedef struct {
    const FontSet *fonts;
    const uint32_t *characters;
    size_t count;
    bool is_shaped, is_right_to_left;
} Paragraph;

static SetGlyph built_in_glyph(uint32_t character, uint32_t source) {
    return (SetGlyph){
        .number = character, .source = source, .advance = pen_font_advance(character)};
}

/* One glyph for each character, with kerning but no ligatures. */
static bool set_plainly(const Paragraph *paragraph, size_t count, SetGlyphs *out) {
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t character = paragraph->characters[i];
        Font *font = font_set_find(paragraph->fonts, character);
        SetGlyph glyph = built_in_glyph(character, i);
        if (font != NULL) {
            const uint32_t number = font_glyph_number(font, character);
            const double kerning =
                i > 0 ? font_kerning(font, paragraph->characters[i - 1], character) : 0;
            glyph = (SetGlyph){font, number, i, {kerning, 0}, kerning + font_advance(font, number)};
        } else if (script_is_invisible(character)) {
            continue;
        }
        if (!ARRAY_PUSH(out, glyph)) {
            return false;
        }
    }
    return true;
}

/* A character stays in the font of the one before where it can, since shaping stops at a change. */
static bool set_shaped(const Paragraph *paragraph, size_t count, SetGlyphs *out) {
    Font *fonts[LONGEST_LINE];
    Font *font = paragraph->fonts->fonts[0];
    for (size_t i = 0; i < count; i++) {
        const uint32_t character = paragraph->characters[i];
        const bool stays = script_is_invisible(character) ||
                           (!pen_font_has(character) && font_glyph_number(font, character) != 0);
        Font *first = stays ? NULL : font_set_find(paragraph->fonts, character);
        font = fonts[i] = first != NULL ? first : font;
    }
    const size_t first = out->count;
    if (!font_shape(paragraph->characters, fonts, count, paragraph->is_right_to_left, out)) {
        return false;
    }
    for (size_t i = first; i < out->count; i++) {
        if (out->items[i].number == 0) {
            out->items[i] = built_in_glyph(STAND_IN_CHARACTER, out->items[i].source);
        }
    }
    return true;
}

/* Sets the first characters as one line, in place of any glyphs that follow the last line's. */
static bool set_line(TextLayout *layout, const Paragraph *paragraph, size_t count, TextLine *line) {
    SetGlyphs *glyphs = &layout->glyphs;
    glyphs->count = (size_t)line->glyphs.first;
    if (!(paragraph->is_shaped ? set_shaped : set_plainly)(paragraph, count, glyphs)) {
        return false;
    }
    line->glyphs.count = (int32_t)glyphs->count - line->glyphs.first;
    line->width = 0;
    for (size_t i = (size_t)line->glyphs.first; i < glyphs->count; i++) {
        line->width += glyphs->items[i].advance;
    }
    return true;
}

static size_t without_last_spaces(const uint32_t *characters, size_t count) {
    while (count > 0 && characters[count - 1] == ' ') {
        count--;
    }
    return count;
}

/* How many of the characters that were set make a line of that width: up to the last place where it
 * may end, or else as many whole clusters as fit, and at least one. */
static size_t count_fitting(const TextLayout *layout, const Paragraph *paragraph,
                            const TextLine *line, size_t count, double width) {
    double advances[LONGEST_LINE] = {0};
    for (int32_t i = line->glyphs.first; i < line->glyphs.first + line->glyphs.count; i++) {
        advances[layout->glyphs.items[i].source] += layout->glyphs.items[i].advance;
    }
    const uint32_t *characters = paragraph->characters;
    size_t last_break = 0;
    double used = advances[0];
    for (size_t i = 1; i < count; i++) {
        used += advances[i];
        if (advances[i] == 0 || characters[i] == ' ') {
            continue;
        }
        last_break = script_may_break(characters[i - 1], characters[i]) ? i : last_break;
        if (used > width) {
            return last_break > 0 ? last_break : i;
        }
    }
    return count < paragraph->count && last_break > 0 ? last_break : count;
}

/* Adds the paragraph's next line, and takes it from the paragraph. What is left stays whole if it
 * is no wider than `whole_width`. */
static bool add_line(TextLayout *layout, Paragraph *paragraph, double whole_width,
                     double wrapped_width) {
    TextLine line = {.glyphs.first = (int32_t)layout->glyphs.count,
                     .is_right_to_left = paragraph->is_right_to_left};
    size_t count = 0;
    for (size_t run = FIRST_RUN;
         run <= LONGEST_LINE && count < paragraph->count && line.width <= whole_width; run *= 2) {
        count = run < paragraph->count ? run : paragraph->count;
        if (!set_line(layout, paragraph, count, &line)) {
            return false;
        }
    }
    if (count < paragraph->count || line.width > whole_width) {
        count = count_fitting(layout, paragraph, &line, count, wrapped_width);
        if (!set_line(layout, paragraph, without_last_spaces(paragraph->characters, count),
                      &line)) {
            return false;
        }
    }
    paragraph->characters += count;
    paragraph->count -= count;
    layout->width = greater(layout->width, line.width);
    return ARRAY_PUSH(&layout->lines, line);
}

static Paragraph paragraph_at(const FontSet *fonts, const uint32_t *characters, size_t count) {
    Paragraph paragraph = {.fonts = fonts, .characters = characters};
    for (; paragraph.count < count && characters[paragraph.count] != '\n'; paragraph.count++) {
        paragraph.is_shaped = paragraph.is_shaped || script_is_complex(characters[paragraph.count]);
    }
    paragraph.is_shaped = paragraph.is_shaped && fonts->count > 0;
    paragraph.is_right_to_left = script_starts_right_to_left(characters, paragraph.count);
    return paragraph;
}

bool text_layout_set(TextLayout *layout, const FontSet *fonts, const uint32_t *characters,
                     size_t count, TextLimits limits) {
    for (size_t start = 0; start <= count;) {
        Paragraph paragraph = paragraph_at(fonts, characters + start, count - start);
        start += paragraph.count + 1;
        paragraph.count = without_last_spaces(paragraph.characters, paragraph.count);
        double whole_width = limits.whole_width;
        do {
            if ((double)layout->lines.count >= limits.line_count && paragraph.count > 0) {
                layout->is_cut_short = true;
                return true;
            }
            if (!add_line(layout, &paragraph, whole_width, limits.wrapped_width)) {
                return false;
            }
            whole_width = limits.wrapped_width;
        } while (paragraph.count > 0);
    }
    return true;
}

void text_layout_free(TextLayout *layout) {
    free(layout->glyphs.items);
    free(layout->lines.items);
}
