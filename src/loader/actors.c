/* The second pass: each placed actor, from its kind and its own block.
 *
 * The block is run first, but only to collect: its settings wait for their params, and its other
 * statements wait until the creature's have run, which they then add to or replace. */
#include "loader/statements.h"

#include "base/random.h"
#include "loader/blocks/plays.h"
#include "loader/model/model.h"
#include "loader/model/rest_pose.h"

static const double DEFAULT_GAZE_LIMIT_DEG = 75;

void draft_begin(Builder *builder, const Symbol *name, const char *kind, Place place) {
    const Scene *scene = builder->scene;
    builder->draft = (Draft){.index = (int32_t)scene->actors.count, .kind = NONE};
    builder->draft.actor = (Actor){.name = name->text,
                                   .kind = kind,
                                   .place = place,
                                   .joints.first = (int32_t)scene->joints.count,
                                   .shapes.first = (int32_t)scene->shapes.count,
                                   .legs.first = (int32_t)scene->legs.count,
                                   .clocks.first = (int32_t)scene->clocks.count,
                                   .animations.first = (int32_t)scene->animations.count,
                                   .plays.first = (int32_t)scene->plays.count,
                                   .stream = random_stream(scene->seed, name->text),
                                   .scale = value_of(1),
                                   .clip_rate = 1,
                                   .gaze_joint = NONE,
                                   .gaze_limit_deg = DEFAULT_GAZE_LIMIT_DEG,
                                   .steering = {.tag = NONE, .hunts = NONE, .notice = 1}};
    builder->deferred.count = 0;
    builder->paints.count = 0;
    builder->joint_notes.count = 0;
    builder->shape_paints.count = 0;
    builder->legs.count = 0;
    paint_add(builder, NONE);
}

void draft_finish(Builder *builder) {
    if (builder->has_stopped) {
        return;
    }
    builder->origin = NOWHERE;
    joint_tree_finish(builder);
    model_finish(builder);
    plays_finish(builder);
    if (builder->draft.is_sound && !builder->has_stopped) {
        gait_finish(builder);
        model_choose_speed(builder);
        placement_finish(builder);
    }
    (void)BUILDER_PUSH(builder, &builder->scene->actors, builder->draft.actor);
}

static bool is_in(WordTableId table, const Word *word) {
    return word_with_id(table, word->id) == word;
}

static bool run_now(const Line *line, void *unused) {
    (void)unused;
    if (line->word->id == WORD_ATTACH) {
        run_attach(line);
    } else if (is_in(WORDS_PARTS, line->word)) {
        run_part(line);
    } else if (is_in(WORDS_BODY, line->word)) {
        run_body_word(line);
    } else if (is_in(WORDS_GAITS, line->word)) {
        run_gait(line);
    } else if (line->word->id == WORD_LEG) {
        run_leg(line);
    } else if (is_in(WORDS_ACTOR, line->word)) {
        run_route(line);
    } else if (line->word->id == WORD_PARAM) {
        run_param(line);
    } else if (is_in(WORDS_ACTING, line->word)) {
        run_acting(line);
    } else {
        run_solver(line);
    }
    return true;
}

static void run_later(const Line *line) {
    (void)BUILDER_PUSH(line->builder, &line->builder->deferred, line_defer(line));
}

/* An `attach` waits, since its joint may be defined further down. */
static void run_creature_word(const Line *line) {
    if (line->word->id == WORD_ATTACH) {
        run_later(line);
    } else {
        run_now(line, NULL);
    }
}

static void run_actor_word(const Line *line) {
    if (is_in(WORDS_MOCAP, line->word)) {
        run_mocap_word(line, line->block->data);
    } else if (is_in(WORDS_MODEL, line->word) || is_in(WORDS_ROBOT, line->word)) {
        run_model_word(line, line->block->data);
    } else if (is_in(WORDS_PLAYBACK, line->word)) {
        Actor *actor = &line->builder->draft.actor;
        run_playback_word(line, &actor->clip_rate, &actor->clip_start_s);
    } else if (line->word->id == WORD_CLOCK) {
        run_solver(line);
    } else {
        run_later(line);
    }
}

