#include "run/stale_frames.h"

#include "base/file.h"
#include "base/file_attribute.h"
#include "image/png_read.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    PNG_SIZE_END = 24,       /* a PNG's first bytes, up to the end of its width and height */
    MAX_NEIGHBOUR_GAP_S = 60 /* between the times at which one run writes two neighbours */
};

/* A frame's bytes are the same as a still's, so its number is noted beside them. */
static const char FRAME_ATTRIBUTE[] = "user.kinrender.frame";

/* Where frames have no such note, only its neighbours show that a file is part of a sequence: they
 * are numbered without a gap, have one size, and were written together. */
typedef struct {
    bool is_unbroken;
    int64_t number;
    Buffer header;
    time_t written;
} SequenceEnd;

void stale_frames_mark(const char *path, int64_t number) {
    file_attribute_set(path, FRAME_ATTRIBUTE, number);
}

static time_t time_written(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

static SequenceEnd sequence_at(const char *path, int64_t number) {
    SequenceEnd end = {.is_unbroken =
                           png_is_ours(path) && file_attribute(path, FRAME_ATTRIBUTE) < 0,
                       .number = number,
                       .written = time_written(path)};
    file_read_start(path, PNG_SIZE_END, &end.header);
    return end;
}

/* Another program's file, as a frame that was retouched, leaves the sequence unbroken. */
static bool carries_on(SequenceEnd *end, const char *path, int64_t number) {
    end->is_unbroken = end->is_unbroken && number == ++end->number;
    if (!end->is_unbroken) {
        return false;
    }
    SequenceEnd next = sequence_at(path, number);
    if (next.is_unbroken) {
        end->is_unbroken = next.header.length == PNG_SIZE_END &&
                           end->header.length == PNG_SIZE_END &&
                           memcmp(next.header.data, end->header.data, PNG_SIZE_END) == 0 &&
                           fabs(difftime(next.written, end->written)) <= MAX_NEIGHBOUR_GAP_S;
        end->written = next.written;
    }
    buffer_free(&next.header);
    return next.is_unbroken && end->is_unbroken;
}

/* walk20.png is frame 20 of walk%d.png, but frame 0 of walk2%d.png. */
static bool is_of_sequence(SequenceEnd *end, const char *path, int64_t number) {
    const int64_t noted = file_attribute(path, FRAME_ATTRIBUTE);
    return noted >= 0 ? noted == number && png_is_ours(path) : carries_on(end, path, number);
}

static bool is_protected(const Job *job, const char *path) {
    return file_is_read_only(path) ||
           (job->files_used != NULL && file_is_among(path, job->files_used));
}

bool stale_frames_find(const Naming *naming, const Job *job, StaleRule rule, StaleFrames *out,
                       Diagnostics *diags) {
    if (!job->selection.is_whole) {
        return true;
    }
    const int64_t last = job->selection.total - 1;
    FrameNumbers present = {0};
    Buffer path = {0};
    SequenceEnd end = sequence_at(naming_path(naming, last, &path), last);
    int error = naming_list(naming, &present);
    for (size_t i = 0; error == 0 && i < present.count; i++) {
        const int64_t number = present.items[i];
        if (number <= last) {
            continue;
        }
        const char *found = naming_path(naming, number, &path);
        const bool is_stale =
            rule == STALE_IF_OURS ? png_is_ours(found) : is_of_sequence(&end, found, number);
        if (is_stale && !is_protected(job, found)) {
            error = ARRAY_PUSH(&out->numbers, number) ? 0 : ENOMEM;
        } else if (out->kept_count++ == 0) {
            out->first_kept = number;
        }
    }
    buffer_free(&end.header);
    buffer_free(&path);
    free(present.items);
    return error == 0 || diag_error(diags, NOWHERE, "cannot list the folder '%s': %s",
                                    naming->folder.data, strerror(error));
}

static void warn_of_kept(const char *path, int64_t count, Diagnostics *diags) {
    if (count == 1) {
        diag_warning(diags, NOWHERE, "'%s' lies past the last frame", path);
    } else {
        diag_warning(diags, NOWHERE, "'%s' and %" PRId64 " more lie past the last frame", path,
                     count - 1);
    }
    diag_hint(diags,
              "only the tail of an earlier render of PNGs is removed, so move others yourself");
}

bool stale_frames_remove(const Naming *naming, const StaleFrames *stale, int64_t *removed,
                         Diagnostics *diags) {
    Buffer path = {0};
    bool done = true;
    for (size_t i = 0; done && i < stale->numbers.count; i++) {
        done = unlink(naming_path(naming, stale->numbers.items[i], &path)) == 0 ||
               errno == ENOENT ||
               diag_error(diags, NOWHERE, "cannot remove '%s': %s", path.data, strerror(errno));
        *removed += done;
    }
    if (stale->kept_count > 0) {
        warn_of_kept(naming_path(naming, stale->first_kept, &path), stale->kept_count, diags);
    }
    buffer_free(&path);
    return done;
}

void stale_frames_free(StaleFrames *stale) {
    free(stale->numbers.items);
    *stale = (StaleFrames){0};
}
