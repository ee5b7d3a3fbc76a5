#include "loader/blocks/actions.h"

#include "loader/statements.h"

#include <stdlib.h>

/* What becomes of a pose whose joint the actor lacks. */
typedef enum {
    MISSING_IS_ERROR,
    MISSING_DROPS_ACTION, /* a top-level action may be meant for another kind */
    MISSING_IN_ALL_WARNS  /* there is no actor: the action is only checked */
} MissingJoint;

typedef struct {
    Animation animation;
    MissingJoint missing;
    bool is_dropped;
    ARRAY(int32_t) joints;
    ARRAY(Span) poses;
} ActionBuild;

void run_action(const Line *line) {
    Builder *builder = line->builder;
    const int32_t owner = builder->in_actor ? builder->draft.index : NONE;
    const Symbol *name = NULL;
    if (!read_name(line, 0, true, &name)) {
        lose_names(line);
        return;
    }
    const int32_t earlier = builder_find(builder, SPACE_ACTION, owner, name);
    if (earlier != NONE &&
        builder->actions.items[earlier].definition.in_creature == builder->in_creature) {
        fail(builder, value_place(line, 0), "there is already an action named '%s'", name->text);
        hint_at_first(builder, value_place(&builder->actions.items[earlier].definition.line, 0),
                      value_place(line, 0), name);
        return;
    }
    const ActionDraft action = {.name = name, .definition = line_defer(line), .owner = owner};
    if (BUILDER_PUSH(builder, &builder->actions, action)) {
        builder_name(builder, SPACE_ACTION, owner, name, (int32_t)builder->actions.count - 1);
    }
}

bool animation_add(Builder *builder, Animation animation) {
    const Symbol *name = builder_symbol(builder, animation.name);
    const int32_t index = (int32_t)builder->scene->animations.count;
    if (name == NULL || !BUILDER_PUSH(builder, &builder->scene->animations, animation)) {
        return false;
    }
    builder->draft.actor.animations.count++;
    return builder_name(builder, SPACE_ANIMATION, builder->draft.index, name, index);
}

/* Attached joints are sorted in among the others, whose notes keep the order of before. */
void animations_renumber(Builder *builder) {
    const Draft *draft = &builder->draft;
    for (int32_t i = 0; draft->has_attached_joints && i < draft->actor.animations.count; i++) {
        Animation *animation = &builder->scene->animations.items[draft->actor.animations.first + i];
        int32_t *joints = builder_alloc(builder, (size_t)animation->track_count, sizeof *joints);
        if (joints == NULL) {
            return;
        }
        for (int32_t track = 0; track < animation->track_count; track++) {
            const Symbol *name = builder->joint_notes.items[animation->joints[track]].name;
            joints[track] =
                builder_find(builder, SPACE_JOINT, draft->index, name) - draft->actor.joints.first;
        }
        animation->joints = joints;
    }
}

static void warn_if_none_has(Builder *builder, const Reference *joint) {
    const Scene *scene = builder->scene;
    builder_spend(builder, joint->place, scene->actors.count);
    for (int32_t actor = 0; actor < (int32_t)scene->actors.count; actor++) {
        if (builder_find(builder, SPACE_JOINT, actor, joint->name) != NONE) {
            return;
        }
    }
    diag_warning(builder->diags, joint->place, "no actor has a joint '%s' for this action to pose",
                 joint->name->text);
    diag_hint(builder->diags, "'kinrender info' lists a scene's joints");
}

static int32_t find_posed_joint(Builder *builder, ActionBuild *build, const Reference *reference) {
    switch (build->missing) {
    case MISSING_IS_ERROR:
        return find_own_joint(builder, reference);
    case MISSING_DROPS_ACTION: {
        const int32_t joint =
            builder_find(builder, SPACE_JOINT, builder->draft.index, reference->name);
        build->is_dropped |= joint == NONE;
        return joint;
    }
    case MISSING_IN_ALL_WARNS:
        warn_if_none_has(builder, reference);
        break;
    }
    return NONE;
}

static void run_pose_word(const Line *line) {
    add_transform(line, line->block->data);
}

