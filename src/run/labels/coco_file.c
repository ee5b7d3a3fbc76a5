#include "run/labels/coco_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIGNIFICANT_DIGITS = 10
};

void coco_entry_text(const json_t *entry, Buffer *out) {
    json_to_buffer(entry, JSON_COMPACT | JSON_REAL_PRECISION(SIGNIFICANT_DIGITS), out);
}

static bool flush(CocoFile *coco, Diagnostics *diags) {
    const bool done = output_write(coco->file, &coco->text, diags);
    buffer_clear(&coco->text);
    return done;
}

bool coco_file_open(CocoFile *coco, const char *path, const json_t *categories,
                    Diagnostics *diags) {
    coco->file = output_open(path, diags);
    buffer_print(&coco->text, "{\"info\":{\"description\":\"Rendered by kinrender\"},"
                              "\"licenses\":[],\n\"categories\":");
    coco_entry_text(categories, &coco->text);
    buffer_print(&coco->text, ",\n\"annotations\":[");
    return coco->file != NULL && flush(coco, diags);
}

void coco_file_add_image(CocoFile *coco, const char *text, size_t length) {
    buffer_print(&coco->images, coco->images.length > 0 ? ",\n" : "\n");
    buffer_append(&coco->images, text, length);
}

bool coco_file_add_annotation(CocoFile *coco, const char *text, size_t length, Diagnostics *diags) {
    buffer_print(&coco->text, coco->has_annotations ? ",\n" : "\n");
    buffer_append(&coco->text, text, length);
    coco->has_annotations = true;
    return flush(coco, diags);
}

bool coco_file_commit(CocoFile *coco, Diagnostics *diags) {
    buffer_print(&coco->text, "],\n\"images\":[");
    buffer_print(&coco->images, "]}\n");
    if (!flush(coco, diags) || !output_write(coco->file, &coco->images, diags)) {
        return false;
    }
    OutputFile *file = coco->file;
    coco->file = NULL;
    return output_commit(file, diags);
}

void coco_file_close(CocoFile *coco) {
    output_abandon(coco->file);
    buffer_free(&coco->text);
    buffer_free(&coco->images);
}

/* An image or an annotation, whose text is kept since it takes a tenth of the memory. */
typedef struct {
    json_int_t id;
    size_t part, first, length;
} CocoEntry;

typedef ARRAY(CocoEntry) CocoEntries;

typedef struct {
    const char *const *parts;
    json_t *categories;
    CocoEntries images, annotations;
    Buffer texts;
} CocoJoin;

static bool gather(CocoJoin *join, size_t part, const json_t *list, CocoEntries *entries) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *value = json_array_get(list, i);
        const size_t first = join->texts.length;
        coco_entry_text(value, &join->texts);
        const CocoEntry entry = {json_integer_value(json_object_get(value, "id")), part, first,
                                 join->texts.length - first};
        if (!ARRAY_PUSH(entries, entry)) {
            return false;
        }
    }
    return !join->texts.failed;
}

static bool take_part(CocoJoin *join, size_t part, const json_t *root, Diagnostics *diags) {
    json_t *categories = json_object_get(root, "categories");
    const json_t *images = json_object_get(root, "images");
    const json_t *annotations = json_object_get(root, "annotations");
    if (!json_is_array(categories) || !json_is_array(images) || !json_is_array(annotations)) {
        return diag_error(diags, NOWHERE,
                          "'%s' is not a COCO file: it lacks categories, images or annotations",
                          join->parts[part]);
    }
    if (join->categories == NULL) {
        join->categories = json_incref(categories);
    } else if (!json_equal(join->categories, categories)) {
        diag_error(diags, NOWHERE, "'%s' and '%s' have different categories", join->parts[0],
                   join->parts[part]);
        diag_hint(diags, "only the shards of one scene, with the same options, can be joined");
        return false;
    }
    return (gather(join, part, images, &join->images) &&
            gather(join, part, annotations, &join->annotations)) ||
           diag_out_of_memory(diags);
}

static bool read_part(CocoJoin *join, size_t part, Diagnostics *diags) {
    const char *path = join->parts[part];
    Buffer bytes = {0};
    json_error_t error = {0};
    const int code = file_read(path, SIZE_MAX / 2, &bytes);
    json_t *root = code == 0 ? json_loadb(buffer_text(&bytes), bytes.length, 0, &error) : NULL;
    buffer_free(&bytes);
    if (root == NULL) {
        return code != 0 ? diag_error(diags, NOWHERE, "cannot read '%s': %s", path, strerror(code))
                         : diag_error(diags, NOWHERE, "'%s' is not JSON: at line %d, %s", path,
                                      error.line, error.text);
    }
    const bool done = take_part(join, part, root, diags);
    json_decref(root);
    return done;
}

static int compare_entries(const void *a, const void *b) {
    const CocoEntry *first = a;
    const CocoEntry *second = b;
    if (first->id != second->id) {
        return first->id < second->id ? -1 : 1;
    }
    return (first->first > second->first) - (first->first < second->first);
}

static bool sort_entries(const CocoJoin *join, CocoEntries *entries, const char *what,
                         Diagnostics *diags) {
    if (entries->count > 1) {
        qsort(entries->items, entries->count, sizeof *entries->items, compare_entries);
    }
    for (size_t i = 1; i < entries->count; i++) {
        const CocoEntry *entry = &entries->items[i];
        if (entry->id == entry[-1].id) {
            diag_error(diags, NOWHERE, "'%s' and '%s' both have the %s %" JSON_INTEGER_FORMAT,
                       join->parts[entry[-1].part], join->parts[entry->part], what, entry->id);
            diag_hint(diags, "give each shard of one run once");
            return false;
        }
    }
    return true;
}

static bool write_joined(const CocoJoin *join, const char *path, Diagnostics *diags) {
    CocoFile coco = {0};
    bool done = coco_file_open(&coco, path, join->categories, diags);
    for (size_t i = 0; done && i < join->annotations.count; i++) {
        const CocoEntry entry = join->annotations.items[i];
        done = coco_file_add_annotation(&coco, join->texts.data + entry.first, entry.length, diags);
    }
    for (size_t i = 0; i < join->images.count; i++) {
        const CocoEntry entry = join->images.items[i];
        coco_file_add_image(&coco, join->texts.data + entry.first, entry.length);
    }
    done = done && coco_file_commit(&coco, diags);
    coco_file_close(&coco);
    return done;
}

bool coco_files_join(const char *const *parts, size_t part_count, const char *path, size_t *images,
                     Diagnostics *diags) {
    CocoJoin join = {.parts = parts};
    bool done = true;
    for (size_t i = 0; done && i < part_count; i++) {
        done = read_part(&join, i, diags);
    }
    done = done && sort_entries(&join, &join.images, "image", diags) &&
           sort_entries(&join, &join.annotations, "annotation", diags) &&
           write_joined(&join, path, diags);
    *images = join.images.count;
    json_decref(join.categories);
    free(join.images.items);
    free(join.annotations.items);
    buffer_free(&join.texts);
    return done;
}
