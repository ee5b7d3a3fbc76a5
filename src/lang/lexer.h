/* The parser's view of the text: a position, and the tokens that can be read there. Spaces matter
 * in this language, so the parser asks for the token that it expects. */
#ifndef KINRENDER_LANG_LEXER_H
#define KINRENDER_LANG_LEXER_H

#include "base/number.h"
#include "lang/tree.h"

typedef struct {
    Tree *tree;
    Symbols *symbols;
    Diagnostics *diags;
    const char *at;
    int open_parentheses, open_operators;
    bool allows_spaces; /* in an expression, outside parentheses too */
    bool in_size;       /* where 1280x720 is two numbers */
    bool gave_up;
    Buffer scratch;
} Lexer;

Place lexer_place(const Lexer *lexer, const char *at);

/* These return false. */
bool lexer_error(Lexer *lexer, const char *at, const char *format, ...) PRINTF_LIKE(3, 4);
bool lexer_unexpected(Lexer *lexer);
bool lexer_out_of_memory(Lexer *lexer);

/* False, with an error, once the tree is too large. */
bool lexer_has_room(Lexer *lexer);

/* Moves past the text, if it comes next. */
bool lexer_accept(Lexer *lexer, const char *text);

void lexer_skip_spaces(Lexer *lexer);
void lexer_skip_line(Lexer *lexer);

/* Each gives the length in bytes of what starts there, or 0. */
size_t name_length(const char *at);
size_t color_length(const char *at); /* # and a word of three or more hex digits */
size_t quote_length(const char *at);
size_t size_cross_length(const char *at); /* the x of 1280x720, with any spaces around it */

bool starts_comment(const char *at);
bool starts_number(const char *at);

/* Each reads the token that is known to come next, or reports why it cannot. */
const Symbol *lexer_symbol(Lexer *lexer, size_t length);
bool lexer_number(Lexer *lexer, Term *term);
bool lexer_color(Lexer *lexer, Term *term);
bool lexer_string(Lexer *lexer, Term *term);

/* The error for a comma, at that place, that stands for a decimal point. Returns false. */
bool report_decimal_comma(Diagnostics *diags, Place comma);

/* The expression grammar, in phrase.c. Both append terms to the tree. */
bool phrase_parse(Lexer *lexer);
bool phrase_parse_name(Lexer *lexer);

#endif