static void run_pose(const Line *line, ActionBuild *build) {
    Builder *builder = line->builder;
    Reference reference;
    Span transforms = {0};
    Block block = {
        .vocabulary = VOCABULARY(WORDS(TRANSFORMS)), .run = run_pose_word, .data = &transforms};
    const int32_t joint =
        read_reference(line, 0, &reference) ? find_posed_joint(builder, build, &reference) : NONE;
    if (!block_run(line, &block) || joint == NONE) {
        return;
    }
    if (builder_find(builder, SPACE_POSED, builder->action_builds, reference.name) != NONE) {
        fail(builder, reference.place, "this action already poses '%s'", reference.name->text);
        diag_hint(builder->diags, "put all of a joint's transforms in one 'pose'");
        return;
    }
    (void)(builder_name(builder, SPACE_POSED, builder->action_builds, reference.name, 0) &&
           BUILDER_PUSH(builder, &build->joints, joint - builder->draft.actor.joints.first) &&
           BUILDER_PUSH(builder, &build->poses, transforms));
}

static void run_action_word(const Line *line) {
    ActionBuild *build = line->block->data;
    if (line->word->id == WORD_POSE) {
        run_pose(line, build);
    } else if (line->word->id == WORD_DURATION) {
        read_number(line, 0, &build->animation.duration_s);
    } else {
        read_flag(line, &build->animation.loops);
    }
}

/* Only a `t` that is written inside is the action's: a value from outside keeps the scene's. */
static bool run_action_block(const Line *line, void *build) {
    Builder *builder = line->builder;
    const Symbol *time = builder_symbol(builder, "t");
    Block block = {.vocabulary = VOCABULARY(WORDS(ACTION)), .run = run_action_word, .data = build};
    if (time == NULL) {
        return false;
    }
    builder->origin = NOWHERE;
    builder->action_builds++;
    Line inside = *line;
    inside.block = &block; /* the one that it was written in is gone */
    bind_value(&inside, time,
               (Datum){.kind = DATUM_NUMBER,
                       .number = pool_input(builder->scene->expressions, INPUT_ACTION_TIME)});
    return block_run(line, &block);
}

static bool keep_action(Builder *builder, ActionBuild *build) {
    const size_t count = build->poses.count;
    int32_t *joints = builder_alloc(builder, count, sizeof *joints);
    Span *poses = builder_alloc(builder, count, sizeof *poses);
    if (joints == NULL || poses == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        joints[i] = build->joints.items[i];
        poses[i] = build->poses.items[i];
    }
    build->animation.joints = joints;
    build->animation.data = poses;
    build->animation.track_count = (int32_t)count;
    return animation_add(builder, build->animation);
}

static int32_t build_action(Builder *builder, int32_t index, MissingJoint missing) {
    ActionDraft *action = &builder->actions.items[index];
    ActionBuild build = {.animation = {.kind = ANIMATION_ACTION,
                                       .name = action->name->text,
                                       .duration_s = (double)INFINITY},
                         .missing = missing,
                         .is_dropped = missing == MISSING_IN_ALL_WARNS};
    const bool is_kept = deferred_run(&action->definition, run_action_block, &build) &&
                         !build.is_dropped && keep_action(builder, &build);
    free(build.joints.items);
    free(build.poses.items);
    action->is_checked |= !build.is_dropped;
    action->animation = is_kept ? (int32_t)builder->scene->animations.count - 1 : NONE;
    action->built_for = builder->draft.actor.name;
    return action->animation;
}

static int32_t animation_of(Builder *builder, int32_t index, MissingJoint missing) {
    const ActionDraft *action = &builder->actions.items[index];
    return action->built_for == builder->draft.actor.name ? action->animation
                                                          : build_action(builder, index, missing);
}

static void offer_name(Spelling *spelling, Buffer *list, const char *name) {
    spelling_offer(spelling, name);
    buffer_printf(list, "%s%s", list->length > 0 ? ", " : "", name);
}

