#include "import/clip/anatomy.h"

#include <string.h>

enum {
    MAX_SAMPLED_FRAMES = 400000,
    FEWEST_HAND_NODES = 8
};

/* As a share of the size: an arm is about 0.4 of it, a head 0.15 and a finger 0.08. */
static const double SHORTEST_LIMB = 0.22;
static const double SHORTEST_TRUNK = 0.07;
static const double LONGEST_FACE = 0.18;
static const double SHORTEST_JOINTED_PART = 0.1;
static const double FOOT_REACH = 0.12;

static const double MOST_STRETCH = 0.25; /* of a drawn bone's length */

static const char HELPER_WORDS[] =
    "footsteps armor armour weapon sword shield camera target pole ik_hand ik_foot ";

/* These also name parts that carry a body, and so count only where little hangs from them. */
static const char SMALL_HELPER_WORDS[] =
    "helper dummy socket effector locator attach ctrl control _prop prop_ prop. prop1 prop2 _ik "
    ".ik ik_ ik. ik- grip holder ";
static const double LARGEST_HELPER = 0.2; /* of the nodes */
static const char CARRIER_WORDS[] = "root reference armature world origin master trajectory ";
static const char HAIR_WORDS[] = "hair tail braid top nub end ";

Vec3 anatomy_mean_step(const Anatomy *anatomy, int32_t from, int32_t to, int32_t in_frame) {
    Vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < anatomy->sample_count; i++) {
        const Vec3 step = vec3_sub(anatomy_frame(anatomy, i, to)->origin,
                                   anatomy_frame(anatomy, i, from)->origin);
        sum = vec3_add(sum, in_frame < 0 ? step
                                         : affine_transposed_vector(
                                               anatomy_frame(anatomy, i, in_frame), step));
    }
    return vec3_scale(sum, 1 / (double)anatomy->sample_count);
}

int32_t anatomy_tip(const Anatomy *anatomy, int32_t node) {
    while (anatomy->bones[node].longest[0] >= 0) {
        node = anatomy->bones[node].longest[0];
    }
    return node;
}

Vec3 anatomy_back(const Anatomy *anatomy, size_t sample) {
    const int32_t *arms = anatomy->bones[anatomy->chest].longest;
    return vec3_sub(vec3_mix(anatomy_frame(anatomy, sample, arms[0])->origin,
                             anatomy_frame(anatomy, sample, arms[1])->origin, 0.5),
                    anatomy_frame(anatomy, sample, anatomy->hips)->origin);
}

int32_t anatomy_hub(const Anatomy *anatomy) {
    for (size_t node = 0; anatomy->hips < 0 && node < anatomy->bvh->node_count; node++) {
        if (anatomy->bones[node].length > 0) {
            return anatomy->bvh->nodes[node].parent;
        }
    }
    return anatomy->hips >= 0 ? anatomy->hips : 0;
}

bool anatomy_is_foot(const Anatomy *anatomy, int32_t node) {
    const Bone *bone = &anatomy->bones[node];
    return bone->part == PART_LEG && bone->length + bone->reach < FOOT_REACH * anatomy->size;
}

static int32_t find_node(const Bvh *bvh, const char *name) {
    for (size_t node = 0; node < bvh->node_count; node++) {
        if (strcmp(bvh->nodes[node].name, name) == 0) {
            return (int32_t)node;
        }
    }
    return -1;
}

/* Human3.6M's legs end at the ankles, but its hips tell left from right. */
static Vec3 front_by_hips(const Anatomy *anatomy, int32_t in_frame) {
    const int32_t left = find_node(anatomy->bvh, "left_hip");
    const int32_t right = find_node(anatomy->bvh, "right_hip");
    if (left < 0 || right < 0 || anatomy->chest < 0) {
        return (Vec3){0, 0, 0};
    }
    const Vec3 front =
        vec3_cross(anatomy_mean_step(anatomy, right, left, in_frame),
                   anatomy_mean_step(anatomy, anatomy->hips, anatomy->chest, in_frame));
    return vec3_scale(vec3_unit_or(front, front), FOOT_REACH * anatomy->size);
}

Vec3 anatomy_front(const Anatomy *anatomy, int32_t in_frame) {
    const BvhNode *nodes = anatomy->bvh->nodes;
    const int32_t count = (int32_t)anatomy->bvh->node_count;
    Vec3 toes = {0, 0, 0};
    for (int32_t node = 0; node < count; node++) {
        if (anatomy_is_foot(anatomy, node)) {
            toes = vec3_add(toes, anatomy_mean_step(anatomy, nodes[node].parent, node, in_frame));
        }
    }
    toes = vec3_length(toes) > 0 ? toes : front_by_hips(anatomy, in_frame);
    const int32_t head = anatomy->head;
    Vec3 face = {0, 0, 0};
    double features = 1;
    for (int32_t node = head + 1; head >= 0 && node < count && nodes[node].parent >= head; node++) {
        if (anatomy->bones[node].is_face && !nodes[node].is_end_site &&
            !bvh_name_has(nodes[node].name, HAIR_WORDS)) {
            face = vec3_add(face, anatomy_mean_step(anatomy, head, node, in_frame));
            features++;
        }
    }
    return vec3_add_scaled(toes, face, 1 / sqrt(features));
}

