#include "loader/lint.h"

#include "loader/words/words.h"

#include <stdlib.h>

enum {
    TAB_COLUMNS = 8
};

static Place statement_place(const Tree *tree, const Statement *statement) {
    return (Place){tree->source, statement->offset};
}

/* How far in a statement stands, or -1 where it does not start its line. */
static ptrdiff_t indent_of(const Tree *tree, const Statement *statement) {
    const char *text = tree->source->text;
    size_t at = statement->offset;
    ptrdiff_t columns = 0;
    for (; at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t'); at--) {
        columns += text[at - 1] == '\t' ? TAB_COLUMNS : 1;
    }
    return at == 0 || text[at - 1] == '\n' ? columns : -1;
}

/* Whether the word could be meant for the block of the statement above, which is no word where it
 * places an actor. A word of several tables means something both inside and outside. */
static bool fits_block_of(const Symbol *above, const Symbol *word) {
    const Word *holder = word_find(vocabulary_of_all(), above);
    if (holder != NULL && (holder->traits & MAY_HAVE_BLOCK) == 0) {
        return false;
    }
    size_t homes = 0;
    for (size_t table = 0; table < WORDS_TABLE_COUNT; table++) {
        homes += word_in_table((WordTableId)table, word) != NULL;
    }
    if (holder == NULL) {
        const Vocabulary of_actor = VOCABULARY(WORDS(ACTOR), WORDS(BODY), WORDS(SOLVERS));
        return word_find(of_actor, word) != NULL;
    }
    const bool holds_parts = holder->id == WORD_JOINT;
    return homes > 1 || word_in_table(WORDS_TRANSFORMS, word) != NULL ||
           (holds_parts && word_in_table(WORDS_PARTS, word) != NULL);
}

static void check_indent(const Tree *tree, const Statement *above, const Statement *statement,
                         Diagnostics *diags) {
    if (above->has_block || above->is_broken || statement->is_broken) {
        return;
    }
    const ptrdiff_t indent = indent_of(tree, above);
    if (indent >= 0 && indent_of(tree, statement) > indent &&
        fits_block_of(above->word, statement->word)) {
        diag_warning(diags, statement_place(tree, statement),
                     "this '%s' is indented, but does not belong to the '%s' above it",
                     statement->word->text, above->word->text);
        diag_hint(diags, "only braces make a block: %s ... { %s ... }", above->word->text,
                  statement->word->text);
    }
}

/* Where each name is next mentioned, going back through the statements. */
typedef struct {
    Table next_mention; /* by a symbol's id */
    int32_t next_any;   /* an include or a built name, which may mention any */
} Mentions;

static bool note_mentions(Mentions *mentions, const Tree *tree, int32_t index) {
    const Statement *statement = &tree->statements.items[index];
    if (symbol_is(statement->word, "include") || statement->is_broken) {
        mentions->next_any = index;
    }
    for (size_t i = names_a_value(statement->word); i < statement->phrase_count; i++) {
        const Phrase *phrase = &tree->phrases.items[statement->first_phrase + i];
        for (size_t at = 0; at < phrase->term_count; at++) {
            const Term *term = &tree->terms.items[phrase->first_term + at];
            if (term->kind == TERM_NAME &&
                !table_put(&mentions->next_mention, term->symbol->id, index)) {
                return false;
            }
            mentions->next_any = term->kind == TERM_INSERT ? index : mentions->next_any;
        }
    }
    return true;
}

static void check_let(const Tree *tree, const Statement *let, const Statement *block,
                      const Mentions *mentions, Diagnostics *diags) {
    if (let->phrase_count == 0 || (uint32_t)mentions->next_any < block->end) {
        return;
    }
    const Phrase *phrase = &tree->phrases.items[let->first_phrase];
    const Term *name = &tree->terms.items[phrase->first_term];
    /* The -1 of no mention is past every block. */
    if (phrase->term_count == 1 && name->kind == TERM_NAME &&
        (uint32_t)table_get(&mentions->next_mention, name->symbol->id) >= block->end) {
        diag_warning(diags, (Place){tree->source, phrase->offset},
                     "nothing uses this '%s', which ends with the '%s' block", name->symbol->text,
                     block->word->text);
        diag_hint(diags,
                  "a 'let' never changes an outer name; to choose, write let %s (if(COND, A, B))",
                  name->symbol->text);
    }
}

static bool is_conditional_or_loop(const Statement *statement) {
    return symbol_is(statement->word, "if") || symbol_is(statement->word, "else") ||
           symbol_is(statement->word, "repeat");
}

typedef struct {
    uint32_t let, block;
} InnerLet;

typedef ARRAY(InnerLet) InnerLets;

/* Goes through the statements once, with the stack of the blocks that are open. */
static bool scan(const Tree *tree, InnerLets *lets, Diagnostics *diags) {
    const Statement *statements = tree->statements.items;
    uint32_t open[MAX_NESTING + 1];
    size_t depth = 0;
    for (uint32_t at = 0; at < tree->statements.count; at++) {
        while (depth > 0 && statements[open[depth - 1]].end <= at) {
            depth--;
        }
        if (depth > 0 && symbol_is(statements[at].word, "let") &&
            is_conditional_or_loop(&statements[open[depth - 1]]) &&
            !ARRAY_PUSH(lets, (InnerLet){at, open[depth - 1]})) {
            return false;
        }
        if (at + 1 < (depth > 0 ? statements[open[depth - 1]].end : tree->statements.count)) {
            check_indent(tree, &statements[at], &statements[at + 1], diags);
        }
        if (statements[at].has_block) {
            open[depth++] = at;
        }
    }
    return true;
}

bool lint_tree(const Tree *tree, Diagnostics *diags) {
    InnerLets lets = {0};
    Mentions mentions = {.next_any = -1};
    bool has_memory = scan(tree, &lets, diags);
    for (size_t at = tree->statements.count; has_memory && lets.count > 0 && at-- > 0;) {
        const InnerLet *last = &lets.items[lets.count - 1];
        if (last->let == at) {
            check_let(tree, &tree->statements.items[at], &tree->statements.items[last->block],
                      &mentions, diags);
            lets.count--;
        }
        has_memory = note_mentions(&mentions, tree, (int32_t)at);
    }
    free(lets.items);
    table_free(&mentions.next_mention);
    return has_memory;
}
