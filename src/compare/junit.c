#include "compare/junit.h"

#include "base/file.h"
#include "compare/markup.h"

#include <string.h>

static void add_line(Buffer *xml, const Buffer *text) {
    if (text->length > 0) {
        markup_text(xml, text->data, text->length);
        buffer_print(xml, "\n");
    }
}

/* Jenkins takes all before a class name's last dot for its package. */
static void add_class_name(Buffer *xml, const char *name) {
    buffer_print(xml, "kinrender.");
    const size_t start = xml->length;
    markup_text(xml, name, strlen(name));
    for (size_t i = start; i < xml->length; i++) {
        if (xml->data[i] == '.') {
            xml->data[i] = '_';
        }
    }
}

static void add_case(const Comparison *comparison, const Verdict *verdict, Buffer *xml) {
    buffer_print(xml, "    <testcase classname=\"");
    add_class_name(xml, comparison->actual_name);
    buffer_print(xml, "\" name=\"");
    markup_text(xml, verdict->name.data, verdict->name.length);
    if (verdict->kind == VERDICT_SAME || comparison->updates) {
        buffer_print(xml, "\"/>\n");
        return;
    }
    const char *tag = verdict->kind == VERDICT_UNREADABLE ? "error" : "failure";
    buffer_printf(xml, "\">\n      <%s message=\"", tag);
    markup_text(xml, verdict->cause.data, verdict->cause.length);
    buffer_print(xml, "\">");
    add_line(xml, &verdict->cause);
    add_line(xml, &verdict->explanation);
    add_line(xml, &comparison->common_cause);
    add_line(xml, &comparison->note);
    buffer_printf(xml, "</%s>\n    </testcase>\n", tag);
}

static void add_counts(const Comparison *comparison, Buffer *xml) {
    const bool can_fail = !comparison->updates;
    buffer_printf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
                  comparison->verdicts.count,
                  can_fail ? comparison_difference_count(comparison) : 0,
                  can_fail ? comparison_count(comparison, VERDICT_UNREADABLE) : 0);
}

bool junit_write(const Comparison *comparison, const char *path, Diagnostics *diags) {
    Buffer xml = {0};
    buffer_print(&xml,
                 "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"kinrender\"");
    add_counts(comparison, &xml);
    buffer_print(&xml, "  <testsuite name=\"");
    markup_text(&xml, comparison->actual_name, strlen(comparison->actual_name));
    buffer_print(&xml, "\"");
    add_counts(comparison, &xml);
    for (size_t i = 0; i < comparison->verdicts.count; i++) {
        add_case(comparison, &comparison->verdicts.items[i], &xml);
    }
    buffer_print(&xml, "  </testsuite>\n</testsuites>\n");
    const bool done = file_write(path, &xml, diags);
    buffer_free(&xml);
    return done;
}
