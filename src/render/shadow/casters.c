#include "render/shadow/casters.h"

#include <stdlib.h>

/* An open sheet has no inside to tell a fold from the curve of its own facets, so it shadows itself
 * only from this share of its size above. */
static const double SHEET_GAP_SHARE = 0.02;

/* Cells along each side of the index, for the square root of the number of casters. */
static const double CELLS_ACROSS = 4;
static const double MOST_CELLS_ACROSS = 64;

enum {
    MOST_CLEARING_STEPS = 8
};

bool shape_takes_shadows(const Scene *scene, const Shape *shape) {
    return !scene->flat_shading && !shape->glows &&
           (scene->shadows == SHADOWS_ALL || (scene->shadows == SHADOWS_GROUND && shape->is_solid));
}

static void add_caster(Casters *casters, const Scene *scene, const Pose *pose, Caster caster) {
    const Shape *shape = caster.shape;
    caster.strength =
        (float)pose_shadow_strength(scene, pose, (size_t)(shape - scene->shapes.items));
    const bool is_body =
        !shape->glows && !shape->wire && solid_geometry(shape->solid.kind)->has_surface;
    if (is_body && caster.strength > 0 && !ARRAY_PUSH(&casters->list, caster)) {
        casters->failed = true;
    }
}

void casters_set(Casters *casters, const Scene *scene, const Pose *pose,
                 const MeshInstances *instances) {
    const Camera *camera = &pose->camera;
    const Vec3 light = pose->light;
    const Vec3 up = vec3_perpendicular(light);
    const Vec3 right = vec3_cross(up, light);
    Affine to_sun = {.x = {right.x, up.x, light.x},
                     .y = {right.y, up.y, light.y},
                     .z = {right.z, up.z, light.z}};
    casters->view_to_sun = affine_multiply(
        &to_sun, &(Affine){.x = camera->right, .y = camera->up, .z = camera->ahead});
    to_sun.origin = vec3_scale(affine_vector(&to_sun, camera->eye), -1);
    casters->world_to_sun = to_sun;
    casters->light = light;
    casters->list.count = 0;
    casters->is_indexed = false;
    if (scene->flat_shading || scene->shadows == SHADOWS_NONE) {
        return;
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (pose->exists[shape->actor] && shape->solid.kind != SOLID_MESH) {
            add_caster(casters, scene, pose,
                       (Caster){.shape = shape, .placed = pose_solid(scene, pose, i)});
        }
    }
    for (size_t i = 0; i < instances->list.count; i++) {
        const MeshInstance *instance = &instances->list.items[i];
        add_caster(casters, scene, pose,
                   (Caster){.shape = instance->shape,
                            .placed = instance_box(instance, &instance->frame),
                            .instance = instance});
    }
}

void caster_outline(Casters *casters, const Caster *caster, const RingRequest *request) {
    if (caster->instance != NULL) {
        mesh_silhouette(&casters->tracer, caster->instance, request);
    } else {
        shadow_outline(&caster->placed, request);
    }
}

static Vec3 sun_axis(const Casters *casters, Vec3 axis_sun) {
    return affine_transposed_vector(&casters->world_to_sun, axis_sun);
}

static Vec3 extents_along_axes(const Casters *casters, const PlacedSolid *placed, double sign) {
    return (Vec3){solid_extent(placed, sun_axis(casters, (Vec3){sign, 0, 0})),
                  solid_extent(placed, sun_axis(casters, (Vec3){0, sign, 0})),
                  solid_extent(placed, sun_axis(casters, (Vec3){0, 0, sign}))};
}

Bounds casters_box_of(const Casters *casters, const PlacedSolid *placed) {
    const Vec3 origin = casters->world_to_sun.origin;
    return (Bounds){vec3_sub(origin, extents_along_axes(casters, placed, -1)),
                    vec3_add(origin, extents_along_axes(casters, placed, 1))};
}

