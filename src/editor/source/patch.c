#include "editor/source/patch.h"

#include "editor/channel.h"
#include "editor/source/roles.h"
#include "lang/lexer.h"

#include <stdlib.h>

static const char INDENT[] = "  ";

bool patch_refuse(TextPatch *patch, const char *reason) {
    patch->refusal = patch->refusal != NULL ? patch->refusal : reason;
    return false;
}

static const char *out_of_memory(TextPatch *patch) {
    patch_refuse(patch, "There is not enough memory.");
    return "";
}

/* Frees the buffer. */
static const char *keep_text(TextPatch *patch, Buffer *text) {
    const char *kept = arena_text(&patch->outline->arena, buffer_text(text), text->length);
    const bool is_whole = kept != NULL && !text->failed;
    buffer_free(text);
    return is_whole ? kept : out_of_memory(patch);
}

const char *patch_format(TextPatch *patch, const char *format, ...) {
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    return keep_text(patch, &text);
}

const char *patch_number(TextPatch *patch, double number) {
    return patch_format(patch, "%.10g", number == 0 ? 0 : number);
}

void patch_replace(TextPatch *patch, TextRange range, const char *text) {
    const TextEdit edit = {range, text, patch->edits.count};
    if (!ARRAY_PUSH(&patch->edits, edit)) {
        out_of_memory(patch);
    }
}

bool patch_value(TextPatch *patch, int32_t statement, size_t index, const char *text) {
    Outline *outline = patch->outline;
    if (index >= outline_value_count(outline, statement)) {
        return patch_refuse(patch, "That statement lacks a value; add it in the text.");
    }
    const TextRange range = outline_value(outline, statement, index).range;
    if (!role_is_literal(outline, statement, index)) {
        return patch_refuse(
            patch,
            patch_format(patch,
                         "%s is an expression, so it is left as it is. Change it in the "
                         "text: '%s' on line %zu.",
                         outline_text(outline, range), outline_word(outline, statement)->text,
                         place_line((Place){&outline->source, range.from})));
    }
    if (strcmp(outline_text(outline, range), text) != 0) {
        patch_replace(patch, range, text);
    }
    return true;
}

bool patch_value_number(TextPatch *patch, int32_t statement, size_t index, double number) {
    double written = 0;
    return (outline_number(patch->outline, statement, index, &written) && written == number) ||
           patch_value(patch, statement, index, patch_number(patch, number));
}

const char *patch_free_name(TextPatch *patch, const char *stem) {
    const char *name = stem;
    for (int number = 2; outline_uses_prefix(patch->outline, name) && *name != '\0'; number++) {
        name = patch_format(patch, "%s%d", stem, number);
    }
    return name;
}

/* Layout */

static uint32_t past_spaces(const char *text, uint32_t at) {
    return at + (uint32_t)strspn(text + at, " \t");
}

static uint32_t before_spaces(const char *text, uint32_t at) {
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '\t')) {
        at--;
    }
    return at;
}

static bool starts_line(const char *text, uint32_t at) {
    at = before_spaces(text, at);
    return at == 0 || text[at - 1] == '\n';
}

/* Whether only a comment, if anything, follows on the line. */
static bool ends_line(const char *text, uint32_t at) {
    const char *rest = text + at + strspn(text + at, " \t;,");
    return *rest == '\n' || *rest == '\0' || starts_comment(rest);
}

static uint32_t line_end(const char *text, uint32_t at) {
    return at + (uint32_t)strcspn(text + at, "\n");
}

static const char *indent_at(Outline *outline, uint32_t at) {
    const char *text = outline->source.text;
    while (at > 0 && text[at - 1] != '\n') {
        at--;
    }
    return outline_text(outline, (TextRange){at, past_spaces(text, at)});
}

/* One level of the text's own indentation. */
static const char *indent_step(Outline *outline) {
    for (int32_t s = 0; s < outline->count; s++) {
        const uint32_t start = outline->extents[s].start;
        if (starts_line(outline->source.text, start) && *indent_at(outline, start) != '\0') {
            return indent_at(outline, start);
        }
    }
    return INDENT;
}

static const char *outer_indent(Outline *outline, int32_t block) {
    return block == TOP_LEVEL ? "" : indent_at(outline, outline->extents[block].start);
}

