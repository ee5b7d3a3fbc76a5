/* What a name stands for, and data as the type that their user wants. */
#include "loader/values.h"

#include "base/vec.h"

static int32_t input_named(const Builder *builder, const Symbol *name) {
    static const char *const names[INPUT_ACTION_TIME] = {
        "t", "x", "z", "cycle", "pace", "travel", "running", "run_index", "jumping"};
    for (int32_t input = 0; input < INPUT_ACTION_TIME; input++) {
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
    const Binding *binding = scope_find(builder->scope, name, false);
    /* In a height, x and z are the function's own arguments, and hide names from further out. */
    if (builder->in_height && binding != NULL && !binding->is_of_ground &&
        (strcmp(name->text, "x") == 0 || strcmp(name->text, "z") == 0)) {
        binding = NULL;
    }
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
    if (builder_excuses(builder, SPACE_LOST, name)) {
        return false;
    }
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
    spelling_offer(&spelling, "pi");
    if (symbol_is(name, "cycle") || symbol_is(name, "pace") || symbol_is(name, "travel") ||
        symbol_is(name, "running") || symbol_is(name, "run_index") || symbol_is(name, "jumping")) {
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

bool hint_at_comment(const Line *line, Place place) {
    const char *at = place.source->text + place.offset;
    const bool is_word = at[0] == '#' && strspn(at + 1, "abcdefABCDEF") >= 3;
    if (is_word) {
        diag_hint(line->builder->diags, "for a comment, put a space after the '#'");
    }
    return is_word;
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
        hint_at_comment(line, datum_place(line, datum));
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
