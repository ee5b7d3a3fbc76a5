#include "loader/model/character_actor.h"

#include "import/character/character_fit.h"
#include "loader/acting/clip_plays.h"
#include "loader/blocks/actions.h"
#include "loader/blocks/plays.h"
#include "loader/model/asset_cache.h"
#include "loader/statements.h"

#include <stdlib.h>
#include <strings.h>

static const Character *load_file(Builder *builder, const ModelDraft *model) {
    LoadedAsset asset;
    if (asset_recall(builder, ASSET_CHARACTER, model->path, &asset)) {
        return asset.character;
    }
    const AssetRequest request = asset_request(builder, model->path, model->place);
    asset.character = character_read(&request);
    asset_remember(builder, ASSET_CHARACTER, model->path, asset);
    return asset.character != NULL &&
                   triangles_count(builder, asset.character->triangle_count, model->place)
               ? asset.character
               : NULL;
}

/* A node with no mesh of its own stands for all that is under it. */
static void hide_groups(const Character *character, bool *is_hidden) {
    int32_t group = NONE;
    for (int32_t i = 0; i < (int32_t)character->node_count; i++) {
        const CharacterNode *node = &character->nodes[i];
        group = group != NONE && node->parent >= group ? group : NONE;
        group = group == NONE && is_hidden[i] && node->mesh == NULL ? i : group;
        is_hidden[i] |= group != NONE;
    }
}

/* A crowd with the same options shares one. */
static const Character *fit_once(Builder *builder, const ModelDraft *model,
                                 const Character *original, bool *is_hidden) {
    buffer_clear(&builder->scratch);
    buffer_printf(&builder->scratch, "%u %a %a", (unsigned)model->path->id, model->units.value,
                  model->height.value);
    for (size_t i = 0; i < model->hidden.count; i++) {
        buffer_printf(&builder->scratch, " %u", (unsigned)model->hidden.items[i].name->id);
    }
    const Symbol *key = builder_scratch_symbol(builder);
    LoadedAsset asset = {0};
    if (key == NULL || asset_recall(builder, ASSET_FITTED_CHARACTER, key, &asset)) {
        return asset.character;
    }
    hide_groups(original, is_hidden);
    const CharacterFit fit = {model->units.value, model->height.value, is_hidden};
    asset.character = character_fit(&builder->scene->arena, original, fit);
    if (asset.character == NULL) {
        builder_out_of_memory(builder);
    }
    builder->arena_bytes += original->node_count * sizeof *original->nodes;
    asset_remember(builder, ASSET_FITTED_CHARACTER, key, asset);
    return asset.character;
}

static const Character *fit_character(Builder *builder, const ModelDraft *model,
                                      const Character *original) {
    bool *is_hidden = calloc(original->node_count, sizeof *is_hidden);
    if (is_hidden == NULL) {
        builder_out_of_memory(builder);
        return NULL;
    }
    const Character *fitted = model_mark_hidden(builder, model, is_hidden)
                                  ? fit_once(builder, model, original, is_hidden)
                                  : NULL;
    free(is_hidden);
    return fitted;
}

static bool add_joints(Builder *builder, const Character *character) {
    const Actor *actor = &builder->draft.actor;
    for (size_t i = 0; i < character->node_count; i++) {
        const CharacterNode *node = &character->nodes[i];
        const Symbol *name = builder_symbol(builder, node->name);
        const int32_t parent =
            node->parent != ASSET_ABSENT ? actor->joints.first + node->parent : NONE;
        if (name == NULL || joint_add(builder, name, actor->place, parent, 0) == NONE) {
            return false;
        }
    }
    return true;
}

static bool add_shapes(Builder *builder, const Character *character) {
    Scene *scene = builder->scene;
    Actor *actor = &builder->draft.actor;
    actor->first_morph = (int32_t)scene->morph_count;
    scene->morph_count += character->morph_count;
    for (size_t i = 0; i < character->node_count; i++) {
        const CharacterNode *node = &character->nodes[i];
        const Shape shape = {.solid.kind = SOLID_MESH,
                             .mesh = node->mesh,
                             .first_morph = actor->first_morph + node->first_morph,
                             .joint = actor->joints.first + node->holder,
                             .fitted = &node->mesh_frame,
                             .width_px = 1};
        scene->joints.items[(size_t)actor->joints.first + i].fitted = &node->local;
        if (node->mesh != NULL && !shape_add(builder, shape, actor->place, 0)) {
            return false;
        }
    }
    return builder_count_parts(builder, actor->place, (double)character->morph_count);
}

