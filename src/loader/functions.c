/* The built-in functions. Those that make colours are in colors.c. */
#include "loader/colors.h"

typedef bool Caller(const Line *line, Op op, Datum *call, size_t count);

typedef struct {
    const char *name, *arguments;
    size_t least, most;
    Caller *call;
    Op op;
} Function;

static bool call_numeric(const Line *line, Op op, Datum *call, size_t count) {
    Value values[3] = {{0}};
    const Place place = datum_place(line, call);
    for (size_t i = 0; i < count; i++) {
        if (!datum_to_number(line, &call[1 + i])) {
            return false;
        }
        /* Further arguments, as min and max take them, fold into the first. */
        if (i >= op_operand_count(op)) {
            values[0] = apply_at(line->builder, place, op, values);
        }
        values[i < op_operand_count(op) ? i : 1] = call[1 + i].number;
    }
    call->kind = DATUM_NUMBER;
    call->number = apply_at(line->builder, place, op, values);
    return true;
}

/* A constant condition chooses between values of any type. */
static bool call_if(const Line *line, Op op, Datum *call, size_t count) {
    if (!datum_to_number(line, &call[1]) || !check_finite(line, call[1].number)) {
        return false;
    }
    if (value_is_constant(call[1].number)) {
        *call = call[call[1].number.constant != 0 ? 2 : 3];
        return true;
    }
    if (try_resolve(line, &call[2]) && call[2].kind == DATUM_COLOR) {
        return call_if_colors(line, call);
    }
    return call_numeric(line, op, call, count);
}

static bool call_mix(const Line *line, Op op, Datum *call, size_t count) {
    const bool is_of_colors = try_resolve(line, &call[1]) && call[1].kind == DATUM_COLOR;
    return is_of_colors ? call_mix_colors(line, call) : call_numeric(line, op, call, count);
}

static const Function FUNCTIONS[] = {
    {"sin", "x", 1, 1, call_numeric, OP_SIN},
    {"cos", "x", 1, 1, call_numeric, OP_COS},
    {"tan", "x", 1, 1, call_numeric, OP_TAN},
    {"asin", "x", 1, 1, call_numeric, OP_ASIN},
    {"acos", "x", 1, 1, call_numeric, OP_ACOS},
    {"atan2", "y, x", 2, 2, call_numeric, OP_ATAN2},
    {"sqrt", "x", 1, 1, call_numeric, OP_SQRT},
    {"exp", "x", 1, 1, call_numeric, OP_EXP},
    {"log", "x", 1, 1, call_numeric, OP_LOG},
    {"abs", "x", 1, 1, call_numeric, OP_ABS},
    {"floor", "x", 1, 1, call_numeric, OP_FLOOR},
    {"degrees", "x", 1, 1, call_numeric, OP_DEGREES},
    {"radians", "x", 1, 1, call_numeric, OP_RADIANS},
    {"min", "a, b, ...", 2, SIZE_MAX, call_numeric, OP_MIN},
    {"max", "a, b, ...", 2, SIZE_MAX, call_numeric, OP_MAX},
    {"mod", "a, b", 2, 2, call_numeric, OP_MOD},
    {"clamp", "x, lo, hi", 3, 3, call_numeric, OP_CLAMP},
    {"mix", "a, b, u", 3, 3, call_mix, OP_MIX},
    {"smoothstep", "lo, hi, x", 3, 3, call_numeric, OP_SMOOTHSTEP},
    {"if", "c, a, b", 3, 3, call_if, OP_IF},
    {"random", "k", 1, 1, call_numeric, OP_RANDOM},
    {"noise", "a [, b]", 1, 2, call_numeric, OP_NOISE},
    {"rgb", "r, g, b [, alpha]", 3, 4, call_rgb, OP_CONSTANT},
    {"rgba", "r, g, b [, alpha]", 3, 4, call_rgb, OP_CONSTANT},
    {"hsl", "h, s, l [, alpha]", 3, 4, call_hsl, OP_CONSTANT},
    {"hsla", "h, s, l [, alpha]", 3, 4, call_hsl, OP_CONSTANT},
};

static const Function *find_function(const Symbol *name) {
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        if (symbol_is(name, FUNCTIONS[i].name)) {
            return &FUNCTIONS[i];
        }
    }
    return NULL;
}

bool is_function_name(const Symbol *name) {
    return find_function(name) != NULL;
}

const char *function_name(size_t index) {
    return index < COUNT_OF(FUNCTIONS) ? FUNCTIONS[index].name : NULL;
}

static void offer_curve(const Binding *binding, void *spelling) {
    if (binding->curve != NULL) {
        spelling_offer(spelling, binding->name->text);
    }
}

static bool report_unknown_function(const Line *line, const Datum *call) {
    Builder *builder = line->builder;
    const Symbol *name = call->symbol;
    if (builder_excuses(builder, SPACE_LOST, name)) {
        return false;
    }
    fail(builder, datum_place(line, call), "unknown function or curve '%s'", name->text);
    Datum value = *call;
    if (try_resolve(line, &value)) {
        diag_hint(builder->diags,
                  "'%s' is a value: multiply with '*', or part two values with a space",
                  name->text);
        return false;
    }
    Spelling spelling = {.typed = name->text};
    scope_visit(builder->scope, offer_curve, &spelling);
    for (size_t i = COUNT_OF(FUNCTIONS); i-- > 0;) {
        spelling_offer(&spelling, FUNCTIONS[i].name);
    }
    spelling_hint(&spelling, builder->diags);
    return false;
}

bool call_function(const Line *line, Datum *call, size_t argument_count) {
    const Function *function = find_function(call->symbol);
    if (function == NULL) {
        return report_unknown_function(line, call);
    }
    if (argument_count >= function->least && argument_count <= function->most) {
        return function->call(line, function->op, call, argument_count);
    }
    fail(line->builder, datum_place(line, call), "too %s arguments for %s(%s)",
         argument_count < function->least ? "few" : "many", function->name, function->arguments);
    if (argument_count > function->most) {
        diag_hint(line->builder->diags, "a decimal takes a point, not a comma");
    }
    return false;
}
