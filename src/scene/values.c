#include "scene/values.h"

#include <float.h>
#include <math.h>

static const Term *only_term(const Line *line, size_t index) {
    const Phrase *phrase = line_phrase(line, index);
    return phrase->term_count == 1 ? &line->tree->terms.items[phrase->first_term] : NULL;
}

const Symbol *plain_name(const Line *line, size_t index) {
    const Term *term = only_term(line, index);
    return term != NULL && term->kind == TERM_NAME ? term->symbol : NULL;
}

bool report_if_unit(const Line *line, size_t index) {
    static const char *const units[] = {
        "s",   "sec",     "secs",  "second", "seconds", "ms",     "minutes", "m",      "cm",
        "mm",  "km",      "metre", "metres", "meter",   "meters", "deg",     "degree", "degrees",
        "rad", "radians", "px",    "pt",     "pixels",  "fps",    "hz",      "frames"};
    if (index == 0 || plain_name(line, index - 1) != NULL) {
        return false;
    }
    const Term *first = &line->tree->terms.items[line_phrase(line, index)->first_term];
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
            syntax_report_decimal_comma(line->builder->diags,
                                        (Place){line->tree->source, phrase->offset - 1});
            return true;
        }
        if (report_if_unit(line, i)) {
            return true;
        }
    }
    return false;
}

static void hint_at_count(const Line *line) {
    Diagnostics *diags = line->builder->diags;
    const char *text = line->tree->source->text;
    for (size_t i = 0; i < line->count; i++) {
        const Symbol *name = i > 0 ? plain_name(line, i) : NULL;
        if (name != NULL && is_function_name(name)) {
            diag_hint(diags, "write %s(...) with no space before the '('", name->text);
            return;
        }
        if (name != NULL && word_find(line->block->vocabulary, name) != NULL) {
            diag_hint(diags, "put ';' or a line end before '%s'", name->text);
            return;
        }
    }
    const char *after_word = text + line->statement->offset + line->statement->word->length;
    if (line->count == 0 && after_word[strspn(after_word, " \t=:")] == '#') {
        diag_hint(diags, "'#' starts a comment, unless 3, 4, 6 or 8 hex digits follow it");
        return;
    }
    diag_hint(diags, "write %s%s%s%s", line_word(line), line->word->values[0] != '\0' ? " " : "",
              line->word->values, (line->word->traits & NEEDS_BLOCK) != 0 ? " { ... }" : "");
}

