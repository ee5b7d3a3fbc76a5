#include "loader/blocks/duration.h"

#include "loader/values.h"
#include "sim/navigation/arrivals.h"

#include <stdlib.h>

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

/* When a `go` ends depends on the way that it finds, so the routes are stepped. */
static void note_arrivals(Builder *builder) {
    Arrivals arrivals = {0};
    if (builder->diags->error_count > 0) {
        return;
    }
    if (arrivals_find(builder->scene, &arrivals)) {
        duration_note_end(builder, arrivals.last_s);
    } else {
        builder_out_of_memory(builder);
    }
    free(arrivals.list.items);
}

void duration_finish(Builder *builder) {
    Given *duration = &builder->duration;
    const bool has_length = is_given(duration->place) || is_given(builder->frames.place);
    if (has_length && !builder->duration_is_auto) {
        return;
    }
    note_arrivals(builder);
    if (!builder->duration_is_auto) {
        duration->value = greater(duration->value, builder->last_end_s);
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
