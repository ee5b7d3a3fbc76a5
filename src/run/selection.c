#include "run/selection.h"

#include "base/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 10
};

typedef struct {
    int64_t first, last, step;
} FrameRange;

static bool take(const char **text, char wanted) {
    *text += strspn(*text, " ");
    if (**text != wanted) {
        return false;
    }
    ++*text;
    return true;
}

static bool is_at_end(const char *text) {
    return text[strspn(text, " ")] == '\0';
}

static bool take_number(const char **text, int64_t *number) {
    *text += strspn(*text, " ");
    const size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > MAX_DIGITS) {
        return false;
    }
    *number = strtoll(*text, NULL, 10);
    *text += digits;
    return true;
}

static bool take_range(const char **text, int64_t total, FrameRange *range) {
    if (!take_number(text, &range->first)) {
        return false;
    }
    range->last = range->first;
    range->step = 1;
    if (!take(text, '-')) {
        return true;
    }
    if (!take_number(text, &range->last)) {
        range->last = range->first < total ? total - 1 : range->first;
    }
    return !take(text, ':') || (take_number(text, &range->step) && range->step > 0);
}

static uint8_t bit_of(int64_t frame) {
    return (uint8_t)(1U << (uint64_t)frame % 8);
}

static bool choose_range(Selection *selection, FrameRange range, Diagnostics *diags) {
    if (range.last < range.first) {
        return diag_error(diags, NOWHERE, "the frames %" PRId64 "-%" PRId64 " run backwards",
                          range.first, range.last);
    }
    if (range.last >= selection->total) {
        diag_error(diags, NOWHERE, "frame %" PRId64 " is past the end", range.last);
        diag_hint(diags, "the scene has frames 0 to %" PRId64, selection->total - 1);
        return false;
    }
    for (int64_t frame = range.first; frame <= range.last; frame += range.step) {
        selection->count += !selection_has(selection, frame);
        selection->chosen[frame / 8] |= bit_of(frame);
    }
    return true;
}

static bool is_lone_number(const char *text, int64_t *number) {
    return take_number(&text, number) && is_at_end(text);
}

static bool choose_frame(Selection *selection, const char *text, Diagnostics *diags) {
    int64_t frame = 0;
    if (!is_lone_number(text, &frame)) {
        diag_error(diags, NOWHERE, "--frame takes one frame's number, not '%s'", text);
        diag_hint(diags, "for several, write --frames 10-20");
        return false;
    }
    return choose_range(selection, (FrameRange){frame, frame, 1}, diags);
}

/* The scene's very end is nearest to its last frame. */
static bool choose_time(Selection *selection, const char *text, double fps, Diagnostics *diags) {
    double time_s = 0;
    if (!number_parse(text, strlen(text), &time_s) || time_s < 0) {
        diag_error(diags, NOWHERE, "--time takes a number of seconds from 0, not '%s'", text);
        diag_hint(diags, "write it with a point and no unit, as in --time 1.5");
        return false;
    }
    const double nearest = round(time_s * fps);
    if (nearest > (double)selection->total) {
        diag_error(diags, NOWHERE, "--time %s is past the end", text);
        diag_hint(diags, "the scene lasts %.6g s", (double)selection->total / fps);
        return false;
    }
    const int64_t frame = (int64_t)fmin(nearest, (double)(selection->total - 1));
    return choose_range(selection, (FrameRange){frame, frame, 1}, diags);
}

static bool choose_list(Selection *selection, const char *list, Diagnostics *diags) {
    int64_t number = 0;
    if (is_lone_number(list, &number)) {
        diag_error(diags, NOWHERE, "--frames %" PRId64 " could be one frame or a count", number);
        diag_hint(diags,
                  "write --frame %" PRId64 " for that frame, or --frames 0-%" PRId64
                  " for the first %" PRId64,
                  number, number > 0 ? number - 1 : 0, number > 0 ? number : 1);
        return false;
    }
    const char *text = list;
    for (FrameRange range; take_range(&text, selection->total, &range);) {
        if (!choose_range(selection, range, diags)) {
            return false;
        }
        if (is_at_end(text)) {
            return true;
        }
        if (!take(&text, ',')) {
            break;
        }
    }
    diag_error(diags, NOWHERE, "cannot read --frames '%s'", list);
    diag_hint(diags, "write 10-20, 10-, 0-59:10 or numbers, joined by commas");
    return false;
}

