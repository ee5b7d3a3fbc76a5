#include "loader/acting/clip_plays.h"

#include "import/retarget/retarget.h"
#include "loader/statements.h"
#include "sim/rig/forward_kinematics.h"

/* A crowd of one kind shares the retargeting of a clip. */
typedef struct {
    const Clip *clip;
    RetargetRig rig;
    const Retargeted *baked;
} EarlierBake;

enum {
    REMEMBERED_BAKES = 64
};

typedef struct {
    Builder *builder;
    Arena arena;
    Evaluator *values;
    ForwardKinematics *fk;
    Affine *rest; /* beside the scene's joints */
    EarlierBake bakes[REMEMBERED_BAKES];
    size_t bake_count;
} Retargeting;

static const char NAMING_HINT[] =
    "a person has a left and a right foot, such as LeftFoot or ankle_l, each two bones below a hip";
static const char MOCAP_HINT[] = "any clip plays as it is with: mocap { file \"NAME.bvh\" }";

int32_t clip_play_add(Builder *builder, const Symbol *path, Place place) {
    Scene *scene = builder->scene;
    const Clip *clip = mocap_clip(builder, &(MocapDraft){.path = path, .place = place});
    if (clip == NULL) {
        return NONE;
    }
    const Animation animation = {.kind = ANIMATION_RETARGETED,
                                 .name = path->text,
                                 .duration_s =
                                     greater((double)clip->frame_count - 1, 0) * clip->frame_time_s,
                                 .data = clip};
    if (!BUILDER_PUSH(builder, &scene->animations, animation)) {
        return NONE;
    }
    builder->draft.actor.animations.count++;
    builder->draft.actor.has_root_motion = true;
    return (int32_t)scene->animations.count - 1;
}

/* A walker stands on its soles, wherever its text puts them. */
static void find_soles(const Scene *scene, const Actor *actor, RetargetRig *rig, Affine *rest) {
    double lowest = INFINITY;
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        int32_t *soles = rig->soles[leg];
        soles[SOLE_HEEL] = soles[SOLE_TOE] = NONE;
        for (int32_t i = 0; i < actor->legs.count; i++) {
            const Leg *given = &scene->legs.items[actor->legs.first + i];
            if (given->end - actor->joints.first == rig->person.parts[person_limb_top(leg) + 2]) {
                soles[SOLE_HEEL] = given->heel - actor->joints.first;
                soles[SOLE_TOE] = given->toe - actor->joints.first;
                lowest = lesser(lowest, rest[soles[SOLE_HEEL]].origin.y);
            }
        }
    }
    rig->floor = isfinite(lowest) ? lowest : 0;
}

static bool measure_rig(Retargeting *work, const Actor *actor, Place place, RetargetRig *rig) {
    const Scene *scene = work->builder->scene;
    const Span span = actor->joints;
    const Affine identity = affine_identity();
    for (int32_t root = span.first; root < span.first + span.count; root = fk_after(scene, root)) {
        fk_pose(work->fk, root, &identity, 0, work->rest);
    }
    Affine *rest = work->rest + span.first;
    SkeletonJoint *joints = arena_alloc(&work->arena, (size_t)span.count, sizeof *joints);
    if (joints == NULL) {
        return builder_out_of_memory(work->builder);
    }
    for (int32_t i = 0; i < span.count; i++) {
        const Joint *joint = &scene->joints.items[span.first + i];
        const int32_t parent = joint->parent != NONE ? joint->parent - span.first : NONE;
        joints[i] = (SkeletonJoint){
            joint->name, parent,
            parent != NONE ? vec3_distance(rest[i].origin, rest[parent].origin) : 0};
    }
    *rig = (RetargetRig){.joints = joints, .rest = rest, .joint_count = (size_t)span.count};
    if (!person_find(joints, rig->joint_count, &rig->person)) {
        fail(work->builder, place, "'%s' is not shaped like a person, so it cannot play a clip",
             actor->name);
        diag_hint(work->builder->diags, "%s", NAMING_HINT);
        return false;
    }
    find_soles(scene, actor, rig, rest);
    return true;
}

