#include "sim/rig/root_motion.h"

#include "import/retarget/retarget.h"
#include "sim/rig/leg_bend.h"

static const Vec3 UP = {0, 1, 0};

/* As shares of a leg: the span over which the ground's slope is taken, and how far the hips sink.
 */
static const double SLOPE_SPAN = 0.15;
static const double MOST_SINKING = 0.3;

typedef struct {
    const Play *play;
    const Animation *animation;
    const Retargeted *baked; /* NULL for a play of another kind */
    double weight;
} ClipPlay;

static ClipPlay clip_play(const World *world, const Actor *actor, int32_t index, double time_s) {
    const Play *play = &world->scene->plays.items[actor->plays.first + index];
    const Animation *animation = &world->scene->animations.items[play->animation];
    const bool is_clip = animation->kind == ANIMATION_RETARGETED;
    return (ClipPlay){play, animation, is_clip ? animation->data : NULL,
                      is_clip ? timing_weight(&play->timing, world->values, time_s) : 0};
}

double root_motion_weight(const World *world, int32_t actor, double time_s) {
    const Actor *player = &world->scene->actors.items[actor];
    double weight = 0;
    for (int32_t i = 0; player->has_root_motion && i < player->plays.count; i++) {
        weight = mix(weight, 1, clip_play(world, player, i, time_s).weight);
    }
    return weight;
}

static RootState root_at(const Retargeted *baked, double time_s) {
    double share = 0;
    const RetargetSample *sample = &baked->samples[retargeted_sample_at(baked, time_s, &share)];
    return (RootState){.position = vec2_mix(sample[0].position, sample[1].position, share),
                       .heading = mix(sample[0].heading, sample[1].heading, share)};
}

/* Moves a state as the clip's root moves between two of its times. */
static void travel(const Retargeted *baked, double from_s, double to_s, double scale,
                   RootState *state) {
    const RootState from = root_at(baked, from_s);
    const RootState to = root_at(baked, to_s);
    const Vec2 step = map_turned(heading_direction(state->heading - from.heading),
                                 vec2_sub(to.position, from.position));
    state->position = vec2_add_scaled(state->position, step, scale);
    state->heading += to.heading - from.heading;
}

double root_motion_step(const World *world, int32_t actor, const RootState *from, RootState *to,
                        double time_s) {
    const Actor *player = &world->scene->actors.items[actor];
    const double scale = world->rigs[actor].scale;
    double turned = 0;
    for (int32_t i = 0; i < player->plays.count && !world->rigs[actor].stays; i++) {
        const ClipPlay clip = clip_play(world, player, i, time_s);
        if (clip.baked == NULL || clip.weight <= 0) {
            continue;
        }
        double start_s =
            play_time_s(clip.play, clip.animation, player->appear_s, time_s - world->timestep_s);
        const double end_s = play_time_s(clip.play, clip.animation, player->appear_s, time_s);
        RootState moved = *from;
        if (end_s < start_s) {
            travel(clip.baked, start_s, clip.animation->duration_s, scale, &moved);
            start_s = 0;
        }
        travel(clip.baked, start_s, end_s, scale, &moved);
        const double ahead =
            vec2_dot(vec2_sub(moved.position, from->position), heading_direction(from->heading));
        to->position = vec2_mix(to->position, moved.position, clip.weight);
        to->heading = mix(to->heading, moved.heading, clip.weight);
        to->speed = mix(to->speed, ahead / world->timestep_s, clip.weight);
        turned = mix(turned, moved.heading - from->heading, clip.weight);
    }
    return turned;
}

/* The change that takes a foot from the level of the actor's frame to the ground under it. */
static Affine onto_ground(const Ground *ground, Vec3 origin, Vec3 sole, double span,
                          double weight) {
    const double rise =
        ground_height(ground, sole.x, sole.z) - ground_height(ground, origin.x, origin.z);
    const Vec3 normal = {ground_height(ground, sole.x - span / 2, sole.z) -
                             ground_height(ground, sole.x + span / 2, sole.z),
                         span,
                         ground_height(ground, sole.x, sole.z - span / 2) -
                             ground_height(ground, sole.x, sole.z + span / 2)};
    Affine change = affine_rotation_between(
        UP, vec3_unit_or(vec3_mix(vec3_scale(UP, span), normal, weight), UP));
    const Vec3 pivot = {sole.x, origin.y, sole.z};
    change.origin =
        vec3_sub(vec3_add_scaled(pivot, UP, weight * rise), affine_vector(&change, pivot));
    return change;
}

