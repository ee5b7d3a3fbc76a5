#include "render/shading/toon.h"

#include "render/outline/silhouette.h"
#include "render/shading/sun_lighting.h"

/* A form gains its second and its third tone gradually, between these widths. */
static const double SHADE_WIDTHS_PX[] = {2, 4};
static const double LIGHT_WIDTHS_PX[] = {7, 14};

/* The one tone of a form that is too thin for two. */
static const double AVERAGE_LEVEL = -0.3;

/* A ball's patch shrinks to a speck and no further, so that a band which tapers to it cannot snap
 * away. */
static const double SPECK_COSINE = 1 - 1e-8;

static const double LARGEST_RADIUS_PX = 20000;

/* A cylinder's bands are laid as if the sun were square to its axis, until it is nearer to the axis
 * than this sine. They start at these cosines. */
static const double LEAST_SIDE_LIGHT = 0.55;
static const double SIDE_THRESHOLDS[] = {0.3, 0.9};

/* A cone that leans to the sun has wider bands, by this share of what its slope would give. */
static const double CONE_LIGHT_SHARE = 0.5;

static const double END_GAP_RIMS = 0.7;

/* A box gains the lines along its edges between these widths. */
static const double EDGED_WIDTHS_PX[] = {6, 16};
static const double EDGE_INSET_PX = 0.5;
static const double EDGE_DARKENING = 0.6;

/* The level of a flat face, from the cosine between its normal and the sun. It never levels off,
 * so that two faces in shade still differ. */
static double face_level(double cosine) {
    return -0.8 + (cosine < 0 ? 0.55 : 1.8) * cosine;
}

static double level_of_normal(const Primitive *primitive, Vec3 normal_local, Vec3 light_view) {
    const Vec3 normal = affine_transposed_vector(&primitive->inverse, normal_local);
    return face_level(vec3_dot(vec3_unit_or(normal, light_view), light_view));
}

/* Keeps the tracer's path as a patch. */
static void add_patch(Tones *tones, Projector *projector, int layer) {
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
static void bend_arc(Projector *projector, const LitBall *ball, double centre, Vec2 half,
                     double cosine) {
    const double angle = exact_acos(cosine);
    const double corners = circle_corners(ball->radius_px * fabs(half.y));
    const int steps = (int)greater(ceil(corners * angle / PI), 2);
    const SinCos step = exact_sincos(2 * angle / steps);
    Vec2 at = {cosine, -sqrt(1 - cosine * cosine)};
    for (int i = 0; i < steps; i++) {
        projector_bend(projector,
                       disc_point(&ball->disc, (Vec2){centre + half.x * at.x, half.y * at.y}));
        at = turned_by(at, step);
    }
}

/* Adds the part of a ball that is seen and is within an angle of the sun. Its rim is a circle on
 * the ball, so an ellipse on the disc; where that passes behind, the disc's own rim takes over. */
static void add_cap(Projector *projector, const LitBall *ball, double threshold) {
    const SeenSun sun = sun_as_seen(ball->facing);
    const double height = lesser(mix(threshold, DIMMEST_COSINE, sun.dimming), SPECK_COSINE);
    const double facing = sun.facing;
    const double aside = sqrt(1 - facing * facing);
    const double radius = sqrt(1 - height * height);
    const double inset = 1 - rim_px(ball->radius_px) / ball->radius_px;
    const bool is_whole = height * facing >= radius * aside;

    bend_arc(projector, ball, inset * height * aside,
             (Vec2){-inset * radius * facing, -inset * radius},
             is_whole ? -1 : -height * facing / (radius * aside));
    if (!is_whole) {
        bend_arc(projector, ball, 0, (Vec2){inset, inset}, lesser(height / aside, 1));
    }
    projector_project(projector);
}

/* A capsule's tone is its ball's, swept along it. Links that share a ball so share the end of each
 * band, and the bands run on through any bend. */
static void shade_balls(Tones *tones, Projector *projector, const Primitive *primitive,
                        Vec3 light_view) {
    const Vec3 size = primitive->solid.solid.size;
    const PrimitiveLight light = primitive_light(primitive, projector->camera, light_view);
    const size_t count = primitive->solid.solid.kind == SOLID_CAPSULE ? 2 : 1;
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
        add_patch(tones, projector, layer);
    }
}