/* For the words that people try where an actor has another. */
static const char *hint_at_actor_word(const Symbol *word) {
    static const char *const hints[][2] = {{"position", "an actor is placed with 'at'"},
                                           {"translate", "an actor is placed with 'at'"},
                                           {"rotate_y", "an actor is turned with 'heading'"},
                                           {"size", "an actor is sized with 'scale'"},
                                           {"follow", "an actor goes after another with 'chase'"}};
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (symbol_is(word, hints[i][0])) {
            return hints[i][1];
        }
    }
    return word_in_table(WORDS_PARTS, word) != NULL
               ? "to add a shape or a joint, put it in 'attach JOINT { ... }'"
               : NULL;
}

static void report_unknown_parameter(const Line *line, const Kind *kind) {
    Builder *builder = line->builder;
    const char *name = kind->name->text;
    fail(builder, line_place(line), "%s %s has no parameter '%s'",
         strchr("aeiouAEIOU", name[0]) != NULL ? "an" : "a", name, line_word(line));
    const char *hint = hint_at_actor_word(line->statement->word);
    if (hint != NULL) {
        diag_hint(builder->diags, "%s", hint);
        return;
    }
    Spelling spelling = {.typed = line_word(line)};
    Buffer list = {0};
    for (int32_t i = 0; i < kind->params.count; i++) {
        const char *param = builder->param_names.items[kind->params.first + i]->text;
        spelling_offer(&spelling, param);
        buffer_printf(&list, "%s%s", i > 0 ? ", " : "", param);
    }
    if (!hint_at_word(line, line->block->vocabulary, &spelling) && list.length > 0) {
        diag_hint(builder->diags, "its own are: %s", buffer_text(&list));
    }
    buffer_free(&list);
}

static bool claim_setting(const Line *line) {
    Builder *builder = line->builder;
    const Symbol *param = kind_param(builder, builder->draft.kind, line->statement->word);
    /* `leg 8` names no joint, and is likelier a slip for a param. */
    const bool is_unknown = line->word == NULL || (line->word->id == WORD_LEG && line->count == 1 &&
                                                   line_first_term(line, 0)->kind == TERM_NUMBER);
    if (param != NULL) {
        settings_add(line, param);
    } else if (is_unknown) {
        report_unknown_parameter(line, &builder->kinds.items[builder->draft.kind]);
        lose_names(line);
    }
    return param != NULL || is_unknown;
}

static bool run_own_block(const Line *line, void *block) {
    return block_run(line, block);
}

static void run_definition(const Kind *kind, Block *block) {
    Deferred definition = kind->definition;
    definition.in_creature = true;
    deferred_run(&definition, run_own_block, block);
}

static void build_actor(Builder *builder, const Placement *placement) {
    const Kind *kind = &builder->kinds.items[placement->kind];
    const size_t setbacks_before = builder_setbacks(builder);
    MocapDraft mocap = {0};
    ModelDraft model = {0};
    Holder holder = {.joint = NONE};
    Block own = {
        .vocabulary = VOCABULARY(
            WORDS(ACTOR), WORDS(BODY), WORDS(GAITS), WORDS(LEGS), WORDS(SOLVERS),
            WORDS(ACTING), [WORDS_PLAYBACK] = kind->is_mocap, [WORDS_MOCAP] = kind->is_mocap,
            [WORDS_MODEL] = kind->is_model, [WORDS_ROBOT] = kind->is_model),
        .run = run_actor_word,
        .claim = claim_setting,
        .data = kind->is_model ? (void *)&model : &mocap};
    Block body = {.vocabulary = VOCABULARY(WORDS(PARAM), WORDS(PARTS), WORDS(BODY), WORDS(GAITS),
                                           WORDS(LEGS), WORDS(SOLVERS), WORDS(ACTING)),
                  .run = run_creature_word,
                  .data = &holder};
    builder->builtin = kind->is_builtin ? kind->definition.line.tree->source : NULL;
    mocap.is_sound = model.is_sound = deferred_run(&placement->where, run_own_block, &own);
    if (kind->is_model) {
        builder->silent_setbacks += !model_load(builder, &model);
    } else if (!kind->is_mocap) {
        run_definition(kind, &body);
    } else if (!mocap_load(builder, &mocap)) {
        builder->silent_setbacks++;
    }
    settings_close(builder);

    Block replayed = {0};
    for (size_t i = 0; i < builder->deferred.count; i++) {
        Deferred *deferred = &builder->deferred.items[i];
        if (!builder_may_go_on(builder, line_place(&deferred->line))) {
            return;
        }
        deferred->line.block = &replayed;
        replayed.given[deferred->line.word->id] |= !deferred->in_creature;
        deferred_run(deferred, run_now, NULL);
    }
    builder->draft.is_sound = builder_setbacks(builder) == setbacks_before;
}

