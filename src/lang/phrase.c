/* One value, by recursive descent:
 *
 *     comparison = sum [ (< <= > >= == !=) sum ]
 *     sum        = product { (+ -) product }
 *     product    = signed { (* or /) signed }
 *     signed     = (+ -) signed | primary [ ^ signed ]
 *     primary    = number | colour | string | name [ arguments | . name ] | ( comparison )
 *
 * Outside parentheses a space ends the value. */
#include "lang/lexer.h"

enum {
    MAX_OPEN_OPERATORS = 4 * MAX_NESTING
};

static const char EN_DASH[] = "\xE2\x80\x93"; /* what word processors make of a minus */

static bool emit(Lexer *lexer, const char *at, Term term) {
    term.offset = lexer_place(lexer, at).offset;
    return lexer_has_room(lexer) &&
           (ARRAY_PUSH(&lexer->tree->terms, term) || lexer_out_of_memory(lexer));
}

static bool emit_operator(Lexer *lexer, const char *at, Op op) {
    return emit(lexer, at, (Term){.kind = TERM_OPERATOR, .op = op});
}

/* Between parentheses, # starts a colour only where the colour is a whole argument. */
static bool is_color_argument(const char *at) {
    const char *after = at + color_length(at);
    const char next = after[strspn(after, " \t")];
    return after > at && (next == ',' || next == ')');
}

static void skip_gap(Lexer *lexer) {
    if (lexer->open_parentheses == 0) {
        if (lexer->allows_spaces) {
            lexer_skip_spaces(lexer);
        }
        return;
    }
    for (;;) {
        lexer_skip_spaces(lexer);
        if (starts_comment(lexer->at) && !is_color_argument(lexer->at)) {
            lexer_skip_line(lexer);
        }
        if (!lexer_accept(lexer, "\n")) {
            return;
        }
    }
}

static bool accept_minus(Lexer *lexer) {
    return lexer_accept(lexer, "-") || lexer_accept(lexer, EN_DASH);
}

static bool report_spaced_operator(Lexer *lexer, const char *at) {
    lexer_error(lexer, at, "a space splits this expression");
    diag_hint(lexer->diags, "put it in parentheses, as in (a + b), or leave the spaces out");
    return false;
}

static bool report_too_deep(Lexer *lexer) {
    lexer->gave_up = true;
    return lexer_error(lexer, lexer->at, "this expression is nested more than %d levels deep",
                       MAX_NESTING);
}

static bool report_unclosed(Lexer *lexer, const char *opening) {
    const char *at = lexer->at;
    const char *line_end = memchr(opening, '\n', (size_t)(at - opening));
    if (line_end != NULL || strchr(";{}", *at) != NULL) {
        lexer->at = line_end != NULL ? line_end : at;
        return lexer_error(lexer, opening, "this '(' is never closed");
    }
    if (*at == ',' && is_digit(at[-1]) && is_digit(at[1]) && at[1 + name_length(at + 1)] != ',') {
        return report_decimal_comma(lexer->diags, lexer_place(lexer, at));
    }
    if (*at == ',' || *at == '(' || starts_number(at) || name_length(at) > 0) {
        lexer_error(lexer, at, "expected an operator or ')' here");
        diag_hint(lexer->diags, "parentheses hold one value; only a function's hold several, "
                                "with commas between them");
        return false;
    }
    return lexer_unexpected(lexer);
}

/* One expression; or, given somewhere to count them, a function's arguments. */
static bool parse_parentheses(Lexer *lexer, uint32_t *argument_count) {
    if (lexer->open_parentheses == MAX_NESTING) {
        return report_too_deep(lexer);
    }
    const char *opening = lexer->at++;
    lexer->open_parentheses++;
    skip_gap(lexer);
    for (bool more = argument_count == NULL || *lexer->at != ')'; more;) {
        if (!phrase_parse(lexer)) {
            return false;
        }
        more = argument_count != NULL && lexer_accept(lexer, ",");
        if (argument_count != NULL) {
            ++*argument_count;
        }
    }
    if (!lexer_accept(lexer, ")")) {
        return report_unclosed(lexer, opening);
    }
    lexer->open_parentheses--;
    return true;
}

static bool emit_symbol(Lexer *lexer, const char *at, TermKind kind) {
    const Symbol *symbol = lexer_symbol(lexer, name_length(lexer->at));
    return symbol != NULL && emit(lexer, at, (Term){.kind = kind, .symbol = symbol});
}

static bool starts_name(const char *at) {
    return name_length(at) > 0 && !is_digit(*at);
}

bool phrase_parse_name(Lexer *lexer) {
    const char *start = lexer->at;
    if (!starts_name(start)) {
        return lexer_error(lexer, start, "expected a name, which starts with a letter or '_'");
    }
    bool parsed = emit_symbol(lexer, start, TERM_NAME);
    while (parsed && lexer_accept(lexer, "$")) {
        if (*lexer->at == '(') {
            parsed = parse_parentheses(lexer, NULL);
        } else if (starts_name(lexer->at)) {
            parsed = emit_symbol(lexer, lexer->at, TERM_NAME);
        } else {
            return lexer_error(lexer, lexer->at - 1,
                               "'$' needs a name or (an expression) after it");
        }
        parsed = parsed && emit_symbol(lexer, start, TERM_INSERT);
    }
    return parsed;
}

