/* Legs and gaits. Where a creature and its actor both give a gait, the actor's replaces the other.
 */
#include "loader/statements.h"

#include <math.h>
#include <stdlib.h>

static const double DEFAULT_STANCE = 0.6;

static void run_leg_word(const Line *line) {
    LegDraft *draft = line->block->data;
    Leg *leg = &draft->leg;
    double numbers[3];
    switch (line->word->id) {
    case WORD_SOLE:
        (void)(read_reference(line, 0, &draft->heel) &&
               read_reference(line, line->count - 1, &draft->toe));
        break;
    case WORD_PHASE:
        if (read_numbers(line, numbers)) {
            leg->phase = op_compute(OP_MOD, (OpDetail){0}, numbers[0], 1, 0);
        }
        break;
    case WORD_BEND:
        if (read_numbers(line, numbers)) {
            leg->bend = (Vec3){numbers[0], numbers[1], numbers[2]};
        }
        break;
    default:
        leg->has_push = read_value(line, 0, &leg->push);
    }
}

void run_leg(const Line *line) {
    LegDraft draft = {0};
    Block block = {.vocabulary = VOCABULARY(WORDS(LEG)), .run = run_leg_word, .data = &draft};
    const bool has_end = read_reference(line, 0, &draft.end);
    draft.heel = draft.toe = draft.end;
    if (block_run(line, &block) && has_end) {
        (void)BUILDER_PUSH(line->builder, &line->builder->legs, draft);
    } else {
        line->builder->silent_setbacks++;
    }
}

static void read_pair(const Line *line, double *first, double *second) {
    (void)(read_number(line, 0, first) && read_number(line, 1, second));
}

static void run_gait_word(const Line *line) {
    Gait *gait = &line->builder->draft.actor.gait;
    switch (line->word->id) {
    case WORD_STRIDE_TIME:
        read_pair(line, &gait->stride_time, &gait->stride_speed);
        break;
    case WORD_ROLL:
        read_pair(line, &gait->heel_roll_deg, &gait->toe_roll_deg);
        break;
    case WORD_STANCE:
        read_number(line, 0, &gait->stance);
        break;
    case WORD_LEAN:
        read_number(line, 0, &gait->lean);
        break;
    case WORD_HANG:
        read_number(line, 0, &gait->hang_deg);
        break;
    case WORD_STEP_HEIGHT:
        read_number(line, 0, &gait->step_height);
        break;
    case WORD_STEP_DISTANCE:
        read_number(line, 0, &gait->step_distance);
        break;
    case WORD_STEP_TIME:
        read_number(line, 0, &gait->step_time);
        break;
    default:
        read_number(line, 0, &gait->ride_height);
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

void run_gait(const Line *line) {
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
    *gait = (Gait){.kind = GAIT_STATEMENTS[row].kind, .stance = DEFAULT_STANCE};
    if (gait_is_keyed(gait)) {
        (void)(read_value(line, 0, &gait->strides) && check_not_of_stride(line, &gait->strides, 1));
        return;
    }
    Block block = {.run = run_gait_word};
    block.vocabulary = vocabulary_with(block.vocabulary, GAIT_STATEMENTS[row].block_words);
    block_run(line, &block);
}

static bool is_within(const Joint *joints, int32_t joint, int32_t top) {
    return joint >= top && joint <= top + joints[top].descendant_count;
}

static bool find_sole(Builder *builder, const Reference *reference, int32_t end, int32_t *joint) {
    const Joint *joints = builder->scene->joints.items;
    *joint = find_own_joint(builder, reference);
    return *joint != NONE &&
           (is_within(joints, *joint, end) ||
            fail(builder, reference->place,
                 "a sole must be the leg's end '%s', or a joint under it", joints[end].name));
}

/* `is_taken` marks the actor's joints that earlier legs hold; `body` is their root, or NONE. */
static bool add_leg(Builder *builder, const LegDraft *draft, bool *is_taken, int32_t *body) {
    const Joint *joints = builder->scene->joints.items;
    Actor *actor = &builder->draft.actor;
    const Place place = draft->end.place;
    Leg leg = draft->leg;
    leg.end = find_own_joint(builder, &draft->end);
    if (leg.end == NONE || !find_sole(builder, &draft->heel, leg.end, &leg.heel) ||
        !find_sole(builder, &draft->toe, leg.end, &leg.toe)) {
        return false;
    }
    const int32_t knee = joints[leg.end].parent;
    const int32_t hip = knee != NONE ? joints[knee].parent : NONE;
    if (hip == NONE || joints[hip].parent == NONE) {
        return fail(builder, place, "a leg's end needs a knee, a hip and a body above it");
    }
    for (int32_t at = hip; *body == NONE; at = joints[at].parent) {
        *body = joints[at].parent == NONE ? at : NONE;
    }
    if (!is_within(joints, hip, *body)) {
        return fail(builder, place, "every leg must hang from the same root joint, '%s'",
                    joints[*body].name);
    }
    for (int32_t at = hip; at <= hip + joints[hip].descendant_count; at++) {
        if (is_taken[at - actor->joints.first]) {
            return fail(builder, place, "this leg, from its hip '%s' down, overlaps another",
                        joints[hip].name);
        }
        is_taken[at - actor->joints.first] = true;
    }
    actor->legs.count++;
    return BUILDER_PUSH(builder, &builder->scene->legs, leg);
}

static void add_legs(Builder *builder) {
    bool *is_taken = calloc((size_t)builder->draft.actor.joints.count + 1, sizeof *is_taken);
    if (is_taken == NULL) {
        builder_out_of_memory(builder);
        return;
    }
    bool is_good = true;
    int32_t body = NONE;
    for (size_t i = 0; is_good && i < builder->legs.count; i++) {
        is_good = add_leg(builder, &builder->legs.items[i], is_taken, &body);
    }
    free(is_taken);
}

void gait_finish(Builder *builder) {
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
        add_legs(builder);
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
