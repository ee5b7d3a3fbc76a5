#include "sim/rig/local_pose.h"

#include "sim/rig/sources/samplers.h"

typedef struct {
    LocalTransform transform;
    uint64_t blend; /* the number of the blend that set it */
    Quat rest;
} LocalJoint;

struct LocalPose {
    const Scene *scene;
    Evaluator *values;
    FoldedTransforms *own;
    LocalJoint *joints; /* NULL for a scene with no plays */
    bool *has_rest;     /* of each actor */
    uint64_t blend;     /* the number of the latest */
};

LocalPose *local_pose_create(Arena *arena, const Scene *scene, Evaluator *values) {
    LocalPose *local = arena_alloc(arena, 1, sizeof *local);
    if (local == NULL) {
        return NULL;
    }
    *local = (LocalPose){.scene = scene, .values = values, .blend = 1};
    local->own = arena_alloc(arena, scene->joints.count, sizeof *local->own);
    local->has_rest = arena_alloc(arena, scene->actors.count, sizeof *local->has_rest);
    if (local->own == NULL || local->has_rest == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < scene->joints.count; i++) {
        local->own[i] = transforms_fold(scene, values, scene->joints.items[i].transforms);
    }
    if (scene->plays.count == 0) {
        return local;
    }
    local->joints = arena_alloc(arena, scene->joints.count, sizeof *local->joints);
    return local->joints != NULL ? local : NULL;
}

static void apply_own(const LocalPose *local, int32_t index, double time_s, Machine *machine) {
    const Joint *joint = &local->scene->joints.items[index];
    if (joint->clip_joint != NONE) {
        const Actor *actor = &local->scene->actors.items[joint->actor];
        const double clip_time_s = greater(time_s - actor->appear_s, 0);
        const Affine frame = clip_joint_at(actor->clip, (size_t)joint->clip_joint, clip_time_s);
        machine_transform(machine, &frame);
    } else if (local->own[index].is_fixed) {
        machine_transform(machine, &local->own[index].frame);
    } else {
        transforms_apply(local->scene, local->values, joint->transforms, machine);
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

/* One that does not loop holds its last pose. */
static double time_within(const Animation *animation, const Play *play, const Actor *actor,
                          double time_s) {
    const double played_s = greater(time_s - play_begin_s(play, actor->appear_s), 0);
    const double within_s = play->start_s + play->rate * played_s;
    return play->loops && animation->duration_s > 0 ? fmod(within_s, animation->duration_s)
                                                    : lesser(within_s, animation->duration_s);
}

static void blend_track(LocalPose *local, int32_t index, TrackRequest *request, double weight,
                        double time_s) {
    LocalJoint *joint = &local->joints[index];
    if (joint->blend != local->blend) {
        joint->blend = local->blend;
        joint->transform = own_transform(local, index, time_s);
    }
    request->place = joint->transform.parts.translation;
    const Affine frame = track_sample(request);
    const LocalTransform sample = local_transform_split(&frame);
    joint->transform =
        weight < 1 ? local_transform_mix(&joint->transform, &sample, weight, joint->rest) : sample;
}

static bool is_at_or_under(const Scene *scene, int32_t joint, int32_t top) {
    return joint >= top && joint <= top + scene->joints.items[top].descendant_count;
}

void local_pose_blend(LocalPose *local, int32_t joint, bool and_below, double time_s) {
    const Scene *scene = local->scene;
    const int32_t owner = scene->joints.items[joint].actor;
    const Actor *actor = &scene->actors.items[owner];
    local->blend++;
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
                                .time_s = time_within(animation, play, actor, time_s)};
        for (; request.track < animation->track_count; request.track++) {
            const int32_t posed = actor->joints.first + animation->joints[request.track];
            if (is_at_or_under(scene, joint, posed) ||
                (and_below && is_at_or_under(scene, posed, joint))) {
                blend_track(local, posed, &request, weight, time_s);
            }
        }
    }
}

void local_pose_apply(const LocalPose *local, int32_t joint, double time_s, Machine *machine) {
    if (local->joints != NULL && local->joints[joint].blend == local->blend) {
        const Affine frame = local_transform_join(&local->joints[joint].transform);
        machine_transform(machine, &frame);
    } else {
        apply_own(local, joint, time_s, machine);
    }
}
