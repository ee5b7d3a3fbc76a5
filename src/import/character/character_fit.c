#include "import/character/character_fit.h"

#include "base/elementary.h"

#include <stdlib.h>

static const double SMALLEST_KEPT_M = 0.1;
static const double LARGEST_KEPT_M = 5;
static const double FITTED_SIZE_M = 1.7;

/* A glTF or FBX character faces +z. */
static const Affine TO_FACE_X = {.x = {0, 0, -1}, .y = {0, 1, 0}, .z = {1, 0, 0}};

static bool is_shown(const Character *character, const CharacterFit *fit, size_t node) {
    return character->nodes[node].mesh != NULL && (fit->is_hidden == NULL || !fit->is_hidden[node]);
}

static Bounds with_mesh(Bounds bounds, const Mesh *mesh, const Deformation *deformation,
                        const Affine *frame) {
    static const Vec3 sides[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                 {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        bounds =
            bounds_with(bounds, mesh_support(mesh, mesh->levels, deformation, frame, sides[i]));
    }
    return bounds;
}

/* Of the meshes that show, at rest and turned by that frame. False when memory runs out. */
static bool measure(const Character *character, const CharacterFit *fit, const Affine *turn,
                    Bounds *bounds) {
    Affine *frames = calloc(character->node_count, sizeof *frames);
    int32_t *own_places = calloc(character->node_count, sizeof *own_places);
    const bool has_room = frames != NULL && own_places != NULL;
    for (size_t i = 0; has_room && i < character->node_count; i++) {
        const CharacterNode *node = &character->nodes[i];
        frames[i] = affine_multiply(node->parent == ASSET_ABSENT ? turn : &frames[node->parent],
                                    &node->local);
        own_places[i] = (int32_t)i;
    }
    const Deformation at_rest = {.joints_world = frames, .node_joints = own_places};
    *bounds = (Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; has_room && i < character->node_count; i++) {
        if (is_shown(character, fit, i)) {
            *bounds = with_mesh(*bounds, character->nodes[i].mesh, &at_rest, &frames[i]);
        }
    }
    if (!vec3_is_finite(vec3_sub(bounds->high, bounds->low))) {
        *bounds = (Bounds){{0, 0, 0}, {0, 0, 0}};
    }
    free(frames);
    free(own_places);
    return has_room;
}

static bool is_plausible(double size_m) {
    return size_m >= SMALLEST_KEPT_M && size_m <= LARGEST_KEPT_M;
}

/* A file that is not in the unit that it claims is most often in one of the usual others. */
static double metres_per_unit(const Character *character, const CharacterFit *fit, Vec3 size) {
    const double longest = greater(size.y, greater(size.x, size.z));
    if (fit->height_m > 0 && size.y > 0) {
        return fit->height_m / size.y;
    }
    const double guesses[] = {character->unit_m, 1, 0.01, 0.001};
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        if (is_plausible(guesses[i] * size.y) || is_plausible(guesses[i] * longest)) {
            return guesses[i];
        }
    }
    return longest > 0 ? FITTED_SIZE_M / longest : 1;
}

/* An artist puts the origin between the feet, which a tail or a sword would pull the middle of the
 * bounds away from. So it is kept if it lies under the model. */
static Vec3 standing_point(Bounds bounds) {
    const bool is_under =
        bounds.low.x < 0 && bounds.high.x > 0 && bounds.low.z < 0 && bounds.high.z > 0;
    const Vec3 middle = vec3_mix(bounds.low, bounds.high, 0.5);
    return (Vec3){is_under ? 0 : middle.x, bounds.low.y, is_under ? 0 : middle.z};
}

static Affine uniform_scaling(double factor) {
    return affine_scaling((Vec3){factor, factor, factor});
}

static double scale_given_up(const CharacterNode *node) {
    return node->translation_factor / node->scale_factor;
}

