/* A limb is as thick as what it carries, so its radius grows with the length of
 * the bones beyond. That tapers an arm, a tail and a finger alike, however many joints they have.
 * Every measure here is a share of the skeleton's size. */
#include "import/clip/clip_figure.h"

#include "import/clip/clip_head.h"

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
    [BUILD_PERSON] = {.tip = 0.0105,
                      .leg_tip = 0.0135,
                      .digit_tip = 0.004,
                      .taper = 0.05,
                      .thickest = 0.04,
                      .neck = 0.022,
                      .hips = 0.05,
                      .waist = 0.042,
                      .chest = 0.054,
                      .breadth = 1.42,
                      .head = {0.055, 0.04, 0.046}},
    [BUILD_ANIMAL] = {.tip = 0.009,
                      .leg_tip = 0.009,
                      .digit_tip = 0.005,
                      .taper = 0.06,
                      .thickest = 0.036,
                      .neck = 0.038,
                      .hips = 0.05,
                      .waist = 0.048,
                      .chest = 0.066,
                      .breadth = 0.88,
                      .head = {0.052, 0.04, 0.042}},
    [BUILD_BIRD] = {.tip = 0.007,
                    .leg_tip = 0.005,
                    .digit_tip = 0.004,
                    .taper = 0.035,
                    .thickest = 0.024,
                    .neck = 0.022,
                    .hips = 0.05,
                    .waist = 0.06,
                    .chest = 0.062,
                    .breadth = 0.95,
                    .head = {0.04, 0.032, 0.034}},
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
static const double CHEST_DROP = 0.6; /* from the shoulders to the chest's centre, in its radii */
static const double WHOLE_LEG_REACH = 0.37;
static const double HAND_REACH = 0.1;
static const double MITTEN_RADIUS = 0.0135;
static const double FIST_RADIUS = 0.017;
static const double SHOE_RADIUS = 0.0175;
static const double LONE_JOINT_RADIUS = 0.05;

/* A person is a dummy in a suit, whose top has the actor's colour. */
static const Color TROUSERS = {0.21F, 0.26F, 0.36F, 1};
static const Color SHELL = {0.91F, 0.89F, 0.85F, 1};

typedef struct {
    const Anatomy *anatomy;
    const Proportions *shares;
    ClipFigure *figure;
    double trunk_length; /* from the hips to the chest's centre */
    int32_t sides[2];    /* the tips of the first bones of two paired limbs */
} Fitter;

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

/* Gives a person's bone its colour, and fills it out if it is a shoe or a hand without fingers. */
static void dress_bone(const Anatomy *anatomy, int32_t node, ClipShape *shape) {
    const Bone *bone = &anatomy->bones[node];
    const bool is_foot = anatomy_is_foot(anatomy, node);
    const bool is_hand = bone->part != PART_LEG &&
                         bone->length + bone->reach < HAND_REACH * anatomy->size &&
                         !bvh_name_has(anatomy->bvh->nodes[node].name, "wrist ");
    const bool is_mitten = is_hand && bone->part == PART_LIMB;
    const double least = anatomy->size * (is_foot ? SHOE_RADIUS : is_mitten ? MITTEN_RADIUS : 0);
    shape->solid.size.y = greater(shape->solid.size.y, least);
    shape->solid.size.z = greater(shape->solid.size.z, is_foot ? 0.85 * least : 0);
    if (is_foot || is_hand || bone->part == PART_NECK) {
        shape->color = &SHELL;
    } else if (bone->part == PART_LEG) {
        shape->color = &TROUSERS;
    }
}

static void add_limb_bone(Fitter *fitter, int32_t node) {
    const Anatomy *anatomy = fitter->anatomy;
    const Bone *bone = &anatomy->bones[node];
    const Vec3 size = {bone->length, flesh_radius(fitter, bone->part, bone->length + bone->reach),
                       flesh_radius(fitter, bone->part, bone->reach)};
    ClipShape shape = {.joint = anatomy->bvh->nodes[node].parent,
                       .solid = {SOLID_CAPSULE, size},
                       .local = clip_figure_frame(bone->span, (Vec3){0, 0, 0})};
    if (anatomy->build == BUILD_PERSON) {
        dress_bone(anatomy, node, &shape);
    }
    clip_figure_add(fitter->figure, shape);
    if (anatomy->build == BUILD_PERSON && shape.color == NULL && bone->reach == 0) {
        /* An arm that stops at the wrist gets a fist. */
        const double radius = FIST_RADIUS * anatomy->size;
        shape.solid = (Solid){SOLID_ELLIPSOID, {1.5 * radius, radius, radius}};
        shape.local.origin = vec3_scale(shape.local.x, bone->length + radius);
        shape.color = &SHELL;
        clip_figure_add(fitter->figure, shape);
    }
}

static double trunk_radius(const Fitter *fitter, double along) {
    const Proportions *shares = fitter->shares;
    const double share = along / fitter->trunk_length;
    return fitter->anatomy->size *
           (share < WAIST_SHARE
                ? mix(shares->hips, shares->waist, share / WAIST_SHARE)
                : mix(shares->waist, shares->chest, (share - WAIST_SHARE) / (1 - WAIST_SHARE)));
}

