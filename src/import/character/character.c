#include "import/character/character.h"

#include "base/random.h"
#include "import/mesh/mesh_build.h"
#include "import/mesh/textures.h"
#include "import/unique_names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Nodes with the same surfaces share a mesh, unless it has a skin, which refers to its node. */
static uint64_t mesh_key(const Asset *asset, size_t node) {
    uint64_t key = 0;
    for (int32_t i = 0; i < asset->nodes.items[node].surfaces.count; i++) {
        const AssetSurface *surface = asset_surface(asset, node, i);
        key = random_substream(key, (uint64_t)(surface - asset->surfaces.items));
        key = surface->bones.count > 0 ? random_substream(key, node) : key;
    }
    return key;
}

static bool add_mesh(const MeshParts *parts, Table *first_users, CharacterNode *nodes, size_t node,
                     size_t *triangle_count) {
    const uint64_t key = mesh_key(parts->asset, node);
    const int32_t first_user = table_get(first_users, key);
    if (first_user >= 0) {
        nodes[node].mesh = nodes[first_user].mesh;
        return true;
    }
    const Mesh *mesh = mesh_build_node(parts, node);
    nodes[node].mesh = mesh != NULL && mesh->level_count > 0 ? mesh : NULL;
    *triangle_count += nodes[node].mesh != NULL ? mesh->levels[0].triangle_count : 0;
    return mesh != NULL && table_put(first_users, key, (int32_t)node);
}

static bool build_nodes(const MeshParts *parts, Character *character) {
    const Asset *asset = parts->asset;
    CharacterNode *nodes = arena_alloc(parts->request->arena, asset->nodes.count, sizeof *nodes);
    UniqueNames names = {.symbols.arena = parts->request->arena};
    Table first_users = {0};
    bool is_done = nodes != NULL;
    for (size_t i = 0; is_done && i < asset->nodes.count; i++) {
        const AssetNode *given = &asset->nodes.items[i];
        nodes[i] = (CharacterNode){.name = unique_name(&names, asset_text(asset, given->name)),
                                   .parent = given->parent,
                                   .local = given->local,
                                   .rest = quat_split_frame(&given->local),
                                   .holder = (int32_t)i,
                                   .mesh_frame = affine_identity(),
                                   .first_morph = (int32_t)character->morph_count,
                                   .translation_factor = 1,
                                   .scale_factor = 1};
        is_done = nodes[i].name != NULL &&
                  (given->surfaces.count == 0 ||
                   add_mesh(parts, &first_users, nodes, i, &character->triangle_count));
        character->morph_count += nodes[i].mesh != NULL ? nodes[i].mesh->morph_count : 0;
    }
    unique_names_free(&names);
    table_free(&first_users);
    character->nodes = nodes;
    character->node_count = asset->nodes.count;
    return is_done;
}

static int compare_tracks(const void *first, const void *second) {
    const KeyTrack *a = first;
    const KeyTrack *b = second;
    return a->node != b->node ? a->node - b->node : a->keys.first - b->keys.first;
}

static void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = arena_alloc(arena, count, size);
    return copy != NULL && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static bool survey_tracks(Arena *arena, KeyAnimation *animation) {
    int32_t *moved = arena_alloc(arena, animation->track_count, sizeof *moved);
    size_t count = 0;
    for (size_t i = 0; moved != NULL && i < animation->track_count; i++) {
        const KeyTrack *track = &animation->tracks[i];
        const TrackKey *last =
            &animation->character->keys[track->keys.first + track->keys.count - 1];
        animation->duration_s = greater(animation->duration_s, last->time_s);
        if (track->kind != KEYED_MORPH && (count == 0 || moved[count - 1] != track->node)) {
            moved[count++] = track->node;
        }
    }
    animation->moved_nodes = moved;
    animation->moved_count = count;
    return moved != NULL;
}

static bool build_animations(const Asset *asset, Arena *arena, Character *character) {
    KeyAnimation *animations = arena_alloc(arena, asset->animations.count, sizeof *animations);
    KeyTrack *tracks = arena_copy(arena, asset->tracks.items, asset->tracks.count, sizeof *tracks);
    character->keys = arena_copy(arena, asset->keys.items, asset->keys.count, sizeof(TrackKey));
    UniqueNames names = {.symbols.arena = arena};
    bool is_done = animations != NULL && tracks != NULL && character->keys != NULL;
    for (size_t i = 0; is_done && i < asset->animations.count; i++) {
        const AssetAnimation *given = &asset->animations.items[i];
        const char *name = asset_text(asset, given->name);
        KeyTrack *own = tracks + given->tracks.first;
        animations[i] =
            (KeyAnimation){.character = character,
                           .name = unique_name(&names, *name != '\0' ? name : "animation"),
                           .tracks = own,
                           .track_count = (size_t)given->tracks.count};
        qsort(own, animations[i].track_count, sizeof *own, compare_tracks);
        is_done = animations[i].name != NULL && survey_tracks(arena, &animations[i]);
    }
    unique_names_free(&names);
    character->animations = animations;
    character->animation_count = asset->animations.count;
    return is_done;
}

static const Character *build(const AssetRequest *request, const Asset *asset) {
    const MeshParts parts = {request, asset, materials_build(request, asset)};
    Character *character = arena_alloc(request->arena, 1, sizeof *character);
    if (parts.materials == NULL || character == NULL || !build_nodes(&parts, character) ||
        !build_animations(asset, request->arena, character)) {
        diag_out_of_memory(request->diags);
        return NULL;
    }
    if (character->triangle_count == 0) {
        diag_error(request->diags, request->place, "%s holds no triangles", request->path);
        return NULL;
    }
    character->unit_m = asset->header.unit_m;
    character->upright = asset->header.upright;
    character->placement = affine_identity();
    return character;
}

const Character *character_read(const AssetRequest *request) {
    Asset asset = {0};
    const Character *character = asset_read(request, &asset) ? build(request, &asset) : NULL;
    asset_free(&asset);
    return character;
}

const KeyAnimation *character_animation(const Character *character, const char *name) {
    const KeyAnimation *alike = NULL;
    size_t alike_count = 0;
    for (size_t i = 0; i < character->animation_count; i++) {
        const KeyAnimation *animation = &character->animations[i];
        const char *bar = strrchr(animation->name, '|');
        if (strcmp(animation->name, name) == 0) {
            return animation;
        }
        if (strcasecmp(animation->name, name) == 0 ||
            (bar != NULL && strcasecmp(bar + 1, name) == 0)) {
            alike = animation;
            alike_count++;
        }
    }
    return alike_count == 1 ? alike : NULL;
}
