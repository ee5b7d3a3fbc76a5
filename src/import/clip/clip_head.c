/* In a skull's frame x runs along it and y across it. A person's face and an animal's crown lie
 * towards +z. Features are placed and sized in the skull's radii. */
#include "import/clip/clip_head.h"

typedef struct {
    Vec3 centre, radii;
} Feature;

static const Color DARK = {0.15F, 0.17F, 0.22F, 1};
static const Color BEAK_COLOR = {0.95F, 0.68F, 0.2F, 1};
static const Color EAR_COLOR = {0.42F, 0.27F, 0.17F, 1};

static const Feature VISOR = {{0.08, 0, 0.36}, {0.4, 0.9, 0.74}};
static const Feature EYE = {{0.6, 0.52, 0.5}, {0.12, 0.15, 0.15}};
static const Feature BIRD_EYE = {{0.35, 0.8, 0.35}, {0.15, 0.18, 0.18}};
static const Feature EAR = {{-0.4, 0.62, 0.95}, {0.24, 0.2, 0.55}};
static const double MUZZLE_ROOT = 0.7; /* in half widths of the skull */
static const double MUZZLE_TIP = 0.4;
static const double BEAK_ROOT = 0.5;

static const double NEAR_AXIS = 0.8;       /* a cosine */
static const double LEAST_EVIDENCE = 0.01; /* of the skeleton's size */

/* A head that is turned all through the clip hides its own width, but rigs lay that along an axis.
 */
static Vec3 nearest_axis(Vec3 way) {
    const Vec3 unit = vec3_unit_or(way, way);
    const Vec3 axis = {fabs(unit.x) > NEAR_AXIS, fabs(unit.y) > NEAR_AXIS,
                       fabs(unit.z) > NEAR_AXIS};
    return vec3_length(axis) > 0 ? axis : way;
}

static Vec3 top_of_animal(const Anatomy *anatomy) {
    Vec3 top = {0, 0, 0};
    for (size_t i = 0; i < anatomy->sample_count; i++) {
        top = vec3_add(
            top, affine_transposed_vector(anatomy_frame(anatomy, i, anatomy->head), anatomy->up));
    }
    return top;
}

static Vec3 times(Vec3 a, Vec3 b) {
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static void add_feature(ClipFigure *figure, ClipShape skull, Feature feature, double side,
                        const Color *color) {
    feature.centre.y *= side;
    skull.local.origin = affine_point(&skull.local, times(feature.centre, skull.solid.size));
    skull.solid.size = times(feature.radii, skull.solid.size);
    skull.color = color;
    clip_figure_add(figure, skull);
}

static void add_animal_face(ClipFigure *figure, ClipShape skull, double length) {
    const Vec3 radii = skull.solid.size;
    const double muzzle = clamp(length - radii.x, radii.x, 1.7 * radii.x);
    const Vec3 size = {muzzle, MUZZLE_ROOT * radii.y, MUZZLE_TIP * radii.y};
    clip_figure_add(figure,
                    (ClipShape){skull.joint, {SOLID_CAPSULE, size}, skull.local, skull.color});
    const Feature nose = {{(muzzle + 0.7 * size.z) / radii.x, 0, 0.12}, {0.18, 0.26, 0.22}};
    add_feature(figure, skull, nose, 1, &DARK);
    for (int side = -1; side <= 1; side += 2) {
        add_feature(figure, skull, EYE, side, &DARK);
        add_feature(figure, skull, EAR, side, &EAR_COLOR);
    }
}

static void add_bird_face(ClipFigure *figure, ClipShape skull, double length) {
    const Vec3 radii = skull.solid.size;
    ClipShape beak = {
        skull.joint,
        {SOLID_CYLINDER, {clamp(length - radii.x, radii.x, 2.5 * radii.x), BEAK_ROOT * radii.y, 0}},
        skull.local,
        &BEAK_COLOR};
    beak.local.origin = affine_point(&skull.local, (Vec3){0.75 * radii.x, 0, 0});
    clip_figure_add(figure, beak);
    for (int side = -1; side <= 1; side += 2) {
        add_feature(figure, skull, BIRD_EYE, side, &DARK);
    }
}

/* A skull points to its own tip where it has one, else on from the neck. */
void head_fit(ClipFigure *figure, const Anatomy *anatomy, Vec3 sideways, Vec3 radii,
              const Color *color) {
    const int32_t head = anatomy->head;
    int32_t branches = 0;
    const int32_t tip = anatomy_face_tip(anatomy, &branches);
    const bool is_animal = build_is_animal(anatomy->build);
    const bool has_tip = branches == 1 || (is_animal && branches > 1);
    const int32_t base = anatomy->chest >= 0 ? anatomy->chest : anatomy->bvh->nodes[head].parent;
    const Vec3 span = has_tip ? anatomy_mean_step(anatomy, head, tip, head)
                              : anatomy_mean_step(anatomy, base, head, head);
    const double length = has_tip ? vec3_length(span) : 2 * radii.x;

    const Vec3 front = is_animal ? top_of_animal(anatomy) : anatomy_front(anatomy, head);
    Affine local = clip_figure_frame(span, nearest_axis(sideways));
    if (vec3_dot(local.z, front) < 0) {
        local = (Affine){.x = local.x, .y = vec3_scale(local.y, -1), .z = vec3_scale(local.z, -1)};
    }
    local.origin = vec3_scale(
        local.x, is_animal ? 0.5 * radii.x : clamp(length - radii.x, 0.3 * radii.x, 0.6 * radii.x));
    const ClipShape skull = {head, {SOLID_ELLIPSOID, radii}, local, color};
    clip_figure_add(figure, skull);
    if (anatomy->build == BUILD_BIRD) {
        add_bird_face(figure, skull, length);
    } else if (is_animal) {
        add_animal_face(figure, skull, length);
    } else if (anatomy->build == BUILD_PERSON &&
               vec3_dot(local.z, front) > LEAST_EVIDENCE * anatomy->size) {
        add_feature(figure, skull, VISOR, 1, &DARK);
    }
}
