/* Actors that play a clip: a BVH file, or an array of joint positions. */
#include "import/table/npy.h"
#include "lang/decode.h"
#include "loader/statements.h"

static void read_parents(const Line *line, ClipOptions *options) {
    int32_t *parents = builder_alloc(line->builder, line->count, sizeof *parents);
    double parent = 0;
    for (size_t i = 0; parents != NULL && i < line->count && read_number(line, i, &parent); i++) {
        parents[i] = (int32_t)parent;
        options->parents = parents;
        options->parent_count = i + 1;
    }
}

void run_mocap_word(const Line *line, MocapDraft *mocap) {
    int option = 0;
    switch (line->word->id) {
    case WORD_FILE:
        mocap->place = value_place(line, 0);
        read_path(line, 0, &mocap->path);
        break;
    case WORD_UNITS:
        read_number(line, 0, &mocap->options.units);
        break;
    case WORD_UP:
        if (read_option(line, 0, &option)) {
            mocap->options.up = option == 0 ? CLIP_UP_Y : CLIP_UP_Z;
        }
        break;
    case WORD_OFFSETS:
        if (read_option(line, 0, &option)) {
            mocap->options.offsets = option == 0 ? CLIP_OFFSETS_REPLACE : CLIP_OFFSETS_ADD;
        }
        break;
    case WORD_FPS:
        read_number(line, 0, &mocap->options.fps);
        break;
    case WORD_PARENTS:
        read_parents(line, &mocap->options);
        break;
    default:
        read_flag(line, &mocap->options.loops);
    }
}

static void run_mocap_option(const Line *line) {
    run_mocap_word(line, line->block->data);
}

ClipOptions mocap_options_given(Builder *builder, const Overrides *overrides) {
    MocapDraft mocap = {.options = overrides->clip};
    Block block = {.run = run_mocap_option, .data = &mocap};
    option_run(builder, &block, word_with_id(WORDS_MOCAP, WORD_FPS), "--motion-fps",
               overrides->motion_fps);
    return mocap.options;
}

bool mocap_add_figure(Builder *builder, const Clip *clip) {
    Actor *actor = &builder->draft.actor;
    const int32_t first = actor->joints.first;
    actor->clip = clip;
    builder->paints.items[0] = (Paint){.outer = NONE, .has_color = true, .color = clip->color};
    for (size_t i = 0; i < clip->joint_count; i++) {
        const ClipJoint *joint = &clip->joints[i];
        const Symbol *name = builder_symbol(builder, joint->name);
        const int32_t parent = joint->parent >= 0 ? first + joint->parent : NONE;
        if (name == NULL || joint_add(builder, name, actor->place, parent, 0) == NONE) {
            return false;
        }
        builder->scene->joints.items[(size_t)first + i].clip_joint = (int32_t)i;
    }
    for (size_t i = 0; i < clip->shape_count; i++) {
        const ClipShape *fitted = &clip->shapes[i];
        const Shape shape = {.solid = fitted->solid,
                             .joint = first + fitted->joint,
                             .fitted = &fitted->local,
                             .color = fitted->color != NULL ? *fitted->color : clip->color,
                             .width_px = 1};
        if (!shape_add(builder, shape, actor->place, fitted->color != NULL ? NONE : 0)) {
            return false;
        }
    }
    return true;
}

static const Clip *read_clip(Builder *builder, const MocapDraft *mocap) {
    Buffer text = {0};
    const Clip *clip = NULL;
    const char *path = mocap->path->text;
    Arena *arena = &builder->scene->arena;
    if (!load_bytes(path, MAX_CLIP_BYTES, mocap->place, &text, builder->diags)) {
        clip = NULL;
    } else if (npy_is_meant(path, &text)) {
        clip = clip_parse_array(arena, path, &text, mocap->place, mocap->options, builder->diags);
    } else if (mocap->options.parent_count > 0) {
        fail(builder, mocap->place, "'parents' is for a .npy; a BVH file has its own skeleton");
    } else if (decode_text(&text, path, mocap->place, builder->diags)) {
        clip = clip_parse(arena, &(Source){path, text.data, text.length}, mocap->options,
                          builder->diags);
    }
    buffer_free(&text);
    return clip;
}

/* A crowd that plays one clip with the same options shares it. */
const Clip *mocap_clip(Builder *builder, const MocapDraft *mocap) {
    const ClipOptions *options = &mocap->options;
    buffer_clear(&builder->scratch);
    buffer_printf(&builder->scratch, "%u %a %a %d %d %d", (unsigned)mocap->path->id, options->units,
                  options->fps, (int)options->up, (int)options->offsets, options->loops);
    for (size_t i = 0; i < options->parent_count; i++) {
        buffer_printf(&builder->scratch, " %d", options->parents[i]);
    }
    const Symbol *key = builder_scratch_symbol(builder);
    if (key == NULL) {
        return NULL;
    }
    int32_t index = builder_find(builder, SPACE_CLIP, NONE, key);
    if (index == NONE) {
        const Clip *clip = read_clip(builder, mocap);
        index = (int32_t)builder->clips.count;
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        if (!BUILDER_PUSH(builder, &builder->clips, clip) ||
            !builder_name(builder, SPACE_CLIP, NONE, key, index)) {
            return NULL;
        }
    }
    return builder->clips.items[index];
}

bool mocap_load(Builder *builder, const MocapDraft *mocap) {
    if (mocap->path == NULL) {
        return mocap->is_sound && fail(builder, builder->draft.actor.place,
                                       "a mocap actor needs a 'file \"NAME.bvh\"' in its block");
    }
    const Clip *clip = mocap_clip(builder, mocap);
    return clip != NULL && mocap_add_figure(builder, clip);
}