static bool add_animations(Builder *builder, const Character *character) {
    for (size_t i = 0; i < character->animation_count; i++) {
        const KeyAnimation *keyed = &character->animations[i];
        const Animation animation = {.kind = ANIMATION_CHARACTER,
                                     .name = keyed->name,
                                     .duration_s = keyed->duration_s,
                                     .loops = true,
                                     .joints = keyed->moved_nodes,
                                     .track_count = (int32_t)keyed->moved_count,
                                     .data = keyed};
        if (!animation_add(builder, animation)) {
            return false;
        }
    }
    return builder_count_parts(builder, builder->draft.actor.place,
                               (double)character->animation_count);
}

bool character_actor_build(Builder *builder, const ModelDraft *model) {
    const Character *original = load_file(builder, model);
    if (original == NULL || !add_joints(builder, original)) {
        return false;
    }
    const Character *character = fit_character(builder, model, original);
    builder->draft.actor.character = character;
    return character != NULL && add_shapes(builder, character) &&
           add_animations(builder, character);
}

static bool names_an_action(const Builder *builder, const Symbol *name) {
    return builder_find(builder, SPACE_ACTION, builder->draft.index, name) != NONE;
}

/* A file does not say which of its animations repeat. One that is played with no `from` is taken
 * to, since it holds for all time. */
static void settle_play(Builder *builder, PlayDraft *draft) {
    const Symbol *typed = draft->name.name;
    const KeyAnimation *keyed = character_animation(builder->draft.actor.character, typed->text);
    const Symbol *name = keyed != NULL ? builder_symbol(builder, keyed->name) : NULL;
    if (name == NULL || names_an_action(builder, typed) ||
        (name != typed && builder_find(builder, SPACE_ACTION, NONE, typed) != NONE)) {
        return;
    }
    draft->name.name = name;
    if (!draft->has_loop) {
        draft->has_loop = true;
        draft->play.loops = !isfinite(draft->play.timing.from_s);
    }
}

static bool mentions_head(const char *name) {
    for (; *name != '\0'; name++) {
        if (strncasecmp(name, "head", strlen("head")) == 0) {
            return true;
        }
    }
    return false;
}

/* A skin is often named after the head too, but it is no bone. */
static void gaze_with_head(Builder *builder) {
    const Character *character = builder->draft.actor.character;
    for (size_t i = 0; builder->draft.gaze.name == NULL && i < character->node_count; i++) {
        const CharacterNode *node = &character->nodes[i];
        if (mentions_head(node->name) && (node->mesh == NULL || node->mesh->skin == NULL)) {
            builder->draft.gaze = (Reference){.name = builder->joint_notes.items[i].name};
        }
    }
}

void character_actor_finish(Builder *builder) {
    gaze_with_head(builder);
    for (size_t i = 0; i < builder->plays.count; i++) {
        settle_play(builder, &builder->plays.items[i]);
    }
}

bool character_actor_present(Builder *builder, const char *animation_name) {
    const Character *character = builder->draft.actor.character;
    if (animation_name == NULL && character->animation_count == 0) {
        return true;
    }
    const char *name = animation_name != NULL ? animation_name : character->animations[0].name;
    const KeyAnimation *keyed = character_animation(character, name);
    if (keyed != NULL) {
        builder->duration.value = greater(keyed->duration_s, 1 / builder->fps.value);
    } else {
        builder->duration_is_auto = true;
    }
    PlayDraft draft = {
        .play = {.place = builder->draft.actor.place, .timing = timing_always(0), .rate = 1},
        .name = {.name = builder_symbol(builder, name)},
        .has_fade = true};
    if (draft.name.name != NULL && keyed == NULL && is_clip_path(draft.name.name->text)) {
        draft.clip_path = draft.name.name;
        note_file_used(builder->files_used, name);
    }
    return draft.name.name != NULL && play_add(builder, draft);
}
