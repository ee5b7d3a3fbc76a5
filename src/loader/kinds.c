/* Kinds of actor: the user's creatures, the built-in ones, and mocap. A built-in's text is parsed
 * when a scene first places it, in a scope of its own, so the scene's names cannot reach it. */
#include "loader/statements.h"

#include "creatures/creatures.h"

static const char MOCAP[] = "mocap";
static const char MODEL[] = "model";

static int32_t add_kind(Builder *builder, NameSpace space, Kind kind) {
    const int32_t index = (int32_t)builder->kinds.count;
    return BUILDER_PUSH(builder, &builder->kinds, kind) &&
                   builder_name(builder, space, NONE, kind.name, index)
               ? index
               : NONE;
}

void run_creature(const Line *line) {
    Builder *builder = line->builder;
    const Symbol *name = NULL;
    if (!read_name(line, 0, false, &name)) {
        lose_names(line);
        return;
    }
    const Word *word = word_find(vocabulary_with(line->block->vocabulary, WORDS_CONTROL), name);
    const int32_t earlier = builder_find(builder, SPACE_KIND, NONE, name);
    if (earlier != NONE) {
        fail(builder, value_place(line, 0), "the creature '%s' is already defined", name->text);
        hint_at_first(builder, line_place(&builder->kinds.items[earlier].definition.line),
                      line_place(line), name);
    } else if (word != NULL && word_is_reserved(word->id)) {
        fail(builder, value_place(line, 0), "'%s' is a statement, so it cannot name a creature",
             name->text);
    } else {
        add_kind(builder, SPACE_KIND, (Kind){.name = name, .definition = line_defer(line)});
    }
}

static void announce_kind(const Line *line, void *unused) {
    (void)unused;
    const bool is_kind = symbol_is(line->statement->word, "creature") && line->count > 0;
    const Symbol *name = is_kind ? plain_name(line, 0) : NULL;
    if (name != NULL) {
        builder_name(line->builder, SPACE_WRITTEN_KIND, NONE, name, 0);
    }
}

void kinds_announce(Builder *builder, const Tree *tree) {
    scan_statements(builder, tree, (Span){0, (int32_t)tree->statements.count}, true, announce_kind,
                    NULL);
}

bool kind_hides_word(const Line *line) {
    const Symbol *word = line->statement->word;
    return !word_is_reserved(line->word->id) && line->word->id != WORD_CLOCK &&
           (builder_find(line->builder, SPACE_WRITTEN_KIND, NONE, word) != NONE ||
            builder_find(line->builder, SPACE_KIND, NONE, word) != NONE);
}

static void run_builtin_creature(const Line *line) {
    const Symbol *name = NULL;
    if (read_name(line, 0, false, &name)) {
        add_kind(line->builder, SPACE_BUILTIN_KIND,
                 (Kind){.name = name, .definition = line_defer(line), .is_builtin = true});
    }
}

static void load_builtin(Builder *builder, const BuiltinCreature *creature) {
    buffer_clear(&builder->scratch);
    buffer_printf(&builder->scratch, "the built-in %s", creature->kind);
    const Source *source =
        source_create(builder, buffer_text(&builder->scratch), creature->text, creature->length);
    SceneFile *file = file_parse(builder, source, NULL);
    if (file != NULL) {
        Block block = {.vocabulary = VOCABULARY(WORDS(CREATURE)), .run = run_builtin_creature};
        builder->builtin = source;
        block_run_file(builder, file, &block);
        builder->builtin = NULL;
    }
}

static int32_t find_builtin(Builder *builder, const Symbol *name) {
    const int32_t known = builder_find(builder, SPACE_BUILTIN_KIND, NONE, name);
    if (known != NONE) {
        return known;
    }
    const Kind from_file = {.name = name,
                            .is_mocap = symbol_is(name, MOCAP),
                            .is_model = symbol_is(name, MODEL),
                            .is_scanned = true};
    if (from_file.is_mocap || from_file.is_model) {
        return add_kind(builder, SPACE_BUILTIN_KIND, from_file);
    }
    for (const BuiltinCreature *creature = builtin_creatures; creature->kind != NULL; creature++) {
        if (symbol_is(name, creature->kind)) {
            load_builtin(builder, creature);
        }
    }
    return builder_find(builder, SPACE_BUILTIN_KIND, NONE, name);
}

