/* The last pass: ties each name to its actor, marker or joint, now that all of them exist. */
#include "loader/statements.h"

#include "loader/blocks/hold_block.h"

#include "creatures/creatures.h"

#include <stdlib.h>

static int32_t actor_named(const Builder *builder, const Symbol *name) {
    const int32_t placement = builder_find(builder, SPACE_ACTOR, NONE, name);
    if (placement != NONE) {
        return builder->first_placed + placement;
    }
    return strcmp(name->text, "scene") == 0 ? builder->scene_actor : NONE;
}

static void report_unknown(Builder *builder, const Symbol *name, Place place, const char *noun) {
    const Scene *scene = builder->scene;
    if (builder_excuses(builder, SPACE_LOST, name) ||
        builder_excuses(builder, SPACE_LOST_ACTOR, name)) {
        return;
    }
    fail(builder, place, "there is no %s named '%s'", noun, name->text);
    Spelling spelling = {.typed = name->text};
    for (size_t i = 0; i < scene->actors.count; i++) {
        const Actor *actor = &scene->actors.items[i];
        if (strcmp(actor->kind, name->text) == 0) {
            diag_hint(builder->diags, "that is a kind; its actor is named '%s'", actor->name);
            return;
        }
        if (builder_find(builder, SPACE_JOINT, (int32_t)i, name) != NONE) {
            diag_hint(builder->diags, "that joint is %s.%s", actor->name, name->text);
            return;
        }
        spelling_offer(&spelling, actor->name);
    }
    for (size_t i = 0; i < scene->markers.count; i++) {
        spelling_offer(&spelling, scene->markers.items[i].name);
    }
    spelling_hint(&spelling, builder->diags);
}

static int32_t find_actor(Builder *builder, const Symbol *name, Place place) {
    const int32_t actor = actor_named(builder, name);
    if (actor == NONE && builder_find(builder, SPACE_MARKER, NONE, name) != NONE) {
        fail(builder, place, "'%s' is a marker, not an actor", name->text);
    } else if (actor == NONE) {
        report_unknown(builder, name, place, "actor");
    }
    return actor;
}

static int32_t home_of(const Builder *builder, const Link *link) {
    return link->actor != NONE ? link->actor : builder->scene_actor;
}

static int32_t find_linked_joint(Builder *builder, const Link *link) {
    const Reference *reference = &link->reference;
    const int32_t actor = reference->owner != NULL
                              ? find_actor(builder, reference->owner, reference->place)
                              : home_of(builder, link);
    if (actor == NONE && reference->owner == NULL) {
        report_unknown(builder, reference->name, reference->place, "top-level joint");
    }
    return actor != NONE
               ? find_joint(builder, &builder->scene->actors.items[actor], actor, reference)
               : NONE;
}

static Target own_target(const Builder *builder, const Link *link) {
    const int32_t home = home_of(builder, link);
    const int32_t joint = builder_find(builder, SPACE_JOINT, home, link->reference.name);
    const int32_t marker = builder_find(builder, SPACE_OWN_MARKER, home, link->reference.name);
    if (marker != NONE && joint == NONE) {
        return builder->own_markers.items[marker];
    }
    return (Target){.kind = joint != NONE ? TARGET_JOINT : TARGET_NONE, .index = joint};
}

static Target shared_target(const Builder *builder, const Symbol *name) {
    const int32_t marker = builder_find(builder, SPACE_MARKER, NONE, name);
    const int32_t actor = actor_named(builder, name);
    if (marker != NONE) {
        return (Target){.kind = TARGET_MARKER, .index = marker};
    }
    return (Target){.kind = actor != NONE ? TARGET_ACTOR : TARGET_NONE, .index = actor};
}

/* In a creature its own names come first, and elsewhere the scene's. */
static Target find_target(Builder *builder, const Link *link) {
    const Reference *reference = &link->reference;
    if (reference->owner != NULL) {
        return (Target){.kind = TARGET_JOINT, .index = find_linked_joint(builder, link)};
    }
    const Target own = own_target(builder, link);
    const Target shared = shared_target(builder, reference->name);
    if (own.kind != TARGET_NONE && (link->in_creature || shared.kind == TARGET_NONE)) {
        return own;
    }
    if (shared.kind == TARGET_NONE) {
        report_unknown(builder, reference->name, reference->place, "marker, actor or joint");
    }
    return shared;
}

