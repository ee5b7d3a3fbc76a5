/* Runs blocks of statements: the checks that a word's table entry asks for, and the words that
 * every block takes. */
#include "loader/statements.h"

enum {
    MAX_DEPTH = 2 * MAX_NESTING /* includes and actors add to the nesting of one file */
};

/* What an `else` needs to know of the statement before it. */
typedef enum {
    BRANCH_NONE,
    BRANCH_OPEN,
    BRANCH_TAKEN,
    BRANCH_BROKEN
} Branch;

static void run_statements(Builder *builder, Block *block, const Tree *tree, Span statements);

Line line_at(Builder *builder, Block *block, const Tree *tree, size_t statement) {
    const Statement *found = &tree->statements.items[statement];
    return (Line){.builder = builder,
                  .block = block,
                  .tree = tree,
                  .statement = found,
                  .count = found->phrase_count};
}

Deferred line_defer(const Line *line) {
    return (Deferred){*line, scope_keep(line->builder->scope), line->builder->in_creature};
}

static bool enter_scope(Builder *builder, ScopeView outer, Place place) {
    if (builder->depth >= MAX_DEPTH) {
        builder->has_stopped = true;
        return fail(builder, place, "blocks and includes are nested too deeply");
    }
    Scope *scope = scope_open(&builder->scopes, outer);
    if (scope == NULL) {
        return builder_out_of_memory(builder);
    }
    builder->scope = scope;
    builder->depth++;
    return true;
}

static void leave_scope(Builder *builder, Scope *outer) {
    scope_close(&builder->scopes, builder->scope);
    builder->scope = outer;
    builder->depth--;
}

bool deferred_run(const Deferred *deferred, bool (*action)(const Line *line, void *data),
                  void *data) {
    /* A copy, since the action may move the array that holds the original. */
    const Line line = deferred->line;
    Builder *builder = line.builder;
    Scope *const outer = builder->scope;
    const bool in_creature = builder->in_creature;
    if (!enter_scope(builder, deferred->view, line_place(&line))) {
        return false;
    }
    builder->in_creature = deferred->in_creature;
    const bool result = action(&line, data);
    builder->in_creature = in_creature;
    leave_scope(builder, outer);
    return result;
}

bool read_new_name(const Line *line, size_t index, const Symbol **name) {
    if (!read_name(line, index, false, name)) {
        return false;
    }
    const char *text = (*name)->text;
    if (strcmp(text, "t") == 0 || strcmp(text, "pi") == 0) {
        return fail(line->builder, value_place(line, index),
                    "the name '%s' is reserved, and cannot be given a new meaning", text);
    }
    return true;
}

static bool is_in_ground(const Line *line) {
    return line->block->vocabulary.has[WORDS_GROUND] || line->block->vocabulary.has[WORDS_TILES];
}

void bind_value(const Line *line, const Symbol *name, Datum datum) {
    Builder *builder = line->builder;
    const Binding binding = {.name = name,
                             .datum = datum,
                             .origin = builder->origin,
                             .is_of_ground = is_in_ground(line)};
    if (scope_find_here(builder->scope, name, false) != NULL) {
        fail(builder, value_place(line, 0), "'%s' is already defined in this block", name->text);
        hint_at_earlier(line, name);
    } else if (!scope_bind(&builder->scopes, builder->scope, binding)) {
        builder_out_of_memory(builder);
    }
}

bool block_run_pass(const Line *line, Block *block, const Symbol *counter, double pass) {
    Builder *builder = line->builder;
    Scope *const outer = builder->scope;
    const size_t setbacks_before = builder_setbacks(builder);
    if (!line->statement->has_block) {
        return true;
    }
    if (!enter_scope(builder, scope_view(outer), line_place(line))) {
        return false;
    }
    if (counter != NULL) {
        builder->origin = NOWHERE;
        bind_value(line, counter, (Datum){.kind = DATUM_NUMBER, .number = value_of(pass)});
    }
    curves_announce(builder, line->tree, body_of(line));
    run_statements(builder, block, line->tree, body_of(line));
    leave_scope(builder, outer);
    return builder_setbacks(builder) == setbacks_before && !builder->has_stopped;
}

bool block_run(const Line *line, Block *block) {
    return block_run_pass(line, block, NULL, 0);
}

void block_run_file(Builder *builder, SceneFile *file, Block *block) {
    Scope *const outer = builder->scope;
    const Span statements = {0, (int32_t)file->tree.statements.count};
    if (enter_scope(builder, (ScopeView){0}, NOWHERE)) {
        curves_announce(builder, &file->tree, statements);
        run_statements(builder, block, &file->tree, statements);
        leave_scope(builder, outer);
    }
}

static void run_let(const Line *line) {
    Builder *builder = line->builder;
    const Symbol *name = NULL;
    if (!read_new_name(line, 0, &name)) {
        return;
    }
    Datum datum;
    builder->in_height = is_in_ground(line);
    if (!evaluate(line, 1, &datum) || !resolve(line, &datum) ||
        (datum.kind == DATUM_NUMBER && !check_finite(line, datum.number)) ||
        (datum.kind == DATUM_MEMBER && !report_wrong_type(line, &datum, "a value"))) {
        datum.kind = DATUM_BROKEN;
    }
    builder->in_height = false;
    bind_value(line, name, datum);
}

