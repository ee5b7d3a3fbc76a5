/* Actors that play a BVH clip. */
#include "loader/statements.h"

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
    default:
        read_flag(line, &mocap->options.loops);
    }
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
    if (load_text(mocap->path->text, MAX_CLIP_BYTES, mocap->place, &text, builder->diags)) {
        const Source source = {mocap->path->text, text.data, text.length};
        clip = clip_parse(&builder->scene->arena, &source, mocap->options, builder->diags);
    }
    buffer_free(&text);
    return clip;
}

/* A crowd that plays one clip with the same options shares it. */
bool mocap_load(Builder *builder, const MocapDraft *mocap) {
    if (mocap->path == NULL) {
        return mocap->is_sound && fail(builder, builder->draft.actor.place,
                                       "a mocap actor needs a 'file \"NAME.bvh\"' in its block");
    }
    const ClipOptions *options = &mocap->options;
    buffer_clear(&builder->scratch);
    buffer_printf(&builder->scratch, "%u %a %d %d %d", (unsigned)mocap->path->id, options->units,
                  (int)options->up, (int)options->offsets, options->loops);
    const Symbol *key = builder_scratch_symbol(builder);
    if (key == NULL) {
        return false;
    }
    int32_t index = builder_find(builder, SPACE_CLIP, NONE, key);
    if (index == NONE) {
        const Clip *clip = read_clip(builder, mocap);
        index = (int32_t)builder->clips.count;
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        if (!BUILDER_PUSH(builder, &builder->clips, clip) ||
            !builder_name(builder, SPACE_CLIP, NONE, key, index)) {
            return false;
        }
    }
    const Clip *clip = builder->clips.items[index];
    return clip != NULL && mocap_add_figure(builder, clip);
}
