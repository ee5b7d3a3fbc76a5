#include "run/pack/pack_action.h"

#include "run/pack/isolation.h"
#include "run/playback.h"
#include "scene/solo.h"
#include "sim/gait/walk/styles.h"

enum {
    MAX_FRAMES = 100000
};

/* What has no end is cut where it comes nearest to its start, between these times. */
static const double SHORTEST_IDLE_S = 2;
static const double LONGEST_IDLE_S = 6;
static const double STILL_LENGTH_S = 1;
static const double SEARCH_STEP_S = 1.0 / 30;

/* As shares of the actor's height. */
static const double USUAL_JUMP = 0.25;
static const double SAME_PLACE = 0.01;
static const double STIRRING = 0.003;

/* A jump has this long to crouch and to recover, and keeps a moment of standing at each end. */
static const double JUMP_ROOM_S = 2;
static const double JUMP_MARGIN_S = 0.1;

/* v^2 / (g h) of an easy pace, for legs h long. */
static const double WALKING_FROUDE = 0.2;

typedef struct {
    PackSetting setting;
    PackAction *action;
    Actor *actor;
    Rig rig; /* without its limbs */
    Diagnostics *diags;

    /* A trial run, from its first pose. */
    Playback *playback;
    PoseSet first, now;
} Planner;

static double height_of(const Planner *planner) {
    return greater(planner->rig.top - planner->rig.bottom, 1e-3);
}

/* An actor keeps its own speed for the gait that it would use at that speed. */
static double gait_speed(const World *world, const Actor *own, int32_t actor, int32_t index) {
    const double speed = value_is_constant(own->speed) ? own->speed.constant : 0;
    if (own->gait.kind != GAIT_WALK) {
        return speed > 0 ? speed : sqrt(WALKING_FROUDE * GRAVITY * world->rigs[actor].hip_height);
    }
    const MeasuredStyle style = style_measure(world, actor, index);
    const double most = index < own->gait.run_count ? style_measure(world, actor, index + 1).above
                                                    : style.top_speed;
    return speed > style.above && speed < most ? speed : style.usual_speed;
}

static bool measure(Planner *planner, Skill skill) {
    PackAction *action = planner->action;
    const int32_t actor = planner->setting.actor;
    Pose *scratch = pose_create(&action->scene);
    World world = {0};
    const bool done = scratch != NULL && world_init(&world, &action->scene, scratch);
    if (done) {
        planner->rig = world.rigs[actor];
        if (skill.kind == SKILL_GAIT && gait_plants_feet(&planner->actor->gait)) {
            action->speed = gait_speed(&world, &planner->setting.job->scene->actors.items[actor],
                                       actor, skill.index);
        }
    }
    world_free(&world);
    pose_destroy(scratch);
    return done || diag_out_of_memory(planner->diags);
}

static bool start_trial(Planner *planner, double step_s) {
    PackAction *action = planner->action;
    if (!survey_run(&action->scene, &action->job.survey, planner->diags)) {
        return false;
    }
    action->job.survey.fps = 1 / step_s;
    planner->playback = playback_create(&action->job, planner->diags);
    return planner->playback != NULL &&
           playback_pose(planner->playback, 0, &planner->first, planner->diags);
}

static bool pose_trial(Planner *planner, int64_t step) {
    return playback_pose(planner->playback, step, &planner->now, planner->diags);
}

static Vec3 joint_shift(const Planner *planner, int32_t joint) {
    return vec3_sub(planner->now.items[0]->joints[joint].origin,
                    planner->first.items[0]->joints[joint].origin);
}

