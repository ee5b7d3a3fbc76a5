/* The words for speed, gaze and steering, which a creature and its actor share. Where both give
 * one, the actor's comes second and replaces the creature's. */
#include "loader/statements.h"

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
        if (read_tag(line, &steering->hunts)) {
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
        (void)(read_number(line, 0, &steering->dash_distance) &&
               read_number(line, 1, &steering->dash_time));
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
