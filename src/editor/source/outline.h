/* The page's text as the parser's tree, with what an edit needs besides: where each statement and
 * value ends, and how the parser's bytes match the page's UTF-16 units. Statements are known by
 * their index, in the order of the text:
 *
 *     for (int32_t s = outline_first(o, block); s != NO_STATEMENT; s = outline_next(o, s))
 */
#ifndef KINRENDER_EDITOR_SOURCE_OUTLINE_H
#define KINRENDER_EDITOR_SOURCE_OUTLINE_H

#include "lang/syntax.h"

enum {
    TOP_LEVEL = -1, /* stands for the block that is the whole text */
    NO_STATEMENT = -2
};

/* Bytes of the decoded text. */
typedef struct {
    uint32_t from, to;
} TextRange;

typedef struct {
    uint32_t start, word_end, values_end;
    uint32_t open; /* its opening brace, if it has a block */
    uint32_t end;
    int32_t parent;
} StatementExtent;

/* It points into itself, so it stays where it was made. */
typedef struct {
    Buffer decoded;
    Source source;
    Arena arena;
    Symbols symbols;
    Tree tree;
    int32_t count;
    StatementExtent *extents; /* beside the tree's statements */
    uint32_t *value_ends;     /* beside its phrases */
    uint32_t *units;          /* for each byte, and for the end */
    bool is_sound; /* free of mistakes of syntax; else the extents of blocks are not sure */
} Outline;

/* False for what is not text, or when memory runs out. It needs outline_free either way. */
bool outline_init(Outline *outline, const char *text);
void outline_free(Outline *outline);

size_t utf16_length(const char *text, size_t bytes);

/* The byte at a place of the page's, which is kept within the text. */
uint32_t outline_offset(const Outline *outline, double unit);

/* The innermost statement that holds that byte, or NO_STATEMENT. */
int32_t outline_statement_at(const Outline *outline, uint32_t offset);

/* The statement that starts at that place of the page's, or NO_STATEMENT. */
int32_t outline_starting_at(const Outline *outline, double unit);

/* The place of a statement's start, for the page. */
int outline_unit(const Outline *outline, int32_t statement);

int32_t outline_first(const Outline *outline, int32_t block);
int32_t outline_next(const Outline *outline, int32_t statement);
int32_t outline_last(const Outline *outline, int32_t block);

/* The statements inside a block, at any depth, are those after it and before this one. */
int32_t outline_end(const Outline *outline, int32_t block);

/* False for TOP_LEVEL and NO_STATEMENT. */
bool outline_is(const Outline *outline, int32_t statement, const char *word);

/* The block's first statement with that word, or NO_STATEMENT. */
int32_t outline_find(const Outline *outline, int32_t block, const char *word);

/* The same, if its first value is also that name. */
int32_t outline_find_named(const Outline *outline, int32_t block, const char *word,
                           const char *name);

/* Whether the block has a statement with that word, at any depth. */
bool outline_holds(const Outline *outline, int32_t block, const char *word);

/* The statement itself or the nearest around it with that word, or NO_STATEMENT. */
int32_t outline_enclosing(const Outline *outline, int32_t statement, const char *word);

/* The block that a statement counts in: the nearest that is no `if`, `else` or `repeat`. */
int32_t outline_owner(const Outline *outline, int32_t statement);

/* As outline_find, but also within those three. */
int32_t outline_find_owned(const Outline *outline, int32_t block, const char *word);

const Symbol *outline_word(const Outline *outline, int32_t statement);
size_t outline_value_count(const Outline *outline, int32_t statement);

/* A value's terms, in postfix order; none for a value that the statement lacks. */
typedef struct {
    const Term *terms;
    size_t count;
    TextRange range;
} WrittenValue;

WrittenValue outline_value(const Outline *outline, int32_t statement, size_t index);

/* True for a plain number, with or without a sign. */
bool outline_number(const Outline *outline, int32_t statement, size_t index, double *number);

/* The value if it is one plain name, else "". */
const char *outline_name(const Outline *outline, int32_t statement, size_t index);

/* The text of a range or of a value. It lives as long as the outline. */
const char *outline_text(Outline *outline, TextRange range);
const char *outline_value_text(Outline *outline, int32_t statement, size_t index);

/* Whether any word or name of the text starts so. */
bool outline_uses_prefix(const Outline *outline, const char *prefix);

#endif
