#include "render/outline/projector.h"

#include <stdlib.h>

static const double WINDOW_MARGIN_PX = 4;

/* The greatest gap between a circle and a chord of it. A polygon of equal area strays less. */
static const double CHORD_GAP_PX = 0.22;
static const double ARC_GAP_PX = 0.1;

/* A disc whose nearest point is at a smaller share of its centre's depth is too distorted for even
 * steps round it. */
static const double EVEN_DEPTH_SHARE = 0.7;

static const double SPECK_RADIUS_PX = 0.4;
static const double FAR_OUT_PX = 1e100;

enum {
    MOST_CORNERS = 1024,
    MOST_HALVINGS = 40,
    MOST_ARC_POINTS = 1 << 14,
    VIEW_PLANES = 5
};

double disc_radius_px(const Disc *disc, const Camera *camera) {
    const double nearest = disc->centre.z - vec2_length((Vec2){disc->u.z, disc->v.z});
    const bool is_even = camera->ortho_width > 0 || nearest > EVEN_DEPTH_SHARE * disc->centre.z;
    if (!(nearest > CAMERA_NEAR_M && is_even)) {
        return INFINITY;
    }
    const double radius = sqrt(greater(vec3_dot(disc->u, disc->u), vec3_dot(disc->v, disc->v)));
    return radius * camera_px_per_m(camera, nearest);
}

int circle_corners(double radius_px) {
    if (radius_px < SPECK_RADIUS_PX) {
        return 4;
    }
    const double corners = PI * sqrt(radius_px / (2 * CHORD_GAP_PX));
    return 4 * (int)ceil(clamp(corners, 8, MOST_CORNERS) / 4);
}

void projector_start(Projector *projector, const Camera *camera) {
    projector->camera = camera;
    projector->window =
        (Rect){{-WINDOW_MARGIN_PX, -WINDOW_MARGIN_PX},
               {camera->width + WINDOW_MARGIN_PX, camera->height + WINDOW_MARGIN_PX}};
    projector->path.count = 0;
    projector->curve.points.count = 0;
}

bool projector_failed(const Projector *projector) {
    return projector->failed || projector->path.failed || projector->spare.failed ||
           projector->curve.failed;
}

void projector_free(Projector *projector) {
    free(projector->path.items);
    free(projector->spare.items);
    polygon3_free(&projector->curve);
    polygon3_free(&projector->clipping);
}

/* How far inside the near plane and each of the four sides a point lies, in no common unit. */
static void measure_inside(const Camera *camera, double margin_px, Vec3 point,
                           double inside[VIEW_PLANES]) {
    const double m_per_px = (camera->ortho_width > 0 ? 1 : point.z) / camera_px_per_m(camera, 1);
    const double half_width = (0.5 * camera->width + margin_px) * m_per_px;
    const double half_height = (0.5 * camera->height + margin_px) * m_per_px;
    inside[0] = point.z - CAMERA_NEAR_M;
    inside[1] = half_width + point.x;
    inside[2] = half_width - point.x;
    inside[3] = half_height + point.y;
    inside[4] = half_height - point.y;
}

static bool triangle_is_unseen(const Camera *camera, const Vec3 corners[3]) {
    double inside[3][VIEW_PLANES];
    for (size_t i = 0; i < 3; i++) {
        measure_inside(camera, WINDOW_MARGIN_PX, corners[i], inside[i]);
    }
    for (size_t plane = 0; plane < VIEW_PLANES; plane++) {
        if (inside[0][plane] < 0 && inside[1][plane] < 0 && inside[2][plane] < 0) {
            return true;
        }
    }
    return false;
}

/* Adds the points after `from`, up to `to`. The arc lies in the triangle of its two ends and the
 * meeting of their tangents. */
static void halve_arc(Projector *projector, const Disc *disc, Vec2 from, Vec2 to, int halvings) {
    const Camera *camera = projector->camera;
    const Vec2 chord_middle = vec2_mix(from, to, 0.5);
    const double cosine = vec2_length(chord_middle);
    const Vec3 corners[] = {disc_point(disc, from), disc_point(disc, to),
                            disc_point(disc, vec2_scale(chord_middle, 1 / (cosine * cosine)))};
    const double nearest = lesser(lesser(corners[0].z, corners[1].z), corners[2].z);
    const double gap = 0.5 * vec3_distance(corners[2], disc_point(disc, chord_middle));

    if (halvings < MOST_HALVINGS && projector->curve.points.count < MOST_ARC_POINTS && cosine < 1 &&
        gap * camera_px_per_m(camera, greater(nearest, CAMERA_NEAR_M)) > ARC_GAP_PX &&
        !triangle_is_unseen(camera, corners)) {
        const Vec2 middle = vec2_scale(chord_middle, 1 / cosine);
        halve_arc(projector, disc, from, middle, halvings + 1);
        halve_arc(projector, disc, middle, to, halvings + 1);
    } else {
        projector_add_point(projector, corners[1]);
    }
}

