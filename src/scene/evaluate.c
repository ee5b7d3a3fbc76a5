/* Compiles a value's postfix terms on a stack of data. A name stays a name until something uses
 * it, since only its user knows whether it means a value, a word, a joint or a function. */
#include "scene/values.h"

#include "base/vec.h"
#include "scene/statements.h"

#include <math.h>

enum {
    LONGEST_MADE_NAME = 255
};

static const double LARGEST_INSERTED = 1e15;

static bool set_number(Datum *datum, DatumKind kind, Value value) {
    datum->kind = kind;
    datum->number = value;
    return true;
}

static int32_t input_named(const Builder *builder, const Symbol *name) {
    static const char *const names[INPUT_FIRST_CLOCK] = {"t", "x", "z", "cycle", "pace", "travel"};
    for (int32_t input = 0; input < INPUT_FIRST_CLOCK; input++) {
        const unsigned reads = input_reads(input);
        if (symbol_is(name, names[input]) && (reads != READS_GROUND || builder->in_height) &&
            (reads != READS_STRIDE || builder->in_actor)) {
            return input;
        }
    }
    return NONE;
}

/* 1 for on, 0 for off, NONE for any other word. */
static int flag_named(const Symbol *name) {
    static const char *const names[] = {"off", "on", "no", "yes", "false", "true"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (symbol_is(name, names[i])) {
            return (int)(i % 2);
        }
    }
    return NONE;
}

/* Of several settings behind one value, one that varies is the likeliest cause of an error. */
static void take_binding(Builder *builder, const Binding *binding, Datum *datum) {
    const uint32_t offset = datum->offset;
    *datum = binding->datum;
    datum->offset = offset;
    const bool varies = datum->kind == DATUM_NUMBER && !value_is_constant(datum->number);
    if (is_given(binding->origin) && (varies || !is_given(builder->origin))) {
        builder->origin = binding->origin;
    }
}

bool try_resolve(const Line *line, Datum *datum) {
    if (datum->kind != DATUM_NAME) {
        return true;
    }
    Builder *builder = line->builder;
    const Symbol *name = datum->symbol;
    /* In a height, x and z are the function's own arguments, and so the innermost names. */
    const bool is_argument =
        builder->in_height && (strcmp(name->text, "x") == 0 || strcmp(name->text, "z") == 0);
    const Binding *binding = is_argument ? NULL : scope_find(builder->scope, name, false);
    if (binding != NULL) {
        take_binding(builder, binding, datum);
        return true;
    }
    const int32_t input = input_named(builder, name);
    if (input != NONE) {
        return set_number(datum, DATUM_NUMBER, pool_input(builder->scene->expressions, input));
    }
    if (symbol_is(name, "pi")) {
        return set_number(datum, DATUM_NUMBER, value_of(PI));
    }
    if (flag_named(name) != NONE) {
        return set_number(datum, DATUM_FLAG, value_of(flag_named(name)));
    }
    if (color_from_name(name->folded->text, &datum->color)) {
        datum->kind = DATUM_COLOR;
    }
    return datum->kind != DATUM_NAME;
}

static void offer_binding(const Binding *binding, void *spelling) {
    spelling_offer(spelling, binding->name->text);
}

