#include "compare/common_cause.h"

#include "base/plural.h"

#include <inttypes.h>

enum {
    MOST_TOLD_APART = 3, /* so few frames keep a line each, since they may be lost files */
    MOST_RANGES = 12
};

/* The first of the verdicts whose golden has another size, if all those have the same. */
static const Verdict *find_other_size(const Comparison *comparison, size_t *count) {
    const Verdict *first = NULL;
    for (size_t i = 0; i < comparison->verdicts.count; i++) {
        const Verdict *verdict = &comparison->verdicts.items[i];
        if (verdict->expected_width == 0) {
            continue;
        }
        first = first != NULL ? first : verdict;
        if (verdict->expected_width != first->expected_width ||
            verdict->expected_height != first->expected_height) {
            return NULL;
        }
        ++*count;
    }
    return first;
}

/* The option that selects just those frames, unless it would be too long to type. */
static void add_selection(GoldenOrigin origin, Buffer *out) {
    const int64_t *frames = origin.frames;
    if (origin.frame_count == 1) {
        buffer_printf(out, " --frame %" PRId64, frames[0]);
        return;
    }
    const size_t start = out->length;
    buffer_print(out, " --frames ");
    for (size_t first = 0, ranges = 0; first < origin.frame_count; ranges++) {
        if (ranges == MOST_RANGES) {
            out->length = start;
            return;
        }
        size_t last = first + 1 < origin.frame_count ? first + 1 : first;
        const int64_t step = frames[last] - frames[first];
        while (last + 1 < origin.frame_count && frames[last + 1] - frames[last] == step) {
            last++;
        }
        buffer_printf(out, "%s%" PRId64, ranges > 0 ? "," : "", frames[first]);
        if (step > 0) {
            buffer_printf(out, "-%" PRId64, frames[last]);
        }
        if (step > 1) {
            buffer_printf(out, ":%" PRId64, step);
        }
        first = last + 1;
    }
}

static void add_clause(Buffer *out) {
    buffer_print(out, out->length > 0 ? ", and " : "");
}

static void add_way_out(Buffer *out, Buffer *options) {
    if (options->length > 0) {
        buffer_printf(out, ": check with%s, or", buffer_text(options));
    } else if (out->length > 0) {
        buffer_print(out, ": check with the options that made them, or");
    }
    buffer_print(out, out->length > 0 ? " add --update to replace them" : "");
}

void common_cause_find(Comparison *comparison, GoldenOrigin origin) {
    Buffer *out = &comparison->common_cause;
    Buffer options = {0};
    size_t resized_count = 0;
    const Verdict *resized = find_other_size(comparison, &resized_count);
    const size_t missing = comparison_count(comparison, VERDICT_ONLY_ACTUAL);
    const size_t extra = comparison_count(comparison, VERDICT_ONLY_EXPECTED);
    const bool has_other_size = resized != NULL &&
                                comparison_count(comparison, VERDICT_SAME) == 0 &&
                                resized_count == comparison_count(comparison, VERDICT_DIFFERENT);
    if (has_other_size) {
        buffer_printf(out, "sizes differ: the goldens are %dx%d", resized->expected_width,
                      resized->expected_height);
        buffer_printf(&options, " --size %dx%d", resized->expected_width, resized->expected_height);
    }
    if (missing > MOST_TOLD_APART) {
        add_clause(out);
        buffer_printf(out, "%zu frames are missing from %s, which holds %zu", missing,
                      comparison->expected_name, origin.frame_count);
        add_selection(origin, &options);
    }
    if (extra > MOST_TOLD_APART) {
        add_clause(out);
        buffer_printf(out, "%zu goldens are extra, past the scene's %" PRId64 " frame%s", extra,
                      origin.scene_frames, plural(origin.scene_frames));
    }
    if (origin.overrides != NULL && comparison_difference_count(comparison) > 0) {
        add_clause(out);
        buffer_printf(out, "the goldens were made with%s",
                      origin.overrides[0] != '\0' ? origin.overrides
                                                  : " no --fps, --duration, --seed or --set");
        buffer_print(&options, origin.overrides);
    }
    add_way_out(out, &options);
    buffer_free(&options);
    const bool lacks_overrides = origin.overrides != NULL && !origin.has_overrides &&
                                 comparison_count(comparison, VERDICT_DIFFERENT) > MOST_TOLD_APART;
    for (size_t i = 0; i < comparison->verdicts.count; i++) {
        Verdict *verdict = &comparison->verdicts.items[i];
        verdict->has_common_cause =
            (has_other_size && verdict->expected_width > 0) ||
            (lacks_overrides && verdict->kind == VERDICT_DIFFERENT) ||
            (missing > MOST_TOLD_APART && verdict->kind == VERDICT_ONLY_ACTUAL) ||
            (extra > MOST_TOLD_APART && verdict->kind == VERDICT_ONLY_EXPECTED);
    }
}
