/* Rigs agree on what a hand and a foot are called, and on little else: "LeftLeg" may be a thigh or
 * a shin, and "LeftShoulder" a collar bone or an upper arm. So a limb is found from its end
 * upwards. */
#include "import/retarget/person.h"

#include <string.h>

enum {
    LONGEST_NAME = 128
};

/* A bone below this share of the one before it only adds an axis to that one's joint. */
static const double STUB_SHARE = 0.1;

/* Its words in lower case, each after a space, and with one at the end. */
typedef struct {
    char text[2 * LONGEST_NAME + 2];
} NameWords;

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

static NameWords words_of(const char *name) {
    const char *colon = strrchr(name, ':');
    name = colon != NULL ? colon + 1 : name;
    NameWords words = {" "};
    size_t length = 1;
    for (size_t i = 0; i < LONGEST_NAME && name[i] != '\0'; i++) {
        const bool is_letter = is_upper(name[i]) || is_lower(name[i]);
        const bool starts_word =
            is_upper(name[i]) && i > 0 && (is_lower(name[i - 1]) || is_lower(name[i + 1]));
        if ((!is_letter || starts_word) && words.text[length - 1] != ' ') {
            words.text[length++] = ' ';
        }
        if (is_letter) {
            words.text[length++] = (char)(is_upper(name[i]) ? name[i] - 'A' + 'a' : name[i]);
        }
    }
    words.text[length] = ' ';
    return words;
}

/* The list ends with NULL. */
static bool has_any(const char *name, const char *const *pieces) {
    const NameWords words = words_of(name);
    for (; *pieces != NULL; pieces++) {
        if (strstr(words.text, *pieces) != NULL) {
            return true;
        }
    }
    return false;
}

static const char *const SIDES[2][8] = {
    {"left", " l ", " lhand", " lwrist", " lfoot", " lankle", NULL},
    {"right", " r ", " rhand", " rwrist", " rfoot", " rankle", NULL}};
static const char *const HELPERS[] = {" ik ", "target", "pole", "steps", NULL};
static const char *const TWISTS[] = {"twist", " roll ", NULL};
static const char *const FEET[] = {"foot", "ankle", NULL};
static const char *const HANDS[] = {"hand", "wrist", "palm", NULL};
static const char *const LEGS[] = {" leg ", NULL};
static const char *const SHINS[] = {"lower leg", "lowerleg", " shin ", " calf ", " knee ", NULL};
static const char *const ARMS[] = {" arm ", NULL};
static const char *const HEADS[] = {"head", "skull", NULL};

typedef struct {
    const SkeletonJoint *joints;
    int32_t count;
} SearchedSkeleton;

static bool is_named(const char *name, const char *const *names, int side) {
    return has_any(name, names) && has_any(name, SIDES[side]) && !has_any(name, HELPERS) &&
           !has_any(name, TWISTS);
}

/* The joint that a bone turns at, passing over those that only twist it. */
static int32_t bone_top(const SearchedSkeleton *skeleton, int32_t joint) {
    const SkeletonJoint *joints = skeleton->joints;
    double length = 0;
    while (joint >= 0) {
        length += joints[joint].length;
        joint = joints[joint].parent;
        if (joint >= 0 && !has_any(joints[joint].name, TWISTS) &&
            length > STUB_SHARE * joints[joint].length) {
            break;
        }
    }
    return joint;
}

/* Some rigs only number the joints of a limb; its end is then the third. */
static bool find_limb(const SearchedSkeleton *skeleton, int limb, int32_t found[3]) {
    const bool is_leg = limb < PERSON_LEGS;
    for (int by_number = 0; by_number < 2; by_number++) {
        const char *const *names = by_number ? (is_leg ? LEGS : ARMS) : (is_leg ? FEET : HANDS);
        int to_pass = 2 * by_number;
        for (int32_t i = 0; i < skeleton->count; i++) {
            if (!is_named(skeleton->joints[i].name, names, limb % 2) || to_pass-- > 0) {
                continue;
            }
            found[2] = i;
            found[1] = bone_top(skeleton, i);
            found[0] = bone_top(skeleton, found[1]);
            if (found[0] >= 0 && skeleton->joints[found[0]].parent >= 0) {
                return true;
            }
        }
    }
    return false;
}

