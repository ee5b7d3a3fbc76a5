#include "loader/builder.h"

#include "base/random.h"

#include <stdlib.h>

enum {
    MAX_PARTS = 2000000,
    /* Few parts may still be too much, since a pass can hold any number of values. Work is counted
     * in terms, and these two allow a few seconds and well under 2 GB. */
    MAX_WORK = 150000000,
    MAX_BYTES = 1200000000,
    STATEMENT_WORK = 4,
    ERROR_WORK = 400,
    HINT_WORK_PER_NAME = 8,
    BYTES_PER_TERM_OF_WORK = 2,
    LONGEST_STEM = 255,
    SIZE_CHECK_INTERVAL = 4096,
    BYTES_PER_NAME = 64,
    EVALUATOR_BYTES_PER_NODE = 20
};

static double sample_curve(const void *curve, double time) {
    return curve_at(curve, time);
}

Builder *builder_create(size_t most_work, Buffer *files_used, Diagnostics *diags) {
    Builder *builder = calloc(1, sizeof *builder);
    Scene *scene = calloc(1, sizeof *scene);
    ExprPool *pool = pool_create(sample_curve);
    if (builder == NULL || scene == NULL || pool == NULL) {
        free(builder);
        free(scene);
        pool_destroy(pool);
        return NULL;
    }
    scene->expressions = pool;
    builder->scene = scene;
    builder->diags = diags;
    builder->file_diags = diags;
    builder->files_used = files_used;
    builder->symbols.arena = &scene->arena;
    builder->scene_actor = NONE;
    builder->most_work = most_work > 0 ? most_work : MAX_WORK;
    return builder;
}