/* Adds the side of a cylinder between two angles. */
static void add_band(Tones *tones, Projector *projector, const Disc rims[2], double from, double to,
                     int layer) {
    if (to > from) {
        projector_arc(projector, &rims[0], from, to);
        projector_arc(projector, &rims[1], to, from);
        projector_project(projector);
        add_patch(tones, projector, layer);
    }
}

/* The gap that patches leave at a cylinder's ends, in metres. It draws a fine line there, and keeps
 * their edges from grazing each other, which can make cairo paint a stray pixel. */
static double end_gap(const Camera *camera, const Primitive *primitive) {
    const double depth = greater(primitive->nearest, CAMERA_NEAR_M);
    return END_GAP_RIMS * rim_px(0.5 * primitive_width_px(primitive)) /
           camera_px_per_m(camera, depth);
}

static void shade_cylinder_side(Tones *tones, Projector *projector, const Primitive *primitive,
                                SeenSide seen, Vec3 light_view) {
    const Vec3 size = primitive->solid.solid.size;
    const double gap =
        end_gap(projector->camera, primitive) / vec3_length(primitive->solid.frame.x);
    const Vec3 light = primitive_light(primitive, projector->camera, light_view).sun;
    const double slope = (size.z - size.y) / size.x;
    const Vec2 round = {light.y, light.z};
    const double across = greater(vec2_length(round), 1e-9);
    const double sun = exact_atan2(vec2_cross(seen.towards, round), vec2_dot(seen.towards, round));
    for (int layer = 1; layer < tones->layer_count; layer++) {
        const double needed = SIDE_THRESHOLDS[layer - 1] * greater(across, LEAST_SIDE_LIGHT) +
                              CONE_LIGHT_SHARE * slope * light.x;
        const double spread = exact_acos(clamp(needed / across, -1, 1));
        const double x = lesser(layer * gap, 0.25 * size.x);
        const Disc rims[] = {
            primitive_ring(primitive, x, size.y + slope * x, seen.towards),
            primitive_ring(primitive, size.x - x, size.z - slope * x, seen.towards)};
        for (int turn = -1; turn <= 1; turn++) {
            const double middle = sun + 2 * PI * turn;
            add_band(tones, projector, rims, greater(middle - spread, -seen.spread_rad),
                     lesser(middle + spread, seen.spread_rad), layer);
        }
    }
}

/* Shrinks every patch towards the middle of the part, which leaves a rim of shade round it. */
static void leave_rim(Tones *tones, const Primitive *primitive) {
    const OrientedBox *oriented_box = &primitive->oriented_box;
    const Vec2 middle = vec2_mix(oriented_box->rect.low, oriented_box->rect.high, 0.5);
    const Vec2 half = vec2_sub(oriented_box->rect.high, middle);
    const double rim = rim_px(lesser(half.x, half.y));
    for (int layer = 1; layer < tones->layer_count; layer++) {
        const Polygon2 *points = &tones->patches[layer].points;
        for (size_t i = 0; i < points->count; i++) {
            const Vec2 at = to_oriented_box(oriented_box, points->items[i]);
            points->items[i] =
                from_oriented_box(oriented_box, (Vec2){mix(at.x, middle.x, rim / half.x),
                                                       mix(at.y, middle.y, rim / half.y)});
        }
    }
}

static void shade_cylinder(Tones *tones, Projector *projector, const Primitive *primitive,
                           Vec3 light_view) {
    const Vec3 size = primitive->solid.solid.size;
    const SeenSide seen =
        cone_seen_side(primitive, projector->camera, size.y, (size.z - size.y) / size.x);
    const Affine *frame = &primitive->solid.frame;
    const double gap = end_gap(projector->camera, primitive) /
                       greater(vec3_length(frame->y), vec3_length(frame->z));
    shade_cylinder_side(tones, projector, primitive, seen, light_view);
    for (int end = 0; end < 2; end++) {
        const Vec3 normal = {end == 0 ? -1 : 1, 0, 0};
        double nearness = 0;
        const Vec3 eye = primitive_towards_eye(primitive, projector->camera,
                                               (Vec3){end * size.x, 0, 0}, &nearness);
        if (vec3_dot(eye, normal) > 0) {
            tones->levels[tones->layer_count] = level_of_normal(primitive, normal, light_view);
            tones->under[tones->layer_count] = 0;
            const double radius = greater((end == 0 ? size.y : size.z) - gap, 0);
            const Disc face = primitive_ring(primitive, end * size.x, radius, seen.towards);
            projector_ring(projector, &face);
            add_patch(tones, projector, tones->layer_count++);
        }
    }
    leave_rim(tones, primitive);
}

