/* Flesh follows load: a limb is as thick as what it carries, so its radius grows with the length of
 * the bones beyond. That tapers an arm, a tail and a finger alike, however many joints they have.
 * Every measure here is a share of the skeleton's size. */
#include "scene/clip_figure.h"

typedef struct {
    double tip, leg_tip, digit_tip; /* radii */
    double taper;                   /* radius gained for each length of bone carried */
    double thickest;
    double neck;
    double hips, waist, chest; /* half the trunk's depth */
    double breadth;            /* the trunk's width over its depth */
    Vec3 head;                 /* radii: along it, across it, and from front to back */
} Proportions;

static const Proportions PROPORTIONS[] = {
    [BUILD_UNKNOWN] = {.tip = 0.018,
                       .leg_tip = 0.018,
                       .digit_tip = 0.007,
                       .taper = 0.05,
                       .thickest = 0.045,
                       .neck = 0.03,
                       .head = {0.07, 0.058, 0.058}},
    [BUILD_PERSON] = {.tip = 0.0095,
                      .leg_tip = 0.0135,
                      .digit_tip = 0.004,
                      .taper = 0.05,
                      .thickest = 0.039,
                      .neck = 0.022,
                      .hips = 0.05,
                      .waist = 0.042,
                      .chest = 0.054,
                      .breadth = 1.42,
                      .head = {0.055, 0.04, 0.046}},
    [BUILD_ANIMAL] = {.tip = 0.006,
                      .leg_tip = 0.006,
                      .digit_tip = 0.005,
                      .taper = 0.06,
                      .thickest = 0.036,
                      .neck = 0.038,
                      .hips = 0.05,
                      .waist = 0.048,
                      .chest = 0.066,
                      .breadth = 0.88,
                      .head = {0.052, 0.04, 0.042}},
    [BUILD_HAND] = {.tip = 0.02,
                    .leg_tip = 0.02,
                    .digit_tip = 0.02,
                    .taper = 0.045,
                    .thickest = 0.06,
                    .hips = 0.055,
                    .waist = 0.055,
                    .chest = 0.05,
                    .breadth = 1.3},
};

static const double SHORTEST_BONE = 1e-4;
static const double WAIST_SHARE = 0.35;    /* of the way up the trunk */
static const double SHOULDER_SHARE = 0.33; /* of an arm, within which it leaves the trunk */
static const double CHEST_DROP = 0.6;  /* from the shoulders to the chest's centre, in its radii */
static const double MUZZLE_ROOT = 0.7; /* in half widths of the skull */
static const double MUZZLE_TIP = 0.38;
static const double LONE_JOINT_RADIUS = 0.05;

typedef struct {
    const Anatomy *anatomy;
    const Proportions *shares;
    Figure *figure;
    double trunk_length; /* from the hips to the chest's centre */
    Vec3 upper_chest;    /* from the chest node on to that centre, in its frame; may be zero */
    int32_t sides[2];    /* the tips of the first bones of two paired limbs */
    bool failed;
} Fitter;

static void add_shape(Fitter *fitter, int32_t node, Solid solid, Affine local) {
    if (!ARRAY_PUSH(fitter->figure, (ClipShape){node, solid, local})) {
        fitter->failed = true;
    }
}

/* A frame with x along a span, and y as near as it can be to a side. */
static Affine frame_along(Vec3 span, Vec3 side) {
    Affine frame = {.x = vec3_unit_or(span, (Vec3){0, 1, 0})};
    const Vec3 across = vec3_across(vec3_unit_or(side, frame.x), frame.x);
    frame.y =
        vec3_length(across) > 0.1 ? vec3_unit_or(across, across) : vec3_perpendicular(frame.x);
    frame.z = vec3_cross(frame.x, frame.y);
    return frame;
}

static Vec3 sideways_in(const Fitter *fitter, int32_t node) {
    return anatomy_mean_step(fitter->anatomy, fitter->sides[0], fitter->sides[1], node);
}

static double flesh_radius(const Fitter *fitter, BodyPart part, double reach) {
    const Proportions *shares = fitter->shares;
    const double size = fitter->anatomy->size;
    if (part == PART_NECK) {
        return shares->neck * size;
    }
    const double tip = part == PART_DIGIT ? shares->digit_tip
                       : part == PART_LEG ? shares->leg_tip
                                          : shares->tip;
    return lesser(tip * size + shares->taper * reach, shares->thickest * size);
}

static void add_limb_bone(Fitter *fitter, int32_t node) {
    const Bone *bone = &fitter->anatomy->bones[node];
    const Vec3 size = {bone->length, flesh_radius(fitter, bone->part, bone->length + bone->reach),
                       flesh_radius(fitter, bone->part, bone->reach)};
    add_shape(fitter, fitter->anatomy->bvh->nodes[node].parent, (Solid){SOLID_CAPSULE, size},
              frame_along(bone->span, (Vec3){0, 0, 0}));
}

static double trunk_radius(const Fitter *fitter, double along) {
    const Proportions *shares = fitter->shares;
    const double share = along / fitter->trunk_length;
    return fitter->anatomy->size *
           (share < WAIST_SHARE
                ? mix(shares->hips, shares->waist, share / WAIST_SHARE)
                : mix(shares->waist, shares->chest, (share - WAIST_SHARE) / (1 - WAIST_SHARE)));
}

