#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_STEP_BYTES = 1 << 16
};

static int read_to_end(int descriptor, size_t limit_bytes, Buffer *out) {
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
        (uintmax_t)status.st_size > limit_bytes) {
        return EFBIG;
    }
    for (size_t total = 0; total <= limit_bytes;) {
        char *room = buffer_room(out, READ_STEP_BYTES);
        if (room == NULL) {
            return ENOMEM;
        }
        const ssize_t count = read(descriptor, room, READ_STEP_BYTES);
        if (count == 0) {
            return 0;
        }
        if (count > 0) {
            out->length += (size_t)count;
            total += (size_t)count;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return EFBIG;
}

int file_read(const char *path, size_t limit_bytes, Buffer *out) {
    if (path == NULL) {
        return read_to_end(STDIN_FILENO, limit_bytes, out);
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return errno;
    }
    const int error = read_to_end(descriptor, limit_bytes, out);
    close(descriptor);
    return error;
}

void file_read_start(const char *path, size_t length, Buffer *out) {
    const int descriptor = file_is_regular(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0) {
        return;
    }
    char *room = buffer_room(out, length);
    const ssize_t count = room != NULL ? read(descriptor, room, length) : 0;
    out->length += count > 0 ? (size_t)count : 0;
    close(descriptor);
}

int descriptor_write(int descriptor, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        const ssize_t count = write(descriptor, (const char *)bytes + done, length - done);
        if (count >= 0) {
            done += (size_t)count;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool file_is_regular(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_same_node(const struct stat *one, const struct stat *other) {
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

bool file_is_same(const char *first, const char *second) {
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && is_same_node(&one, &other);
}

bool file_is_among(const char *path, const Buffer *paths) {
    for (size_t at = 0; at < paths->length; at += strlen(paths->data + at) + 1) {
        if (file_is_same(path, paths->data + at)) {
            return true;
        }
    }
    return false;
}

bool file_is_open_as(const char *path, int descriptor) {
    struct stat one;
    struct stat other;
    return stat(path, &one) == 0 && fstat(descriptor, &other) == 0 && is_same_node(&one, &other);
}

bool file_is_read_only(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 &&
           ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(path, W_OK) != 0);
}

/* Another process may be creating the same folder, so what counts is that it is there after. */
static int make_one_folder(const char *path) {
    const int error = mkdir(path, 0777) == 0 ? 0 : errno;
    if (error == 0 || file_is_folder(path)) {
        return 0;
    }
    return error == EEXIST ? ENOTDIR : error;
}

bool folder_create(const char *path, Diagnostics *diags) {
    char *partial = strdup(path);
    if (partial == NULL) {
        return diag_out_of_memory(diags);
    }
    int error = 0;
    for (size_t i = 0; partial[i] != '\0' && error == 0; i++) {
        if (partial[i] != '/' && (path[i + 1] == '/' || path[i + 1] == '\0')) {
            partial[i + 1] = '\0';
            error = make_one_folder(partial);
            partial[i + 1] = path[i + 1];
        }
    }
    free(partial);
    return error == 0 ||
           diag_error(diags, NOWHERE, "cannot create the folder '%s': %s", path, strerror(error));
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

static void sort_names(NameList *names) {
    if (names->count > 0) {
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    }
}

static int add_name(NameList *names, const char *name) {
    char *copy = strdup(name);
    if (copy == NULL || !ARRAY_PUSH(names, copy)) {
        free(copy);
        return ENOMEM;
    }
    return 0;
}

static int read_names(DIR *folder, NameList *names) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (entry == NULL) {
            return errno;
        }
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) {
            continue;
        }
        if (add_name(names, entry->d_name) != 0) {
            return ENOMEM;
        }
    }
}

int folder_list(const char *path, NameList *names) {
    DIR *folder = opendir(path[0] == '\0' ? "." : path);
    if (folder == NULL) {
        return errno;
    }
    const int error = read_names(folder, names);
    closedir(folder);
    sort_names(names);
    return error;
}

/* The folders that a walk is inside, innermost first. */
typedef struct FolderChain {
    const char *path;
    const struct FolderChain *outer;
    const char *const *left_out;
} FolderChain;

static bool is_passed_over(const char *path, const FolderChain *chain) {
    for (const char *const *other = chain->left_out; *other != NULL; other++) {
        if (file_is_same(path, *other)) {
            return true;
        }
    }
    while (chain != NULL && !file_is_same(path, chain->path)) {
        chain = chain->outer;
    }
    return chain != NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded by the longest path. */
static int list_under(const FolderChain *folder, const char *prefix, NameList *names) {
    NameList own = {0};
    Buffer path = {0};
    Buffer name = {0};
    int error = folder_list(folder->path, &own);
    for (size_t i = 0; error == 0 && i < own.count; i++) {
        if (own.items[i][0] == '.') {
            continue;
        }
        path_join(&path, folder->path, own.items[i]);
        path_join(&name, prefix, own.items[i]);
        if (path.failed || name.failed) {
            error = ENOMEM;
        } else if (!file_is_folder(path.data)) {
            error = add_name(names, name.data);
        } else if (!is_passed_over(path.data, folder)) {
            error =
                list_under(&(FolderChain){path.data, folder, folder->left_out}, name.data, names);
        }
    }
    buffer_free(&name);
    buffer_free(&path);
    name_list_free(&own);
    return error;
}

int folder_list_deep(const char *path, const char *const *left_out, NameList *names) {
    const int error = list_under(&(FolderChain){path, NULL, left_out}, "", names);
    sort_names(names);
    return error;
}

void name_list_free(NameList *names) {
    for (size_t i = 0; i < names->count; i++) {
        free(names->items[i]);
    }
    free(names->items);
    *names = (NameList){0};
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot == NULL || dot == name || strcmp(name, "..") == 0 ? name + strlen(name) : dot;
}

bool path_is_standard_output(const char *path) {
    return strcmp(path, "/dev/stdout") == 0 || strcmp(path, "/dev/fd/1") == 0 ||
           strcmp(path, "/proc/self/fd/1") == 0;
}

const char *path_join(Buffer *out, const char *folder, const char *name) {
    const size_t length = strlen(folder);
    buffer_clear(out);
    buffer_printf(out, "%s%s%s", folder, length == 0 || folder[length - 1] == '/' ? "" : "/", name);
    return buffer_text(out);
}
