#include "editor/source/outline.h"

#include "base/utf8.h"
#include "lang/decode.h"
#include "lang/lexer.h"

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    ZERO_WIDTH_SPACE = 0x200B,
    FIRST_BYTE_OF_PAIR = 0xF0 /* a character from here up takes two UTF-16 units */
};

size_t utf16_length(const char *text, size_t bytes) {
    size_t units = 0;
    for (size_t i = 0; i < bytes; i++) {
        units += !utf8_is_continuation(text[i]);
        units += (unsigned char)text[i] >= FIRST_BYTE_OF_PAIR;
    }
    return units;
}

/* Decoding drops two invisible characters, and turns each other one into exactly one. */
static void count_units(Outline *outline, const char *typed) {
    const Source *source = &outline->source;
    uint32_t unit = 0;
    size_t at = 0;
    while (*typed != '\0' && at < source->length) {
        uint32_t character = 0;
        const size_t size = utf8_decode(typed, strnlen(typed, 4), &character);
        if (character != BYTE_ORDER_MARK && character != ZERO_WIDTH_SPACE) {
            do {
                outline->units[at++] = unit;
            } while (utf8_is_continuation(source->text[at]));
        }
        unit += (uint32_t)utf16_length(typed, size);
        typed += size > 0 ? size : 1;
    }
    outline->units[source->length] = unit;
}

/* The tree keeps only where a value starts, so the parser reads it once more. */
static void find_value_ends(Outline *outline, Lexer *lexer, const Statement *statement) {
    lexer->in_size = symbol_is(statement->word, "size");
    lexer->allows_spaces = symbol_is(statement->word, "if") || symbol_is(statement->word, "else");
    for (uint32_t i = 0; i < statement->phrase_count; i++) {
        const uint32_t phrase = statement->first_phrase + i;
        lexer->at = outline->source.text + outline->tree.phrases.items[phrase].offset;
        lexer->tree->terms.count = 0;
        lexer->open_parentheses = 0;
        phrase_parse(lexer);
        outline->value_ends[phrase] = (uint32_t)(lexer->at - outline->source.text);
    }
}

/* Between the tree's parts lie only separators and comments, so the next such brace is the one. */
static uint32_t find_brace(const Outline *outline, uint32_t from, char brace) {
    const char *at = outline->source.text + from;
    while (*at != '\0' && *at != brace) {
        at += starts_comment(at) ? strcspn(at, "\n") : 1;
    }
    return (uint32_t)(at - outline->source.text);
}

static void measure_head(Outline *outline, int32_t index) {
    const Statement *statement = &outline->tree.statements.items[index];
    StatementExtent *extent = &outline->extents[index];
    extent->start = statement->offset;
    extent->word_end = statement->offset + statement->word->length;
    extent->values_end =
        statement->phrase_count > 0
            ? outline->value_ends[statement->first_phrase + statement->phrase_count - 1]
            : extent->word_end;
    extent->end = extent->values_end;
    extent->parent = TOP_LEVEL;
}

static void measure_block(Outline *outline, int32_t index) {
    StatementExtent *extent = &outline->extents[index];
    extent->open = find_brace(outline, extent->values_end, '{');
    uint32_t inside = extent->open;
    for (int32_t child = index + 1; child < outline_end(outline, index);
         child = outline_end(outline, child)) {
        outline->extents[child].parent = index;
        inside = outline->extents[child].end;
    }
    const uint32_t close = find_brace(outline, inside, '}');
    extent->end = close + (close < outline->source.length);
}

/* From the last statement to the first, so that a block's own are measured before it. */
static void measure_statements(Outline *outline, Diagnostics *diags) {
    Tree scratch = {.source = &outline->source};
    Lexer lexer = {.tree = &scratch, .symbols = &outline->symbols, .diags = diags};
    for (int32_t i = outline->count; i-- > 0;) {
        find_value_ends(outline, &lexer, &outline->tree.statements.items[i]);
        measure_head(outline, i);
        if (outline->tree.statements.items[i].has_block) {
            measure_block(outline, i);
        }
    }
    buffer_free(&lexer.scratch);
    tree_free(&scratch);
}

static bool parse(Outline *outline, const char *text, Diagnostics *diags) {
    buffer_print(&outline->decoded, text);
    if (!decode_text(&outline->decoded, "", NOWHERE, diags)) {
        return false;
    }
    outline->source = (Source){"", outline->decoded.data, outline->decoded.length};
    outline->is_sound = syntax_parse(&outline->tree, &outline->source, &outline->symbols, diags) &&
                        diags->error_count == 0;
    const Tree *tree = &outline->tree;
    Arena *arena = &outline->arena;
    outline->count = (int32_t)tree->statements.count;
    outline->extents = arena_alloc(arena, tree->statements.count + 1, sizeof *outline->extents);
    outline->value_ends = arena_alloc(arena, tree->phrases.count + 1, sizeof *outline->value_ends);
    outline->units = arena_alloc(arena, outline->source.length + 1, sizeof *outline->units);
    return outline->extents != NULL && outline->value_ends != NULL && outline->units != NULL;
}

bool outline_init(Outline *outline, const char *text) {
    *outline = (Outline){.symbols.arena = &outline->arena};
    Diagnostics diags = {0};
    const bool is_parsed = parse(outline, text, &diags);
    if (is_parsed) {
        count_units(outline, text);
        measure_statements(outline, &diags);
    }
    diag_free(&diags);
    return is_parsed;
}

void outline_free(Outline *outline) {
    tree_free(&outline->tree);
    symbols_free(&outline->symbols);
    arena_free(&outline->arena);
    buffer_free(&outline->decoded);
}

