#include "import/mesh/asset_file.h"

#include "import/mesh/assimp/import.h"
#include "import/mesh/mesh_format.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    /* What the child may use: many times what any sound file of that size takes. */
    BASE_SECONDS = 5,
    FILE_BYTES_PER_SECOND = 2000000,
    BASE_KILOBYTES = 1000000,
    FILE_BYTES_PER_KILOBYTE = 40,
    WATCH_INTERVAL_US = 20000,

    EXIT_OVER_TIME = 3,
    EXIT_OVER_MEMORY = 4
};

/* Set only in the child, before its signal handler can run. */
static long most_seconds, most_kilobytes;

static void check_usage(int signal_number) {
    (void)signal_number;
    struct rusage usage;
    /* NOLINTNEXTLINE(bugprone-signal-handler,cert-sig30-c): a plain system call */
    if (getrusage(RUSAGE_SELF, &usage) != 0) {
        return;
    }
    if (usage.ru_maxrss > most_kilobytes) {
        _exit(EXIT_OVER_MEMORY);
    }
    if (usage.ru_utime.tv_sec >= most_seconds) {
        _exit(EXIT_OVER_TIME);
    }
}

/* The child dies quietly: with none of the parent's handlers, no core file and no last words. */
static void limit_child(size_t file_bytes) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        (void)signal(fatal[i], SIG_DFL);
    }
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)close(STDERR_FILENO);

    struct rusage inherited = {0};
    (void)getrusage(RUSAGE_SELF, &inherited);
    most_seconds = BASE_SECONDS + (long)(file_bytes / FILE_BYTES_PER_SECOND);
    most_kilobytes =
        inherited.ru_maxrss + BASE_KILOBYTES + (long)(file_bytes / FILE_BYTES_PER_KILOBYTE);

    struct sigaction action = {.sa_handler = check_usage, .sa_flags = SA_RESTART};
    const struct timeval interval = {.tv_usec = WATCH_INTERVAL_US};
    (void)sigemptyset(&action.sa_mask);
    (void)sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
    (void)sigaction(SIGALRM, &action, NULL);
    (void)setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, NULL);
}

static _Noreturn void run_child(MeshSource *source, int descriptor) {
    Asset asset = {0};
    limit_child(source->bytes.length);
    assimp_import(source, &asset);
    _exit(asset_send(&asset, descriptor) ? 0 : 1);
}

static bool report_death(const AssetRequest *request, int status) {
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    const char *cause = code == EXIT_OVER_TIME     ? "takes too long over"
                        : code == EXIT_OVER_MEMORY ? "needs too much memory for"
                                                   : "crashed on";
    diag_error(request->diags, request->place, "the mesh reader %s %s", cause, request->path);
    diag_hint(request->diags, "the file is most likely damaged; export it again");
    return false;
}

static bool import_in_child(const AssetRequest *request, MeshSource *source, Asset *asset) {
    int ends[2] = {-1, -1};
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    const int error = errno;
    if (child == 0) {
        (void)close(ends[0]);
        run_child(source, ends[1]);
    }
    buffer_free(&source->bytes);
    (void)close(ends[1]);
    const bool is_received = child > 0 && asset_receive(asset, ends[0]);
    (void)close(ends[0]);
    if (child < 0) {
        return diag_error(request->diags, request->place, "cannot start a process to read %s: %s",
                          request->path, strerror(error));
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return is_received || report_death(request, status);
}

void asset_note_file(const AssetRequest *request, const char *path) {
    if (request->files_used != NULL) {
        buffer_append(request->files_used, path, strlen(path) + 1);
    }
}

/* assimp seeks a file under several paths, so one counts as missing only if none is found. */
static const char *note_companions(const AssetRequest *request, const Asset *asset) {
    const char *missing = NULL;
    bool has_found = false;
    for (size_t i = 0; i < asset->companions.count; i++) {
        const AssetCompanion *companion = &asset->companions.items[i];
        const char *path = asset_text(asset, companion->path);
        asset_note_file(request, path);
        has_found |= !companion->is_missing;
        missing = missing == NULL && companion->is_missing ? path : missing;
    }
    return has_found ? NULL : missing;
}

bool asset_read(const AssetRequest *request, Asset *asset) {
    MeshSource source;
    const bool is_imported =
        mesh_source_read(request->path, request->place, &source, request->diags) &&
        import_in_child(request, &source, asset);
    buffer_free(&source.bytes);
    if (!is_imported) {
        return false;
    }
    const char *missing = note_companions(request, asset);
    if (asset->header.fault != ASSET_ABSENT) {
        diag_error(request->diags, request->place, "%s %s", request->path,
                   asset_text(asset, asset->header.fault));
        if (missing != NULL) {
            diag_hint(request->diags, "it names %s, which is not there", missing);
        }
        return false;
    }
    if (missing != NULL) {
        diag_warning(request->diags, request->place,
                     "%s has its materials in %s, which is not there", request->path, missing);
    }
    return true;
}
