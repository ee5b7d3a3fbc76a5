#include "render/shadow/face_shadows.h"

#include "render/shadow/shadow_outline.h"
#include "render/visibility/separating_plane.h"

/* How far an outline may stray. */
static const double TOLERANCE_PX = 0.35;

/* A face that the sun meets at a smaller cosine is nearly as dark as a shadow already. */
static const double GRAZING_COSINE = 0.02;

/* A smaller face takes no shadow. */
static const double SPECK_PX = 3;

static const double SHADOW_LEVEL = -1;

/* The layer has one level, that of its strongest caster. Those under this share of it are left out.
 */
static const float LEAST_STRENGTH_SHARE = 0.5F;

typedef struct {
    FaceShadows *shadows;
    Casters *casters;
    const CasterSet *near;
    const Receiver *receiver;
    float strength;
    double lit_level; /* of the brightest face that has a shadow */

    /* The face in hand. It runs anticlockwise about the normal, which points to the sun. */
    HalfSpace plane;
    bool is_convex;
    double radius; /* about the diagonal from its first corner */
} FaceReceiver;

static void add_patch(const FaceReceiver *face, const Polygon3 *ring, bool is_reversed) {
    const Receiver *receiver = face->receiver;
    Projector *projector = receiver->projector;
    const size_t count = ring->points.count;
    if (count < 3) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const Vec3 point = ring->points.items[is_reversed ? count - 1 - i : i];
        projector_add_point(projector, camera_to_view(projector->camera, point));
    }
    projector_project(projector);
    contours_add(&receiver->tones->patches[receiver->tones->layer_count],
                 projector_finish(projector));
}

static void cut_to_convex(Polygon3 *ring, const Vec3 *corners, size_t count, Vec3 normal) {
    for (size_t i = 0; i < count && ring->points.count > 0; i++) {
        const Vec3 along = vec3_sub(corners[(i + 1) % count], corners[i]);
        polygon3_cut(ring, half_space_through(corners[i], vec3_cross(normal, along)));
    }
}

/* A concave face is a fan of triangles, of which those that run backwards cancel the others. */
static void receive_ring(void *context, Polygon3 *ring) {
    const FaceReceiver *face = context;
    const RingPoints corners = face->shadows->face.points;
    shadow_drop_on_plane(ring, face->casters->light, face->plane);
    if (face->is_convex) {
        cut_to_convex(ring, corners.items, corners.count, face->plane.normal);
        add_patch(face, ring, false);
        return;
    }
    Polygon3 *piece = &face->shadows->piece;
    for (size_t i = 2; i < corners.count; i++) {
        const Vec3 triangle[] = {corners.items[0], corners.items[i - 1], corners.items[i]};
        const double turn = vec3_dot(polygon_normal(triangle, 3), face->plane.normal);
        if (turn != 0) {
            polygon3_set(piece, ring->points.items, ring->points.count);
            cut_to_convex(piece, triangle, 3, vec3_scale(face->plane.normal, turn < 0 ? -1 : 1));
            add_patch(face, piece, turn < 0);
        }
    }
}

static bool is_convex(RingPoints corners, Vec3 normal) {
    for (size_t i = 0; i < corners.count; i++) {
        const Vec3 three[] = {corners.items[i], corners.items[(i + 1) % corners.count],
                              corners.items[(i + 2) % corners.count]};
        if (vec3_dot(polygon_normal(three, 3), normal) < 0) {
            return false;
        }
    }
    return true;
}

/* A shadow that clears the rod round a face's diagonal clears the face. */
static bool misses(const FaceReceiver *face, const Caster *caster) {
    const RingPoints corners = face->shadows->face.points;
    const Vec3 first = corners.items[0];
    const Vec3 across = corners.items[corners.count / 2];
    const Vec3 diagonal[] = {affine_point(&face->casters->world_to_sun, first),
                             affine_point(&face->casters->world_to_sun, across)};
    return caster_clears_rod(caster, diagonal, face->radius) ||
           (face->is_convex && shadow_misses_face(&caster->placed, face->casters->light,
                                                  corners.items, corners.count));
}

static double radius_about_diagonal(RingPoints corners) {
    const Vec3 diagonal[] = {corners.items[0], corners.items[corners.count / 2]};
    double radius = 0;
    for (size_t i = 0; i < corners.count; i++) {
        Vec3 on_diagonal;
        Vec3 corner;
        segments_closest(diagonal, (Vec3[]){corners.items[i], corners.items[i]}, &on_diagonal,
                         &corner);
        radius = greater(radius, vec3_distance(on_diagonal, corner));
    }
    return radius;
}

