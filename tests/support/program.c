#include "support/program.h"

#include "base/arena.h"
#include "base/file.h"
#include "image/png_read.h"

#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_FILE_BYTES = 1 << 30,
    MAX_PROCESSES = 16,
    MAX_OPEN_FOLDERS = 16,
    PATIENCE_S = 120,
    POLL_INTERVAL_MS = 5,
    EXEC_FAILED = 127
};

static Arena kept;
static const char *repository;
static const char *scratch; /* holds the working folder, and beside it what processes print */
static pid_t running[MAX_PROCESSES];

static const char *keep(Buffer *buffer) {
    const char *copy = arena_text(&kept, buffer_text(buffer), buffer->length);
    assert_false(buffer->failed);
    assert_non_null(copy);
    buffer_free(buffer);
    return copy;
}

static const char *joined(const char *folder, const char *name) {
    Buffer path = {0};
    path_join(&path, folder, name);
    return keep(&path);
}

int scratch_enter(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    Buffer text = {0};
    char *here = realpath(".", NULL);
    buffer_print(&text, here != NULL ? here : ".");
    free(here);
    repository = keep(&text);
    path_join(&text, temporary != NULL ? temporary : "/tmp", "kinrender-test-XXXXXX");
    assert_non_null(mkdtemp(text.data));
    scratch = keep(&text);
    Diagnostics diags = {0};
    assert_true(folder_create(joined(scratch, "work"), &diags));
    return chdir(joined(scratch, "work"));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    for (size_t i = 0; i < MAX_PROCESSES; i++) {
        if (running[i] != 0) {
            kill(running[i], SIGKILL);
            waitpid(running[i], NULL, 0);
            running[i] = 0;
        }
    }
    const bool left = chdir(repository) == 0 &&
                      nftw(scratch, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0;
    arena_free(&kept);
    return left ? 0 : -1;
}

void scratch_write_bytes(const char *path, const void *bytes, size_t length) {
    Diagnostics diags = {0};
    assert_true(file_write(path, &(Buffer){.data = (char *)bytes, .length = length}, &diags));
}

void scratch_write(const char *path, const char *text) {
    scratch_write_bytes(path, text, strlen(text));
}

Bytes scratch_read(const char *path) {
    Buffer bytes = {0};
    const int error = file_read(path, MAX_FILE_BYTES, &bytes);
    if (error != 0) {
        fail_msg("cannot read %s: %s", path, strerror(error));
    }
    const size_t length = bytes.length;
    return (Bytes){keep(&bytes), length};
}

RgbaImage scratch_image(const char *path) {
    Diagnostics diags = {0};
    RgbaImage image;
    if (!png_read_rgba(path, &image, &diags)) {
        fail_msg("%s", buffer_text(&diags.items[0].cause));
    }
    char *copy = arena_text(&kept, (const char *)image.pixels, 4 * rgba_image_area(&image));
    assert_non_null(copy);
    free(image.pixels);
    image.pixels = (uint8_t *)copy;
    return image;
}

void assert_pixel(RgbaImage image, int x, int y, uint32_t rgba, int levels) {
    assert_true(x < image.width && y < image.height);
    const uint8_t *pixel = image.pixels + 4 * ((size_t)y * (size_t)image.width + (size_t)x);
    for (int channel = 0; channel < 4; channel++) {
        if (abs(pixel[channel] - (int)(rgba >> (24 - 8 * channel) & 0xff)) > levels) {
            fail_msg("the pixel at %d,%d is %02x%02x%02x%02x, not %08x", x, y, pixel[0], pixel[1],
                     pixel[2], pixel[3], (unsigned)rgba);
        }
    }
}

const char *scratch_list(const char *folder) {
    NameList names = {0};
    Buffer text = {0};
    assert_int_equal(folder_list(folder, &names), 0);
    for (size_t i = 0; i < names.count; i++) {
        buffer_printf(&text, "%s%s", i > 0 ? " " : "", names.items[i]);
    }
    name_list_free(&names);
    return keep(&text);
}

void scratch_await(const char *path, const char *text) {
    for (int waited_ms = 0; !file_exists(path) || strstr(scratch_read(path).data, text) == NULL;
         waited_ms += POLL_INTERVAL_MS) {
        if (waited_ms > 1000 * PATIENCE_S) {
            fail_msg("%s did not appear with \"%s\" in it", path, text);
        }
        poll(NULL, 0, POLL_INTERVAL_MS);
    }
}

const char *repository_path(const char *path) {
    return path[0] == '/' ? path : joined(repository, path);
}

const char *program_path(void) {
    const char *named = getenv("KINRENDER");
    return repository_path(named != NULL ? named : "kinrender");
}

static size_t slot_of(pid_t process) {
    for (size_t slot = 0; slot < MAX_PROCESSES; slot++) {
        if (running[slot] == process) {
            return slot;
        }
    }
    fail_msg("too many processes, or not one of this test's");
    return 0;
}

static const char *capture_path(size_t slot, const char *stream) {
    Buffer path = {0};
    buffer_printf(&path, "%s/%zu.%s", scratch, slot, stream);
    return keep(&path);
}

static bool redirect(int descriptor, const char *path, int flags) {
    const int opened = open(path, flags | O_CLOEXEC, 0600);
    return opened >= 0 && dup2(opened, descriptor) >= 0;
}

/* The alarm outlives the exec, and ends a program that hangs. */
pid_t process_start(const char *const *words) {
    const size_t slot = slot_of(0);
    const char *out = capture_path(slot, "out");
    const char *err = capture_path(slot, "err");
    const pid_t process = fork();
    assert_true(process >= 0);
    if (process == 0) {
        signal(SIGINT, SIG_DFL);
        signal(SIGHUP, SIG_DFL);
        signal(SIGPIPE, SIG_DFL);
        alarm(PATIENCE_S);
        if (redirect(STDIN_FILENO, "/dev/null", O_RDONLY) &&
            redirect(STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC) &&
            redirect(STDERR_FILENO, err, O_WRONLY | O_CREAT | O_TRUNC)) {
            execvp(words[0], (char *const *)words);
        }
        _exit(EXEC_FAILED);
    }
    running[slot] = process;
    return process;
}

Outcome process_wait(pid_t process) {
    const size_t slot = slot_of(process);
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    running[slot] = 0;
    Outcome outcome = {.status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status)};
    outcome.out = scratch_read(capture_path(slot, "out"));
    outcome.err = scratch_read(capture_path(slot, "err")).data;
    return outcome;
}

Outcome process_run(int status, const char *const *words) {
    const Outcome outcome = process_wait(process_start(words));
    if (status != ANY_STATUS && outcome.status != status) {
        for (size_t i = 0; words[i] != NULL; i++) {
            print_error("%s ", words[i]);
        }
        fail_msg("\nended with %d, not %d, and said:\n%s", outcome.status, status, outcome.err);
    }
    return outcome;
}

bool tool_exists(const char *name) {
    return TOOL(ANY_STATUS, "sh", "-c", "command -v \"$0\"", name).status == 0;
}

bool bytes_equal(Bytes first, Bytes second) {
    return first.length == second.length && memcmp(first.data, second.data, first.length) == 0;
}

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part) == NULL) {
        fail_msg("%s:%d: \"%s\" is not in:\n%s", file, line, part, text);
    }
}
