/* What follows a mistake: the hints that go with its message, and a note of the names that it kept
 * from being defined, so that their uses are not reported as further mistakes. */
#include "loader/statements.h"

/* Where the line's word may stand. False for a word that no table has. */
static bool hint_at_homes(const Line *line) {
    Buffer *homes = &line->builder->scratch;
    buffer_clear(homes);
    for (size_t table = 0; table < WORDS_TABLE_COUNT; table++) {
        if (word_in_table((WordTableId)table, line->statement->word) != NULL) {
            buffer_printf(homes, "%s%s", homes->length > 0 ? ", or " : "",
                          word_tables[table]->home);
        }
    }
    if (homes->length > 0) {
        diag_hint(line->builder->diags, "it belongs %s", buffer_text(homes));
    }
    return homes->length > 0;
}

bool hint_at_word(const Line *line, Vocabulary vocabulary, Spelling *spelling) {
    for (size_t table = 0; table < WORDS_TABLE_COUNT; table++) {
        const bool is_here = vocabulary.has[table] || table == WORDS_CONTROL;
        for (size_t i = 0; is_here && i < word_tables[table]->count; i++) {
            spelling_offer(spelling, word_tables[table]->words[i].name);
        }
    }
    const bool has_home = line->word == NULL && hint_at_homes(line);
    const bool is_typo = !has_home || spelling->distance <= 1;
    return (is_typo && spelling_hint(spelling, line->builder->diags)) || has_home;
}

void report_unknown_word(const Line *line, Vocabulary vocabulary) {
    const bool is_elsewhere = word_find(vocabulary_of_all(), line->statement->word) != NULL;
    fail(line->builder, line_place(line),
         is_elsewhere ? "'%s' cannot stand in this block" : "unknown word '%s'", line_word(line));
    Spelling spelling = {.typed = line_word(line)};
    hint_at_word(line, vocabulary, &spelling);
}

void hint_at_first(Builder *builder, Place first, Place again, const Symbol *name) {
    if (builder->diags->last_was_dropped || !is_given(first) || first.source == builder->builtin) {
        return;
    }
    if (same_place(first, again)) {
        diag_hint(builder->diags, "this line runs more than once");
        if (name != NULL) {
            diag_hint(builder->diags, "in a repeat, put the counter in the name, as in %s$i",
                      name->text);
        }
    } else if (first.source == again.source) {
        diag_hint(builder->diags, "the first is on line %zu", place_line(first));
    } else {
        diag_hint(builder->diags, "the first is on line %zu of %s", place_line(first),
                  first.source->name);
    }
}

void hint_at_earlier(const Line *line, const Symbol *name) {
    if (line->builder->diags->last_was_dropped) {
        return;
    }
    const Statement *statements = line->tree->statements.items;
    const size_t own = (size_t)(line->statement - statements);
    size_t first_sibling = own;
    while (first_sibling > 0 && statements[first_sibling - 1].end <= own) {
        first_sibling--;
    }
    for (size_t at = first_sibling; at < own; at = statements[at].end) {
        const Line earlier = line_at(line->builder, NULL, line->tree, at);
        const Symbol *word = earlier.statement->word;
        if (name != NULL
                ? names_a_value(word) && earlier.count > 0 && plain_name(&earlier, 0) == name
                : word->folded == line->statement->word->folded) {
            hint_at_first(line->builder, line_place(&earlier), line_place(line), NULL);
            return;
        }
    }
    if (name == NULL && first_sibling > 0 &&
        symbol_is(statements[first_sibling - 1].word, "repeat")) {
        hint_at_first(line->builder, line_place(line), line_place(line), NULL);
    }
}

static bool defines_a_name(const Word *word) {
    return word->id == WORD_JOINT || word->id == WORD_CHAIN || word->id == WORD_MARKER ||
           word->id == WORD_CURVE || word->id == WORD_CREATURE;
}

/* An unknown word may be a kind, or any word mistyped. */
static void lose_own_names(const Line *line) {
    Builder *builder = line->builder;
    const Symbol *typed = line->statement->word;
    const Word *word = word_find(vocabulary_of_all(), typed);
    Spelling spelling = {.typed = typed->text};
    spelling_offer(&spelling, "include");
    builder->lost_a_file |= word != NULL ? word->id == WORD_INCLUDE : spelling.nearest != NULL;
    if (word == NULL) {
        builder_name(builder, SPACE_LOST_ACTOR, NONE, typed, 0);
        builder_name(builder, SPACE_LOST_ACTOR, NONE, typed->folded, 0);
    }
    if (line->count > 0 && (word == NULL || defines_a_name(word))) {
        const Term *first = line_first_term(line, 0);
        if (first->kind == TERM_NAME || first->kind == TERM_STRING) {
            builder_name(builder, SPACE_LOST, NONE, first->symbol, 0);
        }
    }
}

void lose_names(const Line *line) {
    Builder *builder = line->builder;
    const size_t own = (size_t)(line->statement - line->tree->statements.items);
    builder->silent_setbacks++;
    for (size_t at = own; at < line->statement->end && builder_may_go_on(builder, line_place(line));
         at++) {
        const Line inner = line_at(builder, NULL, line->tree, at);
        lose_own_names(&inner);
    }
}

void skip_line(const Line *line) {
    const bool has_name = names_a_value(line->statement->word) && line->count > 0;
    const Symbol *name = has_name ? plain_name(line, 0) : NULL;
    if (name != NULL && scope_find_here(line->builder->scope, name, false) == NULL) {
        bind_value(line, name, (Datum){.kind = DATUM_BROKEN});
    }
    lose_names(line);
}
