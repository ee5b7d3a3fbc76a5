/* The joints and shapes of the actor being built: their names, their order and their colours. */
#include "loader/statements.h"

#include <stdlib.h>

static const uint32_t DEFAULT_COLOR = 0x6483B4FF;

int32_t paint_add(Builder *builder, int32_t outer) {
    const bool is_added = BUILDER_PUSH(builder, &builder->paints, (Paint){.outer = outer});
    return is_added ? (int32_t)builder->paints.count - 1 : NONE;
}

void paint_set(Builder *builder, int32_t index, Color color, const Value *channels) {
    Paint *paint = &builder->paints.items[index];
    paint->has_color = true;
    paint->is_actors_own = !builder->in_creature;
    paint->color = color;
    paint->channels = channels;
}

int32_t joint_add(Builder *builder, const Symbol *name, Place place, int32_t parent,
                  int32_t paint) {
    Draft *draft = &builder->draft;
    const int32_t index = (int32_t)builder->scene->joints.count;
    const int32_t earlier = builder_find(builder, SPACE_JOINT, draft->index, name);
    if (earlier != NONE) {
        fail(builder, place, "there is already a joint named '%s'", name->text);
        hint_at_first(builder, builder->scene->joints.items[earlier].place, place, name);
        return NONE;
    }
    const Joint joint = {.name = name->text,
                         .place = builder_blame(builder, place),
                         .actor = draft->index,
                         .parent = parent,
                         .clip_joint = NONE};
    if (!builder_count_parts(builder, place, 1) ||
        !BUILDER_PUSH(builder, &builder->joint_notes, (JointNote){name, paint}) ||
        !BUILDER_PUSH(builder, &builder->scene->joints, joint)) {
        return NONE;
    }
    draft->actor.joints.count++;
    return builder_name(builder, SPACE_JOINT, draft->index, name, index) ? index : NONE;
}

bool shape_add(Builder *builder, Shape shape, Place place, int32_t paint) {
    shape.actor = builder->draft.index;
    shape.place = place;
    if (!builder_count_parts(builder, place, 1) ||
        !BUILDER_PUSH(builder, &builder->shape_paints, paint) ||
        !BUILDER_PUSH(builder, &builder->scene->shapes, shape)) {
        return false;
    }
    builder->draft.actor.shapes.count++;
    return true;
}

int32_t find_joint(Builder *builder, const Actor *actor, int32_t index,
                   const Reference *reference) {
    const int32_t joint = builder_find(builder, SPACE_JOINT, index, reference->name);
    const bool lost_its_file =
        actor->joints.count == 0 && builder->diags->error_count > 0 &&
        (strcmp(actor->kind, "mocap") == 0 || strcmp(actor->kind, "model") == 0);
    if (joint != NONE || lost_its_file || builder_excuses(builder, SPACE_LOST, reference->name)) {
        return joint;
    }
    fail(builder, reference->place, "'%s' has no joint '%s'", actor->name, reference->name->text);
    Spelling spelling = {.typed = reference->name->text};
    for (int32_t i = 0; i < actor->joints.count; i++) {
        spelling_offer(&spelling, builder->scene->joints.items[actor->joints.first + i].name);
    }
    if (!spelling_hint(&spelling, builder->diags) && actor->joints.count > 0) {
        diag_hint(builder->diags, "'kinrender info' lists a scene's joints");
    }
    return NONE;
}

int32_t find_own_joint(Builder *builder, const Reference *reference) {
    if (reference->owner != NULL) {
        fail(builder, reference->place, "name one of this actor's own joints, with no dot");
        return NONE;
    }
    return find_joint(builder, &builder->draft.actor, builder->draft.index, reference);
}

static void color_shapes(Builder *builder) {
    const Draft *draft = &builder->draft;
    Paint *paints = builder->paints.items;
    const Color base = draft->has_color ? draft->color : color_from_rgba(DEFAULT_COLOR);
    for (size_t i = 0; i < builder->paints.count; i++) {
        Paint *paint = &paints[i];
        if (!paint->has_color || (draft->has_color && !paint->is_actors_own)) {
            paint->color = paint->outer != NONE ? paints[paint->outer].color : base;
            paint->has_color =
                paint->outer != NONE ? paints[paint->outer].has_color : draft->has_color;
            paint->channels =
                paint->outer != NONE ? paints[paint->outer].channels : draft->channels;
        }
    }
    for (int32_t i = 0; i < draft->actor.shapes.count; i++) {
        const int32_t paint = builder->shape_paints.items[i];
        Shape *shape = &builder->scene->shapes.items[draft->actor.shapes.first + i];
        shape->has_color = paint == NONE || paints[paint].has_color;
        if (paint != NONE) {
            shape->color = paints[paint].color;
            shape->color_channels = paints[paint].channels;
        }
    }
}

/* Every parent comes before its children, so one pass from the end counts them all. */
static void count_descendants(Joint *joints, Span span) {
    for (int32_t i = span.first + span.count - 1; i >= span.first; i--) {
        if (joints[i].parent != NONE) {
            joints[joints[i].parent].descendant_count += joints[i].descendant_count + 1;
        }
    }
}

typedef struct {
    Joint joint;
    int32_t position, next_child;
} JointReorder;

/* Each joint takes the next free run under its parent, as long as its own subtree. */
static void plan_moves(const Joint *joints, Span span, JointReorder *moves) {
    int32_t next_root = span.first;
    for (int32_t i = 0; i < span.count; i++) {
        Joint joint = joints[span.first + i];
        JointReorder *parent = joint.parent != NONE ? &moves[joint.parent - span.first] : NULL;
        int32_t *next = parent != NULL ? &parent->next_child : &next_root;
        joint.parent = parent != NULL ? parent->position : NONE;
        moves[i] = (JointReorder){joint, *next, *next + 1};
        *next += joint.descendant_count + 1;
    }
}

static void sort_depth_first(Builder *builder) {
    Scene *scene = builder->scene;
    const Actor *actor = &builder->draft.actor;
    JointReorder *moves = calloc((size_t)actor->joints.count, sizeof *moves);
    if (moves == NULL) {
        builder_out_of_memory(builder);
        return;
    }
    plan_moves(scene->joints.items, actor->joints, moves);
    for (int32_t i = 0; i < actor->joints.count; i++) {
        scene->joints.items[moves[i].position] = moves[i].joint;
        builder_name(builder, SPACE_JOINT, builder->draft.index, builder->joint_notes.items[i].name,
                     moves[i].position);
    }
    for (int32_t i = 0; i < actor->shapes.count; i++) {
        Shape *shape = &scene->shapes.items[actor->shapes.first + i];
        if (shape->joint != NONE) {
            shape->joint = moves[shape->joint - actor->joints.first].position;
        }
    }
    free(moves);
}

void joint_tree_finish(Builder *builder) {
    color_shapes(builder);
    count_descendants(builder->scene->joints.items, builder->draft.actor.joints);
    if (builder->draft.has_attached_joints) {
        sort_depth_first(builder);
    }
}
