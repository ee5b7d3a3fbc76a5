#include "render/outline/wire.h"
#include "render/shading/toon.h"

/* A box gains the lines along its edges between these widths. */
static const double EDGED_WIDTHS_PX[] = {6, 16};

static const double EDGE_INSET_PX = 0.5;

static const double EDGE_DARKENING = 0.6;

enum {
    BOX_FACES = 6
};

static bool box_place(Primitive *primitive) {
    primitive_place_centred(primitive, 2);
    return true;
}

static double box_enter(const Primitive *primitive, const Ray *ray) {
    (void)primitive;
    return greater(enter_slab(ray->origin.x, ray->direction.x, -1, 1),
                   greater(enter_slab(ray->origin.y, ray->direction.y, -1, 1),
                           enter_slab(ray->origin.z, ray->direction.z, -1, 1)));
}

/* Adds a face to the projector's curve. Faces 2 n and 2 n + 1 are at -1 and 1 on axis n. */
static void box_face(Projector *projector, const Affine *frame, int face) {
    static const Vec2 CORNERS[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const Vec3 axes[] = {frame->x, frame->y, frame->z};
    const int axis = face / 2;
    const Disc square = {vec3_add_scaled(frame->origin, axes[axis], face % 2 == 0 ? -1 : 1),
                         axes[(axis + 1) % 3], axes[(axis + 2) % 3]};
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        projector_add_point(projector, disc_point(&square, CORNERS[i]));
    }
}

/* Two opposite faces hold all the corners, but only all six hold the edges that may be clipped. */
static void box_trace(Projector *projector, const Primitive *primitive) {
    const int faces = primitive->nearest < CAMERA_NEAR_M ? BOX_FACES : 2;
    for (int face = 0; face < faces; face++) {
        box_face(projector, &primitive->solid.frame, face);
        projector_project(projector);
    }
    polygon2_hull(&projector->path, &projector->spare);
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
            const double level = toon_face_level(primitive, normal, light_view);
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
static void box_shade(Tones *tones, Projector *projector, const Primitive *primitive,
                      Vec3 light_view, double group_width_px) {
    (void)group_width_px;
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
                polygon2_inset(&projector->path, edging * EDGE_INSET_PX, &projector->clipping);
            }
            toon_add_patch(tones, projector, layer);
        }
    }
}

static size_t box_normals(const Primitive *primitive, Vec3 at, Vec3 *normals) {
    (void)primitive;
    normals[0] = (Vec3){at.x, 0, 0};
    normals[1] = (Vec3){0, at.y, 0};
    normals[2] = (Vec3){0, 0, at.z};
    return 3;
}

static void box_wire(Wire *wire, const PlacedSolid *solid) {
    Vec3 corners[8];
    for (unsigned i = 0; i < 8; i++) {
        const Vec3 size = solid->solid.size;
        const Vec3 corner = {i & 1U ? size.x : -size.x, i & 2U ? size.y : -size.y,
                             i & 4U ? size.z : -size.z};
        corners[i] = affine_point(&solid->frame, vec3_scale(corner, 0.5));
        for (unsigned axis = 1; axis <= i; axis *= 2) {
            if (i & axis) {
                wire_add_segment(wire, corners[i - axis], corners[i]);
            }
        }
    }
}

const ShapeDrawing BOX_DRAWING = {
    .place = box_place,
    .enter = box_enter,
    .trace = box_trace,
    .shade = box_shade,
    .separating_normals = box_normals,
    .wire = box_wire,
};
