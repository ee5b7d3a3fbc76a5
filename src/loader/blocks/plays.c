#include "loader/blocks/plays.h"

#include "loader/acting/clip_plays.h"
#include "loader/blocks/actions.h"
#include "loader/blocks/duration.h"
#include "loader/blocks/hold_block.h"
#include "loader/blocks/timing_block.h"
#include "loader/statements.h"

typedef struct {
    PlayDraft draft;
    TimingDraft when;
} PlayBlock;

bool run_playback_word(const Line *line, double *rate, double *start_s) {
    const WordId id = line->word->id;
    if (id != WORD_RATE && id != WORD_START) {
        return false;
    }
    read_number(line, 0, id == WORD_RATE ? rate : start_s);
    return true;
}

static void run_play_word(const Line *line) {
    PlayBlock *block = line->block->data;
    Play *play = &block->draft.play;
    if (!run_timing_word(line, &block->when) &&
        !run_playback_word(line, &play->rate, &play->start_s)) {
        block->draft.has_loop = read_flag(line, &play->loops);
    }
}

bool play_add(Builder *builder, PlayDraft draft) {
    return BUILDER_PUSH(builder, &builder->plays, draft);
}

static void run_play(const Line *line) {
    Builder *builder = line->builder;
    PlayBlock data = {
        .draft = {.play = {.place = builder_blame(builder, line_place(line)), .rate = 1},
                  .in_creature = builder->in_creature},
        .when = timing_begin(line, TIMING_ALL, MOTION_FADE_S)};
    Block block = {.vocabulary = VOCABULARY(WORDS(TIMING), WORDS(PLAYBACK), WORDS(PLAY)),
                   .run = run_play_word,
                   .data = &data};
    const bool has_name = read_reference(line, 0, &data.draft.name);
    if (!block_run(line, &block) || !has_name || !timing_finish(builder, &data.when)) {
        return;
    }
    if (data.draft.name.owner != NULL) {
        fail(builder, data.draft.name.place, "name an action here, with no dot");
        diag_hint(builder->diags,
                  "put the 'play' in the actor's block, and a name with a dot in quotes");
        return;
    }
    if (is_clip_path(data.draft.name.name->text) && !read_path(line, 0, &data.draft.clip_path)) {
        return;
    }
    data.draft.play.timing = data.when.timing;
    data.draft.has_fade = is_given(data.when.fade);
    play_add(builder, data.draft);
}

void run_acting(const Line *line) {
    if (line->word->id == WORD_ACTION) {
        run_action(line);
    } else if (line->word->id == WORD_PLAY) {
        run_play(line);
    } else if (line->word->id == WORD_HOLD) {
        run_hold(line);
    } else {
        run_solver(line);
    }
}

/* With no `to`, one that does not loop ends when its animation does. */
static bool end_with_animation(Builder *builder, PlayDraft *draft, const Animation *animation) {
    Play *play = &draft->play;
    const double length_s = (animation->duration_s - play->start_s) / play->rate;
    if (play->loops || isfinite(play->timing.to_s)) {
        return true;
    }
    if (length_s <= 0 && play->start_s > 0) {
        return fail(builder, play->place, "this starts %.15g s into '%s', which lasts only %.15g s",
                    play->start_s, animation->name, animation->duration_s);
    }
    /* An animation of one pose has no length to end after. */
    if (length_s > 0) {
        play->timing.to_s = play_begin_s(play, builder->draft.actor.appear_s) + length_s;
        if (!draft->has_fade) {
            play->timing.fade_s = lesser(play->timing.fade_s, length_s / 2);
        }
    }
    return true;
}

static void finish_play(Builder *builder, PlayDraft *draft) {
    Scene *scene = builder->scene;
    Play *play = &draft->play;
    play->animation = draft->clip_path != NULL
                          ? clip_play_add(builder, draft->clip_path, draft->name.place)
                          : animation_find(builder, &draft->name, draft->in_creature);
    if (play->animation == NONE) {
        return;
    }
    const Animation *animation = &scene->animations.items[play->animation];
    play->loops = draft->has_loop ? play->loops : animation->loops;
    if (end_with_animation(builder, draft, animation) &&
        BUILDER_PUSH(builder, &scene->plays, *play)) {
        builder->draft.actor.plays.count++;
        if (!draft->in_creature) {
            duration_note_end(builder, play->timing.to_s);
        }
    }
}

void plays_finish(Builder *builder) {
    const bool is_sound = !builder->in_actor || builder->draft.is_sound;
    if (!builder->in_actor && builder->draft.actor.joints.count == 0 && builder->plays.count > 0) {
        fail(builder, builder->plays.items[0].play.place,
             "the top level has no joints for this 'play' to move");
        diag_hint(builder->diags, "put it in an actor's block, as in: humanoid { play wave }");
    } else if (is_sound) {
        animations_renumber(builder);
        for (size_t i = 0; i < builder->plays.count; i++) {
            finish_play(builder, &builder->plays.items[i]);
        }
        actions_finish(builder);
    }
    builder->plays.count = 0;
}
