/* Statements and blocks. The open blocks are a plain stack, and an error costs only the rest of
 * its statement. */
#include "lang/syntax.h"

#include "lang/lexer.h"

enum {
    MAX_ERRORS = 100
};

typedef struct {
    uint32_t statement;
    const char *brace;
} OpenBlock;

/* A block whose closing brace stands further left than its statement, and so may be another's. */
typedef struct {
    const char *opening, *closing;
} Suspect;

/* Spaces, comments and line ends. */
static void skip_blank_lines(Lexer *lexer) {
    do {
        lexer_skip_spaces(lexer);
        if (starts_comment(lexer->at)) {
            lexer_skip_line(lexer);
        }
    } while (lexer_accept(lexer, "\n"));
}

static bool ends_statement(const char *at) {
    return *at == '\0' || *at == '\n' || *at == ';' || *at == '{' || *at == '}' ||
           starts_comment(at);
}

bool names_a_value(const Symbol *word) {
    return symbol_is(word, "let") || symbol_is(word, "param") || symbol_is(word, "clock");
}

static bool color_comes_next(const Lexer *lexer, const Statement *statement) {
    return color_length(lexer->at) > 0 &&
           (statement->phrase_count == 0 || symbol_is(statement->word, "background") ||
            (statement->phrase_count == 1 && names_a_value(statement->word)));
}

static void skip_assignment_sign(Lexer *lexer) {
    const char *before = lexer->at;
    lexer_skip_spaces(lexer);
    if (!lexer_accept(lexer, ":=") && !lexer_accept(lexer, ":") && !lexer_accept(lexer, "=")) {
        lexer->at = before;
    }
}

static bool parse_phrase(Lexer *lexer, Statement *statement, Separator separator) {
    Tree *tree = lexer->tree;
    Phrase phrase = {.first_term = (uint32_t)tree->terms.count,
                     .offset = lexer_place(lexer, lexer->at).offset,
                     .separator = separator};
    const bool is_name = statement->phrase_count == 0 && names_a_value(statement->word);
    lexer->open_parentheses = 0;
    if (!(is_name ? phrase_parse_name(lexer) : phrase_parse(lexer))) {
        return false;
    }
    phrase.term_count = (uint32_t)tree->terms.count - phrase.first_term;
    if (!ARRAY_PUSH(&tree->phrases, phrase)) {
        return lexer_out_of_memory(lexer);
    }
    statement->phrase_count++;

    const char *end = lexer->at;
    if (is_name) {
        skip_assignment_sign(lexer);
    }
    if (lexer->at > end || ends_statement(end) || strchr(" \t\f\v,", *end) != NULL ||
        (lexer->in_size && size_cross_length(end) > 0)) {
        return true;
    }
    lexer_unexpected(lexer);
    if (*end == '(' || name_length(end) > 0) {
        diag_hint(lexer->diags, "put a space between two values, or an operator between two terms");
    }
    return false;
}

static Separator parse_separator(Lexer *lexer, const Statement *statement) {
    const Tree *tree = lexer->tree;
    const char *end = lexer->at;
    if (lexer->in_size && statement->phrase_count == 1) {
        lexer->at += size_cross_length(end);
    }
    lexer_skip_spaces(lexer);
    if (statement->phrase_count == 0 || !lexer_accept(lexer, ",")) {
        return SEPARATOR_SPACE;
    }
    if (*end == ',' && is_digit(end[-1]) && is_digit(end[1])) {
        /* A name that ends in a digit is no number's first half. */
        const char *start = end;
        while (start > tree->source->text && is_digit(start[-1])) {
            start--;
        }
        const bool ends_name = start > tree->source->text && name_length(start - 1) > 0;
        return ends_name ? SEPARATOR_COMMA : SEPARATOR_DIGIT_COMMA;
    }
    do {
        lexer_skip_spaces(lexer);
        if (starts_comment(lexer->at) && !color_comes_next(lexer, statement)) {
            lexer_skip_line(lexer);
        }
    } while (lexer_accept(lexer, "\n"));
    return SEPARATOR_COMMA;
}

static bool is_word_closed(const Tree *tree, const Phrase *phrase) {
    const Term *term = &tree->terms.items[phrase->first_term];
    return term->kind == TERM_NAME && symbol_is(term->symbol, "closed");
}

/* Where spaces separate values, a comma between digits does not. */
static bool check_commas(Lexer *lexer, const Statement *statement) {
    const Phrase *suspect = NULL;
    bool has_spaces = false;
    for (uint32_t i = 1; i < statement->phrase_count; i++) {
        const Phrase *phrase = &lexer->tree->phrases.items[statement->first_phrase + i];
        has_spaces |= phrase->separator == SEPARATOR_SPACE && !is_word_closed(lexer->tree, phrase);
        if (suspect == NULL && phrase->separator == SEPARATOR_DIGIT_COMMA) {
            suspect = phrase;
        }
    }
    return suspect == NULL || !has_spaces ||
           report_decimal_comma(lexer->diags, (Place){lexer->tree->source, suspect->offset - 1});
}

