/* The statements for markers, clocks, solvers and trails. */
#include "loader/statements.h"

#include "loader/blocks/timing_block.h"

static const double UNLIMITED_DEG = 180;
static const double DEFAULT_FREQUENCY_HZ = 2;
static const double DEFAULT_DAMPING = 0.4;

typedef struct {
    Solver solver;
    TimingDraft when;
} SolverDraft;

static bool add_link(const Line *line, LinkKind kind, int32_t index, Reference reference) {
    Builder *builder = line->builder;
    const Link link = {.kind = kind,
                       .index = index,
                       .actor = builder->in_actor ? builder->draft.index : NONE,
                       .in_creature = builder->in_creature,
                       .reference = reference};
    return BUILDER_PUSH(builder, &builder->links, link);
}

bool read_link(const Line *line, LinkKind kind, int32_t index) {
    Reference reference;
    return read_reference(line, 0, &reference) && add_link(line, kind, index, reference);
}

bool read_target(const Line *line, LinkKind kind, int32_t index, Target *target) {
    if (line->count == 1) {
        return read_link(line, kind, index);
    }
    target->kind = line->builder->in_creature ? TARGET_OWN_POINT : TARGET_WORLD_POINT;
    return read_values(line, target->at);
}

static void run_marker_word(const Line *line) {
    Value *position = line->block->data;
    (void)(read_values(line, position) &&
           (line->builder->in_creature || check_not_of_stride(line, position, 3)));
}

bool check_name_is_free(Builder *builder, const Symbol *name, Place place) {
    const int32_t actor = builder_find(builder, SPACE_ACTOR, NONE, name);
    const int32_t marker = builder_find(builder, SPACE_MARKER, NONE, name);
    if (actor == NONE && marker == NONE) {
        return true;
    }
    fail(builder, place, "there is already %s named '%s'", actor != NONE ? "an actor" : "a marker",
         name->text);
    hint_at_first(builder,
                  actor != NONE ? builder->placements.items[actor].named_at
                                : builder->scene->markers.items[marker].place,
                  place, name);
    return false;
}

/* Each actor of a kind has its own, so such a marker is only a name for a point in its frame. */
static void add_own_marker(const Line *line, const Symbol *name, Target point) {
    Builder *builder = line->builder;
    const int32_t actor = builder->draft.index;
    const int32_t index = (int32_t)builder->own_markers.count;
    if (builder_find(builder, SPACE_OWN_MARKER, actor, name) != NONE) {
        fail(builder, value_place(line, 0), "there is already a marker named '%s'", name->text);
    } else if (BUILDER_PUSH(builder, &builder->own_markers, point)) {
        builder_name(builder, SPACE_OWN_MARKER, actor, name, index);
    }
}

static void run_marker(const Line *line) {
    Builder *builder = line->builder;
    const Symbol *name = NULL;
    Target point = {.kind = TARGET_OWN_POINT};
    Block block = {
        .vocabulary = VOCABULARY(WORDS(MARKER)), .run = run_marker_word, .data = point.at};
    if (!read_name(line, 0, false, &name)) {
        lose_names(line);
        return;
    }
    if (block_run(line, &block) && !block.given[WORD_POSITION]) {
        fail(builder, line_place(line), "a marker needs a 'position X Y Z'");
    }
    const Marker marker = {
        name->text, value_place(line, 0), {point.at[0], point.at[1], point.at[2]}};
    const int32_t index = (int32_t)builder->scene->markers.count;
    if (builder->in_creature) {
        add_own_marker(line, name, point);
    } else if (check_name_is_free(builder, name, value_place(line, 0)) &&
               BUILDER_PUSH(builder, &builder->scene->markers, marker)) {
        builder_name(builder, SPACE_MARKER, NONE, name, index);
    }
}

static void run_clock(const Line *line) {
    Builder *builder = line->builder;
    Scene *scene = builder->scene;
    const Symbol *name = NULL;
    Clock clock;
    Datum datum = {.kind = DATUM_BROKEN};
    if (!read_new_name(line, 0, &name)) {
        return;
    }
    const int32_t input = INPUT_FIRST_CLOCK + (int32_t)scene->clocks.count;
    if (read_value(line, 1, &clock.rate) && BUILDER_PUSH(builder, &scene->clocks, clock)) {
        builder->draft.actor.clocks.count++;
        datum = (Datum){.kind = DATUM_NUMBER, .number = pool_input(scene->expressions, input)};
    }
    bind_value(line, name, datum);
}

