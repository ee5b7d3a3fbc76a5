/* Each opaque shape gets a box in the image, with its least depth. A radix sort puts the boxes
 * along a Z-order curve, so that neighbours in the list are neighbours in the image, and a binary
 * tree of enclosing boxes stands on that list. A joint's ray then meets only the few shapes whose
 * boxes hold it, however the crowd is spread. Meshes are asked through the depth pass's tiles. */
#include "export/joint_visibility.h"

#include "render/raster/seen_meshes.h"

#include <stdlib.h>

enum {
    ORDER_BITS = 16,
    RADIX = 256,
    MAX_TREE_DEPTH = 64
};

/* A joint on a surface is not behind it. Feet may sink this far into the ground. */
static const double SURFACE_SLACK_M = 1e-6;
static const double GROUND_SLACK_M = 0.01;

/* A neighbouring part that is in front by up to this many times the flesh round the joint, as a
 * sleeve or a shirt is, belongs to the same limb. */
static const double CLOTHED_DEPTHS = 1.75;

/* A mesh does not tell what it encloses. Its neighbouring parts count up to this share of the
 * actor's size in front of the joint. */
static const double MESH_FLESH_SHARE = 0.12;

/* Parts are neighbours across this many bones, not counting those of no length. */
enum {
    NEIGHBOUR_BONES = 2
};

static const Bounds NOTHING = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

typedef struct {
    uint32_t order, shape;
} Entry;

struct JointVisibility {
    const Scene *scene;
    const Pose *pose;
    Bounds *boxes; /* for each shape: x and y in pixels, z the depth */
    Entry *entries, *spare;
    size_t entry_count;
    Bounds *tree; /* node n has the children 2n and 2n + 1; the entries follow the inner nodes */
    SeenMeshes meshes;
    Bounds *mesh_bounds; /* of each actor that has meshes */
};

JointVisibility *joint_visibility_create(const Scene *scene) {
    JointVisibility *sight = calloc(1, sizeof *sight);
    if (sight == NULL) {
        return NULL;
    }
    const size_t count = scene->shapes.count + 1;
    sight->scene = scene;
    sight->boxes = calloc(count, sizeof *sight->boxes);
    sight->entries = calloc(count, sizeof *sight->entries);
    sight->spare = calloc(count, sizeof *sight->spare);
    sight->tree = calloc(2 * count, sizeof *sight->tree);
    sight->mesh_bounds = calloc(scene->actors.count + 1, sizeof *sight->mesh_bounds);
    if (sight->mesh_bounds == NULL || sight->boxes == NULL || sight->entries == NULL ||
        sight->spare == NULL || sight->tree == NULL) {
        joint_visibility_destroy(sight);
        return NULL;
    }
    return sight;
}

void joint_visibility_destroy(JointVisibility *sight) {
    if (sight != NULL) {
        free(sight->boxes);
        free(sight->entries);
        free(sight->spare);
        free(sight->tree);
        seen_meshes_free(&sight->meshes);
        free(sight->mesh_bounds);
        free(sight);
    }
}

static double reach_from_eye(const Camera *camera, const PlacedSolid *placed, Vec3 axis,
                             double sign) {
    return sign * solid_extent(placed, vec3_scale(axis, sign)) - vec3_dot(camera->eye, axis);
}

/* From the shape's box in view space, whose near and far faces bound it in the image. */
static Bounds image_box(const Camera *camera, const PlacedSolid *placed) {
    const double near = greater(reach_from_eye(camera, placed, camera->ahead, -1), CAMERA_NEAR_M);
    const double far = reach_from_eye(camera, placed, camera->ahead, 1);
    if (far < near) {
        return NOTHING;
    }
    const bool is_parallel = camera->ortho_width > 0;
    const double near_scale =
        camera->width * (is_parallel ? 1 / camera->ortho_width : camera->focal / near);
    const double far_scale = is_parallel ? near_scale : camera->width * camera->focal / far;
    Bounds box = NOTHING;
    for (int sign = -1; sign <= 1; sign += 2) {
        const double x = reach_from_eye(camera, placed, camera->right, sign);
        const double y = reach_from_eye(camera, placed, camera->up, sign);
        const Vec3 front = {0.5 * camera->width + x * near_scale,
                            0.5 * camera->height - y * near_scale, near};
        const Vec3 back = {0.5 * camera->width + x * far_scale,
                           0.5 * camera->height - y * far_scale, far};
        box = bounds_join(box, bounds_with((Bounds){front, front}, back));
    }
    return box;
}

