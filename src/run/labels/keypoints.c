#include "run/labels/keypoints.h"

#include <stdlib.h>
#include <string.h>

/* COCO's values of v. */
enum {
    OUT_OF_IMAGE,
    HIDDEN,
    VISIBLE
};

enum {
    FACE_KEYPOINTS = 5
};

typedef struct {
    const char *name, *joint;

    /* A point of the face with no joint of its own is where a ray meets the head. The ray starts on
     * the head's box, which runs from -1 to 1 with x forward, y up and z to the right. */
    Vec3 start, direction;
} PersonKeypoint;

static const PersonKeypoint PERSON[PERSON_KEYPOINTS] = {
    {"nose", "nose", {1, -0.24, 0}, {-1, 0, 0}},
    {"left_eye", "eye_l", {1, 0, -0.35}, {-1, 0, 0}},
    {"right_eye", "eye_r", {1, 0, 0.35}, {-1, 0, 0}},
    {"left_ear", "ear_l", {0, -0.16, -1}, {0, 0, 1}},
    {"right_ear", "ear_r", {0, -0.16, 1}, {0, 0, -1}},
    {.name = "left_shoulder", .joint = "shoulder_l"},
    {.name = "right_shoulder", .joint = "shoulder_r"},
    {.name = "left_elbow", .joint = "elbow_l"},
    {.name = "right_elbow", .joint = "elbow_r"},
    {.name = "left_wrist", .joint = "wrist_l"},
    {.name = "right_wrist", .joint = "wrist_r"},
    {.name = "left_hip", .joint = "hip_l"},
    {.name = "right_hip", .joint = "hip_r"},
    {.name = "left_knee", .joint = "knee_l"},
    {.name = "right_knee", .joint = "knee_r"},
    {.name = "left_ankle", .joint = "ankle_l"},
    {.name = "right_ankle", .joint = "ankle_r"},
};

/* The links that COCO draws, between keypoints counted from 1. */
static const int PERSON_SKELETON[][2] = {
    {16, 14}, {14, 12}, {17, 15}, {15, 13}, {12, 13}, {6, 12}, {7, 13}, {6, 7}, {6, 8}, {7, 9},
    {8, 10},  {9, 11},  {2, 3},   {1, 2},   {1, 3},   {2, 4},  {3, 5},  {4, 6}, {5, 7}};

/* A point of the face is seen through this share of the head's width, as round a cheek. */
static const double FACE_SLACK_SHARE = 0.15;

static const double PIXEL_STEPS = 100;

