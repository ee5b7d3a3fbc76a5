#include "render/raster/mesh_instances.h"

#include <stdlib.h>

/* How far a level of detail may stray from the whole mesh. A shadow is faint, and mostly seen at a
 * slant, so its outline may stray more. */
static const double ERROR_PX = 0.45;
static const double SILHOUETTE_ERRORS = 2;

/* Across a wide gap between levels, the coarser one is taken a little early: when it has no more
 * than this share of the triangles, it may stray this many times as far. */
static const double WIDE_GAP_SHARE = 0.4;
static const double WIDE_GAP_ERRORS = 1.4;

/* In view, no point's depth is much less than this share of its distance. */
static const double LEAST_DEPTH_SHARE = 0.5;

static const size_t NOT_DEFORMED = SIZE_MAX;

PlacedSolid instance_box(const MeshInstance *instance, const Affine *frame) {
    const Bounds bounds = instance->bounds;
    PlacedSolid box = {
        .solid = {.kind = SOLID_BOX, .size = vec3_sub(bounds.high, bounds.low)},
        .frame = *frame,
    };
    box.frame.origin = affine_point(frame, vec3_mix(bounds.low, bounds.high, 0.5));
    return box;
}

static bool box_is_in_view(const Camera *camera, const PlacedSolid *box_view) {
    const double m_per_px = 1 / camera_px_per_m(camera, 1);
    const Vec2 half = {0.5 * camera->width * m_per_px, 0.5 * camera->height * m_per_px};
    const Vec3 sides[] = {{1, 0, half.x}, {-1, 0, half.x}, {0, 1, half.y}, {0, -1, half.y}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const Vec3 side = sides[i];
        const double inside = camera->ortho_width > 0
                                  ? solid_extent(box_view, (Vec3){side.x, side.y, 0}) + side.z
                                  : solid_extent(box_view, side);
        if (!(inside >= 0)) {
            return false;
        }
    }
    return true;
}

static void locate(MeshInstance *instance, const Camera *camera) {
    const PlacedSolid box = instance_box(instance, &instance->to_view);
    instance->nearest = -solid_extent(&box, (Vec3){0, 0, -1});
    instance->farthest = solid_extent(&box, (Vec3){0, 0, 1});
    instance->is_in_view = instance->farthest > CAMERA_NEAR_M && box_is_in_view(camera, &box) &&
                           isfinite(instance->farthest - instance->nearest);
}

/* Of a mesh that is out of view only the shadow can show, about as far off as the subject. */
static double allowed_error_m(const MeshInstance *instance, const Camera *camera) {
    const PlacedSolid box = instance_box(instance, &instance->to_view);
    const Bounds view = solid_bounds(&box);
    const double distance = vec3_length(vec3_max(view.low, vec3_min(view.high, (Vec3){0, 0, 0})));
    const double least = instance->is_in_view ? CAMERA_NEAR_M : camera->subject_distance;
    const double depth = greater(greater(instance->nearest, LEAST_DEPTH_SHARE * distance), least);
    return ERROR_PX / camera_px_per_m(camera, depth);
}

/* Leaves the vertices after those that are kept so far, and sets the bounds. */
static bool deform(MeshInstances *instances, MeshInstance *instance, const Deformation *deformation,
                   const MeshLevel *level) {
    const size_t count = level->vertex_count;
    const size_t first = instances->positions.count;
    if (!ARRAY_RESERVE(&instances->positions, first + count + 1) ||
        !ARRAY_RESERVE(&instances->normals, first + count + 1)) {
        return false;
    }
    Float3 *positions = instances->positions.items + first;
    if (!mesh_deform(instance->mesh, deformation, &instance->frame, count, positions,
                     instances->normals.items + first)) {
        return false;
    }
    for (size_t i = level->first_vertex; i < count; i++) {
        const Vec3 point = float3_widen(positions[i]);
        instance->bounds = i == level->first_vertex ? (Bounds){point, point}
                                                    : bounds_with(instance->bounds, point);
    }
    return true;
}

static double diagonal(Bounds bounds) {
    return vec3_distance(bounds.low, bounds.high);
}

/* How many metres a unit of the mesh is at most. A skin may be in other units than its bones. */
static double metres_per_unit(const MeshInstance *instance) {
    const Affine *frame = &instance->frame;
    const double stretch =
        greater(vec3_length(frame->x), greater(vec3_length(frame->y), vec3_length(frame->z)));
    return stretch * diagonal(instance->bounds) / diagonal(instance->mesh->bounds);
}

