/* NOLINTNEXTLINE(bugprone-reserved-identifier): it is how the C library is asked for flock. */
#define _DEFAULT_SOURCE

#include "compare/joint_log.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define FORMAT_LINE "kinrender joints 1"
#define FRAME_WORD "frame "
#define VERSION_WORD " by "
#define OVERRIDES_WORD " with"
#define MAX_LOG_BYTES ((size_t)1 << 31)

enum {
    MAX_VERSION_BYTES = 32
};

void joint_record_begin(Buffer *record, int64_t frame, const char *overrides) {
    buffer_printf(record,
                  FRAME_WORD "%" PRId64 VERSION_WORD KINRENDER_VERSION OVERRIDES_WORD "%s\n", frame,
                  overrides);
}

/* Two corners at two depths, so that no move of the eye or change of the lens leaves both. */
void joint_record_add_view(Buffer *record, const Camera *camera) {
    for (int far = 0; far < 2; far++) {
        const Vec2 corner_px = {far * camera->width, far * camera->height};
        const Ray ray = camera_ray(camera, corner_px);
        const Vec3 world = vec3_add_scaled(ray.origin, ray.direction,
                                           (1 + far) * greater(camera->subject_distance, 1));
        buffer_printf(record, JOINT_LOG_VIEW_WORD " %.4f %.4f %.4f %.2f %.2f\n", world.x, world.y,
                      world.z, corner_px.x, corner_px.y);
    }
}

void joint_record_add(Buffer *record, const char *actor, const char *joint, Vec3 world,
                      const Vec2 *image_px) {
    buffer_printf(record, " %.4f %.4f %.4f ", world.x, world.y, world.z);
    if (image_px != NULL) {
        buffer_printf(record, "%.2f %.2f ", image_px->x, image_px->y);
    } else {
        buffer_print(record, "- - ");
    }
    diag_escape(record, actor, strlen(actor));
    buffer_print(record, ".");
    diag_escape(record, joint, strlen(joint));
    buffer_print(record, "\n");
}

void joint_record_version(const JointRecord *record, Buffer *out) {
    const char *after_number = record->text + strlen(FRAME_WORD);
    after_number += strspn(after_number, "0123456789");
    if (strncmp(after_number, VERSION_WORD, strlen(VERSION_WORD)) == 0) {
        const char *version = after_number + strlen(VERSION_WORD);
        const size_t length = strcspn(version, " \r\n");
        buffer_append(out, version, length < MAX_VERSION_BYTES ? length : MAX_VERSION_BYTES);
    }
}

bool joint_record_overrides(const JointRecord *record, Buffer *out) {
    const char *end = record->text + strcspn(record->text, "\r\n");
    for (const char *at = record->text; at < end; at++) {
        if (strncmp(at, OVERRIDES_WORD, strlen(OVERRIDES_WORD)) == 0) {
            at += strlen(OVERRIDES_WORD);
            buffer_append(out, at, (size_t)(end - at));
            return true;
        }
    }
    return false;
}

static const char *next_line(const char *line) {
    const char *end = line + strcspn(line, "\n");
    return *end == '\n' ? end + 1 : end;
}

/* Records out of order, as a careless merge can leave them, are passed over. */
static bool find_records(const char *text, JointLog *log) {
    for (int64_t last = -1; *text != '\0';) {
        const char *start = text;
        do {
            text = next_line(text);
        } while (*text == ' ');
        const bool is_record = strncmp(start, FRAME_WORD, strlen(FRAME_WORD)) == 0;
        const int64_t frame = is_record ? strtoll(start + strlen(FRAME_WORD), NULL, 10) : -1;
        if (frame > last && text[-1] == '\n') {
            last = frame;
            if (!ARRAY_PUSH(&log->records, (JointRecord){frame, start, (size_t)(text - start)})) {
                return false;
            }
        }
    }
    return true;
}

/* Returns 0 or an errno value, which is EILSEQ for another format. */
static int load(const char *path, JointLog *log) {
    const int error = file_read(path, MAX_LOG_BYTES, &log->text);
    const char *text = buffer_text(&log->text);
    if (error != 0) {
        return error;
    }
    if (strcspn(text, "\r\n") != strlen(FORMAT_LINE) ||
        strncmp(text, FORMAT_LINE, strlen(FORMAT_LINE)) != 0) {
        return EILSEQ;
    }
    return find_records(text, log) ? 0 : ENOMEM;
}

void joint_log_read(const char *folder, JointLog *out, Diagnostics *diags) {
    Buffer path = {0};
    *out = (JointLog){0};
    const int error = load(path_join(&path, folder, JOINT_LOG_NAME), out);
    if (error != 0 && error != ENOENT) {
        diag_warning(diags, NOWHERE, "'%s' cannot explain differences: %s", buffer_text(&path),
                     error == EILSEQ ? "this version does not know its format" : strerror(error));
    }
    buffer_free(&path);
}

static int compare_frames(const void *key, const void *item) {
    const int64_t wanted = *(const int64_t *)key;
    const int64_t found = ((const JointRecord *)item)->frame;
    return (wanted > found) - (wanted < found);
}

const JointRecord *joint_log_find(const JointLog *log, int64_t frame) {
    if (log->records.count == 0) {
        return NULL;
    }
    return bsearch(&frame, log->records.items, log->records.count, sizeof(JointRecord),
                   compare_frames);
}

static void merge(const JointLog *old, const JointLog *fresh, int64_t frame_limit, Buffer *out) {
    buffer_print(out, FORMAT_LINE "\n");
    size_t next_old = 0;
    for (size_t i = 0; i <= fresh->records.count; i++) {
        const JointRecord *record = i < fresh->records.count ? &fresh->records.items[i] : NULL;
        const int64_t until = record != NULL ? record->frame : frame_limit;
        for (; next_old < old->records.count && old->records.items[next_old].frame <= until;
             next_old++) {
            const JointRecord *kept = &old->records.items[next_old];
            if (kept->frame < until) {
                buffer_append(out, kept->text, kept->length);
            }
        }
        if (record != NULL) {
            buffer_append(out, record->text, record->length);
        }
    }
}

static bool merge_into_file(const char *path, Buffer *records, int64_t frame_limit,
                            Diagnostics *diags) {
    JointLog old = {0};
    JointLog fresh = {0};
    Buffer merged = {0};
    load(path, &old);
    merged.failed = !find_records(buffer_text(records), &fresh) || records->failed;
    merge(&old, &fresh, frame_limit, &merged);
    const bool is_same =
        strcmp(buffer_text(&merged), buffer_text(&old.text)) == 0 && !merged.failed;
    const bool done = is_same || file_write(path, &merged, diags);
    buffer_free(&merged);
    joint_log_free(&fresh);
    joint_log_free(&old);
    return done;
}

/* The lock is on the folder, since the file itself is replaced. Where a file system has no locks,
 * shards may lose each other's records, which costs only an explanation. */
bool joint_log_update(const char *folder, Buffer *records, int64_t frame_limit,
                      Diagnostics *diags) {
    Buffer path = {0};
    const int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock >= 0) {
        flock(lock, LOCK_EX);
    }
    path_join(&path, folder, JOINT_LOG_NAME);
    const bool done = path.failed ? diag_out_of_memory(diags)
                                  : merge_into_file(path.data, records, frame_limit, diags);
    if (lock >= 0) {
        close(lock);
    }
    buffer_free(&path);
    return done;
}

void joint_log_free(JointLog *log) {
    buffer_free(&log->text);
    free(log->records.items);
    *log = (JointLog){0};
}