static void report_unknown_kind(const Line *line) {
    Builder *builder = line->builder;
    const bool is_elsewhere = word_find(vocabulary_of_all(), line->statement->word) != NULL;
    fail(builder, line_place(line),
         is_elsewhere ? "'%s' cannot stand at the top level" : "unknown word or creature '%s'",
         line_word(line));
    Spelling spelling = {.typed = line_word(line)};
    for (size_t i = 0; i < builder->kinds.count; i++) {
        spelling_offer(&spelling, builder->kinds.items[i].name->text);
    }
    for (const BuiltinCreature *creature = builtin_creatures; creature->kind != NULL; creature++) {
        spelling_offer(&spelling, creature->kind);
    }
    spelling_offer(&spelling, MOCAP);
    spelling_offer(&spelling, MODEL);
    if (!hint_at_word(line, TOP_LEVEL_WORDS, &spelling)) {
        diag_hint(builder->diags, "'kinrender show' lists the built-in creatures");
    }
    const Symbol *meant =
        spelling.nearest != NULL ? builder_symbol(builder, spelling.nearest) : NULL;
    if (meant != NULL) {
        builder_name(builder, SPACE_LOST_ACTOR, NONE, meant, 0);
    }
}

int32_t kind_find(const Line *line) {
    const Symbol *word = line->statement->word;
    int32_t kind = builder_find(line->builder, SPACE_KIND, NONE, word);
    kind = kind != NONE ? kind : find_builtin(line->builder, word->folded);
    if (kind == NONE && !builder_excuses(line->builder, SPACE_LOST, word)) {
        report_unknown_kind(line);
    }
    return kind;
}

static bool is_defined_in_file(const Line *line) {
    const Tree *tree = line->tree;
    line->builder->work += tree->statements.count;
    for (size_t i = 0; i < tree->statements.count; i++) {
        const Line other = line_at(line->builder, NULL, tree, i);
        if (symbol_is(other.statement->word, "creature") && other.count > 0 &&
            plain_name(&other, 0) == line->statement->word) {
            return true;
        }
    }
    return false;
}

bool kind_refuses_early(const Line *line) {
    const bool could_be_actor =
        line->count == 0 || (line->count == 1 && line_first_term(line, 0)->kind == TERM_NAME);
    return !could_be_actor && !is_defined_in_file(line) && kind_find(line) == NONE;
}

static void note_param(const Line *line, void *data) {
    Builder *builder = line->builder;
    const int32_t kind = *(const int32_t *)data;
    const bool is_param = symbol_is(line->statement->word, "param") && line->count > 0;
    const Symbol *name = is_param ? plain_name(line, 0) : NULL;
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    if (name != NULL && BUILDER_PUSH(builder, &builder->param_names, name)) {
        builder->kinds.items[kind].params.count++;
        builder_name(builder, SPACE_PARAM, kind, name, 0);
    }
}

const Symbol *kind_param(Builder *builder, int32_t index, const Symbol *word) {
    Kind *kind = &builder->kinds.items[index];
    if (!kind->is_scanned) {
        const Line *line = &kind->definition.line;
        kind->is_scanned = true;
        kind->params.first = (int32_t)builder->param_names.count;
        scan_statements(builder, line->tree, body_of(line), true, note_param, &index);
    }
    const Symbol *name = kind->is_builtin ? word->folded : word;
    return builder_find(builder, SPACE_PARAM, index, name) != NONE ? name : NULL;
}

void kinds_check_words(Builder *builder) {
    for (size_t i = 0; i < builder->kinds.count; i++) {
        const Kind *kind = &builder->kinds.items[i];
        const Line *definition = &kind->definition.line;
        const Span body =
            kind->is_builtin || kind->is_mocap || kind->is_model ? (Span){0} : body_of(definition);
        for (int32_t at = body.first; at < body.first + body.count; at++) {
            const Line line = line_at(builder, NULL, definition->tree, (size_t)at);
            if (!builder_may_go_on(builder, line_place(&line))) {
                return;
            }
            if (word_find(vocabulary_of_all(), line.statement->word) == NULL) {
                report_unknown_word(&line, vocabulary_of_all());
            }
        }
    }
}
