#include "compare/report.h"

#include "base/file.h"
#include "compare/markup.h"
#include "compare/report_page.h"
#include "image/png_read.h"
#include "image/png_write.h"

#include <string.h>
#include <unistd.h>

enum {
    /* Browsers labour over a larger page, so images past this are linked instead. */
    MAX_EMBEDDED_BYTES = 200 << 20
};

static const struct {
    const char *ending, *label;
} roles[IMAGE_ROLE_COUNT] = {
    [IMAGE_EXPECTED] = {".expected.png", "expected"},
    [IMAGE_ACTUAL] = {".actual.png", "actual"},
    [IMAGE_HIGHLIGHTED] = {".diff.png", "difference"},
};

typedef struct {
    const Comparison *comparison;
    OutputFile *file;
    Buffer html; /* what is yet to be written */
    Buffer path, image;
    size_t embedded_bytes;
    Diagnostics *diags;
} Page;

static bool ends_with(const char *text, size_t length, const char *ending) {
    const size_t count = strlen(ending);
    return length >= count && memcmp(text + length - count, ending, count) == 0;
}

bool report_prepare(const char *folder, Diagnostics *diags) {
    if (!folder_create(folder, diags)) {
        return false;
    }
    NameList names = {0};
    Buffer path = {0};
    const int error = folder_list(folder, &names);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        for (int role = 0; role < IMAGE_ROLE_COUNT; role++) {
            if (ends_with(name, strlen(name), roles[role].ending) &&
                png_is_ours(path_join(&path, folder, name))) {
                unlink(path.data);
            }
        }
    }
    buffer_free(&path);
    name_list_free(&names);
    return error == 0 ||
           diag_error(diags, NOWHERE, "cannot list the folder '%s': %s", folder, strerror(error));
}

static bool image_path(const char *folder, const Verdict *verdict, ImageRole role, Buffer *path) {
    const Buffer *name = &verdict->name;
    const size_t dropped = ends_with(name->data, name->length, ".png") ? strlen(".png") : 0;
    path_join(path, folder, "");
    buffer_printf(path, "%.*s%s", (int)(name->length - dropped), name->data, roles[role].ending);
    return !path->failed;
}

bool report_save_image(const char *folder, Verdict *verdict, ImageRole role, const RgbaImage *image,
                       Diagnostics *diags) {
    Buffer path = {0};
    Buffer bytes = {0};
    png_encode_rgba(image, COMPRESSION_FAST, &bytes);
    verdict->is_reported[role] = image_path(folder, verdict, role, &path) && !bytes.failed
                                     ? file_write(path.data, bytes.data, bytes.length, diags)
                                     : diag_out_of_memory(diags);
    buffer_free(&bytes);
    buffer_free(&path);
    return verdict->is_reported[role];
}

static void add_element(Page *page, const char *tag, const char *class, const Buffer *text) {
    if (text->length > 0) {
        buffer_printf(&page->html, "<%s class=\"%s\">", tag, class);
        markup_text(&page->html, text->data, text->length);
        buffer_printf(&page->html, "</%s>\n", tag);
    }
}

static bool add_image_source(Page *page, const Verdict *verdict, ImageRole role) {
    if (!image_path(page->comparison->report_folder, verdict, role, &page->path)) {
        return diag_out_of_memory(page->diags);
    }
    if (page->embedded_bytes > MAX_EMBEDDED_BYTES) {
        markup_address(&page->html, path_name(page->path.data));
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
    const char *label = roles[role].label;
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
    const bool done = page->html.failed ? diag_out_of_memory(page->diags)
                                        : output_write(page->file, page->html.data,
                                                       page->html.length, page->diags);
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
    path_join(&page.path, comparison->report_folder, "index.html");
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