/* The middle of a range as 16 bits across the image, with a gap after each bit. */
static uint32_t spread_middle(double low_px, double high_px, int side_px) {
    const double middle = 0.5 * (greater(0, low_px) + lesser(side_px, high_px)) / side_px;
    uint32_t bits = (uint32_t)(middle * ((1U << ORDER_BITS) - 1));
    bits = (bits | bits << 8U) & 0x00ff00ffU;
    bits = (bits | bits << 4U) & 0x0f0f0f0fU;
    bits = (bits | bits << 2U) & 0x33333333U;
    return (bits | bits << 1U) & 0x55555555U;
}

static void gather_entries(JointVisibility *sight) {
    const Scene *scene = sight->scene;
    const Camera *camera = &sight->pose->camera;
    sight->entry_count = 0;
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (!shape_is_labelled(scene, sight->pose, i) || shape->wire || shape->mesh != NULL ||
            !solid_geometry(shape->solid.kind)->has_surface) {
            continue;
        }
        const PlacedSolid placed = pose_solid(scene, sight->pose, i);
        const Bounds box = image_box(camera, &placed);
        if (box.high.x >= 0 && box.high.y >= 0 && box.low.x <= camera->width &&
            box.low.y <= camera->height) {
            const uint32_t across = spread_middle(box.low.x, box.high.x, camera->width);
            const uint32_t down = spread_middle(box.low.y, box.high.y, camera->height);
            sight->boxes[i] = box;
            sight->entries[sight->entry_count++] = (Entry){across | down << 1U, (uint32_t)i};
        }
    }
}

static void sort_entries(JointVisibility *sight) {
    for (unsigned shift = 0; shift < 2 * ORDER_BITS; shift += 8) {
        size_t starts[RADIX + 1] = {0};
        for (size_t i = 0; i < sight->entry_count; i++) {
            starts[(sight->entries[i].order >> shift) % RADIX + 1]++;
        }
        for (size_t digit = 1; digit < RADIX; digit++) {
            starts[digit] += starts[digit - 1];
        }
        Entry *sorted = sight->spare;
        for (size_t i = 0; i < sight->entry_count; i++) {
            sorted[starts[(sight->entries[i].order >> shift) % RADIX]++] = sight->entries[i];
        }
        sight->spare = sight->entries;
        sight->entries = sorted;
    }
}

static void measure_meshes(JointVisibility *sight) {
    const MeshInstances *instances = &sight->meshes.instances;
    for (size_t i = 0; i < instances->list.count; i++) {
        sight->mesh_bounds[instances->list.items[i].shape->actor] = NOTHING;
    }
    for (size_t i = 0; i < instances->list.count; i++) {
        const MeshInstance *instance = &instances->list.items[i];
        const PlacedSolid box = instance_box(instance, &instance->frame);
        Bounds *bounds = &sight->mesh_bounds[instance->shape->actor];
        *bounds = bounds_join(*bounds, solid_bounds(&box));
    }
}

bool joint_visibility_prepare(JointVisibility *sight, const Pose *pose) {
    sight->pose = pose;
    gather_entries(sight);
    sort_entries(sight);
    const size_t count = sight->entry_count;
    Bounds *tree = sight->tree;
    tree[1] = NOTHING;
    for (size_t i = 0; i < count; i++) {
        tree[count + i] = sight->boxes[sight->entries[i].shape];
    }
    for (size_t node = count; node-- > 1;) {
        const Bounds *pair = &tree[2 * node];
        tree[node] = bounds_join(pair[0], pair[1]);
    }
    if (!seen_meshes_set(&sight->meshes, sight->scene, pose, INFINITY)) {
        return false;
    }
    measure_meshes(sight);
    return true;
}

static bool has_length(const JointVisibility *sight, int32_t joint) {
    const int32_t parent = sight->scene->joints.items[joint].parent;
    const Affine *frames = sight->pose->joints;
    return parent == NONE ||
           vec3_distance(frames[joint].origin, frames[parent].origin) > SURFACE_SLACK_M;
}

/* Two roots are things apart, and so is a shape that hangs from no joint. */
static bool is_neighbour(const JointVisibility *sight, const SurfaceHit *hit, int32_t joint) {
    const Joint *joints = sight->scene->joints.items;
    if (hit->shape->actor != joints[joint].actor) {
        return false;
    }
    int bones = 0;
    int32_t other = hit->joint;
    while (other != joint && bones <= NEIGHBOUR_BONES) {
        int32_t *later = other > joint ? &other : &joint;
        bones += has_length(sight, *later);
        *later = joints[*later].parent;
    }
    return bones <= NEIGHBOUR_BONES && joint != NONE;
}

/* The line of sight to a point, and what it meets on the way. */
typedef struct {
    Ray ray;
    Vec2 at_px;
    double depth;
    int32_t joint;      /* that the point is, or NONE */
    SurfaceHit nearest; /* in front of the point */
    double flesh;       /* how deep the joint lies in the shapes of its limb */
} SightLine;

