/* Files that appear whole or not at all: each is written beside its place, and then renamed. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINK_HOPS = 40,
    MAX_LINK_BYTES = 4096,
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777
};

struct OutputFile {
    OutputFile *next;
    char *path;
    Buffer target;    /* the file to replace: the path, or where its symbolic links lead */
    Buffer temporary; /* empty when the file is written in place */
    int descriptor;
};

/* A signal handler cannot take a lock. It sets `ending`, which keeps threads from starting a change
 * to the list, and waits for the changes under way; those run with signals blocked. */
static OutputFile *unfinished;
static pthread_mutex_t unfinished_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_int changes_under_way;
static atomic_bool ending;

static void begin_change(sigset_t *earlier) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, earlier);
    changes_under_way++;
    if (ending) {
        changes_under_way--;
        for (;;) {
            pause();
        }
    }
}

static void end_change(const sigset_t *earlier) {
    changes_under_way--;
    pthread_sigmask(SIG_SETMASK, earlier, NULL);
}

void output_freeze(void) {
    ending = true;
    while (changes_under_way > 0) {
        poll(NULL, 0, 1);
    }
}

void output_abandon_all(void) {
    for (const OutputFile *file = unfinished; file != NULL; file = file->next) {
        unlink(file->temporary.data);
    }
}