static int32_t common_ancestor(const SearchedSkeleton *skeleton, int32_t a, int32_t b) {
    while (a != b && a >= 0 && b >= 0) {
        int32_t *later = a > b ? &a : &b;
        *later = skeleton->joints[*later].parent;
    }
    return a == b ? a : -1;
}

/* The joint that a left and a right limb hang from, given their six parts, or -1. */
static int32_t fork_of(const SearchedSkeleton *skeleton, const int32_t *parts) {
    const int32_t fork = common_ancestor(skeleton, parts[0], parts[3]);
    return fork != parts[0] && fork != parts[3] ? fork : -1;
}

/* Returns their fork, or -1 with both cleared. */
static int32_t find_pair(const SearchedSkeleton *skeleton, int left, Person *person) {
    int32_t *parts = &person->parts[person_limb_top(left)];
    const bool has_both =
        find_limb(skeleton, left, parts) && find_limb(skeleton, left + 1, parts + 3);
    const int32_t fork = has_both ? fork_of(skeleton, parts) : -1;
    if (fork >= 0) {
        return fork;
    }
    for (int i = 0; i < 6; i++) {
        parts[i] = -1;
    }
    return -1;
}

/* The furthest joint within three bones under one, or -1. */
static int32_t find_tip(const SearchedSkeleton *skeleton, int32_t top) {
    int32_t tip = -1;
    double furthest = 0;
    for (int32_t i = top + 1; i < skeleton->count && skeleton->joints[i].parent >= top; i++) {
        double length = 0;
        int depth = 0;
        int32_t at = i;
        for (; at != top && depth < 3; at = skeleton->joints[at].parent, depth++) {
            length += skeleton->joints[at].length;
        }
        if (at == top && length > furthest) {
            furthest = length;
            tip = i;
        }
    }
    return tip;
}

static int32_t first_named(const SearchedSkeleton *skeleton, const char *const *names, int side) {
    for (int32_t i = 0; i < skeleton->count; i++) {
        if (is_named(skeleton->joints[i].name, names, side)) {
            return i;
        }
    }
    return -1;
}

/* Legs that end at the tips of their shins. Returns the joint that they hang from, or -1. */
static int32_t find_footless_legs(const SearchedSkeleton *skeleton, Person *person) {
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        int32_t *parts = &person->parts[person_limb_top(leg)];
        parts[1] = first_named(skeleton, SHINS, leg);
        parts[0] = bone_top(skeleton, parts[1]);
        parts[2] = parts[1] >= 0 ? find_tip(skeleton, parts[1]) : -1;
        person->loose_feet[leg] = first_named(skeleton, FEET, leg);
        if (parts[0] < 0 || parts[2] < 0) {
            return -1;
        }
    }
    return fork_of(skeleton, &person->parts[person_limb_top(0)]);
}

bool person_find(const SkeletonJoint *joints, size_t count, Person *person) {
    const SearchedSkeleton skeleton = {joints, (int32_t)count};
    int32_t *parts = person->parts;
    person->loose_feet[0] = person->loose_feet[1] = -1;
    int32_t hips = find_pair(&skeleton, 0, person);
    hips = hips >= 0 ? hips : find_footless_legs(&skeleton, person);
    const int32_t chest = find_pair(&skeleton, PERSON_LEGS, person);
    parts[PERSON_PELVIS] = chest >= 0 ? common_ancestor(&skeleton, hips, chest) : hips;
    if (parts[PERSON_PELVIS] < 0) {
        return false;
    }
    parts[PERSON_CHEST] = chest;
    parts[PERSON_HEAD] = -1;
    const int32_t trunk = parts[PERSON_PELVIS];
    for (int32_t i = trunk + 1; i < skeleton.count && parts[PERSON_HEAD] < 0; i++) {
        if (i != chest && has_any(joints[i].name, HEADS) && !has_any(joints[i].name, HELPERS) &&
            common_ancestor(&skeleton, i, trunk) == trunk) {
            parts[PERSON_HEAD] = i;
        }
    }
    for (int leg = 0; leg < PERSON_LEGS; leg++) {
        person->toes[leg] =
            find_tip(&skeleton, person->loose_feet[leg] >= 0 ? person->loose_feet[leg]
                                                             : parts[person_limb_top(leg) + 2]);
    }
    return true;
}