void projector_arc(Projector *projector, const Disc *disc, double from_rad, double to_rad) {
    const double radius_px = disc_radius_px(disc, projector->camera);
    const bool is_even = radius_px < EVEN_RADIUS_PX;
    const int in_circle = is_even ? circle_corners(radius_px) : 4;
    const int pieces =
        (int)clamp(ceil(in_circle * fabs(to_rad - from_rad) / (2 * PI)), 1, in_circle);
    const SinCos step = exact_sincos((to_rad - from_rad) / pieces);
    Vec2 at = turned_by((Vec2){1, 0}, exact_sincos(from_rad));
    projector_add_point(projector, disc_point(disc, at));
    for (int i = 0; i < pieces; i++) {
        const Vec2 next = turned_by(at, step);
        if (is_even) {
            projector_add_point(projector, disc_point(disc, next));
        } else {
            halve_arc(projector, disc, at, next, 0);
        }
        at = next;
    }
}

static inline void add_projected(Projector *projector, Vec3 point_view) {
    const Vec2 point = camera_view_to_image(projector->camera, point_view);
    if (fabs(point.x) < FAR_OUT_PX && fabs(point.y) < FAR_OUT_PX) {
        polygon2_add(&projector->path, point);
    }
}

void projector_project(Projector *projector) {
    Polygon3 *curve = &projector->curve;
    polygon3_cut(curve, (HalfSpace){{0, 0, 1}, CAMERA_NEAR_M});
    for (size_t i = 0; i < curve->points.count; i++) {
        add_projected(projector, curve->points.items[i]);
    }
    curve->points.count = 0;
}

void projector_disc(Projector *projector, const Disc *disc, double radius_px) {
    const int corners = circle_corners(radius_px);
    const SinCos step = exact_sincos(2 * PI / corners);
    /* With two corners at radius 1 and the rest at radius s, the area is
     * sin(step) / 2 * ((corners - 4) s^2 + 4 s). This s makes that pi. */
    const double wanted = 2 * PI / step.sin;
    const double swell = wanted / (2 + sqrt(4 + (corners - 4) * wanted));

    Vec2 at = {0, 1};
    for (int i = 0; i < corners; i++) {
        const bool is_pinned = i == 0 || 2 * i == corners;
        add_projected(projector, disc_point(disc, is_pinned ? at : vec2_scale(at, swell)));
        at = turned_by(at, step);
    }
}

void projector_ring(Projector *projector, const Disc *disc) {
    const double radius_px = disc_radius_px(disc, projector->camera);
    if (radius_px < EVEN_RADIUS_PX) {
        projector_disc(projector, disc, radius_px);
    } else {
        projector_arc(projector, disc, 0, 2 * PI);
        projector_project(projector);
    }
}

Loop projector_finish(Projector *projector) {
    polygon2_clip(&projector->path, projector->window, &projector->clipping);
    const Loop loop = {projector->path.items,
                       projector->path.count < 3 ? 0 : projector->path.count};
    projector->path.count = 0;
    return loop;
}

/* Where a value that is linear along a segment is 0, measured from the nearer end. */
static Vec3 zero_between(Vec3 from, double from_value, Vec3 to, double to_value) {
    return fabs(from_value) < fabs(to_value)
               ? vec3_mix(from, to, from_value / (from_value - to_value))
               : vec3_mix(to, from, to_value / (to_value - from_value));
}

bool segment_clip(const Camera *camera, double margin_px, Vec3 *from_view, Vec3 *to_view) {
    double from[VIEW_PLANES];
    double to[VIEW_PLANES];
    measure_inside(camera, margin_px, *from_view, from);
    measure_inside(camera, margin_px, *to_view, to);
    for (size_t plane = 0; plane < VIEW_PLANES; plane++) {
        if (!(from[plane] >= 0) && !(to[plane] >= 0)) {
            return false;
        }
        if (from[plane] < 0 || to[plane] < 0) {
            const Vec3 crossing = zero_between(*from_view, from[plane], *to_view, to[plane]);
            *(from[plane] < 0 ? from_view : to_view) = crossing;
            measure_inside(camera, margin_px, crossing, from[plane] < 0 ? from : to);
        }
    }
    from_view->z = greater(from_view->z, CAMERA_NEAR_M);
    to_view->z = greater(to_view->z, CAMERA_NEAR_M);
    return vec3_is_finite(*from_view) && vec3_is_finite(*to_view);
}
