/* The syntax tree of one file: flat arrays of statements, their values, and those values' terms. */
#ifndef KINRENDER_LANG_TREE_H
#define KINRENDER_LANG_TREE_H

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

size_t tree_bytes(const Tree *tree);
void tree_free(Tree *tree);

#endif
