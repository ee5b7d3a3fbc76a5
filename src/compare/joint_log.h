/* The joints' positions that are kept beside golden frames, so that a failure can say what moved.
 * They only explain: a log that is missing or damaged is an empty one. The file is text:
 *
 *     kinrender joints 1                   the format's version
 *     frame 37 by 0.1.0 with --seed 3      a record, and the program and overrides that made it
 *      view 0.0000 1.0000 2.0000 0.00 0.00  a point of the world at a corner of the image
 *      1.2500 0.0000 -0.3100 412.50 300.25 bot.foot3
 *
 * A joint's line starts with a space, then x y z in metres and px py, which are "- -" behind the
 * camera. */
#ifndef KINRENDER_COMPARE_JOINT_LOG_H
#define KINRENDER_COMPARE_JOINT_LOG_H

#include "base/array.h"
#include "base/diag.h"
#include "geom/camera.h"

#define JOINT_LOG_NAME "kinrender-joints.txt"
#define JOINT_LOG_VIEW_WORD " view"

/* Part of some text: a frame's first line, and its joints' lines. */
typedef struct {
    int64_t frame;
    const char *text;
    size_t length;
} JointRecord;

/* A zeroed log is empty. */
typedef struct {
    Buffer text;
    ARRAY(JointRecord) records; /* by rising frame */
} JointLog;

/* Each of the overrides has a space before it. */
void joint_record_begin(Buffer *record, int64_t frame, const char *overrides);

/* Adds points that show a change of view, also in a scene with no joints. */
void joint_record_add_view(Buffer *record, const Camera *camera);

/* `image_px` is NULL behind the camera. */
void joint_record_add(Buffer *record, const char *actor, const char *joint, Vec3 world,
                      const Vec2 *image_px);

/* Appends the version of the program that made the record. */
void joint_record_version(const JointRecord *record, Buffer *out);

/* Appends its overrides. False for a record that does not say. */
bool joint_record_overrides(const JointRecord *record, Buffer *out);

/* Warns of a file that is there but of no use. */
void joint_log_read(const char *folder, JointLog *out, Diagnostics *diags);

/* NULL when the log has none for that frame. */
const JointRecord *joint_log_find(const JointLog *log, int64_t frame);

/* Puts these records, which rise by frame, into the folder's log, and drops its records from
 * `frame_limit` on. Several processes may do so at once. A log that would not change is left. */
bool joint_log_update(const char *folder, Buffer *records, int64_t frame_limit, Diagnostics *diags);

void joint_log_free(JointLog *log);

#endif