/* The outermost cells reach on for ever. */
static inline uint16_t cell_at(const Casters *casters, double cells) {
    return (uint16_t)lesser(greater(0, cells), casters->cells_across - 1);
}

static inline CellRange cells_of(const Casters *casters, Bounds box) {
    const Vec2 corner = casters->corner;
    const Vec2 scale = casters->cells_per_m;
    return (CellRange){cell_at(casters, (box.low.x - corner.x) * scale.x),
                       cell_at(casters, (box.low.y - corner.y) * scale.y),
                       cell_at(casters, (box.high.x - corner.x) * scale.x),
                       cell_at(casters, (box.high.y - corner.y) * scale.y)};
}

/* A shape with points is asked in world space. One that is squashed to a line blocks nothing. */
static void prepare(Casters *casters, Caster *caster) {
    const bool has_points = solid_geometry(caster->placed.solid.kind)->has_points;
    Affine to_sun = has_points ? casters->world_to_sun
                               : affine_multiply(&casters->world_to_sun, &caster->placed.frame);
    caster->box_sun = casters_box_of(casters, &caster->placed);
    if (!solid_invert_frame(&to_sun, &caster->sun_to_local) ||
        !vec3_is_finite(vec3_sub(caster->box_sun.high, caster->box_sun.low))) {
        caster->box_sun = (Bounds){{0, 0, -INFINITY}, {0, 0, -INFINITY}};
    } else if (caster->instance == NULL) {
        ShadowVolume *volume = &casters->volumes.items[caster - casters->list.items];
        *volume = shadow_volume_of(caster->placed.solid, &to_sun, &caster->sun_to_local);
        caster->volume = volume->kind != VOLUME_UNKNOWN ? volume : NULL;
    }
}

static bool give_grids(Casters *casters) {
    size_t count = 0;
    for (size_t i = 0; i < casters->list.count; i++) {
        count += casters->list.items[i].instance != NULL;
    }
    while (casters->grids.count < count) {
        if (!ARRAY_PUSH(&casters->grids, (SunGrid){0})) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        casters->list.items[casters->list.count - count + i].grid = &casters->grids.items[i];
    }
    return true;
}

/* The grid spans the casters' middles, so that one vast slab does not make it coarse. */
static bool build_index(Casters *casters) {
    const size_t count = casters->list.count;
    if (!ARRAY_RESERVE(&casters->bins.ranges, count) || !ARRAY_RESERVE(&casters->volumes, count)) {
        return false;
    }
    Bounds middles = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    for (size_t i = 0; i < count; i++) {
        Caster *caster = &casters->list.items[i];
        prepare(casters, caster);
        middles = bounds_with(middles, vec3_mix(caster->box_sun.low, caster->box_sun.high, 0.5));
    }
    const Vec3 size = vec3_sub(middles.high, middles.low);
    const int across = (int)lesser(CELLS_ACROSS * sqrt((double)count), MOST_CELLS_ACROSS);
    casters->cells_across = across;
    casters->corner = (Vec2){middles.low.x, middles.low.y};
    casters->cells_per_m =
        (Vec2){size.x > 0 ? across / size.x : 0, size.y > 0 ? across / size.y : 0};
    casters->searches = 0;
    for (size_t i = 0; i < count; i++) {
        casters->bins.ranges.items[i] = cells_of(casters, casters->list.items[i].box_sun);
    }
    casters->bins.ranges.count = count;
    return cell_bins_sort(&casters->bins, across, across) && give_grids(casters);
}

bool casters_index(Casters *casters) {
    if (!casters->is_indexed && casters->list.count > 0 && !casters->failed) {
        casters->is_indexed = build_index(casters);
        casters->failed = !casters->is_indexed;
    }
    return casters->is_indexed;
}

static inline bool reaches_over(const Bounds *caster, Bounds box) {
    return caster->high.z > box.low.z && caster->low.x <= box.high.x &&
           caster->high.x >= box.low.x && caster->low.y <= box.high.y &&
           caster->high.y >= box.low.y;
}

