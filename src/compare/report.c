#include "compare/report.h"

#include "base/file.h"
#include "compare/markup.h"
#include "compare/report_images.h"
#include "compare/report_page.h"
#include "image/png_read.h"

#include <string.h>

enum {
    /* Browsers labour over a larger page, so images past this are linked instead. */
    MAX_EMBEDDED_BYTES = 200 << 20
};

static const char *const LABELS[IMAGE_ROLE_COUNT] = {
    [IMAGE_EXPECTED] = "expected", [IMAGE_ACTUAL] = "actual", [IMAGE_HIGHLIGHTED] = "difference"};

typedef struct {
    const Comparison *comparison;
    OutputFile *file;
    Buffer html; /* what is yet to be written */
    Buffer path, image;
    size_t embedded_bytes;
    Diagnostics *diags;
} Page;

bool report_prepare(const char *folder, Diagnostics *diags) {
    Buffer path = {0};
    bool done = folder_create(folder, diags);
    if (done && report_page_is_ours(path_join(&path, folder, REPORT_PAGE_NAME))) {
        done = report_images_clear(folder, diags);
    } else if (done && file_is_regular(buffer_text(&path))) {
        done = diag_error(diags, NOWHERE,
                          "'%s' is not a report by kinrender, so it is not replaced", path.data);
        diag_hint(diags, "give --report a folder of its own");
    }
    buffer_free(&path);
    return done;
}

static void add_element(Page *page, const char *tag, const char *class, const Buffer *text) {
    if (text->length > 0) {
        buffer_printf(&page->html, "<%s class=\"%s\">", tag, class);
        markup_text(&page->html, text->data, text->length);
        buffer_printf(&page->html, "</%s>\n", tag);
    }
}

static bool add_image_source(Page *page, const Verdict *verdict, ImageRole role) {
    if (!report_image_path(page->comparison->report_folder, verdict, role, &page->path)) {
        return diag_out_of_memory(page->diags);
    }
    if (page->embedded_bytes > MAX_EMBEDDED_BYTES) {
        report_image_path("", verdict, role, &page->path);
        markup_address(&page->html, buffer_text(&page->path));
        return true;
    }
    if (!png_read_bytes(page->path.data, &page->image, page->diags)) {
        return false;
    }
    page->embedded_bytes += page->image.length;
    buffer_print(&page->html, "data:image/png;base64,");
    markup_base64(&page->html, &page->image);
    return true;
}

static bool add_figure(Page *page, const Verdict *verdict, ImageRole role) {
    const char *label = LABELS[role];
    buffer_printf(&page->html, "<figure class=\"%s\"><figcaption>%s</figcaption><div>", label,
                  label);
    if (verdict->is_reported[role]) {
        buffer_printf(&page->html, "<img alt=\"%s\" loading=\"lazy\" src=\"", label);
        if (!add_image_source(page, verdict, role)) {
            return false;
        }
        buffer_print(&page->html, "\">");
    } else {
        buffer_print(&page->html, "<p>no image</p>");
    }
    buffer_print(&page->html, "</div></figure>\n");
    return true;
}

static bool flush(Page *page) {
    const bool done = output_write(page->file, &page->html, page->diags);
    buffer_clear(&page->html);
    return done;
}

static bool add_frame(Page *page, const Verdict *verdict) {
    const Difference *box = &verdict->difference;
    buffer_print(&page->html, "<section");
    if (box->count > 0) {
        buffer_printf(&page->html, " data-change=\"%d %d %d %d %d %d\"", box->left, box->top,
                      box->right + 1, box->bottom + 1, verdict->width, verdict->height);
    }
    buffer_print(&page->html, ">\n");
    add_element(page, "h2", "name", &verdict->name);
    add_element(page, "p", "cause", &verdict->cause);
    add_element(page, "p", "moved", &verdict->explanation);
    buffer_print(&page->html, "<div class=\"images\">\n");
    for (int role = 0; role < IMAGE_ROLE_COUNT; role++) {
        if (!add_figure(page, verdict, (ImageRole)role)) {
            return false;
        }
    }
    buffer_print(&page->html, "</div>\n</section>\n");
    return flush(page);
}

static void add_heading(Page *page) {
    const Comparison *comparison = page->comparison;
    Buffer *html = &page->html;
    buffer_print(html, "<h1>");
    comparison_describe(comparison, html);
    buffer_print(html, "</h1>\n<p>Expected <b>");
    markup_text(html, comparison->expected_name, strlen(comparison->expected_name));
    buffer_print(html, "</b>, actual <b>");
    markup_text(html, comparison->actual_name, strlen(comparison->actual_name));
    buffer_printf(html, "</b>, tolerance %d</p>\n", comparison->tolerance_levels);
    add_element(page, "p", "note", &comparison->common_cause);
    add_element(page, "p", "note", &comparison->note);
}

static bool write_page(Page *page) {
    const Comparison *comparison = page->comparison;
    report_page_open(&page->html);
    add_heading(page);
    report_page_controls(&page->html);
    for (size_t i = 0; i < comparison->verdicts.count; i++) {
        const Verdict *verdict = &comparison->verdicts.items[i];
        if (verdict->kind != VERDICT_SAME && !add_frame(page, verdict)) {
            return false;
        }
    }
    report_page_close(&page->html);
    return flush(page);
}

bool report_write(const Comparison *comparison, Diagnostics *diags) {
    Page page = {.comparison = comparison, .diags = diags};
    path_join(&page.path, comparison->report_folder, REPORT_PAGE_NAME);
    bool done = !page.path.failed || diag_out_of_memory(diags);
    page.file = done ? output_open(page.path.data, diags) : NULL;
    if (page.file != NULL && write_page(&page)) {
        done = output_commit(page.file, diags);
    } else {
        output_abandon(page.file);
        done = false;
    }
    if (done && page.embedded_bytes > MAX_EMBEDDED_BYTES) {
        diag_warning(diags, NOWHERE,
                     "the report is large, so index.html needs the images beside it for its later "
                     "frames");
    }
    buffer_free(&page.html);
    buffer_free(&page.path);
    buffer_free(&page.image);
    return done;
}
