#include "import/retarget/retarget.h"

#include "base/elementary.h"
#include "import/retarget/body_fit.h"

static const Quat NO_TURN = {0, 0, 0, 1};

/* The root follows the hips' place and their heading over these times, and so leaves their sway. */
static const double POSITION_SMOOTHING_S = 0.3;
static const double HEADING_SMOOTHING_S = 0.7;

/* A clip that ends less turned than this only swings its hips, and keeps straight when repeated. */
static const double LEAST_TURN_DEG = 15;

static const double CLOSED_COSINE =
    0.99999; /* between the quaternions of the first and last pose */

/* How a track's joint turns in the actor's frame: as one part does, a share of the way from another
 * along a spine or a neck, or with -1 along with its parent. */
typedef struct {
    int32_t parent; /* a track, or -1 */
    int from, to;
    double share;
    Affine frame; /* in the sample at hand */
    Quat turn;    /* likewise, from its rest */
} TrackRule;

typedef struct {
    const RetargetRig *rig;
    Performance performance;
    RestingBody rest;
    SoleTrack soles[PERSON_LEGS];
    int32_t *track_of; /* for each joint, or -1 */
    TrackRule *rules;
    Retargeted *baked;
} Baking;

/* A rig with no `leg` stands on the floor under its ankle and its toe. */
static void find_soles(Baking *baking) {
    const RetargetRig *rig = baking->rig;
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        const int32_t loose = rig->person.loose_feet[leg];
        const int32_t ankle = loose >= 0 ? loose : rig->person.parts[person_limb_top(leg) + 2];
        const int32_t toe = rig->person.toes[leg];
        for (int point = 0; point < SOLE_POINTS; point++) {
            const int32_t given = rig->soles[leg][point];
            const int32_t joint = given >= 0 ? given : point == SOLE_TOE && toe >= 0 ? toe : ankle;
            Vec3 *sole = &baking->rest.soles[leg][point];
            *sole = rig->rest[joint].origin;
            sole->y = given >= 0 ? sole->y : lesser(sole->y, rig->floor);
            baking->baked->soles[leg][point] = joint;
        }
    }
}

static void spread_between(const Baking *baking, int from, int to) {
    const RetargetRig *rig = baking->rig;
    const int32_t top = rig->person.parts[from];
    const int32_t end = rig->person.parts[to];
    if (end < 0 || baking->performance.person.parts[to] < 0) {
        return;
    }
    int count = 0;
    for (int32_t joint = end; joint > top; joint = rig->joints[joint].parent) {
        count++;
    }
    int left = count;
    for (int32_t joint = end; joint > top; joint = rig->joints[joint].parent, left--) {
        TrackRule *rule = &baking->rules[baking->track_of[joint]];
        if (rule->to < 0) {
            *rule = (TrackRule){
                .parent = rule->parent, .from = from, .to = to, .share = (double)left / count};
        }
    }
}

static bool is_shared(const Baking *baking, int part) {
    return baking->rig->person.parts[part] >= 0 && baking->performance.person.parts[part] >= 0;
}

static void mark_way_to(const Baking *baking, int32_t joint) {
    for (; joint >= 0; joint = baking->rig->joints[joint].parent) {
        baking->track_of[joint] = 1;
    }
}

static void follow_part(const Baking *baking, int32_t joint, int part) {
    TrackRule *rule = &baking->rules[baking->track_of[joint]];
    *rule = (TrackRule){.parent = rule->parent, .from = part, .to = part};
}

static void assign_parts(const Baking *baking) {
    const Person *person = &baking->rig->person;
    int32_t *moving = baking->baked->moving;
    for (int part = PERSON_PARTS - 1; part >= 0; part--) {
        if (is_shared(baking, part)) {
            follow_part(baking, person->parts[part], part);
        }
    }
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        const int32_t foot = person->loose_feet[leg];
        moving[leg] = foot >= 0 ? baking->track_of[foot] : -1;
        if (foot >= 0) {
            follow_part(baking, foot, person_limb_top(leg) + 2);
        }
    }
    moving[MOVING_PELVIS] = baking->track_of[person->parts[PERSON_PELVIS]];
    spread_between(baking, PERSON_PELVIS, PERSON_CHEST);
    spread_between(baking, is_shared(baking, PERSON_CHEST) ? PERSON_CHEST : PERSON_PELVIS,
                   PERSON_HEAD);
}

