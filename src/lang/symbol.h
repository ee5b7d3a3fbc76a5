/* Names and strings, each stored once, so that equal texts have equal addresses. */
#ifndef KINRENDER_LANG_SYMBOL_H
#define KINRENDER_LANG_SYMBOL_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"

#include <string.h>

typedef struct Symbol Symbol;
struct Symbol {
    const char *text;
    const Symbol *folded; /* as built-in words are matched: in lower case, `colour` as `color` */
    uint32_t length;
    uint32_t id; /* counts up from 0 */
};

/* Symbols live in the arena, and outlive this index of them. */
typedef struct {
    Arena *arena;
    ARRAY(const Symbol *) all;
    Table by_hash;
    size_t bytes; /* about what they take */
} Symbols;

/* NULL when memory runs out. */
const Symbol *symbol_intern(Symbols *symbols, const char *text, size_t length);

void symbols_free(Symbols *symbols);

/* Whether it spells that built-in word, in any letter case. */
static inline bool symbol_is(const Symbol *symbol, const char *word) {
    return symbol->folded->text[0] == word[0] && strcmp(symbol->folded->text, word) == 0;
}

#endif
