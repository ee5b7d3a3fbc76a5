/* The statements for markers, clocks, IK and aim. */
#include "loader/statements.h"

static const double UNLIMITED_DEG = 180;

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
    Solver *solver = line->block->data;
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
            solver->kind = SOLVER_FABRIK;
            solver->links = (int32_t)lesser(links, INT32_MAX);
        }
        break;
    default:
        read_number(line, 0, &solver->limit_deg);
    }
}

static bool check_solver(const Line *line, const Block *block, Solver *solver) {
    if (!block->given[WORD_TARGET]) {
        return fail(line->builder, line_place(line), "'%s' needs a 'target'", line_word(line));
    }
    if (block->given[WORD_POLE] && solver->links != 2) {
        return fail(line->builder, line_place(line),
                    "a 'pole' bends two links; with %d, pose the chain to choose its bend",
                    solver->links);
    }
    solver->kind = block->given[WORD_POLE] ? SOLVER_TWO_LINK : solver->kind;
    return true;
}

static void run_ik_or_aim(const Line *line) {
    Builder *builder = line->builder;
    Scene *scene = builder->scene;
    const bool is_ik = line->word->id == WORD_IK;
    const size_t links_before = builder->links.count;
    Solver solver = {.kind = is_ik ? SOLVER_TWO_LINK : SOLVER_AIM,
                     .place = builder_blame(builder, line_place(line)),
                     .actor = builder->in_actor ? builder->draft.index : NONE,
                     .links = is_ik ? 2 : 0,
                     .limit_deg = UNLIMITED_DEG};
    Block block = {.vocabulary = is_ik ? VOCABULARY(WORDS(IK)) : VOCABULARY(WORDS(AIM)),
                   .run = run_solver_word,
                   .data = &solver};
    const bool has_joint = read_link(line, LINK_SOLVER_JOINT, (int32_t)scene->solvers.count);
    if (!block_run(line, &block) || !has_joint || !check_solver(line, &block, &solver) ||
        !BUILDER_PUSH(builder, &scene->solvers, solver)) {
        builder->links.count = links_before;
    } else if (!builder->in_actor) {
        (void)BUILDER_PUSH(builder, &builder->solver_turns, builder->placements.count);
    }
}

void run_solver(const Line *line) {
    if (line->word->id == WORD_MARKER) {
        run_marker(line);
    } else if (line->word->id == WORD_CLOCK) {
        run_clock(line);
    } else {
        run_ik_or_aim(line);
    }
}
