/* The pose in which a BVH file's angles are all 0 may be a T, an A or a heap, so nothing is taken
 * from it. Instead each frame gives a rough guess of a part's axes from the places of the joints.
 * Averaged in the frame of the part's own joint, the guesses give the one rotation from that joint
 * to the part. The joint's own rotation then tells the rest, such as a twist or a nod. */
#include "import/retarget/performance.h"

static const Vec3 FORWARD = {1, 0, 0};
static const Vec3 UP = {0, 1, 0};
static const Vec3 RIGHT = {0, 0, 1};

static const double SAMPLES_A_SECOND = 120;
static const double MOST_INTERVALS = 72000;

/* A limb that is bent by less than about this sine has its hinge guessed from the body's front. */
static const double TELLING_BEND = 0.15;

/* An ankle that moves this many leg lengths a second counts half as much for a flat foot. */
static const double STILL_ANKLE = 0.1;

/* A start that jumps by this many leg lengths, this many times as fast as what follows, is a pose
 * for calibration and no part of the motion. Filtering smears the jump over a few frames. */
static const double CALIBRATION_JUMP = 0.25;
static const double CALIBRATION_RATIO = 6;
static const double CALIBRATION_S = 0.1;
static const double CALIBRATION_FRAMES = 30;

static void pose_clip(const Clip *clip, double time_s, Affine *joints) {
    for (size_t i = 0; i < clip->joint_count; i++) {
        const Affine local = clip_joint_at(clip, i, time_s);
        const int32_t parent = clip->joints[i].parent;
        joints[i] = parent < 0 ? local : affine_multiply(&joints[parent], &local);
    }
}

bool performance_find_person(const Clip *clip, Arena *arena, Person *person) {
    SkeletonJoint *joints = arena_alloc(arena, clip->joint_count, sizeof *joints);
    for (size_t i = 0; joints != NULL && i < clip->joint_count; i++) {
        const int32_t parent = clip->joints[i].parent;
        joints[i] = (SkeletonJoint){clip->joints[i].name, parent,
                                    parent < 0 ? 0 : vec3_length(clip_joint_at(clip, i, 0).origin)};
    }
    return joints != NULL && person_find(joints, clip->joint_count, person);
}

static Affine axes_of(Vec3 x, Vec3 z) {
    x = vec3_unit_or(x, FORWARD);
    z = vec3_unit_or(vec3_across(z, x), vec3_perpendicular(x));
    return (Affine){.x = x, .y = vec3_cross(z, x), .z = z};
}

Affine bone_frame(Vec3 top, Vec3 end, Vec3 hinge) {
    Affine frame = axes_of(vec3_sub(end, top), hinge);
    frame.origin = top;
    return frame;
}

static Vec3 step_between(const BodyFrames *body, int from, int to) {
    return vec3_sub(body->parts[to].origin, body->parts[from].origin);
}

double body_leg_length(const BodyFrames *body) {
    double length = 0;
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        const int hip = person_limb_top(leg);
        length += vec3_length(step_between(body, hip, hip + 1)) +
                  vec3_length(step_between(body, hip + 1, hip + 2));
    }
    return length / PERSON_LEGS;
}

/* Its z is as long as the guess is sure. A knee folds backwards, and an elbow forwards. */
static Affine guess_bone(const BodyFrames *body, int limb, int bone, Vec3 ahead) {
    const int top = person_limb_top(limb);
    const Vec3 upper = vec3_unit_or(step_between(body, top, top + 1), UP);
    const Vec3 lower = vec3_unit_or(step_between(body, top + 1, top + 2), upper);
    const Vec3 bent = vec3_cross(upper, lower);
    const Vec3 usual = vec3_cross(upper, vec3_scale(ahead, limb < PERSON_LEGS ? -1 : 1));
    return (Affine){.x = bone == 0 ? upper : lower,
                    .z = vec3_add_scaled(vec3_scale(bent, vec3_length(bent)), usual,
                                         TELLING_BEND * TELLING_BEND)};
}