static void run_repeat(const Line *line) {
    const Symbol *counter = NULL;
    double count = 0;
    if (!read_new_name(line, 0, &counter) || !read_number(line, 1, &count) ||
        !builder_count_parts(line->builder, value_place(line, 1), count)) {
        skip_line(line);
        return;
    }
    for (size_t pass = 0; pass < (size_t)count; pass++) {
        if (!builder_may_go_on(line->builder, value_place(line, 1)) ||
            !block_run_pass(line, line->block, counter, (double)pass)) {
            skip_line(line);
            return;
        }
    }
}

static Branch run_branch(const Line *line, Branch before) {
    if (line->word->id == WORD_ELSE && before == BRANCH_NONE) {
        fail(line->builder, line_place(line), "this 'else' follows no 'if'");
        return BRANCH_NONE;
    }
    double condition = 1;
    if (line->word->id == WORD_ELSE && before == BRANCH_TAKEN) {
        return line->count > 0 ? BRANCH_TAKEN : BRANCH_NONE;
    }
    if ((line->word->id == WORD_ELSE && before == BRANCH_BROKEN) ||
        (line->count > 0 && !read_number(line, 0, &condition))) {
        skip_line(line);
        return BRANCH_BROKEN;
    }
    if (condition != 0) {
        block_run(line, line->block);
    }
    return line->count == 0 ? BRANCH_NONE : condition != 0 ? BRANCH_TAKEN : BRANCH_OPEN;
}

static void run_include(const Line *line) {
    Builder *builder = line->builder;
    const SceneFile *file = file_enter(line);
    if (file == NULL) {
        skip_line(line);
        return;
    }
    const Span statements = {0, (int32_t)file->tree.statements.count};
    if (!includes_by_string(line)) {
        curves_announce(builder, &file->tree, statements);
    }
    run_statements(builder, line->block, &file->tree, statements);
    file_leave(builder);
}

bool check_excludes(const Line *line, WordId other) {
    if (other == line->word->id || !line->block->given[other]) {
        return true;
    }
    return fail(line->builder, line_place(line), "'%s' cannot be given with '%s'; keep one of them",
                line_word(line), word_name(other));
}

static bool check_line(const Line *line) {
    Builder *builder = line->builder;
    const Word *word = line->word;
    if (word == NULL) {
        report_unknown_word(line, line->block->vocabulary);
        return false;
    }
    const bool is_repeated = line->block->given[word->id] && (word->traits & REPEATS) == 0;
    line->block->given[word->id] = true;
    if (is_repeated) {
        fail(builder, line_place(line), "'%s' is given twice", word->name);
        hint_at_earlier(line, NULL);
        if (word->id == WORD_COLOR && line->block->vocabulary.has[WORDS_PARTS]) {
            diag_hint(builder->diags, "a shape takes its own in its block: sphere 1 { color red }");
        }
        return false;
    }
    if (!check_count(line)) {
        return false;
    }
    if (line->statement->has_block && (word->traits & (MAY_HAVE_BLOCK | NEEDS_BLOCK)) == 0) {
        return fail(builder, line_place(line), "'%s' takes no { block }", word->name);
    }
    if (!line->statement->has_block && (word->traits & NEEDS_BLOCK) != 0) {
        fail(builder, line_place(line), "'%s' needs a { block }", word->name);
        hint_at_usage(line);
        return false;
    }
    return true;
}

static Branch run_line(Line *line, Branch before) {
    Block *block = line->block;
    const Word *control = word_in_table(WORDS_CONTROL, line->statement->word);
    line->word = control != NULL ? control : word_find(block->vocabulary, line->statement->word);
    line->builder->origin = NOWHERE;
    const bool is_broken = line->statement->is_broken;
    /* With no block, a word such as `curve` is free to be the name of a param. */
    const bool is_control =
        control != NULL && (line->statement->has_block || (control->traits & NEEDS_BLOCK) == 0);
    if (!is_broken && !is_control && block->claim != NULL && block->claim(line)) {
        return BRANCH_NONE;
    }
    if (is_broken || !check_line(line)) {
        skip_line(line);
        return BRANCH_BROKEN;
    }
    switch (line->word->id) {
    case WORD_IF:
    case WORD_ELSE:
        return run_branch(line, before);
    case WORD_LET:
        run_let(line);
        break;
    case WORD_REPEAT:
        run_repeat(line);
        break;
    case WORD_INCLUDE:
        run_include(line);
        break;
    case WORD_CURVE:
        run_curve(line);
        break;
    default:
        block->run(line);
    }
    return BRANCH_NONE;
}

static void run_statements(Builder *builder, Block *block, const Tree *tree, Span statements) {
    const size_t end = (size_t)statements.first + (size_t)statements.count;
    Branch branch = BRANCH_NONE;
    for (size_t at = (size_t)statements.first; at < end; at = tree->statements.items[at].end) {
        Line line = line_at(builder, block, tree, at);
        if (!builder_may_go_on(builder, line_place(&line))) {
            return;
        }
        branch = run_line(&line, branch);
    }
}