static void take_samples(Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    const size_t gaps = anatomy->sample_count > 1 ? anatomy->sample_count - 1 : 1;
    for (size_t i = 0; i < anatomy->sample_count; i++) {
        Affine *frames = anatomy->samples + i * bvh->node_count;
        for (size_t node = 0; node < bvh->node_count; node++) {
            const Affine local = bvh_local_frame(bvh, node, i * (bvh->frame_count - 1) / gaps);
            const int32_t parent = bvh->nodes[node].parent;
            frames[node] = parent < 0 ? local : affine_multiply(&frames[parent], &local);
        }
    }
}

static bool is_rigid(const Anatomy *anatomy, int32_t parent, int32_t node, Vec3 span) {
    double strayed = 0;
    for (size_t i = 0; i < anatomy->sample_count; i++) {
        const Vec3 expected = affine_point(anatomy_frame(anatomy, i, parent), span);
        strayed += vec3_distance(anatomy_frame(anatomy, i, node)->origin, expected);
    }
    return strayed / (double)anatomy->sample_count <= MOST_STRETCH * vec3_length(span);
}

/* Game rigs hang the whole body from a root on the floor, which is no part of it. */
static bool is_carried(const Anatomy *anatomy, int32_t node) {
    const BvhNode *nodes = anatomy->bvh->nodes;
    const int32_t parent = nodes[node].parent;
    const Bone *above = &anatomy->bones[parent];
    if (above->depth > 0 || nodes[node].is_end_site) {
        return false;
    }
    if (bvh_name_has(nodes[parent].name, CARRIER_WORDS) &&
        bvh_name_has(nodes[node].name, "hand wrist palm ") &&
        anatomy->bones[node].descendant_count >= FEWEST_HAND_NODES) {
        return true;
    }
    if (above->child_count > 1) {
        return false;
    }
    if (bvh_name_has(nodes[parent].name, "hip pelvis spine elbow forearm ")) {
        return false;
    }
    return anatomy->bones[node].child_count >= 3 ||
           (bvh_name_has(nodes[parent].name, CARRIER_WORDS) &&
            bvh_name_has(nodes[node].name, "hip pelvis "));
}

/* A body has one tail, so a second from the same joint is a rig's spare. */
static void find_helpers(Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    /* A word that the root has too is only the name of the whole rig. */
    const bool is_prefixed = bvh_name_has(bvh->nodes[0].name, HELPER_WORDS);
    const bool has_small_prefix = bvh_name_has(bvh->nodes[0].name, SMALL_HELPER_WORDS);
    for (size_t node = bvh->node_count; node-- > 0;) {
        Bone *bone = &anatomy->bones[node];
        bone->longest[0] = bone->longest[1] = -1;
        if (bvh->nodes[node].parent >= 0) {
            anatomy->bones[bvh->nodes[node].parent].descendant_count += bone->descendant_count + 1;
        }
    }
    for (size_t node = 0; node < bvh->node_count; node++) {
        const int32_t parent = bvh->nodes[node].parent;
        Bone *bone = &anatomy->bones[node];
        if (parent >= 0) {
            Bone *above = &anatomy->bones[parent];
            const bool is_tail = bvh_name_has(bvh->nodes[node].name, "tail ");
            const bool is_small_helper =
                !has_small_prefix &&
                bone->descendant_count < LARGEST_HELPER * (double)bvh->node_count &&
                bvh_name_has(bvh->nodes[node].name, SMALL_HELPER_WORDS);
            bone->is_helper = above->is_helper || is_small_helper || (is_tail && above->has_tail) ||
                              (!is_prefixed && bvh_name_has(bvh->nodes[node].name, HELPER_WORDS));
            above->child_count += !bone->is_helper;
            above->has_tail |= is_tail;
        }
    }
}

static void find_bones(Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    for (int32_t node = 0; node < (int32_t)bvh->node_count; node++) {
        const int32_t parent = bvh->nodes[node].parent;
        Bone *bone = &anatomy->bones[node];
        if (parent < 0) {
            continue;
        }
        bone->span = anatomy_mean_step(anatomy, parent, node, parent);
        if (!bone->is_helper && is_rigid(anatomy, parent, node, bone->span) &&
            !is_carried(anatomy, node)) {
            bone->part = PART_LIMB;
            bone->length = vec3_length(bone->span);
        }
        bone->depth = anatomy->bones[parent].depth + bone->length;
    }
}

