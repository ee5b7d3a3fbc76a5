/* Legs: which joints they are made of, and how they bend. */
#include "loader/blocks/gait/gait_blocks.h"

#include "loader/model/robot_legs.h"

#include <stdlib.h>

static void run_leg_word(const Line *line) {
    LegDraft *draft = line->block->data;
    Leg *leg = &draft->leg;
    double numbers[3];
    switch (line->word->id) {
    case WORD_LINKS:
        if (read_numbers(line, numbers)) {
            leg->links = (int32_t)numbers[0];
        }
        break;
    case WORD_CURL:
        read_number(line, 0, &leg->curl_deg);
        break;
    case WORD_SOLE:
        (void)(read_reference(line, 0, &draft->heel) &&
               read_reference(line, line->count - 1, &draft->toe));
        break;
    case WORD_PHASE:
        if (read_numbers(line, numbers)) {
            leg->phase = phase_wrapped(numbers[0]);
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
    LegDraft draft = {.leg.links = 2};
    Block block = {.vocabulary = VOCABULARY(WORDS(LEG)), .run = run_leg_word, .data = &draft};
    const bool has_end = read_reference(line, 0, &draft.end);
    draft.heel = draft.toe = draft.end;
    if (block_run(line, &block) && has_end) {
        (void)BUILDER_PUSH(line->builder, &line->builder->legs, draft);
    } else {
        line->builder->silent_setbacks++;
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
    int32_t hip = leg.end;
    for (int32_t link = 0; link < leg.links && hip != NONE; link++) {
        hip = joints[hip].parent;
    }
    if (actor->robot != NULL) {
        if (!robot_leg_find(builder, place, &leg)) {
            return false;
        }
        hip = leg.on_robot.hip;
    }
    if (hip == NONE || joints[hip].parent == NONE) {
        return leg.links == 2
                   ? fail(builder, place, "a leg's end needs a knee, a hip and a body above it")
                   : fail(builder, place,
                          "a leg of %d links needs %d joints above its end, and a body above those",
                          leg.links, leg.links);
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
            fail(builder, place, "this leg, from its hip '%s' down, overlaps another",
                 joints[hip].name);
            diag_hint(builder->diags, "name the joint at the end of the shin; where the rig's foot "
                                      "hangs elsewhere, 'attach' one there");
            return false;
        }
        is_taken[at - actor->joints.first] = true;
    }
    actor->legs.count++;
    return BUILDER_PUSH(builder, &builder->scene->legs, leg);
}

void legs_finish(Builder *builder) {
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
