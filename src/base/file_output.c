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

struct OutputFile {
    OutputFile *next;
    char *path;
    char *link_target; /* the file to replace when the path is a symbolic link, else NULL */
    Buffer temporary;  /* empty when the file is written in place */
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

static int create_and_list(OutputFile *file) {
    sigset_t earlier;
    begin_change(&earlier);
    file->descriptor = open(file->temporary.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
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
    free(file->link_target);
    free(file->path);
    free(file);
}

static const char *final_path(const OutputFile *file) {
    return file->link_target != NULL ? file->link_target : file->path;
}

/* Machines that share a folder can share a process number too, so a taken name is passed over. */
static int open_temporary(OutputFile *file) {
    static atomic_uint serial;
    const char *path = final_path(file);
    int error = EEXIST;
    while (error == EEXIST) {
        buffer_clear(&file->temporary);
        buffer_append(&file->temporary, path, (size_t)(path_name(path) - path));
        buffer_printf(&file->temporary, ".kinrender-%ld-%u.tmp", (long)getpid(), serial++);
        error = file->temporary.failed ? ENOMEM : create_and_list(file);
    }
    return error;
}

static int open_descriptor(OutputFile *file) {
    struct stat status;
    if (lstat(file->path, &status) != 0 || S_ISREG(status.st_mode)) {
        return open_temporary(file);
    }
    if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        file->descriptor = open(file->path, O_WRONLY | O_CLOEXEC);
        return file->descriptor < 0 ? errno : 0;
    }
    file->link_target = realpath(file->path, NULL);
    return open_temporary(file);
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
    if (error == ENOENT && file->link_target == NULL) {
        if (!create_folder_of(file->path, diags)) {
            return false;
        }
        error = open_descriptor(file);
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
                      (!is_temporary || rename(file->temporary.data, final_path(file)) == 0);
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
