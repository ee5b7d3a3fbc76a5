#include "import/clip/normalize.h"

#include <stdlib.h>

enum {
    SAMPLES_FOR_EACH_OUTLIER = 16
};

/* From tip to tip. A person of 1.75 m spans 2.2 m from toes to raised fingers. */
static const double NATURAL_SIZE_M[] = {[BUILD_UNKNOWN] = 1.75,
                                        [BUILD_PERSON] = 2.25,
                                        [BUILD_ANIMAL] = 2,
                                        [BUILD_BIRD] = 2,
                                        [BUILD_HAND] = 0.35};

/* As shares of the size. */
static const double LEAST_TRAVEL = 0.3;
static const double DEEPEST_SINKING = 0.005;
static const double SHORTEST_FOOT = 0.02;
static const double FOOT_WOBBLE = 0.02;

static const double LONGEST_GLITCH_S = 0.5;

double normalize_units(const Anatomy *anatomy) {
    return NATURAL_SIZE_M[anatomy->build] / anatomy->size;
}

Affine normalize_upright(Vec3 up) {
    return affine_rotation_between(up, (Vec3){0, 1, 0});
}

/* An animal faces along its back, and a person the way the toes point. */
static Vec3 body_facing(const Anatomy *anatomy) {
    return build_is_animal(anatomy->build) ? anatomy_back(anatomy, 0) : anatomy_front(anatomy, -1);
}

/* The line of travel, where there is one, is the surer guide. Zero when nothing tells. */
static Vec3 facing(const Anatomy *anatomy) {
    const int32_t middle = anatomy_hub(anatomy);
    const Vec3 start = anatomy_frame(anatomy, 0, middle)->origin;
    const Vec3 end = anatomy_frame(anatomy, anatomy->sample_count - 1, middle)->origin;
    const Vec3 travel = vec3_across(vec3_sub(end, start), anatomy->up);
    const Vec3 body = vec3_across(body_facing(anatomy), anatomy->up);
    if (vec3_length(body) < SHORTEST_FOOT * anatomy->size) {
        return (Vec3){0, 0, 0};
    }
    const bool goes_ahead = vec3_dot(travel, vec3_unit_or(body, body)) > 0.8 * vec3_length(travel);
    return goes_ahead && vec3_length(travel) > LEAST_TRAVEL * anatomy->size ? travel : body;
}

static double lowest_point(const Anatomy *anatomy, const ClipFigure *figure, size_t sample) {
    double lowest = INFINITY;
    for (size_t i = 0; i < figure->shapes.count; i++) {
        const ClipShape *shape = &figure->shapes.items[i];
        const PlacedSolid placed = {
            .solid = shape->solid,
            .frame = affine_multiply(anatomy_frame(anatomy, sample, shape->joint), &shape->local)};
        lowest = lesser(lowest, -solid_extent(&placed, vec3_scale(anatomy->up, -1)));
    }
    return lowest;
}

static int compare_heights(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

/* How many of the sorted heights are glitches: they lie below a level that at least a quarter of
 * the frames stand on, and either are brief or dip through the file's own floor at zero. */
static size_t count_glitches(const Anatomy *anatomy, const double *heights) {
    const size_t count = anatomy->sample_count;
    const double wobble = FOOT_WOBBLE * anatomy->size;
    const double level = heights[count / 4];
    size_t below = 0;
    while (heights[below] < level - wobble) {
        below++;
    }
    const double duration_s = (double)anatomy->bvh->frame_count * anatomy->bvh->frame_time_s;
    const bool is_brief = duration_s * (double)below <= LONGEST_GLITCH_S * (double)count;
    const bool is_stood_on = heights[count / 2] - level < wobble;
    return is_stood_on && (is_brief || fabs(level) < 2 * wobble) ? below : 0;
}

/* Captured feet wobble, and many clips open with a T-pose at another height. The very lowest frame
 * would leave all steps in the air, so the lowest few are passed over and the next may sink. */
static double floor_height(const Anatomy *anatomy, const ClipFigure *figure) {
    const size_t count = anatomy->sample_count;
    double heights[ANATOMY_MAX_SAMPLES];
    for (size_t i = 0; i < count; i++) {
        heights[i] = lowest_point(anatomy, figure, i);
    }
    qsort(heights, count, sizeof *heights, compare_heights);
    const size_t usual = count / SAMPLES_FOR_EACH_OUTLIER;
    const size_t glitches = count_glitches(anatomy, heights);
    const size_t passed_over = glitches > usual ? glitches + usual : usual;
    return lesser(heights[(count - 1) / 2], heights[passed_over] + DEEPEST_SINKING * anatomy->size);
}

Affine normalize_on_ground(const Anatomy *anatomy, const ClipFigure *figure) {
    const Affine upright = normalize_upright(anatomy->up);
    const Vec3 level = affine_vector(&upright, facing(anatomy));
    const Vec2 ahead = vec2_unit_or((Vec2){level.x, level.z}, (Vec2){1, 0});
    const Affine turn = {.x = {ahead.x, 0, -ahead.y}, .y = {0, 1, 0}, .z = {ahead.y, 0, ahead.x}};
    Affine stance = affine_multiply(&turn, &upright);
    const Vec3 start =
        affine_vector(&stance, anatomy_frame(anatomy, 0, anatomy_hub(anatomy))->origin);
    stance.origin = (Vec3){-start.x, -floor_height(anatomy, figure), -start.z};
    return stance;
}