/* Every joint on the way to a part has a track, so that none of its own motion spoils the clip's.
 */
static bool plan_tracks(Baking *baking, Arena *arena, Arena *scratch) {
    const RetargetRig *rig = baking->rig;
    Retargeted *baked = baking->baked;
    int32_t *track_of = baking->track_of = arena_alloc(scratch, rig->joint_count, sizeof *track_of);
    int32_t *joints = arena_alloc(arena, rig->joint_count, sizeof *joints);
    baking->rules = arena_alloc(scratch, rig->joint_count, sizeof *baking->rules);
    if (track_of == NULL || joints == NULL || baking->rules == NULL) {
        return false;
    }
    for (int part = 0; part < PERSON_PARTS; part++) {
        mark_way_to(baking, is_shared(baking, part) ? rig->person.parts[part] : -1);
    }
    mark_way_to(baking, rig->person.loose_feet[0]);
    mark_way_to(baking, rig->person.loose_feet[1]);
    for (size_t joint = 0; joint < rig->joint_count; joint++) {
        const int32_t parent = rig->joints[joint].parent;
        track_of[joint] = track_of[joint] != 0 ? baked->track_count++ : -1;
        if (track_of[joint] >= 0) {
            joints[track_of[joint]] = (int32_t)joint;
            baking->rules[track_of[joint]] =
                (TrackRule){.parent = parent >= 0 ? track_of[parent] : -1, .to = -1};
        }
    }
    assign_parts(baking);
    baked->joints = joints;
    return true;
}

static bool find_root_motion(const Baking *baking, RetargetSample *samples, Arena *scratch) {
    const Performance *performance = &baking->performance;
    const size_t count = performance->count;
    double *series = arena_alloc(scratch, count, 5 * sizeof *series);
    if (series == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const Affine *pelvis = &performance->samples[i].parts[PERSON_PELVIS];
        series[i] = pelvis->origin.x;
        series[count + i] = pelvis->origin.z;
        series[2 * count + i] = pelvis->z.x;
        series[3 * count + i] = pelvis->z.z;
    }
    for (size_t k = 0; k < 4; k++) {
        const double span_s = k < 2 ? POSITION_SMOOTHING_S : HEADING_SMOOTHING_S;
        smooth_series(series + k * count, series + 4 * count, count,
                      (size_t)lesser(span_s / performance->interval_s, (double)count));
    }
    for (size_t i = 0; i < count; i++) {
        samples[i].position = (Vec2){series[i], series[count + i]};
        if (i > 0) {
            const Vec2 right = {series[2 * count + i], series[3 * count + i]};
            const Vec2 before = {series[2 * count + i - 1], series[3 * count + i - 1]};
            samples[i].heading = samples[i - 1].heading +
                                 exact_atan2(vec2_cross(right, before), vec2_dot(right, before));
        }
    }
    const double turn = samples[count - 1].heading;
    for (size_t i = 0; i < count && fabs(turn) < radians(LEAST_TURN_DEG); i++) {
        samples[i].heading -= turn * (double)i / (double)(count - 1);
    }
    return true;
}

static FrameParts local_parts(const Affine *parent, const Affine *frame) {
    Affine inverse = affine_identity();
    affine_invert(parent, &inverse);
    const Affine local = affine_multiply(&inverse, frame);
    return quat_split_frame(&local);
}

