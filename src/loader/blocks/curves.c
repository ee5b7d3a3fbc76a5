/* Curves. A block's curves are named before it runs, so each may be used before its definition;
 * an expression points at the entry, whose keys arrive in time for the first frame. */
#include "loader/blocks/curve_file.h"
#include "loader/statements.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_EARLY_DEPTH = MAX_NESTING
};

struct CurveEntry {
    Curve curve;
    Line line;
    Scope *home;
    bool in_creature;
    bool was_tried_early, has_early_keys, is_defined;
};

typedef struct {
    Curve curve;
    ARRAY(CurveKey) keys;
    CurveFile file;
} CurveDraft;

static void add_key(const Line *line, CurveDraft *draft) {
    double numbers[2];
    if (!read_numbers(line, numbers)) {
        return;
    }
    const size_t count = draft->keys.count;
    if (count > 0 && numbers[0] <= draft->keys.items[count - 1].time) {
        fail(line->builder, value_place(line, 0),
             "a curve's key times must increase, but %.16g follows %.16g", numbers[0],
             draft->keys.items[count - 1].time);
        return;
    }
    (void)BUILDER_PUSH(line->builder, &draft->keys, (CurveKey){numbers[0], numbers[1]});
}

static void run_curve_word(const Line *line) {
    CurveDraft *draft = line->block->data;
    const WordId id = line->word->id;
    if (id == WORD_KEY) {
        if (check_excludes(line, WORD_FILE)) {
            add_key(line, draft);
        }
    } else if (id == WORD_FILE || id == WORD_COLUMN || id == WORD_FPS) {
        if (check_excludes(line, WORD_KEY)) {
            curve_file_run_word(line, &draft->file);
        }
    } else if (id == WORD_LOOP) {
        read_flag(line, &draft->curve.loops);
    } else if (check_excludes(line, WORD_LINEAR) && check_excludes(line, WORD_STEP) &&
               check_excludes(line, WORD_SMOOTH)) {
        draft->curve.blend = id == WORD_STEP     ? CURVE_STEP
                             : id == WORD_SMOOTH ? CURVE_SMOOTH
                                                 : CURVE_LINEAR;
    }
}

static bool keep_keys(const Line *line, CurveDraft *draft) {
    if (draft->keys.count == 0) {
        return fail(line->builder, line_place(line),
                    "a curve needs at least one 'key T V', or a 'file'");
    }
    CurveKey *keys = builder_alloc(line->builder, draft->keys.count, sizeof *keys);
    if (keys != NULL) {
        draft->curve.keys = memcpy(keys, draft->keys.items, BYTES_OF(draft->keys));
        draft->curve.key_count = draft->keys.count;
    }
    return keys != NULL;
}

static bool read_curve(const Line *line, void *curve) {
    CurveDraft draft = {.curve.blend = CURVE_LINEAR};
    Block block = {.vocabulary = VOCABULARY(WORDS(CURVE)), .run = run_curve_word, .data = &draft};
    const bool is_read =
        block_run(line, &block) &&
        (draft.file.path != NULL ? curve_file_read(line->builder, &draft.file, &draft.curve)
                                 : keep_keys(line, &draft));
    if (is_read) {
        *(Curve *)curve = draft.curve;
    }
    free(draft.keys.items);
    return is_read;
}

static CurveEntry *add_entry(const Line *line, const Symbol *name) {
    static const CurveKey placeholder = {0};
    Builder *builder = line->builder;
    CurveEntry *entry = builder_alloc(builder, 1, sizeof *entry);
    if (entry == NULL) {
        return NULL;
    }
    *entry = (CurveEntry){.curve = {.keys = &placeholder, .key_count = 1},
                          .line = *line,
                          .home = builder->scope,
                          .in_creature = builder->in_creature};
    if (!scope_bind(&builder->scopes, builder->scope, (Binding){.name = name, .curve = entry})) {
        builder_out_of_memory(builder);
        return NULL;
    }
    return entry;
}