static bool report_unknown_name(const Line *line, const Datum *datum, bool wants_color) {
    Builder *builder = line->builder;
    const Symbol *name = datum->symbol;
    const Place place = datum_place(line, datum);
    if (scope_find(builder->scope, name, true) != NULL || is_function_name(name)) {
        fail(builder, place, "'%s' is a function, and needs its arguments", name->text);
        diag_hint(builder->diags, "write %s(t), with no space before the '('", name->text);
        return false;
    }
    fail(builder, place, "unknown %s '%s'", wants_color ? "colour" : "name", name->text);
    Spelling spelling = {.typed = name->text};
    scope_visit(builder->scope, offer_binding, &spelling);
    for (size_t i = 0; wants_color && color_name(i) != NULL; i++) {
        spelling_offer(&spelling, color_name(i));
    }
    if (symbol_is(name, "cycle") || symbol_is(name, "pace") || symbol_is(name, "travel")) {
        diag_hint(builder->diags, "it is known only in a creature or in an actor's block");
    } else if (symbol_is(name, "x") || symbol_is(name, "z")) {
        diag_hint(builder->diags, "x and z are known only in the ground's 'height' and 'let'");
    } else if (symbol_is(name, "time")) {
        diag_hint(builder->diags, "the time is 't'");
    } else if (!spelling_hint(&spelling, builder->diags)) {
        diag_hint(builder->diags, "%s",
                  wants_color ? "write a CSS name, or hex digits after '#', as in #ff8800"
                              : "a 'let' or 'param' comes before its use, and ends with its block");
    }
    return false;
}

bool resolve(const Line *line, Datum *datum) {
    if (!try_resolve(line, datum)) {
        return report_unknown_name(line, datum, false);
    }
    return datum->kind != DATUM_BROKEN;
}

static bool is_text(const Datum *datum) {
    return datum->kind == DATUM_WORD || datum->kind == DATUM_STRING;
}

void resolve_as_word(const Line *line, Datum *datum) {
    if (datum->kind != DATUM_NAME) {
        return;
    }
    const Binding *binding = scope_find(line->builder->scope, datum->symbol, false);
    if (binding != NULL && (is_text(&binding->datum) || binding->datum.kind == DATUM_BROKEN)) {
        take_binding(line->builder, binding, datum);
    } else {
        datum->kind = DATUM_WORD;
        datum->choices = NULL;
    }
}

bool report_wrong_type(const Line *line, const Datum *datum, const char *wanted) {
    static const char *const nouns[] = {
        [DATUM_NUMBER] = "a number",      [DATUM_FLAG] = "on or off",
        [DATUM_PERCENT] = "a percentage", [DATUM_COLOR] = "a colour",
        [DATUM_STRING] = "a string",      [DATUM_WORD] = "a word",
        [DATUM_NAME] = "a name",          [DATUM_MEMBER] = "a name with a dot"};
    Builder *builder = line->builder;
    if (datum->kind == DATUM_PERCENT) {
        fail(builder, datum_place(line, datum), "a number takes no unit, but '%%' follows it");
        diag_hint(builder->diags, "write a half as 0.5, and a remainder as mod(a, b)");
    } else if (datum->kind != DATUM_BROKEN) {
        fail_value(builder, datum_place(line, datum), "expected %s here, not %s", wanted,
                   nouns[datum->kind]);
    }
    return false;
}

bool datum_to_number(const Line *line, Datum *datum) {
    if (!resolve(line, datum)) {
        return false;
    }
    if (datum->kind == DATUM_WORD && flag_named(datum->symbol) != NONE) {
        set_number(datum, DATUM_FLAG, value_of(flag_named(datum->symbol)));
    }
    return datum->kind == DATUM_NUMBER || datum->kind == DATUM_FLAG ||
           report_wrong_type(line, datum, "a number");
}

bool datum_to_color(const Line *line, Datum *datum) {
    if (!try_resolve(line, datum)) {
        return report_unknown_name(line, datum, true);
    }
    if (datum->kind == DATUM_WORD && color_from_name(datum->symbol->folded->text, &datum->color)) {
        datum->kind = DATUM_COLOR;
    }
    if (datum->kind == DATUM_COLOR) {
        return true;
    }
    report_wrong_type(line, datum, "a colour");
    if (datum->kind != DATUM_BROKEN) {
        diag_hint(line->builder->diags, "write #ff8800, orange or rgb(255, 136, 0), unquoted");
    }
    return false;
}

bool check_finite(const Line *line, Value value) {
    ExprFailure failure;
    if (pool_find_fault(line->builder->scene->expressions, value, &failure)) {
        return fail_value(line->builder, failure.place, "this value is not finite: %s",
                          failure.cause);
    }
    return true;
}

