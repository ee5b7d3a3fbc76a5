/* A person's clip, baked onto another person's joints: with the clip's angles, the rig's own bone
 * lengths, feet that stand still on a floor at 0, and the travel kept apart as root motion. */
#ifndef KINRENDER_IMPORT_RETARGET_RETARGET_H
#define KINRENDER_IMPORT_RETARGET_RETARGET_H

#include "import/retarget/foot_lock.h"
#include "import/retarget/performance.h"

typedef struct {
    Person person;
    const SkeletonJoint *joints;
    const Affine *rest; /* each joint as it stands, in the actor's frame */
    double floor;       /* the height that it stands on there */
    size_t joint_count;
    int32_t soles[PERSON_LEGS][SOLE_POINTS]; /* the joints that a gait stands on, or -1 */
} RetargetRig;

/* The tracks that move as well as turn: each loose foot's, if there is one, and the pelvis's. */
enum {
    MOVING_PELVIS = PERSON_LEGS,
    MOVING_TRACKS
};

typedef struct {
    Vec2 position;              /* x and z of the frame that the pose is given in */
    double heading;             /* of that frame, in radians; never wrapped */
    Vec3 places[MOVING_TRACKS]; /* their translations */
    bool is_down[PERSON_LEGS][SOLE_POINTS];
} RetargetSample;

typedef struct {
    const int32_t *joints; /* of each track */
    const FrameParts *rest;
    int32_t track_count;
    int32_t moving[MOVING_TRACKS]; /* tracks, or -1 */
    const RetargetSample *samples;
    const Quat *rotations; /* a row of tracks for each sample */
    size_t count;          /* at least 2 */
    double interval_s;
    bool closes; /* its last pose is its first */
    Person person;
    int32_t soles[PERSON_LEGS][SOLE_POINTS]; /* the joints whose contacts are flagged */
} Retargeted;

/* It lives in the arena. NULL when memory runs out. */
const Retargeted *retarget(Arena *arena, const Clip *clip, const Person *performer,
                           const RetargetRig *rig);

/* The sample before a time, and the share of the way from it to the next. */
static inline size_t retargeted_sample_at(const Retargeted *baked, double time_s, double *share) {
    const double samples = clamp(time_s / baked->interval_s, 0, (double)baked->count - 1);
    const double whole = lesser(floor(samples), (double)baked->count - 2);
    *share = samples - whole;
    return (size_t)whole;
}

/* From 0 to 1 over the last of a clip, in which one that repeats is led back to its start. */
static inline double retargeted_seam(const Retargeted *baked, double time_s) {
    const double longest_s = 0.3;
    const double end_s = (double)(baked->count - 1) * baked->interval_s;
    return smoothstep(end_s - lesser(longest_s, end_s / 2), end_s, time_s);
}

#endif