/* A span in a node's frame that starts that far up the trunk, cut off at the chest's centre. */
static void add_trunk_piece(Fitter *fitter, int32_t node, Vec3 span, double along) {
    const double length = lesser(vec3_length(span), fitter->trunk_length - along);
    if (length > SHORTEST_BONE * fitter->anatomy->size) {
        Affine local = frame_along(span, sideways_in(fitter, node));
        local.y = vec3_scale(local.y, fitter->shares->breadth);
        const Vec3 size = {length, trunk_radius(fitter, along),
                           trunk_radius(fitter, along + length)};
        add_shape(fitter, node, (Solid){SOLID_CAPSULE, size}, local);
    }
}

/* The last node of a limb that is still within its first third. */
static int32_t shoulder_of(const Anatomy *anatomy, int32_t node) {
    const double least_reach =
        (1 - SHOULDER_SHARE) * (anatomy->bones[node].length + anatomy->bones[node].reach);
    for (int32_t next = node; next >= 0 && anatomy->bones[next].reach >= least_reach;
         next = anatomy->bones[next].longest[0]) {
        node = next;
    }
    return node;
}

/* Rigs part the arms from the spine anywhere from the ribs to the neck, so the chest is placed by
 * the height of the shoulders themselves. */
static void measure_trunk(Fitter *fitter) {
    const Anatomy *anatomy = fitter->anatomy;
    const int32_t chest = anatomy->chest;
    const Vec3 upward =
        vec3_unit_or(anatomy_mean_step(anatomy, anatomy->hips, chest, chest), (Vec3){0, 1, 0});
    Vec3 shoulders = {0, 0, 0};
    for (int i = 0; i < 2; i++) {
        fitter->sides[i] = shoulder_of(anatomy, anatomy->bones[chest].longest[i]);
        shoulders = vec3_add_scaled(
            shoulders, anatomy_mean_step(anatomy, chest, fitter->sides[i], chest), 0.5);
    }
    const double rise = vec3_dot(shoulders, upward);
    const double spine = anatomy->bones[chest].depth - anatomy->bones[anatomy->hips].depth;
    const double drop = CHEST_DROP * fitter->shares->chest * anatomy->size;
    fitter->trunk_length = greater(spine + rise - drop, 0.5 * spine);
    fitter->upper_chest = vec3_scale(upward, greater(rise, 0));
    add_trunk_piece(fitter, chest, fitter->upper_chest, spine);
}

/* A skull points to its own tip where it has one, else on from the neck. */
static void add_head(Fitter *fitter) {
    const Anatomy *anatomy = fitter->anatomy;
    const int32_t head = anatomy->head;
    const Bone *bone = &anatomy->bones[head];
    const bool is_animal = anatomy->build == BUILD_ANIMAL;
    const bool has_tip = bone->branch_count == 1 || (is_animal && bone->branch_count > 1);
    const Vec3 span =
        has_tip
            ? anatomy_mean_step(anatomy, head, anatomy_tip(anatomy, head), head)
            : anatomy_mean_step(
                  anatomy, anatomy->chest >= 0 ? anatomy->chest : anatomy->bvh->nodes[head].parent,
                  head, head);
    const Vec3 radii = vec3_scale(fitter->shares->head, anatomy->size);
    const double length = has_tip ? vec3_length(span) : 2 * radii.x;

    Affine local = frame_along(span, sideways_in(fitter, head));
    local.origin = vec3_scale(
        local.x, is_animal ? 0.5 * radii.x : clamp(length - radii.x, 0.3 * radii.x, 0.6 * radii.x));
    add_shape(fitter, head, (Solid){SOLID_ELLIPSOID, radii}, local);
    if (is_animal) {
        const Vec3 muzzle = {clamp(length - radii.x, radii.x, 1.7 * radii.x), MUZZLE_ROOT * radii.y,
                             MUZZLE_TIP * radii.y};
        add_shape(fitter, head, (Solid){SOLID_CAPSULE, muzzle}, local);
    }
}

bool figure_fit(Figure *figure, const Anatomy *anatomy) {
    Fitter fitter = {.anatomy = anatomy, .shares = &PROPORTIONS[anatomy->build], .figure = figure};
    if (anatomy->chest >= 0) {
        measure_trunk(&fitter);
    }
    for (int32_t node = 0; node < (int32_t)anatomy->bvh->node_count; node++) {
        const Bone *bone = &anatomy->bones[node];
        if (bone->part == PART_UNDRAWN || bone->length < SHORTEST_BONE * anatomy->size) {
            continue;
        }
        if (bone->part != PART_TRUNK) {
            add_limb_bone(&fitter, node);
            continue;
        }
        const int32_t parent = anatomy->bvh->nodes[node].parent;
        add_trunk_piece(&fitter, parent, bone->span,
                        anatomy->bones[parent].depth - anatomy->bones[anatomy->hips].depth);
    }
    if (anatomy->head >= 0) {
        add_head(&fitter);
    }
    /* A clip of loose markers has no bones at all. */
    const bool is_bare = figure->count == 0;
    const double radius = LONE_JOINT_RADIUS * anatomy->size;
    for (int32_t node = 0; is_bare && node < (int32_t)anatomy->bvh->node_count; node++) {
        if (!anatomy->bvh->nodes[node].is_end_site) {
            add_shape(&fitter, node, (Solid){SOLID_ELLIPSOID, {radius, radius, radius}},
                      affine_identity());
        }
    }
    return !fitter.failed;
}