/* A second colour is optional, so one with a slip in it would pass unseen, as a comment. */
static void warn_of_mistyped_color(Lexer *lexer, const Statement *statement) {
    if (*lexer->at != '#' || statement->phrase_count != 1 ||
        !symbol_is(statement->word, "background")) {
        return;
    }
    const char *word = lexer->at + 1;
    const size_t length = name_length(word);
    if (length > 0 && length <= strlen("rrggbbaa") && strcspn(word, "0123456789") < length) {
        diag_warning(lexer->diags, lexer_place(lexer, lexer->at),
                     "this is a comment, not a colour");
        diag_hint(lexer->diags, "a colour has 3, 4, 6 or 8 hex digits; a comment is clearer with a "
                                "space after its '#'");
    }
}

static bool parse_values(Lexer *lexer, Statement *statement) {
    lexer->in_size = symbol_is(statement->word, "size");
    lexer->allows_spaces = symbol_is(statement->word, "if");
    if (symbol_is(statement->word, "else")) {
        lexer_skip_spaces(lexer);
        lexer->allows_spaces = name_length(lexer->at) == 2 && (lexer->at[0] | 0x20) == 'i' &&
                               (lexer->at[1] | 0x20) == 'f';
        lexer->at += lexer->allows_spaces ? 2 : 0;
        if (lexer->allows_spaces == ends_statement(lexer->at + strspn(lexer->at, " \t"))) {
            return lexer_error(lexer, lexer->at, "write 'else { ... }' or 'else if COND { ... }'");
        }
    }
    for (;;) {
        const Separator separator = parse_separator(lexer, statement);
        if (ends_statement(lexer->at) && !color_comes_next(lexer, statement)) {
            warn_of_mistyped_color(lexer, statement);
            return check_commas(lexer, statement);
        }
        if (!parse_phrase(lexer, statement, separator)) {
            return false;
        }
    }
}

static void skip_statement(Lexer *lexer) {
    while (!ends_statement(lexer->at)) {
        const size_t quoted = *lexer->at == '"' ? strcspn(lexer->at + 1, "\"\n") + 1 : 0;
        lexer->at += quoted > 0 && lexer->at[quoted] == '"' ? quoted + 1 : 1;
        lexer->at += color_length(lexer->at);
    }
}

/* A word keeps its hyphens, so that `rotate-z` is one unknown word and not a negative z. */
static size_t word_length(const char *at) {
    size_t length = is_digit(*at) ? 0 : name_length(at);
    while (length > 0 && at[length] == '-') {
        length += 1 + name_length(at + length + 1);
    }
    return length;
}

static bool parse_word(Lexer *lexer, Statement *statement) {
    const size_t length = word_length(lexer->at);
    if (length == 0 && (starts_number(lexer->at) || strchr("-(\"", *lexer->at) != NULL)) {
        lexer_error(lexer, lexer->at, "a statement starts with a word, not a value");
        diag_hint(lexer->diags, "to continue the line before, end it with a comma");
        return false;
    }
    if (length == 0) {
        return *lexer->at == '{' ? lexer_error(lexer, lexer->at, "this block follows no statement")
                                 : lexer_unexpected(lexer);
    }
    const Symbol *word = lexer_symbol(lexer, length);
    if (word == NULL) {
        return false;
    }
    statement->word = word;
    if (*lexer->at == '$' || *lexer->at == '.') {
        return lexer_unexpected(lexer);
    }
    skip_assignment_sign(lexer);
    return true;
}

static Statement blank_statement(Lexer *lexer, const char *word) {
    const Tree *tree = lexer->tree;
    return (Statement){.word = symbol_intern(lexer->symbols, word, strlen(word)),
                       .offset = lexer_place(lexer, lexer->at).offset,
                       .first_phrase = (uint32_t)tree->phrases.count,
                       .end = (uint32_t)tree->statements.count + 1};
}

/* Stops at the statement's opening brace, if it has one. */
static bool parse_statement(Lexer *lexer) {
    Statement statement = blank_statement(lexer, "");
    if (statement.word == NULL) {
        return lexer_out_of_memory(lexer);
    }
    statement.is_broken = !parse_word(lexer, &statement) || !parse_values(lexer, &statement);
    if (statement.is_broken) {
        skip_statement(lexer);
    }
    skip_blank_lines(lexer);
    statement.has_block = *lexer->at == '{';
    return lexer_has_room(lexer) &&
           (ARRAY_PUSH(&lexer->tree->statements, statement) || lexer_out_of_memory(lexer));
}

