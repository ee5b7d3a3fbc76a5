/* A person's clip in terms that fit any person: where each part of the body is, and its anatomical
 * axes. Those do not depend on how a rig's joints are turned or posed at rest. */
#ifndef KINRENDER_IMPORT_RETARGET_PERFORMANCE_H
#define KINRENDER_IMPORT_RETARGET_PERFORMANCE_H

#include "import/clip/clip.h"
#include "import/retarget/person.h"

/* A limb's bone has x along it and z along its hinge. Any other part has x ahead and y up when it
 * stands, but a hand, which has its forearm's axes when the wrist is at ease. */
typedef struct {
    Affine parts[PERSON_PARTS];
} BodyFrames;

typedef struct {
    Person person;
    BodyFrames *samples; /* evenly spaced, from the clip's first frame to its last */
    size_t count;        /* at least 2 */
    double interval_s;
    double leg_length;
} Performance;

/* False for a clip that shows no person, or when memory runs out. */
bool performance_find_person(const Clip *clip, Arena *arena, Person *person);

/* The samples live in the arena. False when memory runs out. */
bool performance_study(Performance *performance, const Clip *clip, const Person *person,
                       Arena *arena);

/* The anatomical axes of a person who stands at rest, given each joint's frame. */
BodyFrames body_frames_at_rest(const Person *person, const Affine *joints);

Affine bone_frame(Vec3 top, Vec3 end, Vec3 hinge);

static inline Vec3 body_between_hips(const BodyFrames *body) {
    return vec3_mix(body->parts[PERSON_HIP_L].origin, body->parts[PERSON_HIP_R].origin, 0.5);
}

double body_leg_length(const BodyFrames *body);

#endif