static bool are_alike(const RetargetRig *a, const RetargetRig *b) {
    bool is_alike = a->joint_count == b->joint_count &&
                    memcmp(&a->person, &b->person, sizeof a->person) == 0 &&
                    memcmp(a->soles, b->soles, sizeof a->soles) == 0;
    for (size_t i = 0; is_alike && i < a->joint_count; i++) {
        const Affine *first = &a->rest[i];
        const Affine *second = &b->rest[i];
        is_alike =
            a->joints[i].parent == b->joints[i].parent && vec3_distance(first->x, second->x) == 0 &&
            vec3_distance(first->y, second->y) == 0 && vec3_distance(first->z, second->z) == 0 &&
            vec3_distance(first->origin, second->origin) == 0;
    }
    return is_alike;
}

static const Retargeted *bake_clip(Retargeting *work, const Animation *animation,
                                   const RetargetRig *rig, Place place) {
    Builder *builder = work->builder;
    const Clip *clip = animation->data;
    for (size_t i = 0; i < work->bake_count && i < REMEMBERED_BAKES; i++) {
        if (work->bakes[i].clip == clip && are_alike(&work->bakes[i].rig, rig)) {
            return work->bakes[i].baked;
        }
    }
    Person performer;
    if (!performance_find_person(clip, &work->arena, &performer)) {
        fail(builder, place, "no person is found in %s", animation->name);
        diag_hint(builder->diags, "%s", NAMING_HINT);
        diag_hint(builder->diags, "%s", MOCAP_HINT);
        return NULL;
    }
    if (clip->is_animal) {
        diag_warning(builder->diags, place, "%s seems to show an animal, and is played as a person",
                     animation->name);
        diag_hint(builder->diags, "%s", MOCAP_HINT);
    }
    const Retargeted *baked = retarget(&builder->scene->arena, clip, &performer, rig);
    if (baked == NULL) {
        builder_out_of_memory(builder);
        return NULL;
    }
    builder_spend(builder, place, baked->count * (size_t)baked->track_count);
    work->bakes[work->bake_count++ % REMEMBERED_BAKES] = (EarlierBake){clip, *rig, baked};
    return baked;
}

static void finish_actor(Retargeting *work, const Actor *actor) {
    Scene *scene = work->builder->scene;
    RetargetRig rig = {0};
    for (int32_t i = 0; i < actor->plays.count && !work->builder->has_stopped; i++) {
        const Play *play = &scene->plays.items[actor->plays.first + i];
        Animation *animation = &scene->animations.items[play->animation];
        if (animation->kind != ANIMATION_RETARGETED) {
            continue;
        }
        if (rig.joints == NULL && !measure_rig(work, actor, play->place, &rig)) {
            return;
        }
        const Retargeted *baked = bake_clip(work, animation, &rig, play->place);
        if (baked != NULL) {
            animation->data = baked;
            animation->joints = baked->joints;
            animation->track_count = baked->track_count;
        }
    }
}

static bool begin(Retargeting *work) {
    const Scene *scene = work->builder->scene;
    work->values = scene->expressions->failed ? NULL : evaluator_create(scene->expressions);
    LocalPose *local =
        work->values != NULL ? local_pose_create(&work->arena, scene, work->values) : NULL;
    work->fk = local != NULL ? fk_create(&work->arena, scene, work->values, local) : NULL;
    work->rest = arena_alloc(&work->arena, scene->joints.count, sizeof *work->rest);
    return (work->fk != NULL && work->rest != NULL) || builder_out_of_memory(work->builder);
}

void clip_plays_finish(Builder *builder) {
    const Scene *scene = builder->scene;
    Retargeting work = {.builder = builder};
    for (size_t i = 0; i < scene->actors.count && builder->diags->error_count == 0; i++) {
        if (scene->actors.items[i].has_root_motion && (work.fk != NULL || begin(&work))) {
            finish_actor(&work, &scene->actors.items[i]);
        }
    }
    evaluator_destroy(work.values);
    arena_free(&work.arena);
}