static bool read_shard(const char *text, int64_t *part, int64_t *parts) {
    return take_number(&text, part) && take(&text, '/') && take_number(&text, parts) &&
           is_at_end(text) && *part >= 1 && *part <= *parts;
}

int64_t selection_shard_part(const char *shard) {
    int64_t part = 0;
    int64_t parts = 0;
    return read_shard(shard, &part, &parts) ? part : 0;
}

/* A shard is a run of neighbouring frames, so that shards of a stream can be joined end to end. */
static bool keep_shard(Selection *selection, const char *shard, Diagnostics *diags) {
    int64_t part = 0;
    int64_t parts = 0;
    if (!read_shard(shard, &part, &parts)) {
        diag_error(diags, NOWHERE, "--shard takes K/N with K from 1 to N, not '%s'", shard);
        diag_hint(diags, "the parts of three are 1/3, 2/3 and 3/3");
        return false;
    }
    const int64_t first = ((part - 1) * selection->count + parts - 1) / parts;
    const int64_t end = (part * selection->count + parts - 1) / parts;
    int64_t rank = 0;
    for (int64_t n = selection_next(selection, -1); n >= 0; n = selection_next(selection, n)) {
        if (rank < first || rank >= end) {
            selection->chosen[n / 8] &= (uint8_t)~bit_of(n);
        }
        rank++;
    }
    selection->count = end - first;
    return true;
}

static bool choose(Selection *selection, SelectionText text, Diagnostics *diags) {
    if (text.frame != NULL && text.frames != NULL) {
        return diag_error(diags, NOWHERE, "give --frame or --frames, not both");
    }
    if (text.time != NULL) {
        return text.frame == NULL && text.frames == NULL
                   ? choose_time(selection, text.time, text.fps, diags)
                   : diag_error(diags, NOWHERE, "give --time or --frame%s, not both",
                                text.frames != NULL ? "s" : "");
    }
    if (text.frame != NULL) {
        return choose_frame(selection, text.frame, diags);
    }
    if (text.frames != NULL) {
        return choose_list(selection, text.frames, diags);
    }
    return choose_range(selection, (FrameRange){0, selection->total - 1, 1}, diags);
}

bool selection_parse(SelectionText text, int64_t total, Selection *out, Diagnostics *diags) {
    *out = (Selection){.total = total,
                       .is_whole = text.frame == NULL && text.frames == NULL &&
                                   text.shard == NULL && text.time == NULL,
                       .chosen = calloc((size_t)total / 8 + 1, 1)};
    if (out->chosen == NULL) {
        return diag_out_of_memory(diags);
    }
    if (!choose(out, text, diags) || (text.shard != NULL && !keep_shard(out, text.shard, diags))) {
        selection_free(out);
        return false;
    }
    return true;
}

bool selection_of_range(int64_t first, int64_t total, Selection *out, Diagnostics *diags) {
    *out = (Selection){
        .total = total, .is_whole = first == 0, .chosen = calloc((size_t)total / 8 + 1, 1)};
    return out->chosen != NULL ? choose_range(out, (FrameRange){first, total - 1, 1}, diags)
                               : diag_out_of_memory(diags);
}

bool selection_has(const Selection *selection, int64_t frame) {
    return frame >= 0 && frame < selection->total &&
           (selection->chosen[frame / 8] & bit_of(frame)) != 0;
}

int64_t selection_next(const Selection *selection, int64_t after) {
    for (int64_t frame = after + 1; frame < selection->total; frame++) {
        if (selection_has(selection, frame)) {
            return frame;
        }
    }
    return -1;
}

void selection_free(Selection *selection) {
    free(selection->chosen);
    *selection = (Selection){0};
}
