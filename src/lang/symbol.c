#include "lang/symbol.h"

#include <stdlib.h>

enum {
    BYTES_PER_SYMBOL = 120 /* besides its text, and with its share of the index */
};

/* FNV-1a. */
static uint64_t hash_text(const char *text, size_t length) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (unsigned char)text[i]) * 0x100000001B3U;
    }
    return hash;
}

static bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static const Symbol *fold(Symbols *symbols, const Symbol *symbol) {
    size_t at = 0;
    while (at < symbol->length && !is_capital(symbol->text[at])) {
        at++;
    }
    if (at == symbol->length) {
        const bool is_british = strcmp(symbol->text, "colour") == 0;
        return is_british ? symbol_intern(symbols, "color", strlen("color")) : symbol;
    }
    char *lower = arena_text(symbols->arena, symbol->text, symbol->length);
    if (lower == NULL) {
        return NULL;
    }
    for (; at < symbol->length; at++) {
        lower[at] = (char)(is_capital(lower[at]) ? lower[at] - 'A' + 'a' : lower[at]);
    }
    const Symbol *folded = symbol_intern(symbols, lower, symbol->length);
    return folded != NULL ? folded->folded : NULL;
}

const Symbol *symbol_intern(Symbols *symbols, const char *text, size_t length) {
    /* Texts with the same hash take the keys that follow it. */
    uint64_t key = hash_text(text, length);
    for (int32_t found; (found = table_get(&symbols->by_hash, key)) >= 0; key++) {
        const Symbol *known = symbols->all.items[found];
        if (known->length == length && memcmp(known->text, text, length) == 0) {
            return known->folded != NULL ? known : NULL;
        }
    }
    Symbol *symbol = arena_alloc(symbols->arena, 1, sizeof *symbol);
    const char *copy = arena_text(symbols->arena, text, length);
    if (symbol == NULL || copy == NULL) {
        return NULL;
    }
    symbols->bytes += BYTES_PER_SYMBOL + length;
    *symbol = (Symbol){copy, NULL, (uint32_t)length, (uint32_t)symbols->all.count};
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (!ARRAY_PUSH(&symbols->all, symbol) ||
        !table_put(&symbols->by_hash, key, (int32_t)symbol->id)) {
        return NULL;
    }
    symbol->folded = fold(symbols, symbol);
    return symbol->folded != NULL ? symbol : NULL;
}

void symbols_free(Symbols *symbols) {
    free(symbols->all.items);
    table_free(&symbols->by_hash);
    *symbols = (Symbols){0};
}