/* Cuts a time into whole steps, and surveys and selects their frames. */
static bool settle(Planner *planner, double from_s, double length_s, double steps) {
    PackAction *action = planner->action;
    Job *job = &action->job;
    const double fps = length_s > 0 ? steps / length_s : action->scene.fps;
    const double first = round(from_s * fps);
    const double count = length_s > 0 ? steps + !action->is_cycle : 1;
    if (first + count > MAX_FRAMES) {
        diag_error(planner->diags, NOWHERE,
                   "'%s' would take more than the %d frames that an action can have", action->name,
                   MAX_FRAMES);
        diag_hint(planner->diags, "give a lower --fps");
        return false;
    }
    action->scene.fps = fps;
    action->scene.frame_count = (int64_t)(first + count);
    return survey_run(&action->scene, &job->survey, planner->diags) &&
           selection_of_range((int64_t)first, action->scene.frame_count, &job->selection,
                              planner->diags);
}

static double steps_in(const Planner *planner, double length_s) {
    return greater(1, round(length_s * planner->action->scene.fps));
}

/* A scene that loops says how many frames a stride has. */
static bool plan_gait(Planner *planner, int32_t index) {
    PackAction *action = planner->action;
    const Scene *whole = planner->setting.job->scene;
    planner->actor->speed = (Value){.constant = action->speed};
    planner->actor->gait.run_count = index;
    action->scene.loop_actor = planner->setting.actor;
    action->is_cycle = true;
    Survey one_stride;
    if (!survey_run(&action->scene, &one_stride, planner->diags)) {
        return false;
    }
    const double stride_s = 1 / one_stride.fps;
    return settle(planner, 0, stride_s,
                  whole->loop_actor != NONE ? (double)whole->frame_count
                                            : steps_in(planner, stride_s));
}

static double frame_gap(const Affine *a, const Affine *b, double reach) {
    return vec3_distance(a->origin, b->origin) +
           reach * (vec3_distance(a->x, b->x) + vec3_distance(a->y, b->y));
}

/* How unlike the first pose the latest is, in metres over all its parts. */
static double unlikeness(const Planner *planner) {
    const Pose *first = planner->first.items[0];
    const Pose *now = planner->now.items[0];
    const Span joints = planner->actor->joints;
    const Span shapes = planner->actor->shapes;
    const double reach = 0.1 * height_of(planner);
    double sum = 0;
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        sum += frame_gap(&now->joints[i], &first->joints[i], reach);
    }
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        sum += frame_gap(&now->shapes[i], &first->shapes[i], reach);
    }
    return sum;
}

static bool plan_endless(Planner *planner) {
    planner->action->is_cycle = true;
    double length_s = planner->setting.endless_s;
    if (length_s > 0) {
        return settle(planner, 0, length_s, steps_in(planner, length_s));
    }
    double least = INFINITY;
    double most = 0;
    bool done = start_trial(planner, SEARCH_STEP_S);
    for (int64_t step = 1; done && step <= llround(LONGEST_IDLE_S / SEARCH_STEP_S); step++) {
        done = pose_trial(planner, step);
        const double gap = done ? unlikeness(planner) : 0;
        most = greater(most, gap);
        if (step >= llround(SHORTEST_IDLE_S / SEARCH_STEP_S) && gap < least - 1e-6) {
            least = gap;
            length_s = (double)step * SEARCH_STEP_S;
        }
    }
    const bool stirs = most > STIRRING * height_of(planner);
    return done && (stirs ? settle(planner, 0, length_s, steps_in(planner, length_s))
                          : settle(planner, 0, STILL_LENGTH_S, 1));
}

