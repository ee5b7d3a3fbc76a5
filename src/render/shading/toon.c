#include "render/shading/toon.h"

#include "render/shading/sun_lighting.h"

/* A group gains its second and its third tone gradually, between these widths. */
static const double SHADE_WIDTHS_PX[] = {2, 4};
static const double LIGHT_WIDTHS_PX[] = {7, 14};

/* The one tone of a group that is too thin for two. */
static const double AVERAGE_LEVEL = -0.3;

/* A ball's patch shrinks to a speck and no further, so that a band which tapers to it cannot snap
 * away. */
static const double SPECK_COSINE = 1 - 1e-8;

static const double LARGEST_RADIUS_PX = 20000;

/* It never levels off, so that two faces in shade still differ. */
double toon_flat_level(double cosine) {
    return -0.8 + (cosine < 0 ? 0.55 : 1.8) * cosine;
}

double toon_face_level(const Primitive *primitive, Vec3 normal_local, Vec3 light_view) {
    const Vec3 normal = affine_transposed_vector(&primitive->inverse, normal_local);
    return toon_flat_level(vec3_dot(vec3_unit_or(normal, light_view), light_view));
}

void toon_add_patch(Tones *tones, Projector *projector, int layer) {
    polygon2_make_positive(&projector->path);
    contours_add(&tones->patches[layer], projector_finish(projector));
}

static void clear_patches(Tones *tones) {
    for (int layer = 1; layer < MOST_LAYERS; layer++) {
        tones->under[layer] = layer - 1;
        contours_clear(&tones->patches[layer]);
    }
}

void toon_start_round(Tones *tones, double group_width_px) {
    const double shade = smoothstep(SHADE_WIDTHS_PX[0], SHADE_WIDTHS_PX[1], group_width_px);
    const double light = smoothstep(LIGHT_WIDTHS_PX[0], LIGHT_WIDTHS_PX[1], group_width_px);
    clear_patches(tones);
    tones->layer_count = light > 0 ? 3 : shade > 0 ? 2 : 1;
    tones->levels[0] = mix(AVERAGE_LEVEL, -1, shade);
    tones->levels[1] = mix(AVERAGE_LEVEL, mix(0.25, 0, light), shade);
    tones->levels[2] = mix(0.25, 1, light);
}

/* A ball as it is seen, with u towards the sun. */
typedef struct {
    Disc disc;
    double facing; /* the cosine between the sun and the eye */
    double radius_px;
} LitBall;

/* Adds the points of an arc of the ellipse centre + (half.x cos, half.y sin), from one angle
 * through 0 to its opposite, without the last. The angle is given by its cosine. */
static void add_arc(Projector *projector, const LitBall *ball, double centre, Vec2 half,
                    double cosine) {
    const double angle = exact_acos(cosine);
    const double corners = circle_corners(ball->radius_px * fabs(half.y));
    const int steps = (int)greater(ceil(corners * angle / PI), 2);
    const SinCos step = exact_sincos(2 * angle / steps);
    Vec2 at = {cosine, -sqrt(1 - cosine * cosine)};
    for (int i = 0; i < steps; i++) {
        projector_add_point(projector,
                            disc_point(&ball->disc, (Vec2){centre + half.x * at.x, half.y * at.y}));
        at = turned_by(at, step);
    }
}

/* Adds the piece of a ball that is seen and is within an angle of the sun. Its rim is a circle on
 * the ball, so an ellipse on the disc; where that passes behind, the disc's own rim takes over. */
static void add_cap(Projector *projector, const LitBall *ball, double threshold) {
    const SeenSun sun = sun_as_seen(ball->facing);
    const double height = lesser(mix(threshold, DIMMEST_COSINE, sun.dimming), SPECK_COSINE);
    const double facing = sun.facing;
    const double aside = sqrt(1 - facing * facing);
    const double radius = sqrt(1 - height * height);
    const double inset = 1 - rim_px(ball->radius_px) / ball->radius_px;
    const bool is_whole = height * facing >= radius * aside;

    add_arc(projector, ball, inset * height * aside,
            (Vec2){-inset * radius * facing, -inset * radius},
            is_whole ? -1 : -height * facing / (radius * aside));
    if (!is_whole) {
        add_arc(projector, ball, 0, (Vec2){inset, inset}, lesser(height / aside, 1));
    }
    projector_project(projector);
}

/* A capsule's tone is its ball's, swept along it. Links that share a ball so share the end of each
 * band, and the bands run on through any bend. */
void toon_shade_balls(Tones *tones, Projector *projector, const Primitive *primitive,
                      Vec3 light_view, double group_width_px) {
    toon_start_round(tones, group_width_px);
    if (tones->layer_count == 1) {
        return;
    }
    const Vec3 size = primitive->solid.solid.size;
    const PrimitiveLight light = primitive_light(primitive, projector->camera, light_view);
    const size_t count = primitive->drawing->is_rod ? 2 : 1;
    LitBall balls[2];
    for (size_t i = 0; i < count; i++) {
        const double share = i == 0 ? light.stretch.x : light.stretch.y;
        if (!primitive_ball_disc(primitive, projector->camera, share * size.x,
                                 mix(size.y, size.z, share), light.sun, &balls[i].disc,
                                 &balls[i].facing)) {
            return;
        }
        balls[i].radius_px =
            clamp(disc_radius_px(&balls[i].disc, projector->camera), 1e-9, LARGEST_RADIUS_PX);
    }
    for (int layer = 1; layer < tones->layer_count; layer++) {
        const double threshold = tone_threshold(layer);
        add_cap(projector, &balls[0], threshold);
        if (count == 2) {
            const size_t first_count = projector->path.count;
            add_cap(projector, &balls[1], threshold);
            polygon2_hull_of_two(&projector->path, first_count, &projector->spare);
        }
        toon_add_patch(tones, projector, layer);
    }
}

void toon_shade(Tones *tones, Projector *projector, const Primitive *primitive, Vec3 light_view,
                double group_width_px) {
    tones->layer_count = 1;
    tones->levels[0] = 0;
    clear_patches(tones);
    if (!primitive->is_plain) {
        primitive->drawing->shade(tones, projector, primitive, light_view, group_width_px);
    }
}
