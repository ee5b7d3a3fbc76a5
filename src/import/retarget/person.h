/* The joints that make a skeleton a person, found by their names and their parents. */
#ifndef KINRENDER_IMPORT_RETARGET_PERSON_H
#define KINRENDER_IMPORT_RETARGET_PERSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A limb has three parts in a row: its top, its middle and its end. */
typedef enum {
    PERSON_PELVIS,
    PERSON_CHEST,
    PERSON_HEAD,
    PERSON_HIP_L,
    PERSON_KNEE_L,
    PERSON_ANKLE_L,
    PERSON_HIP_R,
    PERSON_KNEE_R,
    PERSON_ANKLE_R,
    PERSON_SHOULDER_L,
    PERSON_ELBOW_L,
    PERSON_WRIST_L,
    PERSON_SHOULDER_R,
    PERSON_ELBOW_R,
    PERSON_WRIST_R,
    PERSON_PARTS
} PersonPart;

enum {
    PERSON_LEGS = 2, /* the first two limbs, left and right */
    PERSON_LIMBS = 4
};

static inline int person_limb_top(int limb) {
    return PERSON_HIP_L + 3 * limb;
}

/* Parents come before their children. */
typedef struct {
    const char *name;
    int32_t parent; /* -1 for a root */
    double length;  /* from its parent */
} SkeletonJoint;

/* Each is a joint, or -1. There are always a pelvis and legs; with arms there is a chest. */
typedef struct {
    int32_t parts[PERSON_PARTS];
    int32_t toes[PERSON_LEGS];       /* the furthest joint under each ankle */
    int32_t loose_feet[PERSON_LEGS]; /* of a rig whose feet are handles for IK, outside its legs */
} Person;

/* False for a skeleton with no left and right leg. */
bool person_find(const SkeletonJoint *joints, size_t count, Person *person);

#endif
