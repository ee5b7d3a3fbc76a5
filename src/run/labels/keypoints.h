/* Sorts a scene's actors into COCO categories, and finds their keypoints. An actor that has a head
 * and the twelve joints of a person's limbs is a `person`, with COCO's 17. Any other has its own
 * joints, and shares a category with those of its kind that have the same ones. */
#ifndef KINRENDER_RUN_LABELS_KEYPOINTS_H
#define KINRENDER_RUN_LABELS_KEYPOINTS_H

#include "base/json_buffer.h"
#include "export/joint_visibility.h"

enum {
    PERSON_KEYPOINTS = 17
};

typedef struct {
    int32_t category; /* its id, from 1 */
    bool is_person;
    int32_t head;
    int32_t joints[PERSON_KEYPOINTS]; /* a person's; NONE for a point of the face that has none */
} ActorKeypoints;

/* One for each actor, for the caller to free. NULL when memory runs out. */
ActorKeypoints *keypoints_find(const Scene *scene);

/* COCO's `categories`. NULL when memory runs out. */
json_t *keypoints_categories(const Scene *scene, const ActorKeypoints *actors);

/* A pose, and what is seen of it. */
typedef struct {
    const Scene *scene;
    const Pose *pose;
    const JointVisibility *visibility;
} KeypointFrame;

/* Gives an annotation its `keypoints` and `num_keypoints`. False when memory runs out. */
bool keypoints_annotate(const KeypointFrame *frame, int32_t actor, const ActorKeypoints *keypoints,
                        json_t *annotation);

#endif