static void link_solver_joint(Builder *builder, const Link *link, Solver *solver) {
    const Joint *joints = builder->scene->joints.items;
    solver->joint = find_linked_joint(builder, link);
    if (solver->joint == NONE) {
        return;
    }
    const Joint *joint = &joints[solver->joint];
    if (solver->actor != NONE && solver->actor != joint->actor) {
        fail(builder, link->reference.place,
             "an actor's solver moves only its own joints; put this one at the top level");
    }
    solver->actor = joint->actor;
    int32_t above = 0;
    for (int32_t at = joint->parent; at != NONE && above < solver->links; at = joints[at].parent) {
        above++;
    }
    builder->work += (size_t)above;
    if (above < solver->links) {
        fail(builder, link->reference.place,
             "this '%s' needs %d bones above '%s', but its parents give it only %d",
             solver->kind == SOLVER_SPRING ? "spring" : "ik", solver->links, joint->name, above);
    }
}

static void link_hold_joint(Builder *builder, const Link *link, Hold *hold) {
    hold->joint = find_linked_joint(builder, link);
    hold->holder = hold->joint != NONE ? builder->scene->joints.items[hold->joint].actor : NONE;
}

static void link_spine(Builder *builder, const Link *link, Spine *spine) {
    const Joint *joints = builder->scene->joints.items;
    spine->end = find_linked_joint(builder, link);
    if (spine->end == NONE) {
        return;
    }
    for (spine->body = spine->end; joints[spine->body].parent != NONE; builder->work++) {
        spine->body = joints[spine->body].parent;
    }
    const Joint *body = &joints[spine->body];
    const Symbol *name = builder_symbol(builder, body->name);
    if (spine->body == spine->end) {
        fail(builder, link->reference.place, "'%s' is the body, and so leads", body->name);
        diag_hint(builder->diags, "name the last of the joints under it that should follow");
    } else if (name != NULL && builder_find(builder, SPACE_SPINE, body->actor, name) != NONE) {
        fail(builder, spine->place, "there is already a 'trail' behind '%s'", body->name);
        diag_hint(builder->diags, "a body leaves one track; give other tails a 'spring'");
    } else if (name != NULL) {
        builder_name(builder, SPACE_SPINE, body->actor, name, 0);
    }
}

static Target find_other(Builder *builder, const Link *link, const char *verb) {
    const Target target = find_target(builder, link);
    const bool is_joint = target.kind == TARGET_JOINT && target.index != NONE;
    if ((target.kind == TARGET_ACTOR && target.index == link->actor) ||
        (is_joint && builder->scene->joints.items[target.index].actor == link->actor)) {
        fail(builder, link->reference.place, "an actor cannot %s itself", verb);
    }
    return target;
}

static int32_t find_whole_actor(Builder *builder, const Link *link) {
    const Reference *reference = &link->reference;
    if (reference->owner != NULL) {
        fail(builder, reference->place, "name the actor '%s' here, not one of its joints",
             reference->owner->text);
        return NONE;
    }
    const int32_t actor = find_actor(builder, reference->name, reference->place);
    if (link->kind == LINK_LOOP && actor != NONE && builder->diags->error_count == 0 &&
        builder->scene->actors.items[actor].gait.kind == GAIT_NONE) {
        fail(builder, reference->place, "'loop' spans one stride, but '%s' has no gait",
             reference->name->text);
    }
    return actor;
}