static double run_from(const Anatomy *anatomy, int32_t child) {
    return child < 0 ? 0 : anatomy->bones[child].length + anatomy->bones[child].reach;
}

static void measure_runs(Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    for (int32_t node = (int32_t)bvh->node_count - 1; node >= 0; node--) {
        Bone *bone = &anatomy->bones[node];
        bone->reach = run_from(anatomy, bone->longest[0]);
        if (bone->longest[0] >= 0) {
            const Bone *next = &anatomy->bones[bone->longest[0]];
            bone->joints_beyond = next->joints_beyond + (next->length > 0);
        }
        anatomy->size = greater(anatomy->size, bone->reach + run_from(anatomy, bone->longest[1]));
        const double run = run_from(anatomy, node);
        if (bvh->nodes[node].parent < 0 || run == 0) {
            continue;
        }
        Bone *parent = &anatomy->bones[bvh->nodes[node].parent];
        parent->branch_count++;
        if (run >= run_from(anatomy, parent->longest[0])) {
            parent->longest[1] = parent->longest[0];
            parent->longest[0] = node;
        } else if (run >= run_from(anatomy, parent->longest[1])) {
            parent->longest[1] = node;
        }
    }
    if (!(anatomy->size > 1e-30)) {
        anatomy->size = 1;
    }
    for (int32_t node = 0; node < (int32_t)bvh->node_count; node++) {
        if (bvh->nodes[node].parent >= 0 &&
            run_from(anatomy, node) >= SHORTEST_LIMB * anatomy->size) {
            anatomy->bones[bvh->nodes[node].parent].limb_count++;
        }
    }
}

static bool is_under(const Bvh *bvh, int32_t node, int32_t ancestor) {
    while (node > ancestor) {
        node = bvh->nodes[node].parent;
    }
    return node == ancestor;
}

/* Older rigs have one long chest bone, with both collars at its far end. */
static double fork_depth(const Anatomy *anatomy, int32_t node) {
    const Bone *bone = &anatomy->bones[node];
    return bone->depth + vec3_length(vec3_mix(anatomy->bones[bone->longest[0]].span,
                                              anatomy->bones[bone->longest[1]].span, 0.5));
}

/* The hips are the first node where limbs part, and the chest the furthest one beyond them. */
static void find_trunk(Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    double furthest = 0;
    for (int32_t node = 0; node < (int32_t)bvh->node_count; node++) {
        const Bone *bone = &anatomy->bones[node];
        if (anatomy->hips >= 0 && bvh->nodes[node].parent < anatomy->hips) {
            break;
        }
        if (bone->limb_count >= 2 && anatomy->hips < 0) {
            anatomy->hips = node;
            furthest = bone->depth + SHORTEST_TRUNK * anatomy->size;
        } else if (bone->limb_count >= 2 && fork_depth(anatomy, node) > furthest) {
            anatomy->chest = node;
            furthest = fork_depth(anatomy, node);
        }
    }
    /* With no legs, the only fork is the chest. */
    if (anatomy->chest < 0 && anatomy->hips >= 0 && anatomy->head > anatomy->hips &&
        anatomy->bones[anatomy->hips].depth > SHORTEST_TRUNK * anatomy->size) {
        anatomy->chest = anatomy->hips;
        while (anatomy->bones[anatomy->hips].depth > 0) {
            anatomy->hips = bvh->nodes[anatomy->hips].parent;
        }
    }
    for (int32_t node = anatomy->chest; node > anatomy->hips; node = bvh->nodes[node].parent) {
        anatomy->bones[node].part = PART_TRUNK;
    }
}

/* With no name to go by, the head ends the chest's longest branch after the two arms. */
static int32_t unnamed_head(const Anatomy *anatomy) {
    const Bone *chest = &anatomy->bones[anatomy->chest];
    int32_t neck = -1;
    for (int32_t node = anatomy->chest + 1; node < (int32_t)anatomy->bvh->node_count; node++) {
        if (anatomy->bvh->nodes[node].parent == anatomy->chest && node != chest->longest[0] &&
            node != chest->longest[1] && run_from(anatomy, node) > run_from(anatomy, neck)) {
            neck = node;
        }
    }
    if (neck < 0) {
        return -1;
    }
    const int32_t tip = anatomy_tip(anatomy, neck);
    return anatomy->bvh->nodes[tip].is_end_site ? anatomy->bvh->nodes[tip].parent : tip;
}

static int32_t named_head(const Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    for (int32_t node = 1; node < (int32_t)bvh->node_count; node++) {
        if (bvh_name_has(bvh->nodes[node].name, "head skull ") && bvh->nodes[node].parent >= 0 &&
            !anatomy->bones[node].is_helper) {
            return node;
        }
    }
    return -1;
}

