#include "import/clip/body_kind.h"

/* A handicap is in points of uprightness. The rarer the axis, the likelier it is that the figure
 * really lies down or stands on its hands. */
static const struct {
    Vec3 up;
    double handicap;
} OTHER_AXES[] = {
    {{0, 0, 1}, 0.3}, {{1, 0, 0}, 0.8}, {{-1, 0, 0}, 0.8}, {{0, 0, -1}, 0.8}, {{0, -1, 0}, 1.2}};

static const double LEAST_STANDING = 0.5;   /* the cosine between the legs and another axis */
static const double FLOOR_NEARNESS = 0.1;   /* of the size */
static const double LEVEL_TRUNK_RISE = 0.5; /* the sine of an animal's steepest back */
static const double FORELEG_SHARE = 0.8;    /* of a hind leg; a person's arm is shorter */
static const char FOOT_WORDS[] = "foot toe ankle paw hoof shin calf tibia leg ";
static const char BIRD_WORDS[] = "wing beak feather ";
static const double WING_SHARE = 1.15;    /* of a leg: a foreleg is no longer */
static const double WING_CLEARANCE = 0.5; /* of a leg, above the feet */
static const char DIGIT_WORDS[] = "finger thumb index pinky ";

/* The way from the feet to the hips, or else up the back, or else +y. */
static Vec3 standing_way(const Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    const int32_t middle = anatomy_hub(anatomy);
    Vec3 rise = {0, 0, 0};
    for (int32_t node = 0; node < (int32_t)bvh->node_count; node++) {
        const bool is_foot = anatomy->bones[node].part == PART_LEG ||
                             bvh_name_has(bvh->nodes[node].name, FOOT_WORDS);
        if (is_foot && !anatomy->bones[node].is_helper) {
            rise = vec3_add(rise, anatomy_mean_step(anatomy, node, middle, -1));
        }
    }
    if (vec3_length(rise) == 0 && anatomy->chest >= 0) {
        rise = anatomy_back(anatomy, anatomy->sample_count / 2);
    }
    return vec3_unit_or(rise, (Vec3){0, 1, 0});
}

/* A point for standing that way, and one for a floor at zero. */
static double uprightness(const Anatomy *anatomy, Vec3 standing, Vec3 up) {
    const Bvh *bvh = anatomy->bvh;
    double off_floor = 0;
    for (size_t i = 0; i < anatomy->sample_count; i++) {
        double lowest = INFINITY;
        for (int32_t node = 0; node < (int32_t)bvh->node_count; node++) {
            if (anatomy->bones[node].part != PART_UNDRAWN) {
                lowest = lesser(lowest, vec3_dot(anatomy_frame(anatomy, i, node)->origin, up));
            }
        }
        off_floor +=
            fabs(lowest) / (FLOOR_NEARNESS * anatomy->size * (double)anatomy->sample_count);
    }
    return vec3_dot(standing, up) + 1 / (1 + off_floor * off_floor);
}

Vec3 body_detect_up(const Anatomy *anatomy) {
    const Vec3 standing = standing_way(anatomy);
    const Vec3 usual = {0, 1, 0};
    for (size_t i = 0; i < COUNT_OF(OTHER_AXES); i++) {
        const Vec3 up = OTHER_AXES[i].up;
        if (vec3_dot(standing, up) > LEAST_STANDING &&
            uprightness(anatomy, standing, up) - OTHER_AXES[i].handicap >
                uprightness(anatomy, standing, usual)) {
            return up;
        }
    }
    return usual;
}

/* Limbs on the chest that are longer than the legs, and stay off the ground. */
static bool has_wings(const Anatomy *anatomy, int32_t leg) {
    const int32_t limb = anatomy->bones[anatomy->chest].longest[0];
    const double leg_reach = anatomy->bones[leg].length + anatomy->bones[leg].reach;
    const Vec3 rise =
        anatomy_mean_step(anatomy, anatomy_tip(anatomy, leg), anatomy_tip(anatomy, limb), -1);
    return anatomy->bones[limb].reach > WING_SHARE * leg_reach &&
           vec3_dot(rise, anatomy->up) > WING_CLEARANCE * leg_reach;
}

/* "Swing" is a rig's word for a helper, and a dragon has forelegs beside its wings. */
static bool is_named_as_bird(const Anatomy *anatomy) {
    bool is_named = false;
    for (size_t node = 0; !is_named && node < anatomy->bvh->node_count; node++) {
        const char *name = anatomy->bvh->nodes[node].name;
        is_named = bvh_name_has(name, BIRD_WORDS) && !bvh_name_has(name, "swing ");
    }
    return is_named && anatomy->bones[anatomy->chest].limb_count < 4;
}

BodyBuild body_judge_build(const Anatomy *anatomy) {
    const Bvh *bvh = anatomy->bvh;
    double leg_reach = 0;
    int32_t leg = -1;
    bool has_digits = false;
    bool has_tail = false;
    for (int32_t node = 0; node < (int32_t)bvh->node_count; node++) {
        const Bone *bone = &anatomy->bones[node];
        if (bone->part == PART_LEG && bone->length + bone->reach > leg_reach) {
            leg_reach = bone->length + bone->reach;
            leg = node;
        }
        has_digits = has_digits || bvh_name_has(bvh->nodes[node].name, DIGIT_WORDS);
        has_tail = has_tail ||
                   (bone->part != PART_UNDRAWN && bvh_name_has(bvh->nodes[node].name, "tail "));
    }
    if (has_digits && anatomy->head < 0 &&
        (anatomy->chest < 0 || anatomy->bones[anatomy->chest].limb_count >= 4)) {
        return BUILD_HAND;
    }
    if (anatomy->chest < 0) {
        return BUILD_UNKNOWN;
    }
    double rise = 0;
    for (size_t i = 0; i < anatomy->sample_count; i++) {
        rise += fabs(vec3_dot(vec3_unit_or(anatomy_back(anatomy, i), anatomy->up), anatomy->up));
    }
    const bool is_level = rise < LEVEL_TRUNK_RISE * (double)anatomy->sample_count;
    const double arm_reach = anatomy->bones[anatomy->bones[anatomy->chest].longest[0]].reach;
    const bool has_forelegs = leg_reach > 0 && arm_reach > FORELEG_SHARE * leg_reach;
    if (is_level + has_tail + has_forelegs < 2) {
        return BUILD_PERSON;
    }
    return is_named_as_bird(anatomy) || (leg >= 0 && has_wings(anatomy, leg)) ? BUILD_BIRD
                                                                              : BUILD_ANIMAL;
}
