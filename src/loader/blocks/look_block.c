#include "loader/blocks/look_block.h"

#include "loader/colors.h"

static const uint32_t DEFAULT_OUTLINE = 0x1C2029FF;

bool read_changing_color(const Line *line, size_t index, Color *color, const Value **channels) {
    Datum datum;
    if (!evaluate(line, index, &datum) || !datum_to_color(line, &datum)) {
        return false;
    }
    *color = datum.color;
    *channels = datum.channels;
    return true;
}

bool read_backdrop_color(const Line *line, size_t index, Color *color, const Value **channels) {
    if (!read_changing_color(line, index, color, channels)) {
        return false;
    }
    if (*channels != NULL && !value_is_constant((*channels)[COLOR_CHANNELS - 1])) {
        fail_value(line->builder, value_place(line, index),
                   "the alpha of this colour cannot change with time");
        diag_hint(line->builder->diags, "mix two colours that are equally clear");
        return false;
    }
    return true;
}

void read_opacity(const Line *line, const Value **opacity) {
    const Place place = value_place(line, 0);
    Datum datum;
    if (!evaluate(line, 0, &datum) || !datum_to_number(line, &datum) ||
        !check_finite(line, datum.number) ||
        (value_is_constant(datum.number) &&
         !check_range(line, place, line->word->range, &datum.number))) {
        return;
    }
    Value *kept = builder_alloc(line->builder, 1, sizeof *kept);
    if (kept != NULL) {
        *kept = clamped_share(line->builder, place, datum.number);
        *opacity = kept;
    }
}

void run_actor_look(const Line *line) {
    ActorLook *look = &line->builder->draft.actor.look;
    if (line->word->id == WORD_OPACITY) {
        read_opacity(line, &look->opacity);
    } else {
        look->has_tint = read_changing_color(line, 0, &look->tint, &look->tint_channels);
    }
}

void run_outline(const Line *line) {
    SceneLook *look = &line->builder->scene->look;
    look->outline_color = color_from_rgba(DEFAULT_OUTLINE);
    if (read_number(line, 0, &look->outline_px) && line->count == 2) {
        read_changing_color(line, 1, &look->outline_color, &look->outline_channels);
    }
}

/* A shape keeps its own alpha, so that glass stays glass. */
static void tint_shape(Builder *builder, const ActorLook *look, Shape *shape) {
    const size_t alpha = COLOR_CHANNELS - 1;
    if (look->tint_channels != NULL || shape->color_channels != NULL) {
        const Value own = shape->color_channels != NULL ? shape->color_channels[alpha]
                                                        : value_of(shape->color.alpha);
        Value *channels = channels_copy(builder, look->tint, look->tint_channels);
        if (channels != NULL) {
            channels[alpha] =
                apply_at(builder, shape->place, OP_MULTIPLY, (Value[3]){channels[alpha], own});
        }
        shape->color_channels = channels;
    }
    shape->has_color = true;
    shape->color = (Color){look->tint.red, look->tint.green, look->tint.blue,
                           look->tint.alpha * shape->color.alpha};
}

/* Exports take a shape's plain colour, so a constant opacity goes into that. Its channels then keep
 * the colour without it. */
static void start_shape(Builder *builder, Evaluator *start, Shape *shape) {
    shape->color = color_get(start, shape->color, shape->color_channels);
    if (shape->opacity != NULL && value_is_constant(*shape->opacity)) {
        shape->color_channels = channels_copy(builder, shape->color, shape->color_channels);
        shape->color.alpha *= (float)shape->opacity->constant;
    }
}

void looks_finish(Builder *builder) {
    Scene *scene = builder->scene;
    SceneLook *look = &scene->look;
    if (builder->diags->error_count > 0) {
        return;
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        Shape *shape = &scene->shapes.items[i];
        if (scene->actors.items[shape->actor].look.has_tint) {
            tint_shape(builder, &scene->actors.items[shape->actor].look, shape);
        }
    }
    Evaluator *start = scene->expressions->failed ? NULL : evaluator_create(scene->expressions);
    if (start == NULL) {
        builder_out_of_memory(builder);
        return;
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        start_shape(builder, start, &scene->shapes.items[i]);
    }
    scene->background.top = color_get(start, scene->background.top, look->top_channels);
    scene->background.bottom = color_get(start, scene->background.bottom, look->bottom_channels);
    scene->ground_color = color_get(start, scene->ground_color, look->ground_channels);
    /* Small sprites are what need an outline most, so it does not shrink with the image. */
    look->outline_px *= greater(builder->line_scale, 1);
    evaluator_destroy(start);
}