bool check_choice(const Line *line, const Datum *word, const Choices *choices,
                  const char *subject) {
    if (choices == NULL) {
        return true;
    }
    for (size_t i = 0; i < choices->count; i++) {
        if (choices->words[i]->folded == word->symbol->folded) {
            return true;
        }
    }
    Builder *builder = line->builder;
    Spelling spelling = {.typed = word->symbol->text};
    buffer_clear(&builder->scratch);
    for (size_t i = 0; i < choices->count; i++) {
        const char *joiner = i == 0 ? "" : i + 1 == choices->count ? " or " : ", ";
        buffer_printf(&builder->scratch, "%s%s", joiner, choices->words[i]->text);
        spelling_offer(&spelling, choices->words[i]->text);
    }
    fail(builder, datum_place(line, word), "'%s' is no choice for %s, which is %s",
         word->symbol->text, subject, buffer_text(&builder->scratch));
    spelling_hint(&spelling, builder->diags);
    return false;
}

Value apply_at(Builder *builder, Place place, Op op, const Value *operands) {
    const OpDetail detail = {.stream =
                                 op == OP_RANDOM || op == OP_NOISE ? builder_stream(builder) : 0};
    return pool_apply(builder->scene->expressions, op, operands, detail,
                      builder_blame(builder, place));
}

static bool stands_for_text(const Line *line, const Datum *datum) {
    const Binding *binding =
        datum->kind == DATUM_NAME ? scope_find(line->builder->scope, datum->symbol, false) : NULL;
    if (binding != NULL) {
        return is_text(&binding->datum) || binding->datum.kind == DATUM_BROKEN;
    }
    return is_text(datum);
}

static bool compare_texts(const Line *line, Op op, Datum *sides) {
    for (size_t i = 0; i < 2; i++) {
        resolve_as_word(line, &sides[i]);
    }
    for (size_t i = 0; i < 2; i++) {
        if (!is_text(&sides[i])) {
            return sides[1 - i].kind != DATUM_BROKEN &&
                   report_wrong_type(line, &sides[i], "a word");
        }
    }
    for (size_t i = 0; i < 2; i++) {
        if (sides[i].choices == NULL &&
            !check_choice(line, &sides[i], sides[1 - i].choices, "this parameter")) {
            return false;
        }
    }
    const bool are_strings = sides[0].kind == DATUM_STRING && sides[1].kind == DATUM_STRING;
    const bool are_equal = are_strings ? sides[0].symbol == sides[1].symbol
                                       : sides[0].symbol->folded == sides[1].symbol->folded;
    return set_number(&sides[0], DATUM_NUMBER, value_of(are_equal == (op == OP_EQUAL)));
}

static bool apply_operator(const Line *line, const Term *term, Datum *operands) {
    if ((term->op == OP_EQUAL || term->op == OP_NOT_EQUAL) &&
        (stands_for_text(line, &operands[0]) || stands_for_text(line, &operands[1]))) {
        return compare_texts(line, term->op, operands);
    }
    Value values[2] = {{0}};
    for (size_t i = 0; i < op_operand_count(term->op); i++) {
        if (!datum_to_number(line, &operands[i])) {
            return false;
        }
        values[i] = operands[i].number;
    }
    const Place place = {line->tree->source, term->offset};
    return set_number(operands, DATUM_NUMBER, apply_at(line->builder, place, term->op, values));
}

static void append_whole_number(Buffer *out, double number) {
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = (uint64_t)fabs(number);
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    buffer_print(out, number < 0 ? "-" : "");
    buffer_append(out, digits + start, sizeof digits - start);
}

