/* Gaits. Where a creature and its actor both give one, the actor's replaces the other. */
#include "loader/blocks/gait/gait_blocks.h"

static const double DEFAULT_STANCE = 0.6;

static void run_gait_word(const Line *line) {
    Gait *gait = &line->builder->draft.actor.gait;
    if (line->word->id == WORD_STEP_DISTANCE) {
        read_number(line, 0, &gait->step_distance);
    } else if (line->word->id == WORD_STEP_TIME) {
        read_number(line, 0, &gait->step_time);
    } else if (line->word->id == WORD_RIDE_HEIGHT) {
        read_number(line, 0, &gait->ride_height);
    } else {
        read_style_word(line, &gait->style);
    }
}

/* The statement of each kind of gait. */
static const struct {
    WordId word;
    GaitKind kind;
    WordTableId block_words; /* unused for a keyed gait, which takes a value instead */
} GAIT_STATEMENTS[] = {
    {WORD_WALK, GAIT_WALK, WORDS_WALK},
    {WORD_SCUTTLE, GAIT_SCUTTLE, WORDS_SCUTTLE},
    {WORD_MARCH, GAIT_MARCH, WORDS_CONTROL},
};
_Static_assert(COUNT_OF(GAIT_STATEMENTS) == LAST_GAIT, "each kind of gait needs a statement");

static void run_gait_kind(const Line *line) {
    Draft *draft = &line->builder->draft;
    Gait *gait = &draft->actor.gait;
    size_t row = 0;
    for (size_t i = 0; i < COUNT_OF(GAIT_STATEMENTS); i++) {
        if (!check_excludes(line, GAIT_STATEMENTS[i].word)) {
            return;
        }
        row = GAIT_STATEMENTS[i].word == line->word->id ? i : row;
    }
    draft->gait = builder_blame(line->builder, line_place(line));
    draft->has_own_gait = !line->builder->in_creature;
    *gait = (Gait){.kind = GAIT_STATEMENTS[row].kind, .style = style_begin(line->word->name)};
    gait->style.stance = DEFAULT_STANCE;
    gait->style.heel_roll_deg = gait->style.toe_roll_deg = 0;
    gait->style.hang_deg = gait->style.kick = gait->style.lean = 0;
    if (gait_is_keyed(gait)) {
        (void)(read_value(line, 0, &gait->strides) && check_not_of_stride(line, &gait->strides, 1));
        return;
    }
    Block block = {.run = run_gait_word};
    block.vocabulary = vocabulary_with(block.vocabulary, GAIT_STATEMENTS[row].block_words);
    block_run(line, &block);
}

void run_gait(const Line *line) {
    if (line->word->id == WORD_RUN) {
        run_run(line);
    } else if (line->word->id == WORD_JUMP) {
        run_jump(line);
    } else {
        run_gait_kind(line);
    }
}

static void check_gait(Builder *builder) {
    Draft *draft = &builder->draft;
    Actor *actor = &draft->actor;
    if (actor->gait.kind == GAIT_NONE) {
        if (builder->legs.count > 0) {
            fail(builder, builder->legs.items[0].end.place,
                 "legs need a gait: 'walk', 'scuttle' or 'march'");
        }
        return;
    }
    if (actor->clip != NULL) {
        fail(builder, draft->gait, "a mocap actor moves by its clip, and takes no gait");
    } else if (builder->legs.count < 2) {
        fail(builder, draft->gait, "a gait needs at least two legs");
        diag_hint(builder->diags, "name each one's ankle with 'leg JOINT'");
    } else {
        legs_finish(builder);
    }
    if (gait_is_keyed(&actor->gait)) {
        actor->speed = value_of(0);
        if (is_given(draft->own_speed)) {
            fail(builder, draft->own_speed,
                 "a classic gait, or any march, sets its own pace and takes no 'speed'");
            diag_hint(builder->diags, "change its 'tempo' instead");
        }
    }
}

void gait_finish(Builder *builder) {
    const size_t setbacks_before = builder_setbacks(builder);
    check_gait(builder);
    if (builder_setbacks(builder) == setbacks_before) {
        runs_finish(builder);
        jumps_finish(builder);
    }
}
