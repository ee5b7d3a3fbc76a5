/* Compiles a value's postfix terms on a stack of data. A name stays a name until something uses
 * it, since only its user knows whether it means a value, a word, a joint or a function. */
#include "loader/statements.h"

#include <math.h>

enum {
    LONGEST_MADE_NAME = 255
};

static const double LARGEST_INSERTED = 1e15;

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
    const double number = forgive_rounding(inserted->number.constant);
    if (!value_is_constant(inserted->number)) {
        return fail_value(builder, place, "a number in a name cannot change with time");
    }
    if (number != floor(number) || fabs(number) > LARGEST_INSERTED) {
        return fail_value(builder, place, "a name takes a whole number, not %.15g", number);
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
    bool is_good = true;
    for (size_t i = 0; is_good && i < phrase->term_count; i++) {
        is_good = builder_spend(builder, value_place(line, index), 1) && run_term(line, &terms[i]);
    }
    is_good = is_good && (!builder->scene->expressions->failed || builder_out_of_memory(builder));
    *datum = is_good ? builder->stack.items[base] : (Datum){.kind = DATUM_BROKEN};
    datum->offset = phrase->offset;
    builder->stack.count = base;
    return is_good;
}
