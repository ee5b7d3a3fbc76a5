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

bool file_is_same(const char *first, const char *second) {
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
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
        char *name = strdup(entry->d_name);
        if (name == NULL || !ARRAY_PUSH(names, name)) {
            free(name);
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
    if (names->count > 0) {
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    }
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

const char *path_join(Buffer *out, const char *folder, const char *name) {
    const size_t length = strlen(folder);
    buffer_clear(out);
    buffer_printf(out, "%s%s%s", folder, length == 0 || folder[length - 1] == '/' ? "" : "/", name);
    return buffer_text(out);
}
