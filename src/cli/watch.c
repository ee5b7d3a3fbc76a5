#include "cli/watch.h"

#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* Files are stamped by a coarser clock, which may lag this far. */
#define STAMP_LAG_S 0.01

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

enum {
    POLL_INTERVAL_MS = 50
};

static double seconds_of(struct timespec time) {
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

double watch_clock_s(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return seconds_of(now);
}

/* Describes the files in text that any change alters, and returns the time of the latest change.
 * A time in the future comes from another machine's clock, and tells nothing. */
static double describe(const Buffer *paths, Buffer *out) {
    double latest_s = 0;
    buffer_clear(out);
    for (size_t at = 0; at < paths->length; at += strlen(paths->data + at) + 1) {
        struct stat status;
        if (stat(paths->data + at, &status) != 0) {
            buffer_print(out, "missing\n");
            continue;
        }
        const double changed_s = seconds_of(status.st_ctim);
        buffer_printf(out, "%ju %jd %a\n", (uintmax_t)status.st_ino, (intmax_t)status.st_size,
                      changed_s);
        if (changed_s > latest_s && changed_s <= watch_clock_s()) {
            latest_s = changed_s;
        }
    }
    return latest_s;
}

bool watch_wait(const Buffer *paths, double since_s) {
    Buffer before = {0};
    Buffer now = {0};
    bool has_changed = describe(paths, &now) >= since_s - STAMP_LAG_S;
    for (bool is_at_rest = false; !(has_changed && is_at_rest) && !now.failed;) {
        const Buffer spare = before;
        before = now;
        now = spare;
        poll(NULL, 0, POLL_INTERVAL_MS);
        describe(paths, &now);
        is_at_rest = strcmp(buffer_text(&before), buffer_text(&now)) == 0;
        has_changed = has_changed || !is_at_rest;
    }
    const bool failed = now.failed;
    buffer_free(&before);
    buffer_free(&now);
    return !failed;
}