/* The x and z of each part, from the places of the joints alone. `toes` run from the ankles. */
static BodyFrames guess_axes(const Person *person, const BodyFrames *body, const Vec3 *toes) {
    BodyFrames guess = {0};
    const bool has_arms = person->parts[PERSON_CHEST] >= 0;
    const Vec3 hips = vec3_unit_or(step_between(body, PERSON_HIP_L, PERSON_HIP_R), RIGHT);
    const Vec3 shoulders =
        vec3_unit_or(step_between(body, PERSON_SHOULDER_L, PERSON_SHOULDER_R), hips);
    const Vec3 back =
        has_arms ? vec3_unit_or(vec3_add(step_between(body, PERSON_HIP_L, PERSON_SHOULDER_L),
                                         step_between(body, PERSON_HIP_R, PERSON_SHOULDER_R)),
                                UP)
                 : UP;
    guess.parts[PERSON_PELVIS] = (Affine){.x = vec3_cross(back, hips), .z = hips};
    guess.parts[PERSON_CHEST] = (Affine){.x = vec3_cross(back, shoulders), .z = shoulders};
    /* People hold their heads more level than their backs. */
    guess.parts[PERSON_HEAD] = (Affine){
        .x = vec3_cross(vec3_mix(back, UP, 0.6 * greater(back.y, 0)), shoulders), .z = shoulders};
    for (int limb = 0; limb < PERSON_LIMBS; limb++) {
        const Vec3 ahead = guess.parts[limb < PERSON_LEGS ? PERSON_PELVIS : PERSON_CHEST].x;
        Affine *parts = &guess.parts[person_limb_top(limb)];
        parts[0] = guess_bone(body, limb, 0, ahead);
        parts[1] = guess_bone(body, limb, 1, ahead);
        parts[2] = parts[1];
        if (limb < PERSON_LEGS) {
            const Vec3 along = vec3_unit_or(vec3_across(toes[limb], UP), vec3_across(ahead, UP));
            parts[2] = (Affine){.x = along, .z = vec3_cross(along, UP)};
        }
    }
    return guess;
}

static BodyFrames gather_parts(const Person *person, const Affine *joints, Vec3 *toes) {
    BodyFrames body;
    for (int part = 0; part < PERSON_PARTS; part++) {
        body.parts[part] =
            person->parts[part] >= 0 ? joints[person->parts[part]] : affine_identity();
    }
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        const Vec3 ankle = body.parts[person_limb_top(leg) + 2].origin;
        toes[leg] =
            vec3_sub(person->toes[leg] >= 0 ? joints[person->toes[leg]].origin : ankle, ankle);
    }
    return body;
}

BodyFrames body_frames_at_rest(const Person *person, const Affine *joints) {
    Vec3 toes[PERSON_LEGS];
    const BodyFrames body = gather_parts(person, joints, toes);
    BodyFrames rest = guess_axes(person, &body, toes);
    for (int part = 0; part < PERSON_PARTS; part++) {
        rest.parts[part] = axes_of(rest.parts[part].x, rest.parts[part].z);
        rest.parts[part].origin = body.parts[part].origin;
    }
    return rest;
}

static double furthest_move(const BodyFrames *from, const BodyFrames *to) {
    double furthest = 0;
    for (int part = 0; part < PERSON_PARTS; part++) {
        furthest =
            greater(furthest, vec3_distance(from->parts[part].origin, to->parts[part].origin));
    }
    return furthest;
}

static BodyFrames parts_in_frame(const Clip *clip, const Person *person, size_t frame,
                                 Affine *joints) {
    Vec3 toes[PERSON_LEGS];
    pose_clip(clip, (double)frame * clip->frame_time_s, joints);
    return gather_parts(person, joints, toes);
}