static void run_solver_word(const Line *line) {
    SolverDraft *draft = line->block->data;
    Solver *solver = &draft->solver;
    const int32_t index = (int32_t)line->builder->scene->solvers.count;
    double links = 0;
    switch (line->word->id) {
    case WORD_TARGET:
        read_target(line, LINK_SOLVER_TARGET, index, &solver->target);
        break;
    case WORD_POLE:
        read_target(line, LINK_SOLVER_POLE, index, &solver->pole);
        break;
    case WORD_LINKS:
        if (read_number(line, 0, &links)) {
            solver->kind = solver->kind == SOLVER_SPRING ? SOLVER_SPRING : SOLVER_FABRIK;
            solver->links = (int32_t)lesser(links, INT32_MAX);
        }
        break;
    case WORD_LIMIT:
        read_number(line, 0, &solver->limit_deg);
        break;
    case WORD_FREQUENCY:
        read_number(line, 0, &solver->frequency_hz);
        break;
    case WORD_DAMPING:
        read_number(line, 0, &solver->damping);
        break;
    default:
        run_timing_word(line, &draft->when);
    }
}

static bool check_solver(const Line *line, const Block *block, SolverDraft *draft) {
    Solver *solver = &draft->solver;
    if (solver->kind != SOLVER_SPRING && !block->given[WORD_TARGET]) {
        return fail(line->builder, line_place(line), "'%s' needs a 'target'", line_word(line));
    }
    if (block->given[WORD_POLE] && solver->links != 2) {
        return fail(line->builder, line_place(line),
                    "a 'pole' bends two links; with %d, pose the chain to choose its bend",
                    solver->links);
    }
    solver->kind = block->given[WORD_POLE] ? SOLVER_TWO_LINK : solver->kind;
    const bool is_timed = timing_finish(line->builder, &draft->when);
    solver->timing = draft->when.timing;
    return is_timed;
}

static void add_solver(const Line *line, SolverKind kind, int32_t links, WordTableId words) {
    Builder *builder = line->builder;
    Scene *scene = builder->scene;
    const size_t links_before = builder->links.count;
    SolverDraft draft = {.solver = {.kind = kind,
                                    .place = builder_blame(builder, line_place(line)),
                                    .actor = builder->in_actor ? builder->draft.index : NONE,
                                    .links = links,
                                    .limit_deg = UNLIMITED_DEG,
                                    .frequency_hz = DEFAULT_FREQUENCY_HZ,
                                    .damping = DEFAULT_DAMPING},
                         .when = timing_begin(line, TIMING_ALL, MOTION_FADE_S)};
    Block block = {.vocabulary = vocabulary_with(VOCABULARY(WORDS(TIMING)), words),
                   .run = run_solver_word,
                   .data = &draft};
    const bool has_joint = read_link(line, LINK_SOLVER_JOINT, (int32_t)scene->solvers.count);
    if (!block_run(line, &block) || !has_joint || !check_solver(line, &block, &draft) ||
        !BUILDER_PUSH(builder, &scene->solvers, draft.solver)) {
        builder->links.count = links_before;
    } else if (!builder->in_actor) {
        (void)BUILDER_PUSH(builder, &builder->solver_turns, builder->placements.count);
    }
}

static void run_trail(const Line *line) {
    Builder *builder = line->builder;
    Scene *scene = builder->scene;
    const Spine spine = {.place = builder_blame(builder, line_place(line))};
    if (BUILDER_PUSH(builder, &scene->spines, spine)) {
        read_link(line, LINK_SPINE, (int32_t)scene->spines.count - 1);
    }
}

void run_solver(const Line *line) {
    switch (line->word->id) {
    case WORD_MARKER:
        run_marker(line);
        break;
    case WORD_CLOCK:
        run_clock(line);
        break;
    case WORD_IK:
        add_solver(line, SOLVER_TWO_LINK, 2, WORDS_IK);
        break;
    case WORD_AIM:
        add_solver(line, SOLVER_AIM, 0, WORDS_AIM);
        break;
    case WORD_SPRING:
        add_solver(line, SOLVER_SPRING, 1, WORDS_SPRING);
        break;
    default:
        run_trail(line);
    }
}

static void run_gaze_word(const Line *line) {
    run_timing_word(line, line->block->data);
}

void run_look_at(const Line *line) {
    Builder *builder = line->builder;
    Span *gazes = &builder->draft.actor.gazes;
    const int32_t index = (int32_t)builder->scene->gazes.count;
    TimingDraft when = timing_begin(line, TIMING_ALL, MOTION_FADE_S);
    Block block = {.vocabulary = VOCABULARY(WORDS(TIMING)), .run = run_gaze_word, .data = &when};
    (void)(block_run(line, &block) && timing_finish(builder, &when));
    if (BUILDER_PUSH(builder, &builder->scene->gazes, (Gaze){.timing = when.timing})) {
        *gazes = (Span){index - gazes->count, gazes->count + 1};
        read_target(line, LINK_LOOK_AT, index, &builder->scene->gazes.items[index].target);
    }
}
