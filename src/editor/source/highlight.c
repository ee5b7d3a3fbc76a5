#include "editor/source/highlight.h"

#include "editor/source/roles.h"
#include "lang/lexer.h"

#include <stdlib.h>

enum {
    MAX_PIECES = 3000 /* more than fill a screen; the page is slow to colour one enormous line */
};

typedef struct {
    TextRange range;
    const char *style;
} StyledPiece;

typedef struct {
    Outline *outline;
    TextRange wanted;
    ARRAY(StyledPiece) pieces;
} Highlighter;

static void add_piece(Highlighter *highlighter, uint32_t from, size_t length, const char *style) {
    const StyledPiece piece = {{from, from + (uint32_t)length}, style};
    if (length > 0 && style != NULL) {
        (void)ARRAY_PUSH(&highlighter->pieces, piece);
    }
}

static bool is_wanted(const Highlighter *highlighter, uint32_t offset) {
    return offset >= highlighter->wanted.from && offset < highlighter->wanted.to;
}

static const char *word_style(const Outline *outline, int32_t statement) {
    const Symbol *word = outline_word(outline, statement);
    if (word_in_table(WORDS_CONTROL, word) != NULL || symbol_is(word, "param")) {
        return "control";
    }
    switch (role_of(outline, statement)) {
    case ROLE_CREATURE:
    case ROLE_JOINT:
    case ROLE_ACTOR:
        return "structure";
    case ROLE_SHAPE:
        return "shape";
    case ROLE_OTHER:
        break;
    }
    return word_find(vocabulary_of_all(), word) != NULL ? "word" : NULL;
}

/* The lexer reads the token once more, to find its end. */
static size_t token_length(Outline *outline, const Term *term, bool (*read)(Lexer *, Term *)) {
    Diagnostics diags = {0};
    const char *start = outline->source.text + term->offset;
    Lexer lexer = {.tree = &outline->tree,
                   .symbols = &outline->symbols,
                   .diags = &diags,
                   .at = start,
                   .in_size = true};
    read(&lexer, &(Term){0});
    buffer_free(&lexer.scratch);
    diag_free(&diags);
    return (size_t)(lexer.at - start);
}

static void add_term(Highlighter *highlighter, const Term *term) {
    Outline *outline = highlighter->outline;
    const char *text = outline->source.text + term->offset;
    switch (term->kind) {
    case TERM_NUMBER:
    case TERM_PERCENT:
        add_piece(highlighter, term->offset, token_length(outline, term, lexer_number), "number");
        break;
    case TERM_COLOR:
        add_piece(highlighter, term->offset, color_length(text), "color");
        break;
    case TERM_STRING:
        add_piece(highlighter, term->offset, token_length(outline, term, lexer_string), "string");
        break;
    case TERM_CALL:
        add_piece(highlighter, term->offset, name_length(text), "function");
        break;
    case TERM_OPERATOR:
        add_piece(highlighter, term->offset,
                  term->op == OP_NEGATE && *text == '-' && starts_number(text + 1), "number");
        break;
    case TERM_NAME:
    case TERM_INSERT:
    case TERM_MEMBER:
        break;
    }
}

static int compare_pieces(const void *first, const void *second) {
    const StyledPiece *a = first;
    const StyledPiece *b = second;
    return (a->range.from > b->range.from) - (a->range.from < b->range.from);
}

static void describe(const Outline *outline, TextRange range, const char *style, json_t *out) {
    if (json_array_size(out) == MAX_PIECES) {
        return;
    }
    json_array_append_new(out, json_pack("[iis]", (int)outline->units[range.from],
                                         (int)outline->units[range.to], style));
}

/* The tree has no comments: they are what starts like one between its pieces. */
static void describe_comments(const Outline *outline, TextRange gap, json_t *out) {
    const char *text = outline->source.text;
    for (uint32_t at = gap.from; at < gap.to; at++) {
        if (starts_comment(text + at)) {
            const uint32_t end = at + (uint32_t)strcspn(text + at, "\n");
            describe(outline, (TextRange){at, end}, "comment", out);
            at = end;
        }
    }
}

json_t *highlight_range(Outline *outline, TextRange range) {
    Highlighter highlighter = {.outline = outline, .wanted = range};
    for (int32_t s = 0; s < outline->count; s++) {
        if (is_wanted(&highlighter, outline->extents[s].start)) {
            add_piece(&highlighter, outline->extents[s].start, outline_word(outline, s)->length,
                      word_style(outline, s));
        }
    }
    for (size_t i = 0; i < outline->tree.terms.count; i++) {
        if (is_wanted(&highlighter, outline->tree.terms.items[i].offset)) {
            add_term(&highlighter, &outline->tree.terms.items[i]);
        }
    }
    StyledPiece *pieces = highlighter.pieces.items;
    if (pieces != NULL) {
        qsort(pieces, highlighter.pieces.count, sizeof *pieces, compare_pieces);
    }
    json_t *out = json_array();
    uint32_t done = range.from;
    for (size_t i = 0; pieces != NULL && i < highlighter.pieces.count; i++) {
        describe_comments(outline, (TextRange){done, pieces[i].range.from}, out);
        describe(outline, pieces[i].range, pieces[i].style, out);
        done = pieces[i].range.to;
    }
    describe_comments(outline, (TextRange){done, range.to}, out);
    free(pieces);
    return out;
}
