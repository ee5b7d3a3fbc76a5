/* The words that a creature and its actor share: legs, gaits and steering. Where both give one,
 * the actor's comes second and replaces the creature's. */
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

static void run_leg(const Line *line) {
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

static void run_gait(const Line *line) {
    Draft *draft = &line->builder->draft;
    Gait *gait = &draft->actor.gait;
    const WordId id = line->word->id;
    if (!check_excludes(line, WORD_WALK) || !check_excludes(line, WORD_SCUTTLE) ||
        !check_excludes(line, WORD_MARCH)) {
        return;
    }
    draft->gait = builder_blame(line->builder, line_place(line));
    *gait = (Gait){.kind = id == WORD_WALK      ? GAIT_WALK
                           : id == WORD_SCUTTLE ? GAIT_SCUTTLE
                                                : GAIT_MARCH,
                   .stance = DEFAULT_STANCE};
    Block block = {.vocabulary =
                       id == WORD_WALK ? VOCABULARY(WORDS(WALK)) : VOCABULARY(WORDS(SCUTTLE)),
                   .run = run_gait_word};
    if (id == WORD_MARCH) {
        (void)(read_value(line, 0, &gait->strides) && check_not_of_stride(line, &gait->strides, 1));
    } else {
        block_run(line, &block);
    }
}

static void run_gaze_word(const Line *line) {
    read_number(line, 0, &line->builder->draft.actor.gaze_limit_deg);
}

static bool read_tag(const Line *line, int32_t *tag) {
    Builder *builder = line->builder;
    Reference reference;
    if (!read_reference(line, 0, &reference)) {
        return false;
    }
    if (reference.owner != NULL) {
        return fail(builder, reference.place, "a tag is a name with no dot");
    }
    if (line->word->id == WORD_TAG) {
        builder_name(builder, SPACE_WORN_TAG, NONE, reference.name, 0);
    }
    *tag = builder_find(builder, SPACE_TAG, NONE, reference.name);
    if (*tag == NONE) {
        *tag = builder->tag_count++;
        builder_name(builder, SPACE_TAG, NONE, reference.name, *tag);
    }
    return true;
}

static void run_steering(const Line *line) {
    Steering *steering = &line->builder->draft.actor.steering;
    Block hunt = {.vocabulary = VOCABULARY(WORDS(HUNT)), .run = run_steering};
    switch (line->word->id) {
    case WORD_TAG:
        read_tag(line, &steering->tag);
        break;
    case WORD_HUNT:
        steering->notice = 1;
        steering->leads = steering->catches = false;
        steering->scare_radius = 0;
        if (read_tag(line, &steering->hunts) && line->tree->source != line->builder->builtin) {
            read_link(line, LINK_HUNT, 0);
        }
        block_run(line, &hunt);
        break;
    case WORD_NOTICE:
        read_number(line, 0, &steering->notice);
        break;
    case WORD_LEAD:
        read_flag(line, &steering->leads);
        break;
    case WORD_CATCH:
        read_flag(line, &steering->catches);
        break;
    case WORD_SCARE:
        read_number(line, 0, &steering->scare_radius);
        break;
    case WORD_WANDER:
        read_flag(line, &steering->wanders);
        break;
    case WORD_FLEE:
        read_number(line, 0, &steering->flee_radius);
        break;
    case WORD_KEEP_APART:
        read_number(line, 0, &steering->apart_radius);
        break;
    default:
        read_pair(line, &steering->dash_distance, &steering->dash_time);
    }
}

void run_body_word(const Line *line) {
    Draft *draft = &line->builder->draft;
    Actor *actor = &draft->actor;
    Block gaze = {.vocabulary = VOCABULARY(WORDS(GAZE)), .run = run_gaze_word};
    switch (line->word->id) {
    case WORD_SPEED:
        draft->own_speed = line->builder->in_creature ? NOWHERE : line_place(line);
        (void)(read_value(line, 0, &actor->speed) && check_not_of_stride(line, &actor->speed, 1));
        break;
    case WORD_LEG:
        run_leg(line);
        break;
    case WORD_WALK:
    case WORD_SCUTTLE:
    case WORD_MARCH:
        run_gait(line);
        break;
    case WORD_STAY:
        actor->stay_height = 0;
        actor->stays = read_numbers(line, &actor->stay_height);
        break;
    case WORD_GAZE:
        read_reference(line, 0, &draft->gaze);
        block_run(line, &gaze);
        break;
    default:
        run_steering(line);
    }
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
    if (actor->gait.kind == GAIT_MARCH) {
        actor->speed = value_of(0);
        if (is_given(draft->own_speed)) {
            fail(builder, draft->own_speed,
                 "a classic gait, or any march, sets its own pace and takes no 'speed'");
            diag_hint(builder->diags, "change its 'tempo' instead");
        }
    }
}