static double first_time_s(const Clip *clip, const Person *person, Affine *joints) {
    const size_t latest = (size_t)clamp(CALIBRATION_S / clip->frame_time_s, 1, CALIBRATION_FRAMES);
    const BodyFrames first = parts_in_frame(clip, person, 0, joints);
    BodyFrames now = parts_in_frame(clip, person, 1, joints);
    double fastest = furthest_move(&first, &now);
    for (size_t frame = 1; frame <= latest && frame + 1 < clip->frame_count; frame++) {
        const BodyFrames next = parts_in_frame(clip, person, frame + 1, joints);
        const double move = furthest_move(&now, &next);
        if (furthest_move(&first, &now) > CALIBRATION_JUMP * body_leg_length(&now) &&
            fastest > CALIBRATION_RATIO * move) {
            return (double)frame * clip->frame_time_s;
        }
        fastest = greater(fastest, move);
        now = next;
    }
    return 0;
}

/* A foot is flat when its ankle is still. */
static double trust_in(const Performance *performance, size_t sample, int part) {
    if (part != PERSON_ANKLE_L && part != PERSON_ANKLE_R) {
        return 1;
    }
    const BodyFrames *body = &performance->samples[sample];
    const double moved =
        sample > 0 ? vec3_distance(body->parts[part].origin, body[-1].parts[part].origin) : 0;
    if (moved == 0) {
        return 1e-6; /* a frame that is merely repeated */
    }
    const double speed = moved / (STILL_ANKLE * body_leg_length(body) * performance->interval_s);
    return isfinite(speed) ? 1 / (1 + speed * speed * speed * speed) : 0;
}

static void turn_to_anatomy(const Performance *performance, const BodyFrames *sums) {
    for (size_t i = 0; i < performance->count; i++) {
        Affine *parts = performance->samples[i].parts;
        for (int part = 0; part < PERSON_PARTS; part++) {
            const Affine offset = axes_of(sums->parts[part].x, sums->parts[part].z);
            parts[part] = affine_multiply(&parts[part], &offset);
        }
        for (int bone = 0; bone < 2 * PERSON_LIMBS; bone++) {
            Affine *top = &parts[person_limb_top(bone / 2) + bone % 2];
            *top = bone_frame(top->origin, top[1].origin, top->z);
        }
    }
}

bool performance_study(Performance *performance, const Clip *clip, const Person *person,
                       Arena *arena) {
    const double length_s = greater((double)clip->frame_count - 1, 1) * clip->frame_time_s;
    const double intervals = clamp(round(length_s * SAMPLES_A_SECOND), 1, MOST_INTERVALS);
    *performance = (Performance){
        .person = *person, .count = (size_t)intervals + 1, .interval_s = length_s / intervals};
    performance->samples = arena_alloc(arena, performance->count, sizeof *performance->samples);
    Affine *joints = arena_alloc(arena, clip->joint_count, sizeof *joints);
    if (performance->samples == NULL || joints == NULL) {
        return false;
    }
    const double first_s = first_time_s(clip, person, joints);
    BodyFrames sums = {0};
    for (size_t i = 0; i < performance->count; i++) {
        Vec3 toes[PERSON_LEGS];
        BodyFrames *body = &performance->samples[i];
        pose_clip(clip, mix(first_s, length_s, (double)i / intervals), joints);
        *body = gather_parts(person, joints, toes);
        const BodyFrames guess = guess_axes(person, body, toes);
        for (int part = 0; part < PERSON_PARTS; part++) {
            const double trust = trust_in(performance, i, part);
            const Affine *joint = &body->parts[part];
            Affine *sum = &sums.parts[part];
            sum->x = vec3_add_scaled(sum->x, affine_transposed_vector(joint, guess.parts[part].x),
                                     trust);
            sum->z = vec3_add_scaled(sum->z, affine_transposed_vector(joint, guess.parts[part].z),
                                     trust);
        }
        performance->leg_length += body_leg_length(body) / (double)performance->count;
    }
    turn_to_anatomy(performance, &sums);
    return true;
}
