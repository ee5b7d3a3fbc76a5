#include "sim/rig/local_pose.h"

#include "import/character/key_sampling.h"
#include "scene/robot_model.h"
#include "sim/rig/sources/samplers.h"

typedef struct {
    LocalTransform transform;
    uint64_t blend; /* the number of the blend that set it */
    Quat rest;
} LocalJoint;

typedef struct {
    FoldedTransforms folded;
    Span changing; /* in the pose's own copy */
} OwnTransforms;

struct LocalPose {
    const Scene *scene;
    Evaluator *values;
    OwnTransforms *own;
    Transform *changing; /* gathered from among the shapes' transforms, to be read in order */
    LocalJoint *joints;  /* NULL for a scene with no plays */
    bool *has_rest;      /* of each actor */
    uint64_t blend;      /* the number of the latest */
};

static bool gather_own(LocalPose *local, Arena *arena) {
    const Scene *scene = local->scene;
    int32_t count = 0;
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        OwnTransforms *own = &local->own[i];
        own->folded = joint->fitted != NULL
                          ? (FoldedTransforms){*joint->fitted, true}
                          : transforms_fold(scene, local->values, joint->transforms);
        own->changing = (Span){count, own->folded.is_fixed ? 0 : joint->transforms.count};
        count += own->changing.count;
    }
    local->changing = arena_alloc(arena, (size_t)count, sizeof *local->changing);
    for (size_t i = 0; local->changing != NULL && i < scene->joints.count; i++) {
        const Span span = local->own[i].changing;
        for (int32_t k = 0; k < span.count; k++) {
            local->changing[span.first + k] =
                scene->transforms.items[scene->joints.items[i].transforms.first + k];
        }
    }
    return local->changing != NULL;
}

LocalPose *local_pose_create(Arena *arena, const Scene *scene, Evaluator *values) {
    LocalPose *local = arena_alloc(arena, 1, sizeof *local);
    if (local == NULL) {
        return NULL;
    }
    *local = (LocalPose){.scene = scene, .values = values, .blend = 1};
    local->own = arena_alloc(arena, scene->joints.count, sizeof *local->own);
    local->has_rest = arena_alloc(arena, scene->actors.count, sizeof *local->has_rest);
    if (local->own == NULL || local->has_rest == NULL || !gather_own(local, arena)) {
        return NULL;
    }
    if (scene->plays.count == 0) {
        return local;
    }
    local->joints = arena_alloc(arena, scene->joints.count, sizeof *local->joints);
    return local->joints != NULL ? local : NULL;
}

/* Of a joint that a clip or a robot's log moves. */
static Affine recorded_frame(const LocalPose *local, const Joint *joint, double time_s) {
    const Actor *actor = &local->scene->actors.items[joint->actor];
    if (joint->link != NULL) {
        return robot_model_link_frame(actor->robot, joint->link, local->values,
                                      time_s - actor->appear_s);
    }
    const double clip_time_s =
        actor->clip_start_s + actor->clip_rate * greater(time_s - actor->appear_s, 0);
    return clip_joint_at(actor->clip, (size_t)joint->clip_joint, clip_time_s);
}

static inline void apply_own(const LocalPose *local, int32_t index, double time_s,
                             Machine *machine) {
    const Joint *joint = &local->scene->joints.items[index];
    if (joint->clip_joint != NONE || joint->link != NULL) {
        const Affine frame = recorded_frame(local, joint, time_s);
        machine_transform(machine, &frame);
    } else if (local->own[index].folded.is_fixed) {
        machine_transform(machine, &local->own[index].folded.frame);
    } else {
        transforms_apply(local->changing, local->values, local->own[index].changing, machine);
    }
}

static LocalTransform own_transform(const LocalPose *local, int32_t joint, double time_s) {
    const Affine identity = affine_identity();
    Affine frame;
    Machine machine;
    machine_init_frame(&machine, &frame, 1, &identity);
    apply_own(local, joint, time_s, &machine);
    return local_transform_split(&frame);
}

void local_pose_take_rest(LocalPose *local, int32_t actor) {
    const Actor *described = &local->scene->actors.items[actor];
    const Span joints = described->joints;
    local->has_rest[actor] = true;
    for (int32_t i = 0; described->plays.count > 0 && i < joints.count; i++) {
        local->joints[joints.first + i].rest =
            own_transform(local, joints.first + i, described->appear_s).parts.rotation;
    }
}

static void blend_track(LocalPose *local, int32_t index, TrackRequest request, double weight,
                        double time_s) {
    LocalJoint *joint = &local->joints[index];
    if (joint->blend != local->blend) {
        joint->blend = local->blend;
        joint->transform = own_transform(local, index, time_s);
    }
    const Joint *described = &local->scene->joints.items[index];
    const Affine rest = quat_to_frame(joint->rest, (Vec3){0, 0, 0});
    request.axes = described->fitted != NULL || described->link != NULL ? &rest : NULL;
    request.place = joint->transform.parts.translation;
    const Affine frame = track_sample(&request);
    const LocalTransform sample = local_transform_split(&frame);
    joint->transform =
        weight < 1 ? local_transform_mix(&joint->transform, &sample, weight, joint->rest) : sample;
}