/* Shades the face that has been listed, which may run either way round, on the side `outward`. */
static void shade_face(FaceReceiver *face, Vec3 outward) {
    Polygon3 *corners = &face->shadows->face;
    const Camera *camera = face->receiver->projector->camera;
    if (corners->points.count < 3) {
        return;
    }
    Vec3 normal =
        vec3_unit_or(polygon_normal(corners->points.items, corners->points.count), (Vec3){0, 0, 0});
    if (vec3_dot(normal, outward) < 0) {
        polygon3_reverse(corners);
        normal = vec3_scale(normal, -1);
    }
    face->plane = half_space_through(corners->points.items[0], normal);
    const double cosine = vec3_dot(normal, face->casters->light);
    const double eye_height = camera->ortho_width > 0 ? -vec3_dot(normal, camera->ahead)
                                                      : half_space_height(face->plane, camera->eye);
    if (!(cosine > GRAZING_COSINE && eye_height > 0)) {
        return;
    }
    face->is_convex = is_convex(corners->points, normal);
    face->radius = radius_about_diagonal(corners->points);
    const double length =
        vec3_distance(corners->points.items[0], corners->points.items[corners->points.count / 2]);
    const double nearest = greater(face->receiver->primitive->nearest, CAMERA_NEAR_M);
    if (greater(length, face->radius) * camera_px_per_m(camera, nearest) < SPECK_PX) {
        return;
    }
    face->lit_level = greater(face->lit_level, toon_flat_level(cosine));
    for (size_t i = 0; i < face->near->count; i++) {
        const Caster *caster = caster_in(face->casters, face->near, i);
        if (caster->strength >= LEAST_STRENGTH_SHARE * face->strength && !misses(face, caster)) {
            const Vec3 back = vec3_scale(camera->ahead, -1);
            const double depth =
                greater(vec3_dot(camera->eye, back) - solid_extent(&caster->placed, back), nearest);
            const RingRequest request = {.light = face->casters->light,
                                         .above = face->plane,
                                         .tolerance = TOLERANCE_PX / camera_px_per_m(camera, depth),
                                         .window = corners->points,
                                         .ring = &face->shadows->ring,
                                         .visit = receive_ring,
                                         .context = face};
            caster_outline(face->casters, caster, &request);
        }
    }
}

static void shade_box(FaceReceiver *face, const PlacedSolid *box) {
    static const Vec2 CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const Affine *frame = &box->frame;
    const Vec3 half = vec3_scale(box->solid.size, 0.5);
    const Vec3 axes[] = {vec3_scale(frame->x, half.x), vec3_scale(frame->y, half.y),
                         vec3_scale(frame->z, half.z)};
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 u = axes[(axis + 1) % 3];
        const Vec3 v = axes[(axis + 2) % 3];
        const double side = vec3_dot(vec3_cross(u, v), face->casters->light) < 0 ? -1 : 1;
        const Vec3 outward = vec3_scale(vec3_cross(u, v), side);
        const Disc square = {
            vec3_add_scaled(frame->origin, axes[axis], vec3_dot(axes[axis], outward) < 0 ? -1 : 1),
            u, v};
        face->shadows->face.points.count = 0;
        for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
            polygon3_add(&face->shadows->face, disc_point(&square, CORNERS[i]));
        }
        shade_face(face, outward);
    }
}

static void shade_cylinder_ends(FaceReceiver *face, const PlacedSolid *cylinder) {
    const Affine *frame = &cylinder->frame;
    const Vec3 size = cylinder->solid.size;
    const Primitive *primitive = face->receiver->primitive;
    const double px_per_m = camera_px_per_m(face->receiver->projector->camera,
                                            greater(primitive->nearest, CAMERA_NEAR_M));
    const int corners =
        circle_corners(lesser(primitive_radius(primitive) * px_per_m, EVEN_RADIUS_PX));
    const SinCos step = exact_sincos(2 * PI / corners);
    for (int end = 0; end < 2; end++) {
        const double radius = end == 0 ? size.y : size.z;
        const Disc disc = {vec3_add_scaled(frame->origin, frame->x, end * size.x),
                           vec3_scale(frame->y, radius), vec3_scale(frame->z, radius)};
        face->shadows->face.points.count = 0;
        Vec2 at = {1, 0};
        for (int i = 0; i < corners; i++, at = turned_by(at, step)) {
            polygon3_add(&face->shadows->face, disc_point(&disc, at));
        }
        shade_face(face, vec3_scale(frame->x, end == 0 ? -1 : 1));
    }
}

static void shade_faces(FaceReceiver *face, const PlacedSolid *placed) {
    switch (placed->solid.kind) {
    case SOLID_BOX:
        shade_box(face, placed);
        break;
    case SOLID_CYLINDER:
        shade_cylinder_ends(face, placed);
        break;
    case SOLID_POLYGON: {
        const Vec3 normal = polygon_normal(placed->points_world, placed->point_count);
        polygon3_set(&face->shadows->face, placed->points_world, placed->point_count);
        shade_face(face, vec3_scale(normal, vec3_dot(normal, face->casters->light)));
        break;
    }
    case SOLID_ELLIPSOID:
    case SOLID_CAPSULE:
    case SOLID_LINE:
    case SOLID_MESH:
        break;
    }
}

void face_shadows_add(FaceShadows *shadows, Casters *casters, const CasterSet *near,
                      const Receiver *receiver, const PlacedSolid *placed) {
    Tones *tones = receiver->tones;
    if (tones->layer_count == MOST_LAYERS || receiver->primitive->drawing->is_round) {
        return;
    }
    FaceReceiver face = {.shadows = shadows,
                         .casters = casters,
                         .near = near,
                         .receiver = receiver,
                         .lit_level = SHADOW_LEVEL};
    for (size_t i = 0; i < near->count; i++) {
        face.strength = (float)greater(face.strength, caster_in(casters, near, i)->strength);
    }
    shade_faces(&face, placed);
    if (tones->patches[tones->layer_count].spans.count > 0) {
        tones->under[tones->layer_count] = 0;
        tones->levels[tones->layer_count++] = mix(face.lit_level, SHADOW_LEVEL, face.strength);
    }
    casters->failed =
        casters->failed || shadows->face.failed || shadows->ring.failed || shadows->piece.failed;
}

void face_shadows_free(FaceShadows *shadows) {
    polygon3_free(&shadows->face);
    polygon3_free(&shadows->ring);
    polygon3_free(&shadows->piece);
}
