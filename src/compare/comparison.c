#include "compare/comparison.h"

#include "base/plural.h"
#include "compare/report_images.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

Verdict *comparison_add(Comparison *comparison, size_t count, Diagnostics *diags) {
    if (!ARRAY_RESERVE(&comparison->verdicts, comparison->verdicts.count + count + 1)) {
        diag_out_of_memory(diags);
        return NULL;
    }
    Verdict *first = comparison->verdicts.items + comparison->verdicts.count;
    memset(first, 0, count * sizeof *first);
    comparison->verdicts.count += count;
    return first;
}

static bool is_allowed(const Comparison *comparison, int64_t count, size_t area) {
    /* Dividing gives the very double that was typed when the share is exactly at the limit. */
    const double measure =
        comparison->is_percentage ? 100 * (double)count / (double)area : (double)count;
    return measure <= comparison->max_pixels;
}

static void judge_pixels(const Comparison *comparison, const RgbaImage *expected,
                         const RgbaImage *actual, Verdict *verdict) {
    const Difference found = difference_measure(expected, actual, comparison->tolerance_levels);
    if (is_allowed(comparison, found.count, rgba_image_area(actual))) {
        return;
    }
    verdict->kind = VERDICT_DIFFERENT;
    verdict->width = actual->width;
    verdict->height = actual->height;
    verdict->difference = found;
    buffer_printf(&verdict->cause, "%" PRId64 " %s by up to %d level%s, within %d,%d to %d,%d",
                  found.count, found.count == 1 ? "pixel differs" : "pixels differ",
                  found.worst_levels, plural(found.worst_levels), found.left, found.top,
                  found.right, found.bottom);
}

static void judge(const Comparison *comparison, const RgbaImage *expected, const RgbaImage *actual,
                  Verdict *verdict) {
    if (expected == NULL) {
        verdict->kind = VERDICT_ONLY_ACTUAL;
        buffer_printf(&verdict->cause, "missing from %s", comparison->expected_name);
    } else if (actual == NULL) {
        verdict->kind = VERDICT_ONLY_EXPECTED;
        buffer_printf(&verdict->cause, "extra in %s, missing from %s", comparison->expected_name,
                      comparison->actual_name);
    } else if (expected->width != actual->width || expected->height != actual->height) {
        verdict->kind = VERDICT_DIFFERENT;
        verdict->expected_width = expected->width;
        verdict->expected_height = expected->height;
        buffer_printf(&verdict->cause, "sizes differ: %dx%d in %s, %dx%d in %s", expected->width,
                      expected->height, comparison->expected_name, actual->width, actual->height,
                      comparison->actual_name);
    } else {
        judge_pixels(comparison, expected, actual, verdict);
    }
}

static bool save_images(const Comparison *comparison, const RgbaImage *expected,
                        const RgbaImage *actual, Verdict *verdict, Diagnostics *diags) {
    RgbaImage highlighted = {0};
    const bool has_highlight = expected != NULL && actual != NULL && verdict->difference.count > 0;
    if (has_highlight &&
        !difference_highlight(expected, actual, comparison->tolerance_levels, &highlighted)) {
        return diag_out_of_memory(diags);
    }
    const RgbaImage *images[IMAGE_ROLE_COUNT] = {expected, actual,
                                                 has_highlight ? &highlighted : NULL};
    bool done = true;
    for (int role = 0; done && role < IMAGE_ROLE_COUNT; role++) {
        if (images[role] != NULL) {
            done = report_image_save(comparison->report_folder, verdict, (ImageRole)role,
                                     images[role], diags);
        }
    }
    free(highlighted.pixels);
    return done;
}

bool comparison_judge(const Comparison *comparison, const RgbaImage *expected,
                      const RgbaImage *actual, Verdict *verdict, Diagnostics *diags) {
    judge(comparison, expected, actual, verdict);
    if (verdict->name.failed || verdict->cause.failed) {
        return diag_out_of_memory(diags);
    }
    return verdict->kind == VERDICT_SAME || comparison->report_folder == NULL ||
           save_images(comparison, expected, actual, verdict, diags);
}

void verdict_set_unreadable(Verdict *verdict, Diagnostics *why, Diagnostics *diags) {
    verdict->kind = VERDICT_UNREADABLE;
    buffer_print(&verdict->cause,
                 why->count > 0 ? buffer_text(&why->items[0].cause) : "unreadable");
    if (diags != NULL) {
        diag_move(diags, why);
    }
    diag_free(why);
}

size_t comparison_count(const Comparison *comparison, VerdictKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < comparison->verdicts.count; i++) {
        count += comparison->verdicts.items[i].kind == kind;
    }
    return count;
}

size_t comparison_difference_count(const Comparison *comparison) {
    return comparison->verdicts.count - comparison_count(comparison, VERDICT_SAME) -
           comparison_count(comparison, VERDICT_UNREADABLE);
}

void comparison_describe(const Comparison *comparison, Buffer *out) {
    const size_t count = comparison->verdicts.count;
    const size_t different = comparison_difference_count(comparison);
    const size_t unreadable = comparison_count(comparison, VERDICT_UNREADABLE);
    const char *frames = count == 1 ? "frame" : "frames";
    if (different > 0) {
        buffer_printf(out, "%zu of %zu %s differ%s", different, count, frames,
                      different == 1 ? "s" : "");
        if (unreadable > 0) {
            buffer_printf(out, ", and %zu could not be read", unreadable);
        }
    } else if (unreadable > 0) {
        buffer_printf(out, "%zu of %zu %s could not be read", unreadable, count, frames);
    } else {
        buffer_printf(out, "%zu %s match%s", count, frames, count == 1 ? "es" : "");
    }
}

void comparison_free(Comparison *comparison) {
    for (size_t i = 0; i < comparison->verdicts.count; i++) {
        Verdict *verdict = &comparison->verdicts.items[i];
        buffer_free(&verdict->name);
        buffer_free(&verdict->cause);
        buffer_free(&verdict->explanation);
    }
    free(comparison->verdicts.items);
    buffer_free(&comparison->common_cause);
    buffer_free(&comparison->note);
    *comparison = (Comparison){0};
}