static void bake_sample(const Baking *baking, size_t index, RetargetSample *sample,
                        Quat *rotations) {
    const Retargeted *baked = baking->baked;
    Affine to_root = affine_rotation((Vec3){0, 1, 0}, -sample->heading);
    to_root.origin = affine_vector(&to_root, (Vec3){-sample->position.x, 0, -sample->position.y});
    Affine changes[PERSON_PARTS];
    Quat turns[PERSON_PARTS];
    for (int part = 0; part < PERSON_PARTS; part++) {
        const Affine posed =
            affine_multiply(&to_root, &baking->performance.samples[index].parts[part]);
        changes[part] = part_change(&baking->rest.frames.parts[part], &posed);
        turns[part] = quat_from_frame(&changes[part]);
    }
    const Affine identity = affine_identity();
    for (int32_t track = 0; track < baked->track_count; track++) {
        TrackRule *rule = &baking->rules[track];
        const TrackRule *parent = rule->parent >= 0 ? &baking->rules[rule->parent] : NULL;
        rule->turn = rule->to >= 0    ? quat_slerp(turns[rule->from], turns[rule->to], rule->share)
                     : parent != NULL ? parent->turn
                                      : NO_TURN;
        /* Only the places of the moving tracks, and of those above them, are used. */
        const Affine change =
            quat_to_frame(rule->turn, rule->to >= 0 ? changes[rule->to].origin : identity.origin);
        rule->frame = affine_multiply(&change, &baking->rig->rest[baked->joints[track]]);
        const FrameParts local =
            local_parts(parent != NULL ? &parent->frame : &identity, &rule->frame);
        rotations[track] = local.rotation;
        for (int i = 0; i < MOVING_TRACKS; i++) {
            sample->places[i] = track == baked->moving[i] ? local.translation : sample->places[i];
        }
    }
    for (int k = 0; k < PERSON_LEGS * SOLE_POINTS; k++) {
        sample->is_down[k / SOLE_POINTS][k % SOLE_POINTS] =
            baking->soles[k / SOLE_POINTS].samples[index].is_down[k % SOLE_POINTS];
    }
}

static bool bake(const Baking *baking, Arena *arena, Arena *scratch) {
    const RetargetRig *rig = baking->rig;
    Retargeted *baked = baking->baked;
    const size_t tracks = (size_t)baked->track_count;
    baked->count = baking->performance.count;
    baked->interval_s = baking->performance.interval_s;
    FrameParts *rest = arena_alloc(arena, tracks, sizeof *rest);
    RetargetSample *samples = arena_alloc(arena, baked->count, sizeof *samples);
    Quat *rotations = arena_alloc(arena, baked->count, tracks * sizeof *rotations);
    if (rest == NULL || samples == NULL || rotations == NULL ||
        !find_root_motion(baking, samples, scratch)) {
        return false;
    }
    for (size_t i = 0; i < baked->count; i++) {
        bake_sample(baking, i, &samples[i], rotations + i * tracks);
    }
    const Affine identity = affine_identity();
    const Quat *last = rotations + (baked->count - 1) * tracks;
    baked->closes = true;
    for (size_t track = 0; track < tracks; track++) {
        const int32_t parent = rig->joints[baked->joints[track]].parent;
        rest[track] = local_parts(parent >= 0 ? &rig->rest[parent] : &identity,
                                  &rig->rest[baked->joints[track]]);
        baked->closes &= fabs(quat_dot(rotations[track], last[track])) > CLOSED_COSINE;
    }
    baked->rest = rest;
    baked->samples = samples;
    baked->rotations = rotations;
    return true;
}

const Retargeted *retarget(Arena *arena, const Clip *clip, const Person *performer,
                           const RetargetRig *rig) {
    Arena scratch = {0};
    Baking baking = {.rig = rig,
                     .rest.frames = body_frames_at_rest(&rig->person, rig->rest),
                     .baked = arena_alloc(arena, 1, sizeof(Retargeted))};
    if (baking.baked == NULL) {
        return NULL;
    }
    baking.baked->person = rig->person;
    find_soles(&baking);
    const bool is_done = performance_study(&baking.performance, clip, performer, &scratch) &&
                         body_fit(&baking.performance, &baking.rest, &scratch, baking.soles) &&
                         plan_tracks(&baking, arena, &scratch) && bake(&baking, arena, &scratch);
    arena_free(&scratch);
    return is_done ? baking.baked : NULL;
}