static Affine trunk_frame(const Fitter *fitter, int32_t node, Vec3 span) {
    Affine frame = clip_figure_frame(span, sideways_in(fitter, node));
    frame.y = vec3_scale(frame.y, fitter->shares->breadth);
    return frame;
}

/* A span in a node's frame that starts that far up the trunk, cut off at the chest's centre. */
static void add_trunk_piece(Fitter *fitter, int32_t node, Vec3 span, double along) {
    const double length = lesser(vec3_length(span), fitter->trunk_length - along);
    if (length > SHORTEST_BONE * fitter->anatomy->size) {
        const Affine local = trunk_frame(fitter, node, span);
        const Vec3 size = {length, trunk_radius(fitter, along),
                           trunk_radius(fitter, along + length)};
        clip_figure_add(fitter->figure, (ClipShape){node, {SOLID_CAPSULE, size}, local, NULL});
    }
}

/* The last node of a limb that is still within its first third, or the first that is off the spine.
 */
static int32_t shoulder_of(const Anatomy *anatomy, int32_t node) {
    const double least_reach =
        (1 - SHOULDER_SHARE) * (anatomy->bones[node].length + anatomy->bones[node].reach);
    const double on_spine = anatomy->bones[anatomy->chest].depth + SHORTEST_BONE * anatomy->size;
    for (int32_t next = node; next >= 0 && (anatomy->bones[next].reach >= least_reach ||
                                            anatomy->bones[node].depth < on_spine);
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
    Vec3 shoulders = {0, 0, 0};
    for (int i = 0; i < 2; i++) {
        fitter->sides[i] = shoulder_of(anatomy, anatomy->bones[chest].longest[i]);
        shoulders = vec3_add_scaled(
            shoulders, anatomy_mean_step(anatomy, chest, fitter->sides[i], chest), 0.5);
    }
    const Vec3 back = vec3_add(anatomy_mean_step(anatomy, anatomy->hips, chest, chest), shoulders);
    const Vec3 upward = vec3_unit_or(back, (Vec3){0, 1, 0});
    const double rise = vec3_dot(shoulders, upward);
    const double spine = anatomy->bones[chest].depth - anatomy->bones[anatomy->hips].depth;
    const double drop = CHEST_DROP * fitter->shares->chest * anatomy->size;
    fitter->trunk_length = greater(spine + rise - drop, 0.5 * spine);
    add_trunk_piece(fitter, chest, vec3_scale(upward, greater(rise, 0)), spine);
}

/* From the trunk's end down to the tops of the thighs. */
static void add_pelvis(Fitter *fitter) {
    const Anatomy *anatomy = fitter->anatomy;
    const int32_t hips = anatomy->hips;
    const Vec3 rise = vec3_add(anatomy_mean_step(anatomy, hips, fitter->sides[0], hips),
                               anatomy_mean_step(anatomy, hips, fitter->sides[1], hips));
    const Vec3 down = vec3_unit_or(vec3_scale(rise, -1), (Vec3){0, -1, 0});
    double drop = -INFINITY;
    for (int32_t node = hips + 1; node < (int32_t)anatomy->bvh->node_count; node++) {
        const Bone *bone = &anatomy->bones[node];
        if (bone->part == PART_LEG && bone->reach > WHOLE_LEG_REACH * anatomy->size) {
            drop = greater(drop, vec3_dot(anatomy_mean_step(anatomy, hips, node, hips), down));
        }
    }
    if (isfinite(drop)) {
        const double radius = fitter->shares->hips * anatomy->size;
        const Vec3 size = {greater(drop - 0.8 * radius, 0.1 * radius), 0.92 * radius,
                           0.92 * radius};
        Affine local = trunk_frame(fitter, hips, down);
        local.origin = vec3_scale(down, 0.35 * radius);
        clip_figure_add(fitter->figure, (ClipShape){hips, {SOLID_CAPSULE, size}, local, &TROUSERS});
    }
}

bool clip_figure_fit(ClipFigure *figure, const Anatomy *anatomy) {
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
    if (anatomy->build == BUILD_PERSON) {
        add_pelvis(&fitter);
    }
    if (anatomy->head >= 0) {
        head_fit(figure, anatomy, sideways_in(&fitter, anatomy->head),
                 vec3_scale(fitter.shares->head, anatomy->size),
                 anatomy->build == BUILD_PERSON ? &SHELL : NULL);
    }
    /* A clip of loose markers has no bones at all. */
    const bool is_bare = figure->shapes.count == 0;
    const double radius = LONE_JOINT_RADIUS * anatomy->size;
    for (int32_t node = 0; is_bare && node < (int32_t)anatomy->bvh->node_count; node++) {
        if (!anatomy->bvh->nodes[node].is_end_site) {
            clip_figure_add(figure, (ClipShape){node,
                                                {SOLID_ELLIPSOID, {radius, radius, radius}},
                                                affine_identity(),
                                                NULL});
        }
    }
    return !figure->failed;
}