/* Lists the faces that are seen from dark to light, with their levels, and gives their count. */
static int list_faces(const Camera *camera, const Primitive *primitive, Vec3 light_view, int *faces,
                      double *levels) {
    static const Vec3 NORMALS[] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                   {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    const Vec3 eye = primitive->inverse.origin;
    const bool is_inside =
        camera->ortho_width == 0 && fabs(eye.x) <= 1 && fabs(eye.y) <= 1 && fabs(eye.z) <= 1;
    int count = 0;
    for (int face = 0; face < BOX_FACES; face++) {
        const Vec3 normal = vec3_scale(NORMALS[face], is_inside ? -1 : 1);
        double nearness = 0;
        if (vec3_dot(primitive_towards_eye(primitive, camera, NORMALS[face], &nearness), normal) >
            0) {
            const double level = level_of_normal(primitive, normal, light_view);
            int place = count++;
            for (; place > 0 && levels[place - 1] > level; place--) {
                levels[place] = levels[place - 1];
                faces[place] = faces[place - 1];
            }
            levels[place] = level;
            faces[place] = face;
        }
    }
    return count;
}

/* Each face is painted a little short of its edges, over a darker tone that shows as fine lines. A
 * box that is too small for those, or translucent, has its darkest face for the first layer, and
 * each later one holds all the lighter faces too. So an edge has only two colours under it. */
static void shade_box(Tones *tones, Projector *projector, const Primitive *primitive,
                      Vec3 light_view) {
    int faces[BOX_FACES];
    double levels[BOX_FACES];
    const int count = list_faces(projector->camera, primitive, light_view, faces, levels);
    const double edging =
        smoothstep(EDGED_WIDTHS_PX[0], EDGED_WIDTHS_PX[1], primitive_width_px(primitive));
    const bool is_edged = edging > 0 && primitive_is_opaque(primitive);
    if (count == 0) {
        return;
    }
    const double edge_level = lesser(mix(levels[0], levels[count - 1], 0.25), 0) - EDGE_DARKENING;
    tones->levels[0] = is_edged ? mix(levels[0], edge_level, edging) : levels[0];
    for (int own = is_edged ? 0 : 1; own < count; own++) {
        const int layer = tones->layer_count++;
        tones->levels[layer] = levels[own];
        for (int i = own; i < (is_edged ? own + 1 : count); i++) {
            box_face(projector, &primitive->solid.frame, faces[i]);
            projector_project(projector);
            if (is_edged) {
                polygon2_inset(&projector->path, edging * EDGE_INSET_PX, &projector->spare);
            }
            add_patch(tones, projector, layer);
        }
    }
}

static void shade_polygon(Tones *tones, const Camera *camera, const Primitive *primitive,
                          Vec3 light_view) {
    double nearness = 0;
    const double side = primitive_towards_eye(primitive, camera, (Vec3){0, 0, 0}, &nearness).z;
    tones->levels[0] = level_of_normal(primitive, (Vec3){0, 0, side}, light_view);
}

void toon_shade(Tones *tones, Projector *projector, const Primitive *primitive, Vec3 light_view,
                double group_width_px) {
    tones->layer_count = 1;
    tones->levels[0] = 0;
    clear_patches(tones);
    const SolidKind kind = primitive->solid.solid.kind;
    if (primitive->is_plain) {
        return;
    }
    if (kind == SOLID_POLYGON) {
        shade_polygon(tones, projector->camera, primitive, light_view);
        return;
    }
    if (kind == SOLID_BOX) {
        shade_box(tones, projector, primitive, light_view);
        return;
    }
    toon_start_round(tones, group_width_px);
    if (tones->layer_count > 1) {
        (kind == SOLID_CYLINDER ? shade_cylinder : shade_balls)(tones, projector, primitive,
                                                                light_view);
    }
}