static const MeshLevel *level_for(const Mesh *mesh, double error) {
    const MeshLevel *level = mesh_level(mesh, error);
    const MeshLevel *early = mesh_level(mesh, WIDE_GAP_ERRORS * error);
    return (double)early->triangle_count <= WIDE_GAP_SHARE * (double)level->triangle_count ? early
                                                                                           : level;
}

/* A deformed mesh is first located by its coarsest level. */
static bool choose_level(MeshInstances *instances, MeshInstance *instance, const Camera *camera,
                         const Deformation *deformation, double most_error_m) {
    const Mesh *mesh = instance->mesh;
    const bool is_deformed = mesh_is_deformed(mesh, deformation);
    const MeshLevel *coarsest = &mesh->levels[mesh->level_count - 1];
    if (is_deformed && !deform(instances, instance, deformation, coarsest)) {
        return false;
    }
    locate(instance, camera);
    const double error_m = lesser(allowed_error_m(instance, camera), most_error_m);
    const double error = error_m / metres_per_unit(instance);
    const MeshLevel *level = level_for(mesh, error);
    if (is_deformed) {
        if (level != coarsest && !deform(instances, instance, deformation, level)) {
            return false;
        }
        instance->first_deformed = instances->positions.count;
        instances->positions.count += level->vertex_count;
        locate(instance, camera);
    }
    return topology_find(&instances->topologies, mesh, level, &instance->topology) &&
           topology_find(&instances->topologies, mesh, mesh_level(mesh, SILHOUETTE_ERRORS * error),
                         &instance->silhouette);
}

static bool add_instance(MeshInstances *instances, const Scene *scene, const Pose *pose,
                         size_t index, double most_error_m) {
    const Camera *camera = &pose->camera;
    const Shape *shape = &scene->shapes.items[index];
    const PlacedSolid placed = pose_solid(scene, pose, index);
    const Mesh *mesh = shape->mesh;
    const Affine *frame = &placed.frame;
    MeshInstance instance = {
        .shape = shape,
        .mesh = mesh,
        .positions = mesh->positions,
        .normals = mesh->normals,
        .bounds = mesh->bounds,
        .frame = *frame,
        .to_view = {camera_turn_to_view(camera, frame->x), camera_turn_to_view(camera, frame->y),
                    camera_turn_to_view(camera, frame->z), camera_to_view(camera, frame->origin)},
        .color = pose->looks[index].color,
        .may_be_outlined = pose->looks[index].color.alpha >= 1 && !shape->wire,
        .body_depth = INFINITY,
        .first_deformed = NOT_DEFORMED};
    instance.color.alpha *= (float)pose->opacities[shape->actor];
    if (instance.color.alpha < 1) {
        instance.body_depth = camera_depth(camera, pose->actors[shape->actor].origin);
    }
    return instance.color.alpha <= 0 ||
           (choose_level(instances, &instance, camera, &placed.deformation, most_error_m) &&
            ARRAY_PUSH(&instances->list, instance));
}

static int compare_bodies(const void *a, const void *b) {
    const MeshInstance *first = a;
    const MeshInstance *second = b;
    if (first->body_depth != second->body_depth) {
        return first->body_depth > second->body_depth ? -1 : 1;
    }
    return (first->shape > second->shape) - (first->shape < second->shape);
}

static bool share_body(const MeshInstance *a, const MeshInstance *b) {
    return a->body_depth == b->body_depth &&
           (isinf(a->body_depth) || a->shape->actor == b->shape->actor);
}

bool mesh_instances_set(MeshInstances *instances, const Scene *scene, const Pose *pose,
                        double most_error_m) {
    instances->list.count = 0;
    instances->positions.count = 0;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (shape->mesh != NULL && pose->exists[shape->actor] &&
            !add_instance(instances, scene, pose, i, most_error_m)) {
            return false;
        }
    }
    for (size_t i = 0; i < instances->list.count; i++) {
        MeshInstance *instance = &instances->list.items[i];
        if (instance->first_deformed != NOT_DEFORMED) {
            instance->positions = instances->positions.items + instance->first_deformed;
            instance->normals = instances->normals.items + instance->first_deformed;
        }
    }
    if (instances->list.count > 1) {
        qsort(instances->list.items, instances->list.count, sizeof(MeshInstance), compare_bodies);
    }
    for (size_t i = 1; i < instances->list.count; i++) {
        MeshInstance *instance = &instances->list.items[i];
        instance->body = instance[-1].body + !share_body(instance, instance - 1);
    }
    return true;
}

void mesh_instances_free(MeshInstances *instances) {
    free(instances->list.items);
    free(instances->positions.items);
    free(instances->normals.items);
    topology_cache_free(&instances->topologies);
}