/* The hips go down with the lower foot, so that it stays in reach. */
static void fit_to_ground(const World *world, int32_t actor, const Retargeted *baked, double weight,
                          Vec3 origin, Pose *pose, bool is_reached[PERSON_LEGS]) {
    const Scene *scene = world->scene;
    const int32_t first = scene->actors.items[actor].joints.first;
    Affine *joints = pose->joints;
    int32_t legs[PERSON_LEGS][3];
    Affine feet[PERSON_LEGS];
    Affine changes[PERSON_LEGS];
    double sinking = 0;
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        for (int i = 0; i < 3; i++) {
            legs[leg][i] = first + baked->person.parts[person_limb_top(leg) + i];
        }
        const Affine *ankle = &joints[legs[leg][2]];
        const Vec3 hip = joints[legs[leg][0]].origin;
        const Vec3 sole = vec3_mix(joints[first + baked->soles[leg][SOLE_HEEL]].origin,
                                   joints[first + baked->soles[leg][SOLE_TOE]].origin, 0.5);
        const double length = vec3_distance(hip, ankle->origin);
        changes[leg] = onto_ground(&scene->ground, origin, sole, SLOPE_SPAN * length, weight);
        feet[leg] = affine_multiply(&changes[leg], ankle);
        const Vec3 down = vec3_sub(hip, feet[leg].origin);
        const double above = sqrt(greater(length * length - down.x * down.x - down.z * down.z, 0));
        sinking = greater(sinking, lesser(down.y - above, MOST_SINKING * length));
    }
    const int32_t pelvis = first + baked->person.parts[PERSON_PELVIS];
    for (int32_t joint = pelvis; joint < fk_after(scene, pelvis); joint++) {
        joints[joint].origin.y -= sinking;
    }
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        is_reached[leg] = leg_bend(scene, joints, legs[leg], &feet[leg]);
        const int32_t loose = first + baked->person.loose_feet[leg];
        if (loose >= first) {
            fk_swing(scene, joints, loose, NONE, &changes[leg],
                     affine_point(&changes[leg], joints[loose].origin));
        }
    }
}

/* A later play that poses the leg, or anything above it, moves the foot off its place. */
static bool is_overruled(const World *world, const Actor *actor, int32_t play, int32_t ankle,
                         double time_s) {
    const Scene *scene = world->scene;
    for (int32_t i = play + 1; i < actor->plays.count; i++) {
        const Play *later = &scene->plays.items[actor->plays.first + i];
        const Animation *animation = &scene->animations.items[later->animation];
        for (int32_t track = 0;
             timing_holds(&later->timing, time_s) && track < animation->track_count; track++) {
            const int32_t posed = actor->joints.first + animation->joints[track];
            if (posed <= ankle && ankle < fk_after(scene, posed)) {
                return true;
            }
        }
    }
    return false;
}

static void flag_contacts(const Actor *actor, const ClipPlay *clip, int leg, Pose *pose) {
    const Retargeted *baked = clip->baked;
    const double within_s = play_time_s(clip->play, clip->animation, actor->appear_s, pose->time_s);
    for (int point = 0; point < SOLE_POINTS; point++) {
        pose->contacts[actor->joints.first + baked->soles[leg][point]] = false;
    }
    if (clip->play->loops && !baked->closes && retargeted_seam(baked, within_s) > 0) {
        return;
    }
    double share = 0;
    const RetargetSample *sample = &baked->samples[retargeted_sample_at(baked, within_s, &share)];
    for (int point = 0; point < SOLE_POINTS; point++) {
        pose->contacts[actor->joints.first + baked->soles[leg][point]] |=
            sample[0].is_down[leg][point] && sample[1].is_down[leg][point];
    }
}

void root_motion_place_feet(const World *world, int32_t actor, Vec3 origin, Pose *pose) {
    const Actor *player = &world->scene->actors.items[actor];
    const double weight = root_motion_weight(world, actor, pose->time_s);
    if (weight <= 0) {
        return;
    }
    int32_t top = player->plays.count;
    ClipPlay clip = {0};
    while (clip.baked == NULL || clip.weight <= 0) {
        clip = clip_play(world, player, --top, pose->time_s);
    }
    bool is_reached[PERSON_LEGS] = {true, true};
    if (ground_is_uneven(&world->scene->ground) && !world->rigs[actor].is_carried) {
        fit_to_ground(world, actor, clip.baked, weight, origin, pose, is_reached);
    }
    for (int leg = 0; leg < PERSON_LEGS && clip.weight >= 1; leg++) {
        const int32_t ankle =
            player->joints.first + clip.baked->person.parts[person_limb_top(leg) + 2];
        if (is_reached[leg] && !is_overruled(world, player, top, ankle, pose->time_s)) {
            flag_contacts(player, &clip, leg, pose);
        }
    }
}