static const char *inner_indent(TextPatch *patch, int32_t block) {
    Outline *outline = patch->outline;
    for (int32_t s = outline_first(outline, block); s >= 0; s = outline_next(outline, s)) {
        if (starts_line(outline->source.text, outline->extents[s].start)) {
            return indent_at(outline, outline->extents[s].start);
        }
    }
    return block == TOP_LEVEL
               ? ""
               : patch_format(patch, "%s%s", outer_indent(outline, block), indent_step(outline));
}

/* Each line follows a line end, and is indented for the block. */
static const char *as_lines(TextPatch *patch, int32_t block, const char *lines) {
    const char *indent = inner_indent(patch, block);
    const char *step = indent_step(patch->outline);
    Buffer text = {0};
    while (*lines != '\0') {
        buffer_printf(&text, "\n%s", *lines != '\n' ? indent : "");
        for (; strncmp(lines, INDENT, strlen(INDENT)) == 0; lines += strlen(INDENT)) {
            buffer_print(&text, step);
        }
        const size_t length = strcspn(lines, "\n");
        buffer_append(&text, lines, length);
        lines += length + (lines[length] == '\n');
    }
    return keep_text(patch, &text);
}

static const char *as_one_line(TextPatch *patch, const char *lines) {
    Buffer text = {0};
    for (; *lines != '\0'; lines++) {
        buffer_append(&text, *lines == '\n' ? "; " : lines, *lines == '\n' ? 2 : 1);
    }
    return keep_text(patch, &text);
}

static void insert_at(TextPatch *patch, uint32_t at, const char *text) {
    patch_replace(patch, (TextRange){at, at}, text);
}

static void insert_with_block(TextPatch *patch, Insertion *insertion) {
    const int32_t block = insertion->block;
    const char *lines = buffer_text(&insertion->lines);
    insert_at(patch, patch->outline->extents[block].values_end,
              insertion->is_nested ? patch_format(patch, " {%s\n%s}", as_lines(patch, block, lines),
                                                  outer_indent(patch->outline, block))
                                   : patch_format(patch, " { %s }", as_one_line(patch, lines)));
}

/* At the top level, what has several lines stands after a blank one. */
static void insert_at_top_level(TextPatch *patch, Insertion *insertion) {
    const Outline *outline = patch->outline;
    const char *text = outline->source.text;
    const char *lines = as_lines(patch, TOP_LEVEL, buffer_text(&insertion->lines));
    const char *gap = insertion->is_nested ? "\n" : "";
    if (insertion->after == NO_STATEMENT) {
        const uint32_t at =
            outline->count > 0 ? outline->extents[0].start : (uint32_t)outline->source.length;
        insert_at(patch, at,
                  patch_format(patch, "%s%s\n%s", starts_line(text, at) ? "" : "\n",
                               lines + (*lines == '\n'), outline->count > 0 ? gap : ""));
        return;
    }
    const uint32_t end = outline->extents[insertion->after].end;
    insert_at(patch, ends_line(text, end) ? line_end(text, end) : end,
              patch_format(patch, "%s%s", gap, lines));
}

/* A line that holds several statements gains the new ones too, unless they have several lines. */
static void insert_in_block(TextPatch *patch, Insertion *insertion) {
    Outline *outline = patch->outline;
    const char *text = outline->source.text;
    const char *lines = buffer_text(&insertion->lines);
    const int32_t block = insertion->block;
    const bool is_first = insertion->after == NO_STATEMENT;
    const uint32_t at =
        is_first ? outline->extents[block].open + 1 : outline->extents[insertion->after].end;
    const uint32_t next = past_spaces(text, at);
    const bool closes = text[next] == '}';
    if (ends_line(text, at)) {
        insert_at(patch, line_end(text, at), as_lines(patch, block, lines));
    } else if (insertion->is_nested) {
        const uint32_t rest = past_spaces(text, next + (text[next] == ';'));
        const bool is_last = text[rest] == '}';
        patch_replace(
            patch, (TextRange){at, rest},
            patch_format(patch, "%s\n%s", as_lines(patch, block, lines),
                         is_last ? outer_indent(outline, block) : inner_indent(patch, block)));
    } else {
        insert_at(patch, at,
                  patch_format(patch, "%s%s%s%s", is_first ? " " : "; ", as_one_line(patch, lines),
                               is_first && !closes ? ";" : "", is_first && next == at ? " " : ""));
    }
}