static void find_neck(Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    if (anatomy->head < 0 && anatomy->chest >= 0) {
        anatomy->head = unnamed_head(anatomy);
    }
    if (anatomy->head >= 0 && anatomy->chest >= 0 && is_under(bvh, anatomy->chest, anatomy->head)) {
        anatomy->head = -1;
    }
    for (int32_t node = anatomy->head;
         node >= 0 && bvh->nodes[node].parent >= 0 && anatomy->bones[node].part == PART_LIMB;
         node = bvh->nodes[node].parent) {
        anatomy->bones[node].part = PART_NECK;
    }
}

/* A flesh bone is one piece; a small arm, a wing or a fin bends. */
static bool is_jointed_part(const Anatomy *anatomy, int32_t node) {
    return anatomy->bones[node].joints_beyond >= 2 &&
           anatomy->bones[node].reach >= SHORTEST_JOINTED_PART * anatomy->size;
}

/* A trunk, a horn, a tentacle, or the whole body of a rig that starts at its head. A lone End Site
 * only marks the tip of the skull, and hair is no flesh. */
static bool sticks_out_of_head(const Anatomy *anatomy, int32_t node) {
    const BvhNode *described = &anatomy->bvh->nodes[node];
    return !described->is_end_site &&
           !bvh_name_has(described->name, "hair braid pony jaw beak nose muzzle snout nub top ") &&
           anatomy->bones[node].joints_beyond >= 1 &&
           run_from(anatomy, node) > LONGEST_FACE * anatomy->size;
}

int32_t anatomy_face_tip(const Anatomy *anatomy, int32_t *branch_count) {
    const int32_t head = anatomy->head;
    int32_t longest = -1;
    *branch_count = 0;
    for (int32_t node = head + 1; node <= head + anatomy->bones[head].descendant_count; node++) {
        if (anatomy->bvh->nodes[node].parent == head && anatomy->bones[node].is_face &&
            run_from(anatomy, node) > 0) {
            longest = run_from(anatomy, node) > run_from(anatomy, longest) ? node : longest;
            ++*branch_count;
        }
    }
    return longest >= 0 ? anatomy_tip(anatomy, longest) : head;
}

/* Limbs that leave the hips or the trunk before the chest are legs, and a short branch where
 * several part is a finger or a toe. A stub on the trunk only moves the flesh around it. */
static void sort_limbs(Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    for (int32_t node = 0; node < (int32_t)bvh->node_count; node++) {
        Bone *bone = &anatomy->bones[node];
        const int32_t parent = bvh->nodes[node].parent;
        bone->is_face =
            parent >= 0 && (anatomy->bones[parent].is_face ||
                            (parent == anatomy->head && !sticks_out_of_head(anatomy, node)));
        if (bone->is_face) {
            bone->part = PART_UNDRAWN;
        }
        if (bone->part != PART_LIMB) {
            continue;
        }
        const Bone *above = &anatomy->bones[parent];
        const bool is_short = above->reach < SHORTEST_LIMB * anatomy->size;
        const bool is_tail = bvh_name_has(bvh->nodes[node].name, "tail ");
        const bool is_stub = run_from(anatomy, node) < SHORTEST_LIMB * anatomy->size && !is_tail &&
                             !is_jointed_part(anatomy, node);
        if (above->is_stub || (above->part == PART_TRUNK && is_stub)) {
            bone->part = PART_UNDRAWN;
            bone->is_stub = true;
        } else if (above->part == PART_DIGIT || (is_short && above->branch_count >= 3)) {
            bone->part = PART_DIGIT;
        } else if (anatomy->chest >= 0 && parent != anatomy->chest && !is_tail &&
                   (parent == anatomy->hips || above->part == PART_LEG ||
                    above->part == PART_TRUNK)) {
            bone->part = PART_LEG;
        }
    }
}

bool anatomy_study(Anatomy *anatomy, const Bvh *bvh, Arena *arena) {
    const double affordable =
        lesser(ANATOMY_MAX_SAMPLES, MAX_SAMPLED_FRAMES / (double)bvh->node_count);
    *anatomy = (Anatomy){.bvh = bvh,
                         .sample_count = (size_t)clamp((double)bvh->frame_count, 1, affordable),
                         .hips = -1,
                         .chest = -1};
    anatomy->samples = arena_alloc(arena, anatomy->sample_count * bvh->node_count, sizeof(Affine));
    anatomy->bones = arena_alloc(arena, bvh->node_count, sizeof(Bone));
    if (anatomy->samples == NULL || anatomy->bones == NULL) {
        return false;
    }
    take_samples(anatomy);
    find_helpers(anatomy);
    find_bones(anatomy);
    measure_runs(anatomy);
    anatomy->head = named_head(anatomy);
    find_trunk(anatomy);
    find_neck(anatomy);
    sort_limbs(anatomy);
    return true;
}
