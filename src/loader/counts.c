/* How many values a statement has, and the likely causes of a wrong count. */
#include "loader/values.h"

#include "lang/lexer.h"

bool report_if_unit(const Line *line, size_t index) {
    static const char *const units[] = {
        "s",   "sec",     "secs",  "second", "seconds", "ms",     "minutes", "m",      "cm",
        "mm",  "km",      "metre", "metres", "meter",   "meters", "deg",     "degree", "degrees",
        "rad", "radians", "px",    "pt",     "pixels",  "fps",    "hz",      "frames"};
    if (index == 0 || plain_name(line, index - 1) != NULL) {
        return false;
    }
    const Term *first = line_first_term(line, index);
    if (first->kind != TERM_NAME ||
        scope_find(line->builder->scope, first->symbol, false) != NULL) {
        return false;
    }
    const char next = line->tree->source->text[first->offset + first->symbol->length];
    for (size_t i = 0; next != '(' && next != '$' && i < COUNT_OF(units); i++) {
        if (symbol_is(first->symbol, units[i])) {
            fail(line->builder, value_place(line, index),
                 "a number takes no unit, but '%s' follows it", first->symbol->text);
            diag_hint(line->builder->diags, "write the bare number, in metres, seconds or degrees");
            return true;
        }
    }
    return false;
}

bool report_cause_of_count(const Line *line) {
    for (size_t i = 1; i < line->count; i++) {
        const Phrase *phrase = line_phrase(line, i);
        if (phrase->separator == SEPARATOR_DIGIT_COMMA) {
            report_decimal_comma(line->builder->diags,
                                 (Place){line->tree->source, phrase->offset - 1});
            return true;
        }
        if (report_if_unit(line, i)) {
            return true;
        }
    }
    return false;
}

void hint_at_usage(const Line *line) {
    const Word *word = line->word;
    diag_hint(line->builder->diags, "write %s%s%s%s", word->name,
              word->values[0] != '\0' ? " " : "", word->values,
              (word->traits & NEEDS_BLOCK) != 0 ? " { ... }" : "");
}

static void hint_at_count(const Line *line) {
    Diagnostics *diags = line->builder->diags;
    const char *text = line->tree->source->text;
    for (size_t i = 0; i < line->count; i++) {
        const Symbol *name = plain_name(line, i);
        if (name != NULL && is_function_name(name) && i + 1 < line->count &&
            text[line_phrase(line, i + 1)->offset] == '(') {
            diag_hint(diags, "write %s(...) with no space before the '('", name->text);
            return;
        }
        if (name != NULL && i > 0 &&
            word_find(vocabulary_with(line->block->vocabulary, WORDS_CONTROL), name) != NULL) {
            diag_hint(diags, "put ';' or a line end before '%s'", name->text);
            return;
        }
    }
    const bool takes_color = line->word->id == WORD_COLOR || line->word->id == WORD_BACKGROUND;
    if (takes_color && line->count >= 3 && line_first_term(line, 0)->kind == TERM_NUMBER) {
        diag_hint(diags, "write rgb(r, g, b), with each from 0 to 255");
        return;
    }
    if (!takes_color && line->count > 0 && hint_at_comment(line, value_place(line, 0))) {
        return;
    }
    const char *after_word = text + line->statement->offset + line->statement->word->length;
    if (line->count == 0 && after_word[strspn(after_word, " \t=:")] == '#') {
        diag_hint(diags, "'#' starts a comment, unless 3, 4, 6 or 8 hex digits follow it");
        return;
    }
    hint_at_usage(line);
}

/* `at 1,5, 2` has a right count whichever way it is read. In a list of points, commas of both
 * sorts are usual. */
static bool reads_both_ways(const Line *line) {
    size_t digit_commas = 0;
    for (size_t i = 1; i < line->count; i++) {
        digit_commas += line_phrase(line, i)->separator == SEPARATOR_DIGIT_COMMA;
    }
    return digit_commas > 0 && digit_commas + 1 < line->count &&
           !word_takes(line->word, SIZE_MAX) && word_takes(line->word, line->count - digit_commas);
}

/* `capsule 1,5` is a length and a radius, but may be meant as one number. A point or a size, as in
 * `at 1,5`, is plainly a pair. */
static void warn_of_decimal_comma(const Line *line) {
    if (line->count != 2 || line_phrase(line, 1)->separator != SEPARATOR_DIGIT_COMMA ||
        !(word_takes(line->word, 1) || word_with_id(WORDS_PARTS, line->word->id) == line->word)) {
        return;
    }
    diag_warning(line->builder->diags,
                 (Place){line->tree->source, line_phrase(line, 1)->offset - 1},
                 "this comma parts two values, and is no decimal mark");
    diag_hint(line->builder->diags, "write a decimal with a point, or put a space after the comma");
}

bool check_count(const Line *line) {
    Builder *builder = line->builder;
    if (word_takes(line->word, line->count) && !reads_both_ways(line)) {
        warn_of_decimal_comma(line);
        return true;
    }
    if (report_cause_of_count(line)) {
        return false;
    }
    buffer_clear(&builder->scratch);
    word_describe_counts(line->word, &builder->scratch);
    fail(builder, line_place(line), "'%s' takes %s, not %zu", line_word(line),
         buffer_text(&builder->scratch), line->count);
    hint_at_count(line);
    return false;
}

bool check_points(const Line *line, size_t count, size_t dimensions) {
    bool has_spaces = false;
    size_t misplaced = 0;
    for (size_t i = 1; i < count; i++) {
        const bool is_space = line_phrase(line, i)->separator == SEPARATOR_SPACE;
        has_spaces |= is_space && i % dimensions != 0;
        misplaced = misplaced == 0 && !is_space && i % dimensions != 0 ? i : misplaced;
    }
    const bool splits_a_point = has_spaces && misplaced > 0;
    if (count % dimensions == 0 && !splits_a_point) {
        return true;
    }
    if (!report_cause_of_count(line)) {
        fail(line->builder, value_place(line, splits_a_point ? misplaced : count - 1),
             "each point of a '%s' has %zu values", line_word(line), dimensions);
        hint_at_usage(line);
    }
    return false;
}