void builder_destroy(Builder *builder) {
    if (builder == NULL) {
        return;
    }
    while (builder->newest_file != NULL) {
        SceneFile *file = builder->newest_file;
        builder->newest_file = file->older;
        tree_free(&file->tree);
        free(file);
    }
    void *const arrays[] = {
        builder->includes.items, builder->stack.items,        builder->ground.tiles.items,
        builder->kinds.items,    builder->param_names.items,  builder->placements.items,
        builder->settings.items, builder->links.items,        builder->own_markers.items,
        builder->clips.items,    builder->solver_turns.items, builder->deferred.items,
        builder->paints.items,   builder->joint_notes.items,  builder->shape_paints.items,
        builder->legs.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    free(builder->actions.items);
    free(builder->plays.items);
    free(builder->assets.items);
    buffer_free(&builder->scratch);
    symbols_free(&builder->symbols);
    scopes_free(&builder->scopes);
    for (size_t i = 0; i < builder->tables.count; i++) {
        number_table_free(builder->tables.items[i]);
    }
    free(builder->tables.items);
    for (size_t space = 0; space < SPACE_COUNT; space++) {
        table_free(&builder->names[space]);
    }
    scene_destroy(builder->scene);
    free(builder);
}

bool builder_out_of_memory(Builder *builder) {
    builder->has_stopped = true;
    return diag_out_of_memory(builder->diags);
}

void *builder_alloc(Builder *builder, size_t count, size_t size) {
    void *memory = arena_alloc(&builder->scene->arena, count, size);
    builder->arena_bytes += count * size;
    if (memory == NULL) {
        builder_out_of_memory(builder);
    }
    return memory;
}

const Symbol *builder_symbol(Builder *builder, const char *text) {
    const Symbol *symbol = symbol_intern(&builder->symbols, text, strlen(text));
    if (symbol == NULL) {
        builder_out_of_memory(builder);
    }
    return symbol;
}

const Symbol *builder_scratch_symbol(Builder *builder) {
    const char *text = buffer_text(&builder->scratch);
    if (builder->scratch.failed) {
        builder_out_of_memory(builder);
        return NULL;
    }
    builder->work += builder->scratch.length / BYTES_PER_TERM_OF_WORK;
    return builder_symbol(builder, text);
}

static uint64_t key_of(int32_t owner, const Symbol *name) {
    return (uint64_t)(owner - NONE) << 32 | name->id;
}

static size_t name_count(const Builder *builder) {
    size_t count = 0;
    for (size_t space = 0; space < SPACE_COUNT; space++) {
        count += builder->names[space].count;
    }
    return count;
}

int32_t builder_find(const Builder *builder, NameSpace space, int32_t owner, const Symbol *name) {
    return table_get(&builder->names[space], key_of(owner, name));
}

bool builder_name(Builder *builder, NameSpace space, int32_t owner, const Symbol *name,
                  int32_t index) {
    return table_put(&builder->names[space], key_of(owner, name), index) ||
           builder_out_of_memory(builder);
}

Place builder_blame(const Builder *builder, Place place) {
    if (builder->builtin == NULL || place.source != builder->builtin) {
        return place;
    }
    return is_given(builder->origin) ? builder->origin : builder->draft.actor.place;
}

static void report(Builder *builder, Place blamed, Place place, const char *format, va_list values)
    PRINTF_LIKE(4, 0);
static void report(Builder *builder, Place blamed, Place place, const char *format,
                   va_list values) {
    builder->work += ERROR_WORK + HINT_WORK_PER_NAME * builder->symbols.all.count;
    diag_report(builder->diags, SEVERITY_ERROR, blamed, format, values);
    if (is_given(place) && !same_place(blamed, place) && !builder->diags->last_was_dropped) {
        diag_hint(builder->diags, "this leads to line %zu of %s", place_line(place),
                  place.source->name);
    }
}

bool fail(Builder *builder, Place place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(builder, builder_blame(builder, place), place, format, values);
    va_end(values);
    return false;
}

bool fail_value(Builder *builder, Place place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    report(builder, is_given(builder->origin) ? builder->origin : builder_blame(builder, place),
           place, format, values);
    va_end(values);
    return false;
}

bool builder_has_room(Builder *builder, Place place, double count) {
    if (count > (double)(MAX_PARTS - builder->part_count)) {
        builder->has_stopped = true;
        return fail(builder, place,
                    "the scene expands past the limit of 2 million joints, shapes and passes");
    }
    return true;
}

bool builder_count_parts(Builder *builder, Place place, double count) {
    const bool has_room = builder_has_room(builder, place, count);
    builder->part_count += has_room ? (size_t)count : 0;
    return has_room;
}

static size_t bytes_in_use(const Builder *builder) {
    const Scene *scene = builder->scene;
    const size_t node_count = scene->expressions->nodes.count;
    return BYTES_OF(scene->joints) + BYTES_OF(scene->shapes) + BYTES_OF(scene->transforms) +
           BYTES_OF(scene->points) + BYTES_OF(scene->waypoints) + BYTES_OF(scene->legs) +
           BYTES_OF(scene->clocks) + BYTES_OF(scene->markers) + BYTES_OF(scene->solvers) +
           BYTES_OF(scene->captions) + node_count * (sizeof(ExprNode) + EVALUATOR_BYTES_PER_NODE) +
           builder->placements.count * (sizeof(Placement) + sizeof(Actor)) +
           BYTES_OF(builder->kinds) + BYTES_OF(builder->links) + BYTES_OF(builder->own_markers) +
           BYTES_OF(builder->deferred) + BYTES_OF(builder->legs) + BYTES_OF(builder->paints) +
           BYTES_OF(builder->ground.tiles) + builder->scopes.bytes + builder->arena_bytes +
           name_count(builder) * BYTES_PER_NAME + builder->symbols.bytes + builder->tree_bytes;
}

bool builder_spend(Builder *builder, Place place, size_t work) {
    builder->work += work;
    if (builder->has_stopped || builder->work < builder->next_size_check) {
        return !builder->has_stopped;
    }
    builder->next_size_check = builder->work + SIZE_CHECK_INTERVAL;
    if (builder->work <= builder->most_work && bytes_in_use(builder) <= MAX_BYTES) {
        return true;
    }
    builder->has_stopped = true;
    /* Errors take work too, and then they are the cause. */
    return builder->diags->error_count == 0 &&
           fail(builder, place, "the scene expands past the limit of statements and values");
}

bool builder_may_go_on(Builder *builder, Place place) {
    builder->has_stopped |= builder->diags->has_more_errors;
    return builder_spend(builder, place, STATEMENT_WORK);
}

size_t builder_setbacks(const Builder *builder) {
    return builder->diags->error_count + builder->silent_setbacks;
}

/* A lost name may be the stem of others: of `leg$i`, of a chain's links, or of unnamed actors. */
static bool is_lost(Builder *builder, NameSpace lost, const Symbol *name) {
    for (size_t length = 1; length < name->length && length <= LONGEST_STEM; length++) {
        const bool ends_stem = strchr("-0123456789", name->text[length]) != NULL;
        const Symbol *stem =
            ends_stem ? symbol_intern(&builder->symbols, name->text, length) : NULL;
        if (stem != NULL && builder_find(builder, lost, NONE, stem) != NONE) {
            return true;
        }
    }
    return builder_find(builder, lost, NONE, name) != NONE;
}

bool builder_excuses(Builder *builder, NameSpace lost, const Symbol *name) {
    const bool excuses =
        builder->diags->error_count > 0 && (builder->lost_a_file || is_lost(builder, lost, name));
    builder->silent_setbacks += excuses;
    return excuses;
}

uint64_t builder_stream(Builder *builder) {
    builder->used_random = true;
    return builder->in_creature ? builder->draft.actor.stream
                                : random_stream(builder->scene->seed, "");
}
