#include "loader/values.h"

#include <float.h>
#include <math.h>

const Symbol *plain_name(const Line *line, size_t index) {
    const Term *term = line_first_term(line, index);
    return line_phrase(line, index)->term_count == 1 && term->kind == TERM_NAME ? term->symbol
                                                                                : NULL;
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

static bool check_constant(const Line *line, Place place, Value value) {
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

/* Such as "'fps' must be above 0". It lasts as long as the scene. */
static const char *rule_of(const Line *line, const Range *range) {
    Builder *builder = line->builder;
    buffer_clear(&builder->scratch);
    const bool is_count = line->word->id == WORD_REPEAT || line->word->id == WORD_CHAIN;
    buffer_printf(&builder->scratch, is_count ? "the count of a '%s' must be " : "'%s' must be ",
                  line_word(line));
    range_describe(range, &builder->scratch);
    const Symbol *rule = builder_scratch_symbol(builder);
    return rule != NULL ? rule->text : "";
}

static Value guard(const Line *line, Place place, const Range *range, Value value) {
    const double low = range->excludes_low ? nextafter(range->low, DBL_MAX) : range->low;
    const Value operands[] = {value, value_of(low), value_of(range->high)};
    return pool_apply(line->builder->scene->expressions, OP_WITHIN, operands,
                      (OpDetail){.rule = rule_of(line, range)},
                      builder_blame(line->builder, place));
}

double forgive_rounding(double number) {
    const double rounding_error = 1e-9;
    return fabs(number - round(number)) < rounding_error ? round(number) : number;
}

bool check_range(const Line *line, Place place, const Range *range, Value *value) {
    if (range == NULL) {
        return true;
    }
    if (!value_is_constant(*value) && !range->is_whole) {
        *value = guard(line, place, range, *value);
        return true;
    }
    if (!check_constant(line, place, *value)) {
        return false;
    }
    if (range->is_whole) {
        value->constant = forgive_rounding(value->constant);
    }
    return range_holds(range, value->constant) ||
           fail_value(line->builder, place, "%.15g is out of range: %s", value->constant,
                      rule_of(line, range));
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

bool read_string(const Line *line, size_t index, const Symbol **text) {
    const Term *last = line_first_term(line, index) + line_phrase(line, index)->term_count - 1;
    if (last->kind == TERM_OPERATOR) {
        return fail(line->builder, value_place(line, index),
                    "expected a \"string\" in quotes here");
    }
    Datum datum;
    if (!evaluate(line, index, &datum)) {
        return false;
    }
    try_resolve(line, &datum);
    if (is_text(&datum)) {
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
    if (datum.kind != DATUM_NAME && !is_text(&datum) && datum.kind != DATUM_MEMBER) {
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
    if (!is_text(&datum)) {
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