static void announce(const Line *line, void *unused) {
    (void)unused;
    const bool is_curve =
        symbol_is(line->statement->word, "curve") && line->count > 0 && line->statement->has_block;
    const Symbol *name = is_curve ? plain_name(line, 0) : NULL;
    if (name != NULL && scope_find_here(line->builder->scope, name, true) == NULL) {
        add_entry(line, name);
    }
}

void curves_announce(Builder *builder, const Tree *tree, Span statements) {
    scan_statements(builder, tree, statements, false, announce, NULL);
}

static bool same_curve(const Curve *a, const Curve *b) {
    bool same = a->key_count == b->key_count && a->blend == b->blend && a->loops == b->loops;
    for (size_t i = 0; same && i < a->key_count; i++) {
        same = a->keys[i].time == b->keys[i].time && a->keys[i].value == b->keys[i].value;
    }
    return same;
}

/* A creature defines its curves once for each actor, and the scene lists the first of a name. */
static void list_curve(const Line *line, const Symbol *name, const Curve *curve) {
    Builder *builder = line->builder;
    if (line->tree->source != builder->builtin &&
        builder_find(builder, SPACE_CURVE, NONE, name) == NONE &&
        builder_name(builder, SPACE_CURVE, NONE, name, 0)) {
        (void)BUILDER_PUSH(builder, &builder->scene->curves, (NamedCurve){name->text, *curve});
    }
}

void run_curve(const Line *line) {
    Builder *builder = line->builder;
    const Symbol *name = NULL;
    if (!read_new_name(line, 0, &name)) {
        return;
    }
    const Binding *binding = scope_find_here(builder->scope, name, true);
    CurveEntry *entry = binding != NULL ? binding->curve : add_entry(line, name);
    if (entry == NULL) {
        return;
    }
    if (entry->is_defined || entry->line.statement != line->statement) {
        fail(builder, value_place(line, 0), "the curve '%s' is already defined", name->text);
        hint_at_first(builder, line_place(&entry->line), line_place(line), name);
        return;
    }
    const Curve early = entry->curve;
    entry->was_tried_early = true;
    const bool is_good = read_curve(line, &entry->curve);
    entry->is_defined = true;
    if (is_good && entry->has_early_keys && !same_curve(&early, &entry->curve)) {
        fail(builder, value_place(line, 0),
             "the curve '%s' is used before a 'let' that its keys depend on", name->text);
    } else if (is_good) {
        list_curve(line, name, &entry->curve);
    }
}

/* A constant sample, such as a radius, is needed at once. The keys can be read ahead of their
 * turn unless they use a later `let`; any error waits for the definition itself. */
static void try_early(Builder *builder, CurveEntry *entry) {
    Diagnostics *const diags = builder->diags;
    Diagnostics *muted = calloc(1, sizeof *muted);
    entry->was_tried_early = true;
    if (muted == NULL) {
        builder_out_of_memory(builder);
        return;
    }
    const Place origin = builder->origin;
    const size_t silent_setbacks = builder->silent_setbacks;
    const bool in_height = builder->in_height;
    const Deferred definition = {entry->line, scope_view(entry->home), entry->in_creature};
    builder->diags = muted;
    builder->in_height = false;
    entry->has_early_keys = deferred_run(&definition, read_curve, &entry->curve);
    builder->diags = diags;
    builder->origin = origin;
    builder->silent_setbacks = silent_setbacks;
    builder->in_height = in_height;
    if (builder->has_stopped) {
        diag_move(diags, muted);
    }
    diag_free(muted);
    free(muted);
}

Value curve_sample(Builder *builder, CurveEntry *entry, Place place, Value time) {
    if (value_is_constant(time) && !entry->was_tried_early && builder->depth < MAX_EARLY_DEPTH) {
        try_early(builder, entry);
    }
    if (value_is_constant(time) && (entry->is_defined || entry->has_early_keys)) {
        const double number = curve_at(&entry->curve, time.constant);
        if (isfinite(number)) {
            return value_of(number);
        }
    }
    return pool_apply(builder->scene->expressions, OP_CURVE, &time,
                      (OpDetail){.curve = &entry->curve}, builder_blame(builder, place));
}