void patch_insert(TextPatch *patch, int32_t block, int32_t after, const char *text) {
    Insertion *insertion = NULL;
    for (size_t i = 0; i < patch->insertions.count; i++) {
        Insertion *earlier = &patch->insertions.items[i];
        insertion = earlier->block == block && earlier->after == after ? earlier : insertion;
    }
    if (insertion == NULL) {
        if (!ARRAY_PUSH(&patch->insertions, (Insertion){.block = block, .after = after})) {
            out_of_memory(patch);
            return;
        }
        insertion = &patch->insertions.items[patch->insertions.count - 1];
    }
    buffer_printf(&insertion->lines, "%s%s", insertion->lines.length > 0 ? "\n" : "", text);
    insertion->is_nested |= strchr(text, '\n') != NULL;
}

void patch_append(TextPatch *patch, int32_t block, const char *text) {
    patch_insert(patch, block, outline_last(patch->outline, block), text);
}

void patch_remove(TextPatch *patch, int32_t statement) {
    const char *text = patch->outline->source.text;
    const StatementExtent *extent = &patch->outline->extents[statement];
    const uint32_t before = before_spaces(text, extent->start);
    uint32_t after = past_spaces(text, extent->end);
    after = past_spaces(text, after + (text[after] == ';'));
    TextRange range = {extent->start, after};
    if (before > 0 && text[before - 1] == ';') {
        range = (TextRange){before - 1, extent->end};
    } else if (starts_line(text, before) && (text[after] == '\n' || text[after] == '\0')) {
        range = (TextRange){before, after + (text[after] == '\n')};
    }
    patch_replace(patch, range, "");
}

/* The reply */

static int compare_edits(const void *first, const void *second) {
    const TextEdit *a = first;
    const TextEdit *b = second;
    if (a->range.from != b->range.from) {
        return a->range.from < b->range.from ? -1 : 1;
    }
    return a->order < b->order ? -1 : 1;
}

static json_t *describe_edits(TextPatch *patch) {
    const uint32_t *units = patch->outline->units;
    json_t *edits = json_array();
    json_t *reply = json_pack("{so ss*}", "edits", edits, "note", patch->note);
    if (patch->edits.count > 0) {
        qsort(patch->edits.items, patch->edits.count, sizeof *patch->edits.items, compare_edits);
    }
    json_int_t growth = 0;
    uint32_t done = 0;
    for (size_t i = 0; i < patch->edits.count; i++) {
        /* Two removals may both claim the separator between them. */
        const TextEdit *edit = &patch->edits.items[i];
        const json_int_t from = units[edit->range.from > done ? edit->range.from : done];
        done = edit->range.to > done ? edit->range.to : done;
        const json_int_t to = units[done];

        const size_t lead = strcspn(edit->text, SELECT_HERE);
        const char *rest = edit->text + lead + (edit->text[lead] != '\0');
        const json_int_t lead_units = (json_int_t)utf16_length(edit->text, lead);
        if (edit->text[lead] != '\0') {
            json_object_set_new(reply, "select", json_integer(from + growth + lead_units));
        }
        json_array_append_new(edits, json_pack("{sI sI ss%+}", "from", from, "to", to, "text",
                                               edit->text, lead, rest));
        growth += lead_units + (json_int_t)utf16_length(rest, strlen(rest)) - (to - from);
    }
    return reply;
}

json_t *patch_finish(TextPatch *patch) {
    for (size_t i = 0; i < patch->insertions.count; i++) {
        Insertion *insertion = &patch->insertions.items[i];
        if (insertion->block == TOP_LEVEL) {
            insert_at_top_level(patch, insertion);
        } else if (patch->outline->tree.statements.items[insertion->block].has_block) {
            insert_in_block(patch, insertion);
        } else {
            insert_with_block(patch, insertion);
        }
        buffer_free(&insertion->lines);
    }
    json_t *reply = patch->refusal != NULL ? reply_refusal(patch->refusal) : describe_edits(patch);
    free(patch->edits.items);
    free(patch->insertions.items);
    return reply;
}
