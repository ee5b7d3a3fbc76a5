/* Scene text as a tree of statements. The parser knows the shape of the language, and of its words
 * only the few that change how their values are spelled. */
#ifndef KINRENDER_LANG_SYNTAX_H
#define KINRENDER_LANG_SYNTAX_H

#include "lang/pool.h"
#include "lang/symbol.h"

enum {
    MAX_NESTING = 256 /* of blocks, and of parentheses */
};

/* A value is a run of terms in postfix order, so that no depth of expression needs recursion. */
typedef enum {
    TERM_NUMBER,
    TERM_PERCENT,
    TERM_COLOR,
    TERM_STRING,
    TERM_NAME,
    TERM_OPERATOR,
    TERM_CALL,   /* of the name that stands before `count` arguments */
    TERM_INSERT, /* a name and a number: the name, that number's digits and `symbol` */
    TERM_MEMBER, /* two names: ACTOR.JOINT */
} TermKind;

typedef struct {
    union {
        double number;
        uint32_t rgba;
        const Symbol *symbol;
        uint32_t count;
        Op op;
    };
    uint32_t offset;
    TermKind kind;
} Term;

typedef enum {
    SEPARATOR_SPACE,
    SEPARATOR_COMMA,
    SEPARATOR_DIGIT_COMMA, /* straight between two digits, so perhaps a decimal comma */
} Separator;

/* One value of a statement. */
typedef struct {
    uint32_t first_term, term_count;
    uint32_t offset;
    Separator separator; /* before it */
} Phrase;

/* The statements of its block follow it, up to `end`. */
typedef struct {
    const Symbol *word;
    uint32_t offset;
    uint32_t first_phrase, phrase_count;
    uint32_t end;
    bool has_block;
    bool is_broken; /* an error was reported; the values before it are kept */
} Statement;

typedef struct {
    const Source *source;
    ARRAY(Statement) statements;
    ARRAY(Phrase) phrases;
    ARRAY(Term) terms;
} Tree;

/* Both take decoded text. After an error they read on, and return false only when the tree is of
 * no use. The caller frees the tree either way. */
bool syntax_parse(Tree *tree, const Source *source, Symbols *symbols, Diagnostics *diags);

/* The text as the values of one statement with that word, as an option's value is. */
bool syntax_parse_values(Tree *tree, const Source *source, const char *word, Symbols *symbols,
                         Diagnostics *diags);

size_t syntax_bytes(const Tree *tree);
void syntax_free(Tree *tree);

/* Whether it is a word like `let`, whose first value is a new name for its second. */
bool names_a_value(const Symbol *word);

/* The error for a comma, at that place, that stands for a decimal point. Returns false. */
bool syntax_report_decimal_comma(Diagnostics *diags, Place comma);

#endif