/* How far in a line's first token stands; -1 for any other token. */
static ptrdiff_t indent_of(const Lexer *lexer, const char *token) {
    const char *text = lexer->tree->source->text;
    const char *at = token;
    while (at > text && (at[-1] == ' ' || at[-1] == '\t')) {
        at--;
    }
    return at == text || at[-1] == '\n' ? token - at : -1;
}

static void close_block(Lexer *lexer, OpenBlock block, Suspect *suspect) {
    Tree *tree = lexer->tree;
    Statement *statement = &tree->statements.items[block.statement];
    statement->end = (uint32_t)tree->statements.count;
    const ptrdiff_t indent = indent_of(lexer, lexer->at - 1);
    if (suspect->opening == NULL && indent >= 0 &&
        indent < indent_of(lexer, tree->source->text + statement->offset)) {
        *suspect = (Suspect){block.brace, lexer->at - 1};
    }
}

static bool report_unclosed_block(Lexer *lexer, const char *brace, Suspect suspect) {
    lexer_error(lexer, brace, "this '{' is never closed");
    const char *comment = brace + strcspn(brace, "#\n");
    if (*comment == '#' && color_length(comment) == 0 && comment[strcspn(comment, "}\n")] == '}') {
        diag_hint(lexer->diags,
                  "a '#' that starts no colour makes the rest of this line a comment");
    } else if (suspect.opening != NULL && suspect.opening > brace) {
        diag_hint(lexer->diags,
                  "by the indents, the block on line %zu lacks its '}' before line %zu",
                  place_line(lexer_place(lexer, suspect.opening)),
                  place_line(lexer_place(lexer, suspect.closing)));
    }
    return false;
}

static bool parse_blocks(Lexer *lexer) {
    Tree *tree = lexer->tree;
    const size_t error_limit = lexer->diags->error_count + MAX_ERRORS;
    OpenBlock open[MAX_NESTING];
    size_t depth = 0;
    Suspect suspect = {0};
    for (skip_blank_lines(lexer); *lexer->at != '\0'; skip_blank_lines(lexer)) {
        if (lexer_accept(lexer, ";")) {
            continue;
        }
        if (lexer_accept(lexer, "}")) {
            if (depth == 0) {
                return lexer_error(lexer, lexer->at - 1, "this '}' closes no block");
            }
            close_block(lexer, open[--depth], &suspect);
            continue;
        }
        if (!parse_statement(lexer) || lexer->gave_up || lexer->diags->error_count > error_limit) {
            return false;
        }
        if (*lexer->at == '{' && depth == MAX_NESTING) {
            return lexer_error(lexer, lexer->at, "blocks are nested more than %d levels deep",
                               MAX_NESTING);
        }
        if (*lexer->at == '{') {
            open[depth++] = (OpenBlock){(uint32_t)tree->statements.count - 1, lexer->at++};
        }
    }
    return depth == 0 || report_unclosed_block(lexer, open[depth - 1].brace, suspect);
}

/* Another kind of file would get an error for each of its lines. No scene starts like these. */
static bool refuse_other_format(Lexer *lexer) {
    const char *start = lexer->at + strspn(lexer->at, " \t\n");
    if (start[0] == '<') {
        lexer_error(lexer, start, "this is XML, not a scene");
        diag_hint(lexer->diags, "a robot must be URDF, in a file whose name ends in .urdf");
        return true;
    }
    const char *second_line = start + strcspn(start, "\n");
    const size_t number = strspn(second_line, "\n-+.0123456789eE");
    if (start[strcspn(start, ", \t\n\"#(")] == ',' && second_line[number] == ',') {
        lexer_error(lexer, start, "this is a table, not a scene");
        diag_hint(lexer->diags,
                  "a robot's log goes after --motion: kinrender ROBOT.urdf --motion LOG");
        return true;
    }
    return false;
}

bool syntax_parse(Tree *tree, const Source *source, Symbols *symbols, Diagnostics *diags) {
    *tree = (Tree){.source = source};
    Lexer lexer = {.tree = tree, .symbols = symbols, .diags = diags, .at = source->text};
    const bool is_usable = !refuse_other_format(&lexer) && parse_blocks(&lexer);
    buffer_free(&lexer.scratch);
    return is_usable;
}

bool syntax_parse_values(Tree *tree, const Source *source, const char *word, Symbols *symbols,
                         Diagnostics *diags) {
    *tree = (Tree){.source = source};
    Lexer lexer = {.tree = tree, .symbols = symbols, .diags = diags, .at = source->text};
    Statement statement = blank_statement(&lexer, word);
    bool parsed =
        statement.word != NULL ? parse_values(&lexer, &statement) : lexer_out_of_memory(&lexer);
    if (parsed && lexer.at[strspn(lexer.at, " \t\n")] != '\0') {
        parsed = lexer_unexpected(&lexer);
    }
    parsed = parsed && (ARRAY_PUSH(&tree->statements, statement) || lexer_out_of_memory(&lexer));
    buffer_free(&lexer.scratch);
    return parsed;
}