void casters_over(Casters *casters, Bounds box_sun, CasterSet *found) {
    const CellRange range = cells_of(casters, box_sun);
    casters->searches++;
    found->count = 0;
    for (int row = range.top; row <= range.bottom; row++) {
        for (int column = range.left; column <= range.right; column++) {
            const CellItems cell = cell_bins_at(&casters->bins, column, row);
            for (size_t i = 0; i < cell.count; i++) {
                Caster *caster = &casters->list.items[cell.items[i]];
                if (caster->last_search != casters->searches &&
                    reaches_over(&caster->box_sun, box_sun) && !ARRAY_PUSH(found, cell.items[i])) {
                    casters->failed = true;
                }
                caster->last_search = casters->searches;
            }
        }
    }
}

/* Steps along the segment, each time as far as is known to be clear. */
bool caster_clears_rod(const Caster *caster, const Vec3 ends_sun[2], double radius) {
    const double length = vec3_distance(ends_sun[0], ends_sun[1]);
    double along = 0;
    for (int step = 0; caster->volume != NULL && step < MOST_CLEARING_STEPS; step++) {
        const Vec3 point = vec3_mix(ends_sun[0], ends_sun[1], length > 0 ? along / length : 0);
        const double room = shadow_volume_distance(caster->volume, point) - radius;
        along += room;
        if (!(room > 0) || along > length) {
            return room > 0;
        }
    }
    return false;
}

static bool mesh_blocks(Casters *casters, Caster *caster, Vec3 point_sun, const Shape *own) {
    if (!caster->has_grid) {
        caster->has_grid = true;
        if (!sun_grid_build(caster->grid, caster->instance, &casters->world_to_sun)) {
            casters->failed = true;
        }
    }
    const double gap = SHEET_GAP_SHARE * (caster->box_sun.high.z - caster->box_sun.low.z);
    return sun_grid_blocks(caster->grid, float3_narrow(point_sun),
                           caster->shape == own ? (float)gap : 0);
}

bool caster_blocks(Casters *casters, Caster *caster, Vec3 point_sun, const Shape *own) {
    if (!reaches_over(&caster->box_sun, (Bounds){point_sun, point_sun})) {
        return false;
    }
    if (caster->instance != NULL) {
        return mesh_blocks(casters, caster, point_sun, own);
    }
    const SolidGeometry *geometry = solid_geometry(caster->placed.solid.kind);
    const Ray ray = {affine_point(&caster->sun_to_local, point_sun), caster->sun_to_local.z};
    const RaySpan inside = geometry->has_points ? geometry->ray(&caster->placed, ray)
                                                : geometry->local_ray(&caster->placed.solid, ray);
    return inside.leave > 0 && inside.enter <= inside.leave;
}

float casters_shadow_at(Casters *casters, Vec3 point_sun, const Shape *own, float own_share) {
    const CellRange range = cells_of(casters, (Bounds){point_sun, point_sun});
    const CellItems cell = cell_bins_at(&casters->bins, range.left, range.top);
    float darkest = 0;
    for (size_t i = 0; i < cell.count && darkest < 1; i++) {
        Caster *caster = &casters->list.items[cell.items[i]];
        if (!reaches_over(&caster->box_sun, (Bounds){point_sun, point_sun})) {
            continue;
        }
        const bool is_own = caster->instance != NULL && caster->shape->actor == own->actor;
        const float strength = is_own ? own_share : caster->strength;
        if (strength > darkest && caster_blocks(casters, caster, point_sun, own)) {
            darkest = strength;
        }
    }
    return darkest;
}

void casters_free(Casters *casters) {
    free(casters->list.items);
    free(casters->tracer.states.items);
    cell_bins_free(&casters->bins);
    for (size_t i = 0; i < casters->grids.count; i++) {
        sun_grid_free(&casters->grids.items[i]);
    }
    free(casters->grids.items);
    free(casters->volumes.items);
}
