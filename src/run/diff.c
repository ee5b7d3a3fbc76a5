#include "run/diff.h"

#include "base/file.h"
#include "base/threads.h"
#include "image/png_read.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    SIDES = 2
};

typedef struct {
    Comparison *comparison;
    const char *paths[SIDES];
    bool are_folders;

    pthread_mutex_t lock; /* guards the rest */
    size_t next;
    bool failed;
    Diagnostics *diags;
} Diff;

typedef struct {
    bool is_present;
    Buffer path, bytes;
    RgbaImage image;
} Side;

static bool is_png_name(const char *name) {
    return strcasecmp(path_extension(name), ".png") == 0;
}

/* One side may lie inside the other, and the report inside either. */
static bool list_pngs(const Diff *diff, size_t side, NameList *names) {
    const char *folder = diff->paths[side];
    const char *report = diff->comparison->report_folder;
    Diagnostics *diags = diff->diags;
    const char *const left_out[] = {diff->paths[1 - side], report, NULL};
    const int error = folder_list_deep(folder, left_out, names);
    if (error != 0) {
        return diag_error(diags, NOWHERE, "cannot read the folder '%s': %s", folder,
                          strerror(error));
    }
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++) {
        if (is_png_name(names->items[i])) {
            names->items[kept++] = names->items[i];
        } else {
            free(names->items[i]);
        }
    }
    names->count = kept;
    return kept > 0 || diag_error(diags, NOWHERE, "the folder '%s' holds no PNG files", folder);
}

/* Until it is judged, a verdict's kind says which sides have the file. */
static bool add_verdict(Diff *diff, const char *name, VerdictKind kind) {
    Verdict *verdict = comparison_add(diff->comparison, 1, diff->diags);
    if (verdict == NULL) {
        return false;
    }
    verdict->kind = kind;
    buffer_print(&verdict->name, name);
    return !verdict->name.failed || diag_out_of_memory(diff->diags);
}

static bool pair_names(Diff *diff, const NameList *expected, const NameList *actual) {
    bool done = true;
    for (size_t e = 0, a = 0; done && (e < expected->count || a < actual->count);) {
        if (a == actual->count ||
            (e < expected->count && strcmp(expected->items[e], actual->items[a]) < 0)) {
            done = add_verdict(diff, expected->items[e++], VERDICT_ONLY_EXPECTED);
        } else if (e == expected->count || strcmp(expected->items[e], actual->items[a]) > 0) {
            done = add_verdict(diff, actual->items[a++], VERDICT_ONLY_ACTUAL);
        } else {
            done = add_verdict(diff, actual->items[a++], VERDICT_SAME);
            e++;
        }
    }
    return done;
}

static bool plan(Diff *diff) {
    if (!diff->are_folders) {
        return add_verdict(diff, path_name(diff->paths[1]), VERDICT_SAME);
    }
    if (file_is_regular(diff->paths[0]) || file_is_regular(diff->paths[1])) {
        return diag_error(diff->diags, NOWHERE, "'%s' and '%s' must be two files or two folders",
                          diff->paths[0], diff->paths[1]);
    }
    NameList expected = {0};
    NameList actual = {0};
    const bool done = list_pngs(diff, 0, &expected) && list_pngs(diff, 1, &actual) &&
                      pair_names(diff, &expected, &actual);
    name_list_free(&expected);
    name_list_free(&actual);
    return done;
}

/* Equal files are decoded once, only to be sure that they are PNGs. */
static bool read_sides(Side sides[SIDES], bool *are_equal, Diagnostics *why) {
    for (size_t i = 0; i < SIDES; i++) {
        if (sides[i].is_present &&
            !png_read_bytes(buffer_text(&sides[i].path), &sides[i].bytes, why)) {
            return false;
        }
    }
    const size_t length = sides[0].bytes.length;
    *are_equal = sides[0].is_present && sides[1].is_present && length == sides[1].bytes.length &&
                 memcmp(buffer_text(&sides[0].bytes), buffer_text(&sides[1].bytes), length) == 0;
    for (size_t i = *are_equal ? 1 : 0; i < SIDES; i++) {
        if (sides[i].is_present &&
            !png_decode_rgba(buffer_text(&sides[i].path), &sides[i].bytes, &sides[i].image, why)) {
            return false;
        }
    }
    return true;
}

static bool judge(const Diff *diff, Verdict *verdict, Diagnostics *diags) {
    Side sides[SIDES] = {{.is_present = verdict->kind != VERDICT_ONLY_ACTUAL},
                         {.is_present = verdict->kind != VERDICT_ONLY_EXPECTED}};
    for (size_t i = 0; i < SIDES; i++) {
        if (diff->are_folders) {
            path_join(&sides[i].path, diff->paths[i], buffer_text(&verdict->name));
        } else {
            buffer_print(&sides[i].path, diff->paths[i]);
        }
    }
    Diagnostics why = {0};
    bool are_equal = false;
    bool done = true;
    if (!read_sides(sides, &are_equal, &why)) {
        verdict_set_unreadable(verdict, &why, diags);
    } else if (!are_equal) {
        done = comparison_judge(diff->comparison, sides[0].is_present ? &sides[0].image : NULL,
                                sides[1].is_present ? &sides[1].image : NULL, verdict, diags);
    }
    for (size_t i = 0; i < SIDES; i++) {
        buffer_free(&sides[i].path);
        buffer_free(&sides[i].bytes);
        free(sides[i].image.pixels);
    }
    return done;
}

static void run_worker(void *shared) {
    Diff *diff = shared;
    Diagnostics diags = {0};
    pthread_mutex_lock(&diff->lock);
    while (!diff->failed && diff->next < diff->comparison->verdicts.count) {
        Verdict *verdict = &diff->comparison->verdicts.items[diff->next++];
        pthread_mutex_unlock(&diff->lock);
        const bool done = judge(diff, verdict, &diags);
        pthread_mutex_lock(&diff->lock);
        diag_move(diff->diags, &diags);
        diff->failed = diff->failed || !done;
    }
    pthread_mutex_unlock(&diff->lock);
}

bool diff_run(Comparison *comparison, int threads, Diagnostics *diags) {
    Diff diff = {.comparison = comparison,
                 .paths = {comparison->expected_name, comparison->actual_name},
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .diags = diags};
    diff.are_folders = file_is_folder(diff.paths[0]) || file_is_folder(diff.paths[1]);
    diff.failed = !plan(&diff);
    const size_t count = comparison->verdicts.count;
    threads_run(count < (size_t)threads ? (int)count : threads, run_worker, &diff);
    pthread_mutex_destroy(&diff.lock);
    return !diff.failed;
}