static int create_and_list(OutputFile *file, mode_t mode) {
    sigset_t earlier;
    begin_change(&earlier);
    file->descriptor = open(file->temporary.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    const int error = file->descriptor < 0 ? errno : 0;
    if (error == 0) {
        pthread_mutex_lock(&unfinished_lock);
        file->next = unfinished;
        unfinished = file;
        pthread_mutex_unlock(&unfinished_lock);
    }
    end_change(&earlier);
    return error;
}

static void release(OutputFile *file) {
    sigset_t earlier;
    begin_change(&earlier);
    pthread_mutex_lock(&unfinished_lock);
    for (OutputFile **link = &unfinished; *link != NULL; link = &(*link)->next) {
        if (*link == file) {
            *link = file->next;
            break;
        }
    }
    pthread_mutex_unlock(&unfinished_lock);
    end_change(&earlier);
    buffer_free(&file->temporary);
    buffer_free(&file->target);
    free(file->path);
    free(file);
}

/* Machines that share a folder can share a process number too, so a taken name is passed over. */
static int open_temporary(OutputFile *file, mode_t mode) {
    static atomic_uint serial;
    const char *path = file->target.data;
    int error = EEXIST;
    while (error == EEXIST) {
        buffer_clear(&file->temporary);
        buffer_append(&file->temporary, path, (size_t)(path_name(path) - path));
        buffer_printf(&file->temporary, ".kinrender-%ld-%u.tmp", (long)getpid(), serial++);
        error = file->temporary.failed ? ENOMEM : create_and_list(file, mode);
    }
    return error;
}

/* Only root may give a file away. Where its group is lost too, the new group gains no access. */
static int open_replacement(OutputFile *file, const struct stat *old) {
    const int error = open_temporary(file, S_IRUSR | S_IWUSR);
    if (error == 0) {
        const bool has_group = fchown(file->descriptor, old->st_uid, old->st_gid) == 0 ||
                               fchown(file->descriptor, (uid_t)-1, old->st_gid) == 0;
        const mode_t mode = old->st_mode & PERMISSION_BITS;
        const mode_t group_of_others = (mode & S_IRWXO) << 3U;
        fchmod(file->descriptor, has_group ? mode : mode & (~(mode_t)S_IRWXG | group_of_others));
    }
    return error;
}

typedef enum {
    TARGET_IS_FILE,
    TARGET_IS_OWN_DESCRIPTOR,
    TARGET_IS_OTHERS_DESCRIPTOR
} OutputTarget;

static OutputTarget classify(const char *path) {
    const char *name = path_name(path);
    if (name[0] == '\0' || name[strspn(name, "0123456789")] != '\0') {
        return TARGET_IS_FILE;
    }
    char *folder = strndup(path, (size_t)(name - path));
    char *real = folder != NULL ? realpath(folder, NULL) : NULL;
    OutputTarget kind = TARGET_IS_FILE;
    if (real != NULL && file_is_same(real, "/dev/fd")) {
        kind = TARGET_IS_OWN_DESCRIPTOR;
    } else if (real != NULL && strncmp(real, "/proc/", strlen("/proc/")) == 0) {
        kind = TARGET_IS_OTHERS_DESCRIPTOR;
    }
    free(real);
    free(folder);
    return kind;
}

/* Stops at a descriptor's link: the file behind that was opened by someone else, not named. */
static OutputTarget follow_links(OutputFile *file) {
    Buffer *target = &file->target;
    buffer_clear(target);
    buffer_print(target, file->path);
    for (int hop = 0; hop < MAX_LINK_HOPS; hop++) {
        const char *path = buffer_text(target);
        const OutputTarget kind = classify(path);
        char link[MAX_LINK_BYTES];
        const ssize_t length = kind == TARGET_IS_FILE ? readlink(path, link, sizeof link) : 0;
        if (length <= 0) {
            return kind;
        }
        target->length = link[0] == '/' ? 0 : (size_t)(path_name(path) - path);
        buffer_append(target, link, (size_t)length);
    }
    return TARGET_IS_FILE;
}

static int open_descriptor(OutputFile *file) {
    const OutputTarget kind = follow_links(file);
    const char *path = buffer_text(&file->target);
    struct stat status;
    if (file->target.failed) {
        return ENOMEM;
    }
    if (kind == TARGET_IS_OWN_DESCRIPTOR) {
        file->descriptor = fcntl((int)strtol(path_name(path), NULL, 10), F_DUPFD_CLOEXEC, 0);
    } else if (stat(path, &status) != 0) {
        return errno == ENOENT ? open_temporary(file, NEW_FILE_MODE) : errno;
    } else if (kind == TARGET_IS_FILE && S_ISREG(status.st_mode)) {
        return file_is_read_only(path) ? EACCES : open_replacement(file, &status);
    } else {
        file->descriptor =
            open(path, O_WRONLY | O_CLOEXEC | (S_ISREG(status.st_mode) ? O_APPEND : 0));
    }
    return file->descriptor < 0 ? errno : 0;
}

static bool create_folder_of(const char *path, Diagnostics *diags) {
    char *folder = strndup(path, (size_t)(path_name(path) - path));
    const bool created = folder != NULL ? folder_create(folder, diags) : diag_out_of_memory(diags);
    free(folder);
    return created;
}

static bool report_failure(const OutputFile *file, int error, Diagnostics *diags) {
    return diag_error(diags, NOWHERE, "cannot write '%s': %s", file->path, strerror(error));
}

static bool open_in_its_folder(OutputFile *file, Diagnostics *diags) {
    int error = open_descriptor(file);
    if (error == ENOENT) {
        if (!create_folder_of(file->target.data, diags)) {
            return false;
        }
        error = open_descriptor(file);
    }
    if (error == EACCES && file_is_read_only(file->path)) {
        diag_error(diags, NOWHERE, "'%s' is read-only, so it is not replaced", file->path);
        diag_hint(diags, "make it writable, or choose another name");
        return false;
    }
    return error == 0 || report_failure(file, error, diags);
}

OutputFile *output_open(const char *path, Diagnostics *diags) {
    OutputFile *file = calloc(1, sizeof *file);
    if (file == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    file->path = strdup(path);
    if (!(file->path != NULL ? open_in_its_folder(file, diags) : diag_out_of_memory(diags))) {
        release(file);
        return NULL;
    }
    return file;
}

const char *output_temporary_path(const OutputFile *file) {
    return file->temporary.length > 0 ? file->temporary.data : file->path;
}

bool output_write(OutputFile *file, const Buffer *bytes, Diagnostics *diags) {
    if (bytes->failed) {
        return diag_out_of_memory(diags);
    }
    const int error = descriptor_write(file != NULL ? file->descriptor : STDOUT_FILENO, bytes->data,
                                       bytes->length);
    if (error != 0 && file == NULL) {
        return diag_error(diags, NOWHERE, "cannot write to standard output: %s", strerror(error));
    }
    return error == 0 || report_failure(file, error, diags);
}

bool output_commit(OutputFile *file, Diagnostics *diags) {
    const bool is_temporary = file->temporary.length > 0;
    const bool done = close(file->descriptor) == 0 &&
                      (!is_temporary || rename(file->temporary.data, file->target.data) == 0);
    if (!done) {
        report_failure(file, errno, diags);
        if (is_temporary) {
            unlink(file->temporary.data);
        }
    }
    release(file);
    return done;
}

void output_abandon(OutputFile *file) {
    if (file == NULL) {
        return;
    }
    close(file->descriptor);
    if (file->temporary.length > 0) {
        unlink(file->temporary.data);
    }
    release(file);
}

bool file_write(const char *path, const Buffer *bytes, Diagnostics *diags) {
    OutputFile *file = output_open(path, diags);
    if (file == NULL) {
        return false;
    }
    if (!output_write(file, bytes, diags)) {
        output_abandon(file);
        return false;
    }
    return output_commit(file, diags);
}