/* A creature's `hunt` is no mistake in an actor that is given something else to do. */
static void check_quarry(Builder *builder, const Link *link) {
    const Reference *tag = &link->reference;
    const Actor *hunter = &builder->scene->actors.items[link->actor];
    const bool is_busy =
        hunter->steering.hunts != builder_find(builder, SPACE_TAG, NONE, tag->name) ||
        hunter->chase.kind != TARGET_NONE || hunter->steering.wanders ||
        hunter->path.count + hunter->flight.count + hunter->cues.count > 0;
    if (builder->diags->error_count > 0 || (link->in_creature && is_busy) ||
        builder_find(builder, SPACE_WORN_TAG, NONE, tag->name) != NONE) {
        return;
    }
    diag_warning(builder->diags, tag->place,
                 "no actor has the tag '%s', so there is nothing to hunt", tag->name->text);
    for (const BuiltinCreature *creature = builtin_creatures; creature->kind != NULL; creature++) {
        if (strcmp(creature->kind, tag->name->text) == 0) {
            diag_hint(builder->diags, "add a line '%s { at 3 0 }', or give the quarry 'tag %s'",
                      creature->kind, creature->kind);
            return;
        }
    }
    diag_hint(builder->diags, "give the quarry 'tag %s', or 'chase' it by its name",
              tag->name->text);
}

static CameraSetup *shot_of(Scene *scene, const Link *link) {
    return link->index == 0 ? &scene->camera : &scene->later_shots.items[link->index - 1];
}

static void tie(Builder *builder, const Link *link) {
    Scene *scene = builder->scene;
    switch (link->kind) {
    case LINK_SOLVER_JOINT:
        link_solver_joint(builder, link, &scene->solvers.items[link->index]);
        break;
    case LINK_SOLVER_TARGET:
        scene->solvers.items[link->index].target = find_target(builder, link);
        break;
    case LINK_SOLVER_POLE:
        scene->solvers.items[link->index].pole = find_target(builder, link);
        break;
    case LINK_CHASE:
        scene->actors.items[link->index].chase = find_other(builder, link, "chase");
        break;
    case LINK_FACE:
        scene->cues.items[link->index].target = find_other(builder, link, "face");
        break;
    case LINK_LOOK_AT:
        scene->gazes.items[link->index].target = find_target(builder, link);
        break;
    case LINK_SPINE:
        link_spine(builder, link, &scene->spines.items[link->index]);
        break;
    case LINK_HELD:
        scene->holds.items[link->index].held = find_whole_actor(builder, link);
        break;
    case LINK_HOLD_JOINT:
        link_hold_joint(builder, link, &scene->holds.items[link->index]);
        break;
    case LINK_FOLLOW:
        shot_of(scene, link)->follow =
            link->reference.owner != NULL
                ? find_target(builder, link)
                : (Target){.kind = TARGET_ACTOR, .index = find_whole_actor(builder, link)};
        break;
    case LINK_CAMERA_TARGET:
        shot_of(scene, link)->subject = find_target(builder, link);
        break;
    case LINK_LABEL:
        scene->captions.items[link->index].follow = find_target(builder, link);
        break;
    case LINK_HUNT:
        check_quarry(builder, link);
        break;
    case LINK_LOOP:
        scene->loop_actor = find_whole_actor(builder, link);
        break;
    }
}

/* The top level's solvers were made before every actor's. This merges the two runs, in place from
 * the front, into the order in which they are written. */
static void order_solvers(Builder *builder) {
    Solver *solvers = builder->scene->solvers.items;
    const size_t count = builder->scene->solvers.count;
    const size_t top_count = builder->solver_turns.count;
    if (top_count == 0 || top_count == count) {
        return;
    }
    Solver *top = calloc(top_count, sizeof *top);
    if (top == NULL) {
        builder_out_of_memory(builder);
        return;
    }
    memcpy(top, solvers, top_count * sizeof *top);
    size_t next = top_count;
    for (size_t i = 0; i < top_count; i++) {
        const int32_t later_actor = builder->first_placed + (int32_t)builder->solver_turns.items[i];
        for (; next < count && solvers[next].actor < later_actor; next++) {
            solvers[next - top_count + i] = solvers[next];
        }
        solvers[next - top_count + i] = top[i];
    }
    free(top);
}

void links_finish(Builder *builder) {
    for (size_t i = 0; i < builder->links.count; i++) {
        const Link *link = &builder->links.items[i];
        if (!builder_may_go_on(builder, link->reference.place)) {
            return;
        }
        tie(builder, link);
    }
    order_solvers(builder);
    holds_finish(builder);
}
