#include "loader/blocks/timing_block.h"

static const struct {
    WordId id;
    unsigned bit;
} TIMING_BITS[] = {{WORD_FROM, TIMING_FROM},
                   {WORD_TO, TIMING_TO},
                   {WORD_FADE, TIMING_FADE},
                   {WORD_WEIGHT, TIMING_WEIGHT}};

TimingDraft timing_begin(const Line *line, unsigned takes, double default_fade_s) {
    return (TimingDraft){
        .timing = timing_always(default_fade_s), .statement = line_word(line), .takes = takes};
}

static void report_not_taken(const Line *line, const TimingDraft *draft) {
    Builder *builder = line->builder;
    fail(builder, line_place(line), "'%s' takes no '%s'", draft->statement, line_word(line));
    Buffer taken = {0};
    for (size_t i = 0; i < COUNT_OF(TIMING_BITS); i++) {
        if ((draft->takes & TIMING_BITS[i].bit) != 0) {
            buffer_printf(&taken, "%s'%s'", taken.length > 0 ? ", " : "",
                          word_name(TIMING_BITS[i].id));
        }
    }
    diag_hint(builder->diags, "of the words that say when, it has only %s", buffer_text(&taken));
    buffer_free(&taken);
}

static void read_seconds(const Line *line, double *seconds, Place *place) {
    if (read_number(line, 0, seconds)) {
        *place = value_place(line, 0);
    }
}

bool run_timing_word(const Line *line, TimingDraft *draft) {
    unsigned bit = 0;
    for (size_t i = 0; i < COUNT_OF(TIMING_BITS); i++) {
        bit |= TIMING_BITS[i].id == line->word->id ? TIMING_BITS[i].bit : 0;
    }
    if (bit == 0) {
        return false;
    }
    if ((draft->takes & bit) == 0) {
        report_not_taken(line, draft);
    } else if (bit == TIMING_FROM) {
        read_seconds(line, &draft->timing.from_s, &draft->from);
    } else if (bit == TIMING_TO) {
        read_seconds(line, &draft->timing.to_s, &draft->to);
    } else if (bit == TIMING_FADE) {
        read_seconds(line, &draft->timing.fade_s, &draft->fade);
    } else {
        read_value(line, 0, &draft->timing.weight);
    }
    return true;
}

bool timing_finish(Builder *builder, TimingDraft *draft) {
    Timing *timing = &draft->timing;
    if (timing->to_s <= timing->from_s) {
        fail(builder, draft->to, "this '%s' ends at %.15g s, %s it starts at %.15g s",
             draft->statement, timing->to_s, timing->to_s < timing->from_s ? "before" : "just as",
             timing->from_s);
        diag_hint(builder->diags,
                  "'to' must come after 'from': both count from the start of the scene");
        return false;
    }
    if (!is_given(draft->fade)) {
        timing->fade_s = lesser(timing->fade_s, (timing->to_s - timing->from_s) / 2);
    }
    return true;
}
