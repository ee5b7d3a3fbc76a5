#include "loader/blocks/duration.h"

#include "loader/values.h"

bool read_duration(const Line *line) {
    Builder *builder = line->builder;
    const Symbol *name = plain_name(line, 0);
    builder->duration_is_auto =
        name != NULL && symbol_is(name, "auto") && scope_find(builder->scope, name, false) == NULL;
    if (builder->duration_is_auto) {
        builder->duration.place = value_place(line, 0);
        return true;
    }
    return read_given(line, 0, &builder->duration);
}

void duration_note_end(Builder *builder, double end_s) {
    if (isfinite(end_s)) {
        builder->last_end_s = greater(builder->last_end_s, end_s);
    }
}

/* A clip that repeats counts once through. */
static void note_clips(Builder *builder) {
    for (size_t i = 0; i < builder->scene->actors.count; i++) {
        const Actor *actor = &builder->scene->actors.items[i];
        if (actor->clip != NULL) {
            const double length_s = (double)actor->clip->frame_count * actor->clip->frame_time_s;
            duration_note_end(builder, actor->appear_s +
                                           (length_s - actor->clip_start_s) / actor->clip_rate);
        }
    }
}

void duration_finish(Builder *builder) {
    Given *duration = &builder->duration;
    if (!builder->duration_is_auto) {
        if (!is_given(duration->place)) {
            duration->value = greater(duration->value, builder->last_end_s);
        }
        return;
    }
    note_clips(builder);
    if (builder->last_end_s > 0) {
        duration->value = greater(builder->last_end_s, 1 / builder->fps.value);
    } else if (builder->diags->error_count == 0) {
        diag_warning(builder->diags, duration->place,
                     "no clip, 'go' or 'play' ends in this scene, so it lasts %g s",
                     duration->value);
        diag_hint(builder->diags, "give the length in seconds, or a 'to' to a play that repeats");
    }
}