static bool is_at_or_under(const Scene *scene, int32_t joint, int32_t top) {
    return joint >= top && joint <= top + scene->joints.items[top].descendant_count;
}

static void blend_plays(LocalPose *local, int32_t joint, bool and_below, double time_s) {
    const Scene *scene = local->scene;
    const int32_t owner = scene->joints.items[joint].actor;
    const Actor *actor = &scene->actors.items[owner];
    for (int32_t i = 0; i < actor->plays.count && local->has_rest[owner]; i++) {
        const Play *play = &scene->plays.items[actor->plays.first + i];
        const double weight = timing_weight(&play->timing, local->values, time_s);
        if (weight <= 0) {
            continue;
        }
        const Animation *animation = &scene->animations.items[play->animation];
        TrackRequest request = {.scene = scene,
                                .values = local->values,
                                .animation = animation,
                                .loops = play->loops,
                                .time_s = play_time_s(play, animation, actor->appear_s, time_s)};
        for (; request.track < animation->track_count; request.track++) {
            const int32_t posed = actor->joints.first + animation->joints[request.track];
            if (is_at_or_under(scene, joint, posed) ||
                (and_below && is_at_or_under(scene, posed, joint))) {
                blend_track(local, posed, request, weight, time_s);
            }
        }
    }
}

void local_pose_blend(LocalPose *local, int32_t joint, bool and_below, double time_s) {
    local->blend++;
    blend_plays(local, joint, and_below, time_s);
}

static bool poses_any(const Scene *scene, const Animation *animation, int32_t top, int32_t end) {
    const int32_t first = scene->actors.items[scene->joints.items[top].actor].joints.first;
    for (int32_t track = 0; track < animation->track_count; track++) {
        const int32_t posed = first + animation->joints[track];
        if (posed >= top && is_at_or_under(scene, end, posed)) {
            return true;
        }
    }
    return false;
}

double local_pose_release(const LocalPose *local, int32_t top, int32_t end, double time_s) {
    const Scene *scene = local->scene;
    const Span plays = scene->actors.items[scene->joints.items[top].actor].plays;
    double kept = 1;
    for (int32_t i = plays.first; i < plays.first + plays.count; i++) {
        const Play *play = &scene->plays.items[i];
        if (timing_holds(&play->timing, time_s) &&
            poses_any(scene, &scene->animations.items[play->animation], top, end)) {
            kept *= 1 - timing_weight(&play->timing, local->values, time_s);
        }
    }
    return 1 - kept;
}

/* The plays leave a joint's starting transform a share of 1 - posed. The placed leg must end with
 * a share of 1 - release in every one of its joints, and the rest of that start is the joint's own.
 */
void local_pose_blend_over_leg(LocalPose *local, const PlacedLeg *leg, double time_s) {
    const Scene *scene = local->scene;
    const double release = local_pose_release(local, leg->hip, leg->end, time_s);
    local->blend++;
    for (int32_t index = leg->end; index >= leg->hip; index = scene->joints.items[index].parent) {
        const double posed = local_pose_release(local, index, index, time_s);
        const Affine *parent =
            index == leg->hip ? leg->holder : &leg->joints[scene->joints.items[index].parent];
        Affine inverse;
        if (release < 1 && affine_invert(parent, &inverse)) {
            const Affine frame = affine_multiply(&inverse, &leg->joints[index]);
            const LocalTransform placed = local_transform_split(&frame);
            const LocalTransform own = own_transform(local, index, time_s);
            LocalJoint *joint = &local->joints[index];
            joint->blend = local->blend;
            joint->transform =
                local_transform_mix(&own, &placed, (1 - release) / (1 - posed), joint->rest);
        }
    }
    blend_plays(local, leg->hip, true, time_s);
}

void local_pose_morphs(const LocalPose *local, int32_t index, double time_s, double *weights) {
    const Actor *actor = &local->scene->actors.items[index];
    if (actor->character == NULL || actor->character->morph_count == 0) {
        return;
    }
    keys_rest_morphs(actor->character, weights + actor->first_morph);
    for (int32_t i = 0; i < actor->plays.count; i++) {
        const Play *play = &local->scene->plays.items[actor->plays.first + i];
        const Animation *animation = &local->scene->animations.items[play->animation];
        if (animation->kind == ANIMATION_CHARACTER) {
            const double weight = timing_weight(&play->timing, local->values, time_s);
            keys_blend_morphs(animation->data,
                              play_time_s(play, animation, actor->appear_s, time_s), weight,
                              weights + actor->first_morph);
        }
    }
}

const Affine *local_pose_fixed(const LocalPose *local, int32_t joint) {
    const Joint *described = &local->scene->joints.items[joint];
    const FoldedTransforms *folded = &local->own[joint].folded;
    const bool is_driven = described->clip_joint != NONE || described->link != NULL ||
                           local->scene->actors.items[described->actor].plays.count > 0;
    return folded->is_fixed && !is_driven ? &folded->frame : NULL;
}

void local_pose_apply(const LocalPose *local, int32_t joint, double time_s, Machine *machine) {
    if (local->joints != NULL && local->joints[joint].blend == local->blend) {
        const Affine frame = local_transform_join(&local->joints[joint].transform);
        machine_transform(machine, &frame);
    } else {
        apply_own(local, joint, time_s, machine);
    }
}
