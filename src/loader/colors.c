#include "loader/colors.h"

static const double FULL_LEVEL = 255;

static Value apply(const Line *line, const Datum *call, Op op, Value a, Value b) {
    return apply_at(line->builder, datum_place(line, call), op, (Value[3]){a, b});
}

Value clamped_share(Builder *builder, Place place, Value value) {
    return apply_at(builder, place, OP_CLAMP, (Value[]){value, value_of(0), value_of(1)});
}

Value *channels_copy(Builder *builder, Color constant, const Value *channels) {
    const float levels[] = {constant.red, constant.green, constant.blue, constant.alpha};
    Value *copy = builder_alloc(builder, COLOR_CHANNELS, sizeof *copy);
    for (size_t i = 0; copy != NULL && i < COLOR_CHANNELS; i++) {
        copy[i] = channels != NULL ? channels[i] : value_of(levels[i]);
    }
    return copy;
}

static bool read_argument(const Line *line, Datum *argument) {
    return argument->kind == DATUM_PERCENT ||
           (datum_to_number(line, argument) && check_finite(line, argument->number));
}

/* A number from 0 to `full`, or a percentage, as a share of the whole. One that changes is held
 * within the range. */
static bool read_share(const Line *line, Datum *argument, double full, Value *share) {
    const Place place = datum_place(line, argument);
    const double whole = argument->kind == DATUM_PERCENT ? 100 : full;
    if (!read_argument(line, argument)) {
        return false;
    }
    const double number = argument->number.constant;
    if (value_is_constant(argument->number) && (number < 0 || number > whole)) {
        return fail_value(line->builder, place, "%.16g is out of range: it must be from 0 to %g",
                          number, whole);
    }
    *share = clamped_share(line->builder, place,
                           apply(line, argument, OP_DIVIDE, argument->number, value_of(whole)));
    return true;
}

static bool set_color(const Line *line, Datum *call, const Value channels[COLOR_CHANNELS]) {
    bool is_constant = true;
    for (size_t i = 0; i < COLOR_CHANNELS; i++) {
        is_constant = is_constant && value_is_constant(channels[i]);
    }
    call->kind = DATUM_COLOR;
    call->color = (Color){(float)channels[0].constant, (float)channels[1].constant,
                          (float)channels[2].constant, (float)channels[3].constant};
    call->channels = is_constant ? NULL : channels_copy(line->builder, call->color, channels);
    return is_constant || call->channels != NULL;
}

/* The last channel is the call's optional fourth argument. */
static bool finish_color(const Line *line, Datum *call, size_t count,
                         Value channels[COLOR_CHANNELS]) {
    channels[3] = value_of(1);
    return (count < 4 || read_share(line, &call[4], 1, &channels[3])) &&
           set_color(line, call, channels);
}

bool call_rgb(const Line *line, Op op, Datum *call, size_t count) {
    (void)op;
    Value channels[COLOR_CHANNELS] = {{0}};
    double brightest = 0;
    for (size_t i = 0; i < 3; i++) {
        if (!read_share(line, &call[1 + i], FULL_LEVEL, &channels[i])) {
            return false;
        }
        brightest = greater(brightest, value_is_constant(channels[i]) ? channels[i].constant : 1);
    }
    if (brightest > 0 && brightest <= 1 / FULL_LEVEL) {
        diag_warning(line->builder->diags, datum_place(line, call),
                     "this colour is nearly black: rgb() runs from 0 to 255, not to 1");
    }
    return finish_color(line, call, count, channels);
}

/* Bare saturation and lightness are both shares, or, if either is past 1, both percentages. One
 * that changes goes by the other where that is a bare constant, and else by its own size. */
static bool read_hsl_share(const Line *line, Datum *own, const Datum *other, Value *share) {
    const bool other_decides = other->kind != DATUM_PERCENT && value_is_constant(other->number);
    const bool other_is_percent = other_decides && other->number.constant > 1;
    if (!read_share(line, own, 100, share)) {
        return false;
    }
    const Place place = datum_place(line, own);
    if (!value_is_constant(own->number)) {
        const Value is_percent = other_decides
                                     ? value_of(other_is_percent)
                                     : apply(line, own, OP_GREATER, own->number, value_of(1));
        *share = apply_at(
            line->builder, place, OP_IF,
            (Value[]){is_percent, *share, clamped_share(line->builder, place, own->number)});
    } else if (own->kind != DATUM_PERCENT && own->number.constant <= 1) {
        *share = own->number;
        if (other_is_percent && own->number.constant > 0) {
            return fail_value(line->builder, place,
                              "give saturation and lightness both from 0 to 1, or both with %%");
        }
    }
    return true;
}

