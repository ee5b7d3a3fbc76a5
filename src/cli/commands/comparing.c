#include "cli/commands/comparing.h"

#include "base/file.h"
#include "base/number.h"
#include "compare/junit.h"
#include "compare/report.h"

#include <inttypes.h>
#include <string.h>

static bool read_max_pixels(const char *text, Comparison *comparison, Diagnostics *diags) {
    const size_t length = strspn(text, ".0123456789");
    const char *end = text + number_read(text, length, &comparison->max_pixels);
    comparison->is_percentage = strcmp(end, "%") == 0;
    const bool fits = comparison->is_percentage ? comparison->max_pixels <= 100
                                                : *end == '\0' && strchr(text, '.') == NULL;
    if (length == 0 || end != text + length || !fits) {
        return diag_error(
            diags, NOWHERE,
            "--max-pixels takes a count such as 20 or a share such as 0.5%%, not '%s'", text);
    }
    return true;
}

static bool prepare_report(const Comparison *comparison, Diagnostics *diags) {
    const char *folder = comparison->report_folder;
    if (file_is_same(folder, comparison->expected_name) ||
        file_is_same(folder, comparison->actual_name)) {
        return diag_error(diags, NOWHERE, "the report needs a folder of its own, not '%s'", folder);
    }
    return report_prepare(folder, diags);
}

static bool check_junit_path(Invocation *call, const Comparison *comparison) {
    const char *path = call->options->values[OPTION_JUNIT];
    if (path != NULL && (file_is_same(path, comparison->expected_name) ||
                         file_is_same(path, comparison->actual_name))) {
        return diag_error(&call->diags, NOWHERE, "'%s' is being compared, so it is not replaced",
                          path);
    }
    return path == NULL || invocation_may_write(call, path);
}

bool comparing_begin(Invocation *call, Comparison *comparison) {
    const char *max_pixels = call->options->values[OPTION_MAX_PIXELS];
    comparison->report_folder = call->options->values[OPTION_REPORT];
    return option_integer(call->options, OPTION_TOLERANCE, 0, UINT8_MAX,
                          &comparison->tolerance_levels, &call->diags) &&
           (max_pixels == NULL || read_max_pixels(max_pixels, comparison, &call->diags)) &&
           check_junit_path(call, comparison) &&
           (comparison->report_folder == NULL || prepare_report(comparison, &call->diags));
}

static void add_line(Buffer *out, const char *indent, const Buffer *text) {
    if (text->length > 0) {
        buffer_print(out, indent);
        diag_escape(out, text->data, text->length);
        buffer_print(out, "\n");
    }
}

/* An unreadable file has had its error. An update tells only of the goldens that it changed. */
static bool print_differences(Invocation *call, const Comparison *comparison) {
    Buffer text = {0};
    for (size_t i = 0; i < comparison->verdicts.count; i++) {
        const Verdict *verdict = &comparison->verdicts.items[i];
        if (verdict->has_common_cause) {
            continue;
        }
        if (verdict->kind == VERDICT_DIFFERENT ||
            (!comparison->updates && verdict->kind != VERDICT_SAME &&
             verdict->kind != VERDICT_UNREADABLE)) {
            diag_escape(&text, verdict->name.data, verdict->name.length);
            add_line(&text, ": ", &verdict->cause);
            add_line(&text, "  ", &verdict->explanation);
        }
    }
    add_line(&text, "", &comparison->common_cause);
    add_line(&text, "", &comparison->note);
    const bool printed = output_write(NULL, &text, &call->diags);
    buffer_free(&text);
    return printed;
}

static void summarise(const Comparison *comparison, Buffer *out) {
    const size_t count = comparison->verdicts.count;
    const size_t same = comparison_count(comparison, VERDICT_SAME);
    if (comparison->updates) {
        buffer_printf(out, "Updated %s: %zu frame%s written, %zu kept, %" PRId64 " removed",
                      comparison->expected_name, count - same, plural((int64_t)(count - same)),
                      same, comparison->removed);
    } else {
        comparison_describe(comparison, out);
    }
    if (same < count && comparison->report_folder != NULL) {
        Buffer path = {0};
        buffer_printf(out, "; see %s",
                      path_join(&path, comparison->report_folder, REPORT_PAGE_NAME));
        buffer_free(&path);
    }
}

Status comparing_end(Invocation *call, const Comparison *comparison) {
    const char *junit_path = call->options->values[OPTION_JUNIT];
    if ((junit_path != NULL && !junit_write(comparison, junit_path, &call->diags)) ||
        (comparison->report_folder != NULL && !report_write(comparison, &call->diags)) ||
        !print_differences(call, comparison)) {
        return STATUS_TROUBLE;
    }
    summarise(comparison, &call->summary);
    if (comparison->updates) {
        return STATUS_DONE;
    }
    if (comparison_count(comparison, VERDICT_UNREADABLE) > 0) {
        return STATUS_TROUBLE;
    }
    return comparison_difference_count(comparison) > 0 ? STATUS_DIFFERENT : STATUS_DONE;
}