static bool read_actor_name(const Line *line, void *name) {
    Builder *builder = line->builder;
    if (line->count <= 1) {
        return line->count == 0 || read_name(line, 0, false, name);
    }
    const Symbol *first = plain_name(line, 0);
    const bool has_name = first != NULL && word_find(vocabulary_of_all(), first) == NULL;
    fail(builder, value_place(line, has_name), "an actor takes only a name before its block");
    if (!hint_at_comment(line, value_place(line, 0))) {
        diag_hint(builder->diags, "write %s NAME { ... }, with its settings between the braces",
                  line_word(line));
    }
    return false;
}

static void claim_name(Builder *builder, Placement *placement, Place place) {
    const int32_t index = (int32_t)(placement - builder->placements.items);
    placement->named_at = place;
    if (builder->scene_actor != NONE && strcmp(placement->name->text, "scene") == 0) {
        fail(builder, place,
             "the name 'scene' already belongs to the top level's joints and shapes");
    } else if (check_name_is_free(builder, placement->name, place)) {
        builder_name(builder, SPACE_ACTOR, NONE, placement->name, index);
    }
}

/* KIND, then KIND2 and so on, passing over the names that are taken. */
static const Symbol *next_free_name(Builder *builder, Kind *kind) {
    for (;;) {
        buffer_clear(&builder->scratch);
        buffer_print(&builder->scratch, kind->name->text);
        if (++kind->unnamed_count > 1) {
            buffer_printf(&builder->scratch, "%d", kind->unnamed_count);
        }
        const Symbol *name = builder_scratch_symbol(builder);
        if (name == NULL || (builder_find(builder, SPACE_ACTOR, NONE, name) == NONE &&
                             builder_find(builder, SPACE_MARKER, NONE, name) == NONE)) {
            return name;
        }
    }
}

static void identify(Builder *builder, Placement *placement) {
    const Line *line = &placement->where.line;
    builder->draft.actor.place = line_place(line);
    placement->kind = kind_find(line);
    if (placement->kind == NONE ||
        !deferred_run(&placement->where, read_actor_name, (void *)&placement->name)) {
        placement->kind = NONE;
        lose_names(line);
    } else if (placement->name != NULL) {
        claim_name(builder, placement, value_place(line, 0));
    }
}

static void place_actor(Builder *builder, Placement *placement) {
    const Place place = line_place(&placement->where.line);
    Kind *kind = placement->kind != NONE ? &builder->kinds.items[placement->kind] : NULL;
    if (kind != NULL && placement->name == NULL) {
        placement->name = next_free_name(builder, kind);
        if (placement->name == NULL) {
            return;
        }
        claim_name(builder, placement, place);
    }
    /* One that is in error still takes its index, which the names of the others count on. */
    const Symbol *word = placement->where.line.statement->word;
    draft_begin(builder, kind != NULL ? placement->name : word,
                kind != NULL ? kind->name->text : "", place);
    builder->draft.kind = placement->kind;
    if (kind != NULL && !builder->has_stopped) {
        build_actor(builder, placement);
    }
    draft_finish(builder);
    builder->builtin = NULL;
}

void actors_build(Builder *builder) {
    Placement *placements = builder->placements.items;
    const size_t count = builder->placements.count;
    builder->first_placed = (int32_t)builder->scene->actors.count;
    for (size_t i = 0;
         i < count && builder_may_go_on(builder, line_place(&placements[i].where.line)); i++) {
        identify(builder, &placements[i]);
    }
    builder->in_actor = true;
    for (size_t i = 0;
         i < count && builder_may_go_on(builder, line_place(&placements[i].where.line)); i++) {
        place_actor(builder, &placements[i]);
    }
    builder->in_actor = false;
}