/* With k the hue in twelfths of a turn from the channel's own, the channel is
 * l - s min(l, 1 - l) clamp(min(k - 3, 9 - k), -1, 1). */
static void hsl_channels(const Line *line, const Datum *call, Value hue_deg, Value saturation,
                         Value lightness, Value *channels) {
    static const double TWELFTHS[] = {0, 8, 4};
    const Value darkness = apply(line, call, OP_SUBTRACT, value_of(1), lightness);
    const Value swing =
        apply(line, call, OP_MULTIPLY, saturation, apply(line, call, OP_MIN, lightness, darkness));
    const Value hue = apply(line, call, OP_DIVIDE, hue_deg, value_of(30));
    for (size_t i = 0; i < COUNT_OF(TWELFTHS); i++) {
        const Value k = apply(line, call, OP_MOD,
                              apply(line, call, OP_ADD, hue, value_of(TWELFTHS[i])), value_of(12));
        const Value rising = apply(line, call, OP_SUBTRACT, k, value_of(3));
        const Value falling = apply(line, call, OP_SUBTRACT, value_of(9), k);
        const Value peak = apply(line, call, OP_MIN, rising, falling);
        const Value wave = apply_at(line->builder, datum_place(line, call), OP_CLAMP,
                                    (Value[]){peak, value_of(-1), value_of(1)});
        channels[i] =
            apply(line, call, OP_SUBTRACT, lightness, apply(line, call, OP_MULTIPLY, swing, wave));
    }
}

bool call_hsl(const Line *line, Op op, Datum *call, size_t count) {
    (void)op;
    Value saturation = {0};
    Value lightness = {0};
    if (!datum_to_number(line, &call[1]) || !read_argument(line, &call[1]) ||
        !read_argument(line, &call[2]) || !read_argument(line, &call[3]) ||
        !read_hsl_share(line, &call[2], &call[3], &saturation) ||
        !read_hsl_share(line, &call[3], &call[2], &lightness)) {
        return false;
    }
    const Value hue_deg = call[1].number;
    Value channels[COLOR_CHANNELS];
    if (value_is_constant(hue_deg) && value_is_constant(saturation) &&
        value_is_constant(lightness)) {
        const Color color =
            color_from_hsl(hue_deg.constant, saturation.constant, lightness.constant);
        channels[0] = value_of(color.red);
        channels[1] = value_of(color.green);
        channels[2] = value_of(color.blue);
    } else {
        hsl_channels(line, call, hue_deg, saturation, lightness, channels);
    }
    return finish_color(line, call, count, channels);
}

/* Mixes two colours channel by channel. */
static bool set_mixture(const Line *line, Datum *call, const Datum *from, const Datum *to,
                        Value share) {
    if (from->channels == NULL && to->channels == NULL && value_is_constant(share)) {
        call->kind = DATUM_COLOR;
        call->color = color_mix(from->color, to->color, share.constant);
        return true;
    }
    Value *mixed = channels_copy(line->builder, from->color, from->channels);
    const Value *other = channels_copy(line->builder, to->color, to->channels);
    if (mixed == NULL || other == NULL) {
        return false;
    }
    for (size_t i = 0; i < COLOR_CHANNELS; i++) {
        const bool is_same = value_is_constant(mixed[i]) && value_is_constant(other[i]) &&
                             mixed[i].constant == other[i].constant;
        if (!is_same) {
            mixed[i] = apply_at(line->builder, datum_place(line, call), OP_MIX,
                                (Value[]){mixed[i], other[i], share});
        }
    }
    return set_color(line, call, mixed);
}

bool call_mix_colors(const Line *line, Datum *call) {
    Value share = {0};
    return datum_to_color(line, &call[2]) && read_share(line, &call[3], 1, &share) &&
           set_mixture(line, call, &call[1], &call[2], share);
}

bool call_if_colors(const Line *line, Datum *call) {
    return datum_to_color(line, &call[3]) &&
           set_mixture(line, call, &call[2], &call[3],
                       apply(line, call, OP_EQUAL, call[1].number, value_of(0)));
}
