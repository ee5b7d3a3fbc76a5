/* The runs of a walker. An actor's run amends its creature's run of the same name. */
#include "loader/blocks/gait/gait_blocks.h"

#include <math.h>

enum {
    MOST_RUNS = 16
};

static const double DEFAULT_FLAT_FROM = 0.17;
static const double DEFAULT_FLAT_TO = 0.5;

struct RunDraft {
    GaitStyle style;
    size_t phase_count;
    Place place, phases_place, above_place;
    bool is_creatures; /* the actor's block has not touched it */
    double rank;       /* its `above`, or that of the run written before it */
    RunDraft *older;
};

GaitStyle style_begin(const char *name) {
    return (GaitStyle){.name = name,
                       .above = NAN,
                       .stride_time = NAN,
                       .stride_speed = NAN,
                       .stance = NAN,
                       .step_height = NAN,
                       .heel_roll_deg = NAN,
                       .toe_roll_deg = NAN,
                       .hang_deg = NAN,
                       .flat_from = DEFAULT_FLAT_FROM,
                       .flat_to = DEFAULT_FLAT_TO,
                       .kick = NAN,
                       .lean = NAN};
}

static void read_pair(const Line *line, double *first, double *second) {
    (void)(read_number(line, 0, first) && read_number(line, 1, second));
}

void read_style_word(const Line *line, GaitStyle *style) {
    switch (line->word->id) {
    case WORD_STRIDE_TIME:
        read_pair(line, &style->stride_time, &style->stride_speed);
        break;
    case WORD_ROLL:
        read_pair(line, &style->heel_roll_deg, &style->toe_roll_deg);
        break;
    case WORD_STANCE:
        read_number(line, 0, &style->stance);
        break;
    case WORD_KICK:
        read_number(line, 0, &style->kick);
        break;
    case WORD_FLAT:
        read_pair(line, &style->flat_from, &style->flat_to);
        if (style->flat_to < style->flat_from) {
            fail(line->builder, value_place(line, 1),
                 "a heel cannot leave the ground before its sole lies flat");
            diag_hint(line->builder->diags, "write the lesser share first");
        }
        break;
    case WORD_LEAN:
        read_number(line, 0, &style->lean);
        break;
    case WORD_HANG:
        read_number(line, 0, &style->hang_deg);
        break;
    default:
        read_number(line, 0, &style->step_height);
    }
}

static void read_phases(const Line *line, RunDraft *run) {
    double *phases = builder_alloc(line->builder, line->count, sizeof *phases);
    if (phases == NULL || !read_numbers(line, phases)) {
        return;
    }
    for (size_t i = 0; i < line->count; i++) {
        phases[i] = phase_wrapped(phases[i]);
    }
    run->style.phases = phases;
    run->phase_count = line->count;
    run->phases_place = builder_blame(line->builder, line_place(line));
}

static void run_run_word(const Line *line) {
    RunDraft *run = line->block->data;
    if (line->word->id == WORD_PHASES) {
        read_phases(line, run);
    } else if (line->word->id == WORD_ABOVE) {
        read_number(line, 0, &run->style.above);
        run->above_place = builder_blame(line->builder, line_place(line));
    } else {
        read_style_word(line, &run->style);
    }
}

/* The run of that name to amend, or a new one. NULL after an error. */
static RunDraft *open_run(const Line *line, const char *name) {
    Builder *builder = line->builder;
    int count = 0;
    for (RunDraft *run = builder->draft.runs; run != NULL; run = run->older, count++) {
        if (strcmp(run->style.name, name) != 0) {
            continue;
        }
        if (run->is_creatures && !builder->in_creature) {
            return run;
        }
        fail(builder, line_place(line), "there is a run named '%s' already", name);
        diag_hint(builder->diags, "give each its own name, as in 'run gallop { ... }'");
        return NULL;
    }
    if (count == MOST_RUNS) {
        fail(builder, line_place(line), "a walker has at most %d runs", MOST_RUNS);
        return NULL;
    }
    RunDraft *run = builder_alloc(builder, 1, sizeof *run);
    if (run != NULL) {
        *run = (RunDraft){.style = style_begin(name), .older = builder->draft.runs};
        builder->draft.runs = run;
    }
    return run;
}