/* From just before the crouch until the body has come back up. */
static bool plan_jump(Planner *planner) {
    PackAction *action = planner->action;
    const Gait *own = &planner->setting.job->scene->actors.items[planner->setting.actor].gait;
    action->jump = (Jump){JUMP_ROOM_S, own->jump_count > 0 ? own->jumps[0].height
                                                           : USUAL_JUMP * height_of(planner)};
    planner->actor->gait.jumps = &action->jump;
    planner->actor->gait.jump_count = 1;
    double from_s = JUMP_ROOM_S;
    double to_s = JUMP_ROOM_S + jump_flight_s(&action->jump);
    const int64_t last_step = llround((to_s + JUMP_ROOM_S) / SEARCH_STEP_S);
    bool done = start_trial(planner, SEARCH_STEP_S);
    for (int64_t step = 1; done && step <= last_step; step++) {
        done = pose_trial(planner, step);
        if (done &&
            fabs(joint_shift(planner, planner->rig.body).y) > SAME_PLACE * height_of(planner) / 2) {
            from_s = lesser(from_s, (double)step * SEARCH_STEP_S);
            to_s = greater(to_s, (double)step * SEARCH_STEP_S);
        }
    }
    from_s = greater(0, from_s - JUMP_MARGIN_S);
    const double length_s = to_s + JUMP_MARGIN_S - from_s;
    return done && settle(planner, from_s, length_s, steps_in(planner, length_s));
}

/* A file does not say which of its animations repeat. One does if it ends as it began, or with most
 * of its joints carried by one level shift, which is then its travel. */
static bool judge_cycle(Planner *planner, double length_s) {
    if (!start_trial(planner, length_s) || !pose_trial(planner, 1)) {
        return false;
    }
    const Span joints = planner->actor->joints;
    const double slack = SAME_PLACE * height_of(planner);
    Bounds shifts = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    int32_t moved = 0;
    for (int32_t i = joints.first; i < joints.first + joints.count; i++) {
        if (vec3_length(joint_shift(planner, i)) > slack) {
            shifts = bounds_with(shifts, joint_shift(planner, i));
            moved++;
        }
    }
    PackAction *action = planner->action;
    action->is_cycle = moved == 0;
    if (2 * moved > joints.count && vec3_distance(shifts.low, shifts.high) < slack &&
        fabs(shifts.low.y) < slack) {
        action->is_cycle = true;
        action->drift = vec3_scale(
            (Vec3){shifts.low.x + shifts.high.x, 0, shifts.low.z + shifts.high.z}, 0.5 / length_s);
        action->speed = vec3_length(action->drift);
    }
    return true;
}

static bool plan_animation(Planner *planner, int32_t index) {
    PackAction *action = planner->action;
    const Animation *animation = &action->scene.animations.items[index];
    const double length_s = animation->duration_s;
    if (!scene_play_alone(&action->scene, planner->setting.actor, index)) {
        return diag_out_of_memory(planner->diags);
    }
    if (!isfinite(length_s)) {
        return plan_endless(planner);
    }
    action->is_cycle = animation->loops && length_s > 0;
    return (animation->kind == ANIMATION_ACTION || length_s <= 0 ||
            judge_cycle(planner, length_s)) &&
           settle(planner, 0, length_s, steps_in(planner, length_s));
}

static bool plan(Planner *planner, Skill skill) {
    switch (skill.kind) {
    case SKILL_GAIT:
        return plan_gait(planner, skill.index);
    case SKILL_JUMP:
        return plan_jump(planner);
    case SKILL_ANIMATION:
        return plan_animation(planner, skill.index);
    case SKILL_IDLE:
        break;
    }
    return plan_endless(planner);
}

bool pack_action_make(PackSetting setting, Skill skill, PackAction *out, Diagnostics *diags) {
    *out = (PackAction){.name = skill.name,
                        .job = {.scene = &out->scene,
                                .threads = setting.job->threads,
                                .stats = setting.job->stats}};
    if (!isolation_make(setting.job->scene, setting.actor, &out->scene)) {
        return diag_out_of_memory(diags);
    }
    Planner planner = {.setting = setting,
                       .action = out,
                       .actor = &out->scene.actors.items[setting.actor],
                       .diags = diags};
    const bool done = measure(&planner, skill) && plan(&planner, skill);
    playback_destroy(planner.playback);
    pose_set_free(&planner.first);
    pose_set_free(&planner.now);
    return done;
}

void pack_action_free(PackAction *action) {
    selection_free(&action->job.selection);
    isolation_free(&action->scene);
}