static bool parse_token(Lexer *lexer, bool (*read)(Lexer *, Term *)) {
    const char *start = lexer->at;
    Term term = {.kind = TERM_NUMBER};
    return read(lexer, &term) && emit(lexer, start, term);
}

static bool parse_named(Lexer *lexer) {
    const char *start = lexer->at;
    if (!phrase_parse_name(lexer)) {
        return false;
    }
    if (lexer->open_parentheses > 0) {
        lexer_skip_spaces(lexer);
    }
    if (*lexer->at == '(') {
        uint32_t count = 0;
        return parse_parentheses(lexer, &count) &&
               emit(lexer, start, (Term){.kind = TERM_CALL, .count = count});
    }
    if (!lexer_accept(lexer, ".")) {
        return true;
    }
    const bool parsed =
        quote_length(lexer->at) > 0 ? parse_token(lexer, lexer_string) : phrase_parse_name(lexer);
    return parsed && emit(lexer, start, (Term){.kind = TERM_MEMBER});
}

static bool parse_primary(Lexer *lexer) {
    const char *at = lexer->at;
    if (starts_number(at)) {
        return parse_token(lexer, lexer_number);
    }
    if (name_length(at) > 0) {
        return parse_named(lexer);
    }
    if (*at == '(') {
        return parse_parentheses(lexer, NULL);
    }
    if (color_length(at) > 0) {
        return parse_token(lexer, lexer_color);
    }
    if (quote_length(at) > 0) {
        return parse_token(lexer, lexer_string);
    }
    if (lexer->open_parentheses == 0 && !lexer->allows_spaces) {
        const size_t operator_length = strspn(at, "*/^<>=!");
        if ((at[operator_length] == ' ' || at[operator_length] == '\t') &&
            strncmp(at, "/*", 2) != 0) {
            return report_spaced_operator(lexer, operator_length > 0 ? at : at - 1);
        }
    }
    return lexer_unexpected(lexer);
}

static bool parse_signed(Lexer *lexer) {
    if (lexer->open_operators == MAX_OPEN_OPERATORS) {
        return report_too_deep(lexer);
    }
    lexer->open_operators++;
    skip_gap(lexer);
    const char *at = lexer->at;
    bool parsed = false;
    if (accept_minus(lexer)) {
        parsed = parse_signed(lexer) && emit_operator(lexer, at, OP_NEGATE);
    } else if (lexer_accept(lexer, "+")) {
        parsed = parse_signed(lexer);
    } else if (parse_primary(lexer)) {
        skip_gap(lexer);
        at = lexer->at;
        parsed = !lexer_accept(lexer, "^") ||
                 (parse_signed(lexer) && emit_operator(lexer, at, OP_POWER));
    }
    lexer->open_operators--;
    return parsed;
}

static bool parse_product(Lexer *lexer) {
    bool parsed = parse_signed(lexer);
    while (parsed && (*lexer->at == '*' || (*lexer->at == '/' && !starts_comment(lexer->at)))) {
        const char *at = lexer->at++;
        parsed =
            parse_signed(lexer) && emit_operator(lexer, at, *at == '*' ? OP_MULTIPLY : OP_DIVIDE);
    }
    return parsed;
}

static bool parse_sum(Lexer *lexer) {
    bool parsed = parse_product(lexer);
    for (const char *at = lexer->at; parsed && (lexer_accept(lexer, "+") || accept_minus(lexer));
         at = lexer->at) {
        parsed =
            parse_product(lexer) && emit_operator(lexer, at, *at == '+' ? OP_ADD : OP_SUBTRACT);
    }
    return parsed;
}

static bool accept_comparison(Lexer *lexer, Op *op) {
    static const struct {
        const char *text;
        Op op;
    } comparisons[] = {{"<=", OP_LESS_EQUAL}, {">=", OP_GREATER_EQUAL}, {"==", OP_EQUAL},
                       {"!=", OP_NOT_EQUAL},  {"<", OP_LESS},           {">", OP_GREATER}};
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (lexer_accept(lexer, comparisons[i].text)) {
            *op = comparisons[i].op;
            return true;
        }
    }
    return false;
}

bool phrase_parse(Lexer *lexer) {
    if (!parse_sum(lexer)) {
        return false;
    }
    const char *at = lexer->at;
    Op op = OP_EQUAL;
    if (!accept_comparison(lexer, &op)) {
        return true;
    }
    if (!parse_sum(lexer) || !emit_operator(lexer, at, op)) {
        return false;
    }
    at = lexer->at;
    if (accept_comparison(lexer, &op)) {
        lexer_error(lexer, at, "comparisons cannot be chained");
        diag_hint(lexer->diags, "for a < b < c, write (a < b)*(b < c)");
        return false;
    }
    return true;
}