void run_run(const Line *line) {
    const Symbol *name = NULL;
    if (line->count > 0 && !read_name(line, 0, false, &name)) {
        return;
    }
    if (name != NULL && symbol_is(name, "walk")) {
        fail(line->builder, value_place(line, 0), "'walk' is the name of the walk itself");
        diag_hint(line->builder->diags, "give the run another name");
        return;
    }
    RunDraft *run = open_run(line, name != NULL ? name->text : line->word->name);
    if (run != NULL) {
        run->is_creatures = line->builder->in_creature;
        run->place = builder_blame(line->builder, line_place(line));
        Block block = {.vocabulary = VOCABULARY(WORDS(RUN)), .run = run_run_word, .data = run};
        block_run(line, &block);
    }
}

/* An actor that swaps its creature's walk for another gait gives up the creature's runs too. */
static void refuse_runs(Builder *builder) {
    const Draft *draft = &builder->draft;
    for (const RunDraft *run = draft->runs; run != NULL; run = run->older) {
        if (!run->is_creatures || !draft->has_own_gait) {
            fail(builder, run->place,
                 "a run is a faster gait beside 'walk', and '%s' has no 'walk'", draft->actor.name);
            diag_hint(builder->diags, "%s",
                      draft->actor.gait.kind == GAIT_NONE ? "give it legs and a 'walk' first"
                      : gait_is_keyed(&draft->actor.gait)
                          ? "a classic gait, or any march, goes faster by its 'tempo'"
                          : "its gait quickens with 'speed' by itself");
            return;
        }
    }
}

static void check_run(Builder *builder, const RunDraft *run) {
    const Actor *actor = &builder->draft.actor;
    if (run->style.phases != NULL && run->phase_count != (size_t)actor->legs.count) {
        fail(builder, run->phases_place,
             "'phases' needs one value for each of the %d legs, not %zu", actor->legs.count,
             run->phase_count);
        diag_hint(builder->diags, "they are in the order of the 'leg' statements");
    }
    for (const RunDraft *other = run->older; other != NULL; other = other->older) {
        if (other->style.above == run->style.above) {
            fail(builder, run->above_place, "the runs '%s' and '%s' both start at %.6g m/s",
                 other->style.name, run->style.name, run->style.above);
            diag_hint(builder->diags, "give the faster one a greater 'above'");
            return;
        }
    }
}

static double rank_of(const RunDraft *run) {
    while (run != NULL && isnan(run->style.above)) {
        run = run->older;
    }
    return run != NULL ? run->style.above : 0;
}

/* Its place among the runs: by rank, and then as written. */
static int32_t order_of(const RunDraft *newest, const RunDraft *run) {
    int32_t order = 0;
    bool is_older = false;
    for (const RunDraft *other = newest; other != NULL; other = other->older) {
        order += other->rank < run->rank || (other->rank == run->rank && is_older);
        is_older = is_older || other == run;
    }
    return order;
}

void runs_finish(Builder *builder) {
    RunDraft *newest = builder->draft.runs;
    Gait *gait = &builder->draft.actor.gait;
    if (newest == NULL || gait->kind != GAIT_WALK) {
        refuse_runs(builder);
        return;
    }
    int32_t count = 0;
    for (RunDraft *run = newest; run != NULL; run = run->older, count++) {
        check_run(builder, run);
        run->rank = rank_of(run);
    }
    GaitStyle *runs = builder_alloc(builder, (size_t)count, sizeof *runs);
    if (runs == NULL) {
        return;
    }
    for (const RunDraft *run = newest; run != NULL; run = run->older) {
        runs[order_of(newest, run)] = run->style;
    }
    gait->runs = runs;
    gait->run_count = count;
}