static int32_t find_joint(const Scene *scene, const Actor *actor, const char *name) {
    for (int32_t i = actor->joints.first; i < actor->joints.first + actor->joints.count; i++) {
        if (strcmp(scene->joints.items[i].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

static ActorKeypoints keypoints_of(const Scene *scene, const Actor *actor) {
    ActorKeypoints keypoints = {.head = find_joint(scene, actor, "head")};
    keypoints.is_person = keypoints.head != NONE;
    for (int i = 0; keypoints.is_person && i < PERSON_KEYPOINTS; i++) {
        keypoints.joints[i] = find_joint(scene, actor, PERSON[i].joint);
        keypoints.is_person = i < FACE_KEYPOINTS || keypoints.joints[i] != NONE;
    }
    return keypoints;
}

static const char *kind_of(const Actor *actor) {
    return actor->kind != NULL && actor->kind[0] != '\0' ? actor->kind : actor->name;
}

static bool share_category(const Scene *scene, const ActorKeypoints *actors, size_t a, size_t b) {
    const Actor *first = &scene->actors.items[a];
    const Actor *second = &scene->actors.items[b];
    if (actors[a].is_person || actors[b].is_person) {
        return actors[a].is_person && actors[b].is_person;
    }
    bool is_same =
        first->joints.count == second->joints.count && strcmp(kind_of(first), kind_of(second)) == 0;
    for (int32_t i = 0; is_same && i < first->joints.count; i++) {
        is_same = strcmp(scene->joints.items[first->joints.first + i].name,
                         scene->joints.items[second->joints.first + i].name) == 0;
    }
    return is_same;
}

ActorKeypoints *keypoints_find(const Scene *scene) {
    ActorKeypoints *actors = calloc(scene->actors.count + 1, sizeof *actors);
    size_t *founders = calloc(scene->actors.count + 1, sizeof *founders);
    if (actors == NULL || founders == NULL) {
        free(actors);
        free(founders);
        return NULL;
    }
    size_t count = 0;
    for (size_t i = 0; i < scene->actors.count; i++) {
        actors[i] = keypoints_of(scene, &scene->actors.items[i]);
        size_t category = 0;
        while (category < count && !share_category(scene, actors, founders[category], i)) {
            category++;
        }
        if (category == count) {
            founders[count++] = i;
        }
        actors[i].category = (int32_t)category + 1;
    }
    free(founders);
    return actors;
}

/* `model` and `mocap` say nothing of what is seen, and one kind may have several sets of joints.
 * Those categories are named after their first actor. */
static json_t *category_name(const json_t *earlier, const char *kind, const Actor *actor) {
    if (strcmp(kind, "model") == 0 || strcmp(kind, "mocap") == 0) {
        return json_from_text(actor->name);
    }
    json_t *name = json_from_text(kind);
    for (size_t i = 0; i < json_array_size(earlier); i++) {
        if (json_equal(name, json_object_get(json_array_get(earlier, i), "name"))) {
            json_decref(name);
            return json_from_text(actor->name);
        }
    }
    return name;
}

static json_t *category_json(const Scene *scene, const Actor *actor, const ActorKeypoints *own,
                             const json_t *earlier) {
    json_t *names = json_array();
    json_t *skeleton = json_array();
    int failed = 0;
    for (size_t i = 0; own->is_person && i < COUNT_OF(PERSON); i++) {
        failed |= json_array_append_new(names, json_string(PERSON[i].name));
    }
    for (size_t i = 0; own->is_person && i < COUNT_OF(PERSON_SKELETON); i++) {
        const int *link = PERSON_SKELETON[i];
        failed |= json_array_append_new(skeleton, json_pack("[ii]", link[0], link[1]));
    }
    for (int32_t i = 0; !own->is_person && i < actor->joints.count; i++) {
        const Joint *joint = &scene->joints.items[actor->joints.first + i];
        const int32_t parent = joint->parent - actor->joints.first;
        failed |= json_array_append_new(names, json_from_text(joint->name));
        if (parent >= 0 && parent < actor->joints.count) {
            failed |= json_array_append_new(skeleton, json_pack("[ii]", parent + 1, i + 1));
        }
    }
    const char *name = own->is_person ? "person" : kind_of(actor);
    return json_pack("{si so so so so}", "id", own->category, "name",
                     category_name(earlier, name, actor), "supercategory",
                     failed ? NULL : json_from_text(name), "keypoints", names, "skeleton",
                     skeleton);
}

json_t *keypoints_categories(const Scene *scene, const ActorKeypoints *actors) {
    json_t *categories = json_array();
    for (size_t i = 0; i < scene->actors.count; i++) {
        if ((size_t)actors[i].category > json_array_size(categories) &&
            json_array_append_new(categories, category_json(scene, &scene->actors.items[i],
                                                            &actors[i], categories)) != 0) {
            json_decref(categories);
            return NULL;
        }
    }
    return categories;
}

/* The shapes of a head, and their box. */
typedef struct {
    const KeypointFrame *frame;
    int32_t joint;
    Span shapes; /* the actor's */
    Affine box;
} Head;

static bool head_shape(const Head *head, int32_t i, PlacedSolid *placed) {
    const Scene *scene = head->frame->scene;
    const size_t shape = (size_t)head->shapes.first + (size_t)i;
    *placed = pose_solid(scene, head->frame->pose, shape);
    return scene->shapes.items[shape].joint == head->joint;
}

static double head_extent(const Head *head, Vec3 axis) {
    const double centre = vec3_dot(head->frame->pose->joints[head->joint].origin, axis);
    double extent = 0;
    for (int32_t i = 0; i < head->shapes.count; i++) {
        PlacedSolid placed;
        if (head_shape(head, i, &placed)) {
            extent = greater(extent, solid_extent(&placed, axis) - centre);
        }
    }
    return extent;
}

static Head head_of(const KeypointFrame *frame, int32_t actor, int32_t joint) {
    Head head = {frame, joint, frame->scene->actors.items[actor].shapes,
                 frame->pose->joints[joint]};
    Vec3 *const axes[] = {&head.box.x, &head.box.y, &head.box.z};
    for (int i = 0; i < 3; i++) {
        const Vec3 axis = vec3_unit_or(*axes[i], (Vec3){0, 0, 0});
        const double ahead = head_extent(&head, axis);
        const double behind = head_extent(&head, vec3_scale(axis, -1));
        *axes[i] = vec3_scale(axis, 0.5 * (ahead + behind));
        head.box.origin = vec3_add_scaled(head.box.origin, axis, 0.5 * (ahead - behind));
    }
    return head;
}

static Vec3 face_point(const Head *head, const PersonKeypoint *keypoint) {
    const Ray ray = {affine_point(&head->box, keypoint->start),
                     affine_vector(&head->box, keypoint->direction)};
    double nearest = 1;
    for (int32_t i = 0; i < head->shapes.count; i++) {
        PlacedSolid placed;
        double enter = 0;
        double leave = 0;
        if (head_shape(head, i, &placed) && solid_ray(&placed, ray, &enter, &leave)) {
            nearest = lesser(nearest, greater(enter, 0));
        }
    }
    return vec3_add_scaled(ray.origin, ray.direction, nearest);
}

typedef struct {
    const Camera *camera;
    json_t *numbers;
    int in_image;
    int failed;
} KeypointList;

static void add_keypoint(KeypointList *list, Vec3 point, bool is_visible) {
    const Camera *camera = list->camera;
    Vec2 at = {0, 0};
    const bool is_in_image = camera_project(camera, point, &at) && at.x >= 0 && at.y >= 0 &&
                             at.x < camera->width && at.y < camera->height;
    const double place[] = {at.x, at.y};
    for (size_t i = 0; i < COUNT_OF(place); i++) {
        list->failed |= json_array_append_new(
            list->numbers,
            is_in_image ? json_real(round(place[i] * PIXEL_STEPS) / PIXEL_STEPS) : json_integer(0));
    }
    list->failed |= json_array_append_new(list->numbers, json_integer(!is_in_image ? OUT_OF_IMAGE
                                                                      : is_visible ? VISIBLE
                                                                                   : HIDDEN));
    list->in_image += is_in_image;
}

static void add_joint(KeypointList *list, const KeypointFrame *frame, int32_t joint) {
    add_keypoint(list, frame->pose->joints[joint].origin,
                 joint_visibility_sees(frame->visibility, joint));
}

static void add_person(KeypointList *list, const KeypointFrame *frame, int32_t actor,
                       const ActorKeypoints *keypoints) {
    const Head head = head_of(frame, actor, keypoints->head);
    const double slack_m = FACE_SLACK_SHARE * 2 * vec3_length(head.box.z);
    for (int i = 0; i < PERSON_KEYPOINTS; i++) {
        if (keypoints->joints[i] != NONE) {
            add_joint(list, frame, keypoints->joints[i]);
        } else {
            const Vec3 point = face_point(&head, &PERSON[i]);
            add_keypoint(list, point,
                         joint_visibility_sees_point(frame->visibility, point, slack_m));
        }
    }
}

bool keypoints_annotate(const KeypointFrame *frame, int32_t actor, const ActorKeypoints *keypoints,
                        json_t *annotation) {
    KeypointList list = {.camera = &frame->pose->camera, .numbers = json_array()};
    const Span joints = frame->scene->actors.items[actor].joints;
    if (keypoints->is_person) {
        add_person(&list, frame, actor, keypoints);
    }
    for (int32_t i = 0; !keypoints->is_person && i < joints.count; i++) {
        add_joint(&list, frame, joints.first + i);
    }
    list.failed |= json_object_set_new(annotation, "keypoints", list.numbers);
    list.failed |= json_object_set_new(annotation, "num_keypoints", json_integer(list.in_image));
    return list.failed == 0;
}