/* The bone that all the others lie under, or NULL. The first bone is the mesh's own node. */
static const SkinBone *top_bone(const Mesh *mesh, const CharacterNode *nodes) {
    const SkinBone *top = NULL;
    for (size_t i = 1; i < mesh->bone_count; i++) {
        top = top == NULL || mesh->bones[i].node < top->node ? &mesh->bones[i] : top;
    }
    for (size_t i = 1; top != NULL && i < mesh->bone_count; i++) {
        int32_t above = mesh->bones[i].node;
        while (above > top->node) {
            above = nodes[above].parent;
        }
        top = above == top->node ? top : NULL;
    }
    return top;
}

/* Gives a node a copy of its skin whose bones expect joints with no scale. A skin's own node stays
 * behind as the bones travel, so its top bone carries it instead. */
static bool rebind(Arena *arena, CharacterNode *nodes, size_t node) {
    const Mesh *mesh = nodes[node].mesh;
    Mesh *copy = arena_alloc(arena, 1, sizeof *copy);
    SkinBone *bones = arena_alloc(arena, mesh->bone_count, sizeof *bones);
    if (copy == NULL || bones == NULL) {
        return false;
    }
    for (size_t i = 0; i < mesh->bone_count; i++) {
        const SkinBone *bone = &mesh->bones[i];
        const Affine scaling = uniform_scaling(scale_given_up(&nodes[bone->node]));
        bones[i] = (SkinBone){bone->node, affine_multiply(&scaling, &bone->inverse_bind)};
    }
    *copy = *mesh;
    copy->bones = bones;
    nodes[node].mesh = copy;
    const SkinBone *top = top_bone(copy, nodes);
    if (top != NULL) {
        nodes[node].holder = top->node;
        nodes[node].mesh_frame = top->inverse_bind;
    }
    return true;
}

/* `outer` is the scale that its parent has given up. */
static void take_out_scale(CharacterNode *node, double outer, const Affine *placement) {
    const double volume = fabs(affine_determinant(&node->local));
    const double own = volume > 0 && isfinite(volume) ? exact_pow(volume, 1.0 / 3) : 1;
    const Affine shrink = uniform_scaling(1 / own);
    node->translation_factor = outer;
    node->scale_factor = 1 / own;
    node->mesh_frame = uniform_scaling(scale_given_up(node));
    node->local = affine_multiply(&node->local, &shrink);
    node->local.origin = vec3_scale(node->local.origin, outer);
    if (node->parent == ASSET_ABSENT) {
        node->local = affine_multiply(placement, &node->local);
    }
    node->rest = quat_split_frame(&node->local);
}

const Character *character_fit(Arena *arena, const Character *original, CharacterFit fit) {
    Character *character = arena_alloc(arena, 1, sizeof *character);
    CharacterNode *nodes = arena_alloc(arena, original->node_count, sizeof *nodes);
    KeyAnimation *animations = arena_alloc(arena, original->animation_count, sizeof *animations);
    if (character == NULL || nodes == NULL || animations == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < original->animation_count; i++) {
        animations[i] = original->animations[i];
        animations[i].character = character;
    }
    *character = *original;
    character->animations = animations;
    character->nodes = nodes;
    double scale = fit.units;
    if (!(scale > 0)) {
        Bounds bounds;
        character->placement = affine_multiply(&TO_FACE_X, &original->upright);
        if (!measure(original, &fit, &character->placement, &bounds)) {
            return NULL;
        }
        scale = metres_per_unit(original, &fit, vec3_sub(bounds.high, bounds.low));
        character->placement.origin = vec3_scale(standing_point(bounds), -scale);
    }

    for (size_t i = 0; i < original->node_count; i++) {
        nodes[i] = original->nodes[i];
        nodes[i].mesh = is_shown(original, &fit, i) ? nodes[i].mesh : NULL;
        const int32_t parent = nodes[i].parent;
        take_out_scale(&nodes[i], parent == ASSET_ABSENT ? scale : scale_given_up(&nodes[parent]),
                       &character->placement);
    }
    for (size_t i = 0; i < original->node_count; i++) {
        if (nodes[i].mesh != NULL && nodes[i].mesh->skin != NULL && !rebind(arena, nodes, i)) {
            return NULL;
        }
    }
    return character;
}