bool check_count(const Line *line) {
    Builder *builder = line->builder;
    if (word_takes(line->word, line->count)) {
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

static const char *way_to_vary(const Word *word) {
    switch (word != NULL ? word->id : WORD_COUNT) {
    case WORD_SPHERE:
    case WORD_ELLIPSOID:
    case WORD_BOX:
    case WORD_CAPSULE:
    case WORD_CYLINDER:
        return "to change a shape's size, put a 'scale' in its block";
    case WORD_PATH:
        return "for a route that moves, 'chase' a marker";
    case WORD_IF:
    case WORD_ELSE:
        return "to choose a value as time passes, use if(c, a, b)";
    default:
        return NULL;
    }
}

bool check_constant(const Line *line, Place place, Value value) {
    if (value_is_constant(value)) {
        return true;
    }
    Builder *builder = line->builder;
    const bool of_ground = pool_reads(builder->scene->expressions, value) == READS_GROUND;
    fail_value(builder, place, "'%s' needs a constant, but this value changes with %s",
               line_word(line), of_ground ? "x or z" : "time");
    if (way_to_vary(line->word) != NULL && !is_given(builder->origin)) {
        diag_hint(builder->diags, "%s", way_to_vary(line->word));
    }
    return false;
}

static Value guard(Builder *builder, Place place, const Range *range, Value value) {
    if (range->excludes_low && range->low == 0 && !isfinite(range->high)) {
        return apply_at(builder, place, OP_POSITIVE, &value);
    }
    const double low = range->excludes_low ? nextafter(range->low, DBL_MAX) : range->low;
    const Value operands[] = {value, value_of(low), value_of(range->high)};
    return apply_at(builder, place, OP_WITHIN, operands);
}

bool check_range(const Line *line, Place place, const Range *range, Value *value) {
    Builder *builder = line->builder;
    if (range == NULL) {
        return true;
    }
    if (!value_is_constant(*value) && !range->is_whole) {
        *value = guard(builder, place, range, *value);
        return true;
    }
    if (!check_constant(line, place, *value)) {
        return false;
    }
    if (range_holds(range, value->constant)) {
        return true;
    }
    buffer_clear(&builder->scratch);
    range_describe(range, &builder->scratch);
    return fail_value(builder, place, "%.16g is out of range: '%s' must be %s", value->constant,
                      line_word(line), buffer_text(&builder->scratch));
}

bool check_not_of_stride(const Line *line, const Value *values, size_t count) {
    Builder *builder = line->builder;
    for (size_t i = 0; i < count; i++) {
        if ((pool_reads(builder->scene->expressions, values[i]) & READS_STRIDE) != 0) {
            return fail_value(builder, line_place(line),
                              "'%s' cannot depend on cycle, pace or travel here", line_word(line));
        }
    }
    return true;
}

static bool read_unchecked(const Line *line, size_t index, Value *value) {
    Datum datum;
    if (!evaluate(line, index, &datum) ||
        (!try_resolve(line, &datum) && report_if_unit(line, index)) ||
        !datum_to_number(line, &datum)) {
        return false;
    }
    *value = datum.number;
    return check_finite(line, *value);
}

bool read_value(const Line *line, size_t index, Value *value) {
    return read_unchecked(line, index, value) &&
           check_range(line, value_place(line, index), line->word->range, value);
}

bool read_number(const Line *line, size_t index, double *number) {
    Value value;
    const Place place = value_place(line, index);
    if (!read_unchecked(line, index, &value) || !check_constant(line, place, value) ||
        !check_range(line, place, line->word->range, &value)) {
        return false;
    }
    *number = value.constant;
    return true;
}

bool read_values(const Line *line, Value *values) {
    for (size_t i = 0; i < line->count; i++) {
        if (!read_value(line, i, &values[i])) {
            return false;
        }
    }
    return true;
}

bool read_numbers(const Line *line, double *numbers) {
    for (size_t i = 0; i < line->count; i++) {
        if (!read_number(line, i, &numbers[i])) {
            return false;
        }
    }
    return true;
}

bool read_given(const Line *line, size_t index, Given *given) {
    if (!read_number(line, index, &given->value)) {
        return false;
    }
    given->place = value_place(line, index);
    return true;
}

bool read_color(const Line *line, size_t index, Color *color) {
    Datum datum;
    if (!evaluate(line, index, &datum) || !datum_to_color(line, &datum)) {
        return false;
    }
    *color = datum.color;
    return true;
}

bool read_string(const Line *line, size_t index, const Symbol **text) {
    Datum datum;
    if (!evaluate(line, index, &datum)) {
        return false;
    }
    try_resolve(line, &datum);
    if (datum.kind == DATUM_STRING || datum.kind == DATUM_WORD) {
        *text = datum.symbol;
        return true;
    }
    report_wrong_type(line, &datum, "a \"string\" in quotes");
    return false;
}

bool read_name(const Line *line, size_t index, bool may_be_quoted, const Symbol **name) {
    Datum datum;
    if (!evaluate(line, index, &datum)) {
        return false;
    }
    if (datum.kind != DATUM_NAME && (datum.kind != DATUM_STRING || !may_be_quoted)) {
        report_wrong_type(line, &datum, "a name");
        return false;
    }
    *name = datum.symbol;
    return datum.symbol->length > 0 ||
           fail(line->builder, value_place(line, index), "a name cannot be empty");
}

bool read_reference(const Line *line, size_t index, Reference *reference) {
    Datum datum;
    if (!evaluate(line, index, &datum)) {
        return false;
    }
    /* A param may hold the name; any other value of that name is in another name space. */
    Datum held = datum;
    resolve_as_word(line, &held);
    datum = held.kind == DATUM_STRING && datum.kind == DATUM_NAME ? datum : held;
    if (datum.kind != DATUM_NAME && datum.kind != DATUM_WORD && datum.kind != DATUM_STRING &&
        datum.kind != DATUM_MEMBER) {
        report_wrong_type(line, &datum, "a name");
        return false;
    }
    *reference = (Reference){.owner = datum.kind == DATUM_MEMBER ? datum.owner : NULL,
                             .name = datum.symbol,
                             .place = builder_blame(line->builder, value_place(line, index))};
    return true;
}

bool read_flag(const Line *line, bool *flag) {
    double number = 1;
    if (line->count > 0 && !read_number(line, 0, &number)) {
        return false;
    }
    *flag = number != 0;
    return number == 0 || number == 1 ||
           fail_value(line->builder, value_place(line, 0), "'%s' is on or off, not %.16g",
                      line_word(line), number);
}

bool read_option(const Line *line, size_t index, int *option) {
    enum {
        MOST_OPTIONS = 8
    };
    Datum datum;
    if (!evaluate(line, index, &datum)) {
        return false;
    }
    resolve_as_word(line, &datum);
    if (datum.kind != DATUM_WORD && datum.kind != DATUM_STRING) {
        return report_wrong_type(line, &datum, line->word->values);
    }
    const Symbol *words[MOST_OPTIONS];
    Choices choices = {.words = words};
    for (const char *at = line->word->values; at != NULL && choices.count < MOST_OPTIONS;) {
        at += *at == '[';
        words[choices.count] = symbol_intern(&line->builder->symbols, at, strcspn(at, " ]"));
        if (words[choices.count] == NULL) {
            return builder_out_of_memory(line->builder);
        }
        if (words[choices.count] == datum.symbol->folded) {
            *option = (int)choices.count;
            return true;
        }
        choices.count++;
        at = strstr(at, " or ");
        at = at != NULL ? at + strlen(" or ") : NULL;
    }
    return check_choice(line, &datum, &choices, line_word(line));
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
        diag_hint(line->builder->diags, "write %s %s", line_word(line), line->word->values);
    }
    return false;
}
