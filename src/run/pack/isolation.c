#include "run/pack/isolation.h"

#include <stdlib.h>
#include <string.h>

static const double NEVER_S = 1e9;

static bool is_endless(const Timing *timing) {
    return !isfinite(timing->from_s) && !isfinite(timing->to_s);
}

static bool is_own(const Scene *scene, int32_t actor, const Target *target) {
    return target->kind == TARGET_NONE || target->kind == TARGET_OWN_POINT ||
           (target->kind == TARGET_ACTOR && target->index == actor) ||
           (target->kind == TARGET_JOINT && scene->joints.items[target->index].actor == actor);
}

static Value constant_or_0(Value value) {
    return value_is_constant(value) ? value : (Value){0};
}

static Actor at_rest(Actor actor, bool is_subject) {
    for (int axis = 0; axis < 3; axis++) {
        actor.at[axis] = constant_or_0(actor.at[axis]);
    }
    actor.heading_deg = actor.speed = (Value){0};
    actor.appear_s = is_subject ? 0 : NEVER_S;
    actor.look.opacity = NULL;
    actor.path = actor.flight = actor.cues = actor.plays = actor.gazes = (Span){0};
    actor.chase = (Target){0};
    actor.steering = (Steering){.tag = NONE, .hunts = NONE};
    actor.gait.jump_count = 0;
    return actor;
}

static bool keep_plays(const Scene *scene, int32_t actor, Scene *out) {
    const Span plays = scene->actors.items[actor].plays;
    for (int32_t i = plays.first; i < plays.first + plays.count; i++) {
        const Play *play = &scene->plays.items[i];
        const bool is_life = play->loops && is_endless(&play->timing) &&
                             scene->animations.items[play->animation].kind == ANIMATION_ACTION;
        if (is_life && !ARRAY_PUSH(&out->plays, *play)) {
            return false;
        }
    }
    out->actors.items[actor].plays = (Span){0, (int32_t)out->plays.count};
    return true;
}

bool isolation_make(const Scene *scene, int32_t actor, Scene *out) {
    *out = *scene;
    memset(&out->actors, 0, sizeof out->actors);
    memset(&out->shapes, 0, sizeof out->shapes);
    memset(&out->solvers, 0, sizeof out->solvers);
    memset(&out->plays, 0, sizeof out->plays);
    out->cues.count = out->gazes.count = out->holds.count = out->captions.count = 0;
    out->loop_actor = NONE;
    out->frame_count = 1;
    out->later_shots.count = 0;
    if (!is_own(scene, actor, &scene->camera.follow) ||
        !is_own(scene, actor, &scene->camera.subject)) {
        out->camera = (CameraSetup){0};
    }
    if (scene->background.is_sky) {
        out->background = (Background){0};
    }
    out->ground = (Ground){.kind = scene->background.is_sky || scene->ground.kind == GROUND_NONE
                                       ? GROUND_NONE
                                       : GROUND_FLOOR};
    bool done = true;
    for (int32_t i = 0; done && i < (int32_t)scene->actors.count; i++) {
        done = ARRAY_PUSH(&out->actors, at_rest(scene->actors.items[i], i == actor));
    }
    for (size_t i = 0; done && i < scene->shapes.count; i++) {
        Shape shape = scene->shapes.items[i];
        shape.is_solid = false;
        done = ARRAY_PUSH(&out->shapes, shape);
    }
    for (size_t i = 0; done && i < scene->solvers.count; i++) {
        const Solver *solver = &scene->solvers.items[i];
        const bool is_kept = scene->joints.items[solver->joint].actor == actor &&
                             solver->actor == actor && is_endless(&solver->timing) &&
                             is_own(scene, actor, &solver->target) &&
                             is_own(scene, actor, &solver->pole);
        done = !is_kept || ARRAY_PUSH(&out->solvers, *solver);
    }
    return done && keep_plays(scene, actor, out);
}

void isolation_free(Scene *isolated) {
    free(isolated->actors.items);
    free(isolated->shapes.items);
    free(isolated->solvers.items);
    free(isolated->plays.items);
    *isolated = (Scene){0};
}