static void report_unknown_action(Builder *builder, const Reference *name) {
    const Draft *draft = &builder->draft;
    fail(builder, name->place, "'%s' has no action '%s'", draft->actor.name, name->name->text);
    Spelling spelling = {.typed = name->name->text};
    Buffer list = {0};
    for (int32_t i = 0; i < draft->actor.animations.count; i++) {
        const Animation *animation =
            &builder->scene->animations.items[draft->actor.animations.first + i];
        if (animation->kind != ANIMATION_ACTION) {
            offer_name(&spelling, &list, animation->name);
        }
    }
    builder_spend(builder, name->place, builder->actions.count);
    for (size_t i = 0; i < builder->actions.count; i++) {
        const ActionDraft *action = &builder->actions.items[i];
        if (action->owner == NONE || action->owner == draft->index) {
            offer_name(&spelling, &list, action->name->text);
        }
    }
    if (list.length == 0) {
        diag_hint(builder->diags, "define one with 'action NAME { pose JOINT { ... } }'");
    } else if (!spelling_hint(&spelling, builder->diags)) {
        diag_hint(builder->diags, "it can play: %s", buffer_text(&list));
    }
    buffer_free(&list);
}

/* The actor's own come first, but a user's action at the top level hides a built-in creature's from
 * the user's plays. */
static int32_t find_action(const Builder *builder, const Symbol *name, bool in_creature) {
    const int32_t own = builder_find(builder, SPACE_ACTION, builder->draft.index, name);
    const int32_t shared = builder_find(builder, SPACE_ACTION, NONE, name);
    if (own == NONE || shared == NONE) {
        return own != NONE ? own : shared;
    }
    const bool is_builtin =
        builder->actions.items[own].definition.line.tree->source == builder->builtin;
    return is_builtin && !in_creature ? shared : own;
}

int32_t animation_find(Builder *builder, const Reference *name, bool in_creature) {
    const int32_t action = find_action(builder, name->name, in_creature);
    const int32_t named = builder_find(builder, SPACE_ANIMATION, builder->draft.index, name->name);
    const bool is_imported =
        named != NONE && builder->scene->animations.items[named].kind != ANIMATION_ACTION;
    if (is_imported && (action == NONE || builder->actions.items[action].owner == NONE)) {
        return named;
    }
    if (action != NONE) {
        return animation_of(builder, action, MISSING_IS_ERROR);
    }
    if (!builder_excuses(builder, SPACE_LOST, name->name)) {
        report_unknown_action(builder, name);
    }
    return NONE;
}

/* A crowd would only repeat the check of its creature's actions. */
static bool must_check(const Builder *builder, const ActionDraft *action) {
    if (!action->definition.in_creature) {
        return true;
    }
    const Kind *kind = &builder->kinds.items[builder->draft.kind];
    return !kind->is_builtin && !kind->has_checked_actions;
}

void actions_finish(Builder *builder) {
    const int32_t count = (int32_t)builder->actions.count;
    int32_t first_own = count;
    while (first_own > 0 && builder->actions.items[first_own - 1].owner == builder->draft.index) {
        first_own--;
    }
    for (int32_t i = first_own; i < count; i++) {
        const ActionDraft *action = &builder->actions.items[i];
        if (builder_find(builder, SPACE_ACTION, action->owner, action->name) == i &&
            (builder->keeps_actions || must_check(builder, action))) {
            animation_of(builder, i, MISSING_IS_ERROR);
        }
    }
    for (int32_t i = 0; builder->keeps_actions && i < count; i++) {
        const ActionDraft *action = &builder->actions.items[i];
        if (action->owner != NONE) {
            break;
        }
        if (find_action(builder, action->name, false) == i) {
            animation_of(builder, i, MISSING_DROPS_ACTION);
        }
    }
    if (builder->in_actor && builder->draft.kind != NONE) {
        builder->kinds.items[builder->draft.kind].has_checked_actions = true;
    }
}

void actions_check_unplayed(Builder *builder) {
    builder->in_actor = true;
    for (int32_t i = 0;
         i < (int32_t)builder->actions.count && builder->actions.items[i].owner == NONE; i++) {
        if (!builder->actions.items[i].is_checked) {
            build_action(builder, i, MISSING_IN_ALL_WARNS);
        }
    }
    builder->in_actor = false;
}