static bool insert_number(const Line *line, const Term *term, Datum *name, Datum *inserted) {
    Builder *builder = line->builder;
    const Place place = datum_place(line, inserted);
    if (!datum_to_number(line, inserted) || !check_finite(line, inserted->number)) {
        return false;
    }
    const double number = inserted->number.constant;
    if (!value_is_constant(inserted->number)) {
        return fail_value(builder, place, "a number in a name cannot change with time");
    }
    if (number != floor(number) || fabs(number) > LARGEST_INSERTED) {
        return fail_value(builder, place, "a name takes a whole number, not %.16g", number);
    }
    if (name->symbol->length + term->symbol->length > LONGEST_MADE_NAME) {
        return fail(builder, place, "a name with '$' in it is too long past %d bytes",
                    LONGEST_MADE_NAME);
    }
    buffer_clear(&builder->scratch);
    buffer_print(&builder->scratch, name->symbol->text);
    append_whole_number(&builder->scratch, number);
    buffer_print(&builder->scratch, term->symbol->text);
    name->symbol = builder_scratch_symbol(builder);
    return name->symbol != NULL;
}

static Datum literal_of(const Term *term) {
    Datum datum = {.offset = term->offset};
    if (term->kind == TERM_COLOR) {
        datum.kind = DATUM_COLOR;
        datum.color = color_from_rgba(term->rgba);
    } else if (term->kind == TERM_STRING || term->kind == TERM_NAME) {
        datum.kind = term->kind == TERM_NAME ? DATUM_NAME : DATUM_STRING;
        datum.symbol = term->symbol;
        datum.choices = NULL;
    } else {
        set_number(&datum, term->kind == TERM_NUMBER ? DATUM_NUMBER : DATUM_PERCENT,
                   value_of(term->number));
    }
    return datum;
}

/* Leaves the first of that many data on top of the stack, to be replaced by their result. */
static Datum *take_operands(Builder *builder, size_t count) {
    builder->stack.count -= count - 1;
    return &builder->stack.items[builder->stack.count - 1];
}

static bool run_call(const Line *line, const Term *term) {
    Builder *builder = line->builder;
    Datum *call = take_operands(builder, term->count + 1);
    const Binding *binding = scope_find(builder->scope, call->symbol, true);
    if (binding == NULL) {
        return call_function(line, call, term->count);
    }
    if (term->count != 1) {
        return fail(builder, datum_place(line, call), "a curve takes 1 argument, as in %s(t)",
                    call->symbol->text);
    }
    if (!datum_to_number(line, &call[1])) {
        return false;
    }
    /* Sampling may run the curve's own statements, and so move the stack. */
    const Value value =
        curve_sample(builder, binding->curve, datum_place(line, call), call[1].number);
    return set_number(take_operands(builder, 1), DATUM_NUMBER, value);
}

static bool run_term(const Line *line, const Term *term) {
    Builder *builder = line->builder;
    Datum *operands = NULL;
    switch (term->kind) {
    case TERM_OPERATOR:
        return apply_operator(line, term, take_operands(builder, op_operand_count(term->op)));
    case TERM_CALL:
        return run_call(line, term);
    case TERM_INSERT:
        operands = take_operands(builder, 2);
        return insert_number(line, term, &operands[0], &operands[1]);
    case TERM_MEMBER:
        operands = take_operands(builder, 2);
        operands[0].kind = DATUM_MEMBER;
        operands[0].owner = operands[0].symbol;
        operands[0].symbol = operands[1].symbol;
        return true;
    default:
        return BUILDER_PUSH(builder, &builder->stack, literal_of(term));
    }
}

bool evaluate(const Line *line, size_t index, Datum *datum) {
    Builder *builder = line->builder;
    const Phrase *phrase = line_phrase(line, index);
    const Term *terms = &line->tree->terms.items[phrase->first_term];
    const size_t base = builder->stack.count;
    builder->origin = NOWHERE;
    builder->work += phrase->term_count;
    bool is_good = true;
    for (size_t i = 0; is_good && i < phrase->term_count; i++) {
        is_good = run_term(line, &terms[i]);
    }
    is_good = is_good && (!builder->scene->expressions->failed || builder_out_of_memory(builder));
    *datum = is_good ? builder->stack.items[base] : (Datum){.kind = DATUM_BROKEN};
    datum->offset = phrase->offset;
    builder->stack.count = base;
    return is_good;
}