uint32_t outline_offset(const Outline *outline, double unit) {
    uint32_t low = 0;
    uint32_t high = (uint32_t)outline->source.length;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (outline->units[middle] < unit) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int32_t outline_statement_at(const Outline *outline, uint32_t offset) {
    int32_t low = 0;
    int32_t high = outline->count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (outline->extents[middle].start <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    int32_t statement = low - 1;
    while (statement >= 0 && outline->extents[statement].end < offset) {
        statement = outline->extents[statement].parent;
    }
    return statement >= 0 ? statement : NO_STATEMENT;
}

int32_t outline_starting_at(const Outline *outline, double unit) {
    const int32_t statement = outline_statement_at(outline, outline_offset(outline, unit));
    return statement >= 0 && outline_unit(outline, statement) == unit ? statement : NO_STATEMENT;
}

int outline_unit(const Outline *outline, int32_t statement) {
    return (int)outline->units[outline->extents[statement].start];
}

int32_t outline_end(const Outline *outline, int32_t block) {
    return block == TOP_LEVEL ? outline->count : (int32_t)outline->tree.statements.items[block].end;
}

int32_t outline_first(const Outline *outline, int32_t block) {
    return block != NO_STATEMENT && block + 1 < outline_end(outline, block) ? block + 1
                                                                            : NO_STATEMENT;
}

int32_t outline_next(const Outline *outline, int32_t statement) {
    const int32_t next = outline_end(outline, statement);
    return next < outline_end(outline, outline->extents[statement].parent) ? next : NO_STATEMENT;
}

int32_t outline_last(const Outline *outline, int32_t block) {
    int32_t last = NO_STATEMENT;
    for (int32_t s = outline_first(outline, block); s >= 0; s = outline_next(outline, s)) {
        last = s;
    }
    return last;
}

const Symbol *outline_word(const Outline *outline, int32_t statement) {
    return outline->tree.statements.items[statement].word;
}

bool outline_is(const Outline *outline, int32_t statement, const char *word) {
    return statement >= 0 && symbol_is(outline_word(outline, statement), word);
}

int32_t outline_find(const Outline *outline, int32_t block, const char *word) {
    return outline_find_named(outline, block, word, NULL);
}

int32_t outline_find_named(const Outline *outline, int32_t block, const char *word,
                           const char *name) {
    for (int32_t s = outline_first(outline, block); s >= 0; s = outline_next(outline, s)) {
        if (outline_is(outline, s, word) &&
            (name == NULL || strcmp(outline_name(outline, s, 0), name) == 0)) {
            return s;
        }
    }
    return NO_STATEMENT;
}

int32_t outline_enclosing(const Outline *outline, int32_t statement, const char *word) {
    while (statement >= 0 && !outline_is(outline, statement, word)) {
        statement = outline->extents[statement].parent;
    }
    return statement >= 0 ? statement : NO_STATEMENT;
}

int32_t outline_owner(const Outline *outline, int32_t statement) {
    int32_t owner = outline->extents[statement].parent;
    while (outline_is(outline, owner, "if") || outline_is(outline, owner, "else") ||
           outline_is(outline, owner, "repeat")) {
        owner = outline->extents[owner].parent;
    }
    return owner;
}

int32_t outline_find_owned(const Outline *outline, int32_t block, const char *word) {
    for (int32_t s = block + 1; s < outline_end(outline, block); s++) {
        if (outline_is(outline, s, word) && outline_owner(outline, s) == block) {
            return s;
        }
    }
    return NO_STATEMENT;
}

size_t outline_value_count(const Outline *outline, int32_t statement) {
    return statement >= 0 ? outline->tree.statements.items[statement].phrase_count : 0;
}

WrittenValue outline_value(const Outline *outline, int32_t statement, size_t index) {
    if (index >= outline_value_count(outline, statement)) {
        return (WrittenValue){0};
    }
    const size_t number = outline->tree.statements.items[statement].first_phrase + index;
    const Phrase *phrase = &outline->tree.phrases.items[number];
    return (WrittenValue){.terms = &outline->tree.terms.items[phrase->first_term],
                          .count = phrase->term_count,
                          .range = {phrase->offset, outline->value_ends[number]}};
}

bool outline_number(const Outline *outline, int32_t statement, size_t index, double *number) {
    const WrittenValue value = outline_value(outline, statement, index);
    const bool is_negated =
        value.count == 2 && value.terms[1].kind == TERM_OPERATOR && value.terms[1].op == OP_NEGATE;
    if ((value.count != 1 && !is_negated) || value.terms[0].kind != TERM_NUMBER) {
        return false;
    }
    *number = is_negated ? -value.terms[0].number : value.terms[0].number;
    return true;
}

const char *outline_name(const Outline *outline, int32_t statement, size_t index) {
    const WrittenValue value = outline_value(outline, statement, index);
    return value.count == 1 && value.terms[0].kind == TERM_NAME ? value.terms[0].symbol->text : "";
}

const char *outline_text(Outline *outline, TextRange range) {
    const char *text =
        arena_text(&outline->arena, outline->source.text + range.from, range.to - range.from);
    return text != NULL ? text : "";
}

const char *outline_value_text(Outline *outline, int32_t statement, size_t index) {
    return outline_text(outline, outline_value(outline, statement, index).range);
}

bool outline_uses_prefix(const Outline *outline, const char *prefix) {
    for (size_t i = 0; i < outline->symbols.all.count; i++) {
        if (strncmp(outline->symbols.all.items[i]->text, prefix, strlen(prefix)) == 0) {
            return true;
        }
    }
    return false;
}

bool outline_holds(const Outline *outline, int32_t block, const char *word) {
    for (int32_t s = block + 1; s < outline_end(outline, block); s++) {
        if (outline_is(outline, s, word)) {
            return true;
        }
    }
    return false;
}