static void meet_shape(const JointVisibility *sight, size_t index, SightLine *line) {
    const Shape *shape = &sight->scene->shapes.items[index];
    const PlacedSolid placed = pose_solid(sight->scene, sight->pose, index);
    double enter = 0;
    double leave = 0;
    if (!solid_ray(&placed, line->ray, &enter, &leave)) {
        return;
    }
    const SurfaceHit hit = {shape, shape->joint, enter >= CAMERA_NEAR_M ? enter : leave};
    if (hit.depth < CAMERA_NEAR_M || hit.depth >= line->depth - SURFACE_SLACK_M) {
        return;
    }
    if (hit.depth < line->nearest.depth) {
        line->nearest = hit;
    }
    if (line->joint != NONE &&
        (hit.joint == line->joint ||
         (leave >= line->depth - SURFACE_SLACK_M && is_neighbour(sight, &hit, line->joint)))) {
        line->flesh = greater(line->flesh, line->depth - hit.depth);
    }
}

/* Another actor's shape in front of a joint ends the search. */
static void meet_solids(const JointVisibility *sight, SightLine *line) {
    const Vec2 at_px = line->at_px;
    size_t pending[MAX_TREE_DEPTH] = {1};
    for (size_t count = 1; count > 0;) {
        const size_t node = pending[--count];
        const Bounds *box = &sight->tree[node];
        if (box->low.z >= line->depth || at_px.x < box->low.x || at_px.x > box->high.x ||
            at_px.y < box->low.y || at_px.y > box->high.y) {
            continue;
        }
        if (node < sight->entry_count) {
            /* The nearer child goes first, as the likelier to end the search. */
            const size_t farther = sight->tree[2 * node].low.z < sight->tree[2 * node + 1].low.z;
            pending[count++] = 2 * node + farther;
            pending[count++] = 2 * node + 1 - farther;
            continue;
        }
        meet_shape(sight, sight->entries[node - sight->entry_count].shape, line);
        if (line->joint != NONE && line->nearest.shape != NULL && line->flesh == 0 &&
            line->nearest.shape->actor != sight->scene->joints.items[line->joint].actor) {
            return;
        }
    }
}

static bool ground_hides(const Ground *ground, const Camera *camera, Vec3 point) {
    const double height = ground_height(ground, point.x, point.z);
    if (fabs(point.y - height) < GROUND_SLACK_M) {
        point.y = height + GROUND_SLACK_M;
    }
    Vec2 at_px;
    double distance = 0;
    return camera_project(camera, point, &at_px) &&
           ground_ray(ground, camera_ray(camera, at_px), CAMERA_NEAR_M,
                      camera_to_view(camera, point).z - SURFACE_SLACK_M, &distance);
}

/* False for a point that is outside the image or behind the ground. */
static bool look_at(const JointVisibility *sight, Vec3 point, int32_t joint, SightLine *line) {
    const Camera *camera = &sight->pose->camera;
    Vec2 at_px;
    if (!camera_project(camera, point, &at_px) ||
        !(at_px.x >= 0 && at_px.x < camera->width && at_px.y >= 0 && at_px.y < camera->height)) {
        return false;
    }
    *line = (SightLine){.ray = camera_ray(camera, at_px),
                        .at_px = at_px,
                        .depth = camera_depth(camera, point),
                        .joint = joint,
                        .nearest = seen_meshes_at(&sight->meshes, at_px)};
    if (line->nearest.depth >= line->depth - SURFACE_SLACK_M) {
        line->nearest = (SurfaceHit){NULL, NONE, line->depth};
    }
    meet_solids(sight, line);
    return !ground_hides(&sight->scene->ground, camera, point);
}

bool joint_visibility_sees(const JointVisibility *sight, int32_t joint) {
    SightLine line;
    if (!look_at(sight, sight->pose->joints[joint].origin, joint, &line)) {
        return false;
    }
    const SurfaceHit *seen = &line.nearest;
    if (seen->shape == NULL || seen->joint == joint) {
        return true;
    }
    double reach = CLOTHED_DEPTHS * line.flesh;
    if (seen->shape->mesh != NULL) {
        const Bounds bounds = sight->mesh_bounds[seen->shape->actor];
        reach = greater(reach, MESH_FLESH_SHARE * vec3_distance(bounds.low, bounds.high));
    }
    return line.depth - seen->depth <= reach && is_neighbour(sight, seen, joint);
}

bool joint_visibility_sees_point(const JointVisibility *sight, Vec3 point_world, double slack_m) {
    SightLine line;
    return look_at(sight, point_world, NONE, &line) && line.depth - line.nearest.depth <= slack_m;
}
