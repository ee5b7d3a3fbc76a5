/* Checks a scene, and describes it. */
#include "base/file.h"
#include "cli/command.h"
#include "import/character/character.h"
#include "scene/robot_model.h"

#include "sim/navigation/arrivals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_COLUMNS = 100
};

static void add_name(Buffer *out, const char *name) {
    const char *quote = strchr(name, ' ') != NULL ? "\"" : "";
    buffer_print(out, quote);
    diag_escape(out, name, strlen(name));
    buffer_print(out, quote);
}

/* Starts a new line where the last one is full. */
static void add_listed(Buffer *out, const char *name) {
    const char *text = buffer_text(out);
    size_t line_start = out->length;
    while (line_start > 0 && text[line_start - 1] != '\n') {
        line_start--;
    }
    const bool is_full = out->length - line_start + strlen(name) >= LINE_COLUMNS;
    buffer_print(out, line_start == out->length ? "  " : is_full ? "\n  " : " ");
    add_name(out, name);
}

static void add_joints(const Scene *scene, Span joints, Buffer *out) {
    buffer_print(out, joints.count > 0 ? "\n" : "");
    for (int32_t i = 0; i < joints.count; i++) {
        add_listed(out, scene->joints.items[joints.first + i].name);
    }
    buffer_print(out, "\n");
}

/* What moves a model: a character's animations, or a robot's joints in the order of a log. */
static void add_motions(const Actor *actor, Buffer *out) {
    const Robot *robot = actor->robot != NULL ? actor->robot->robot : NULL;
    const size_t count = robot != NULL              ? robot->driver_count
                         : actor->character != NULL ? actor->character->animation_count
                                                    : 0;
    if (count == 0) {
        return;
    }
    buffer_printf(out, "and %zu %s%s\n", count, robot != NULL ? "moving URDF joint" : "animation",
                  plural((int64_t)count));
    for (size_t i = 0; i < count; i++) {
        add_listed(out, robot != NULL ? robot->joints[robot->drivers[i]].name
                                      : actor->character->animations[i].name);
    }
    buffer_print(out, "\n");
}

static void add_actor(const Scene *scene, const Actor *actor, Buffer *out) {
    buffer_print(out, "\n");
    add_name(out, actor->name);
    if (actor->kind != NULL && actor->kind[0] != '\0' && strcmp(actor->kind, actor->name) != 0) {
        buffer_print(out, " (");
        add_name(out, actor->kind);
        buffer_print(out, ")");
    }
    buffer_printf(out, ": %d joint%s, %d shape%s", actor->joints.count, plural(actor->joints.count),
                  actor->shapes.count, plural(actor->shapes.count));
    add_joints(scene, actor->joints, out);
    add_motions(actor, out);
}

static void describe(const Job *job, Buffer *out) {
    const Scene *scene = job->scene;
    buffer_printf(out, "size      %dx%d\n", scene->width, scene->height);
    buffer_printf(out, "frames    %" PRId64 "\n", scene->frame_count);
    if (!job->selection.is_whole) {
        buffer_printf(out, "selected  %" PRId64 "\n", job->selection.count);
    }
    buffer_printf(out, "fps       %.9g\n", job->survey.fps);
    buffer_printf(out, "duration  %.6g s\n", survey_time(&job->survey, scene->frame_count));
    buffer_printf(out, "seed      %" PRIu64 "\n", scene->seed);
    buffer_printf(out, "actors    %zu\n", scene->actors.count);
    buffer_printf(out, "joints    %zu\n", scene->joints.count);
    buffer_printf(out, "shapes    %zu\n", scene->shapes.count);
    for (size_t i = 0; i < scene->actors.count; i++) {
        add_actor(scene, &scene->actors.items[i], out);
    }
}

static bool add_arrivals(const Scene *scene, Buffer *out, Diagnostics *diags) {
    Arrivals arrivals;
    const bool fits = arrivals_find(scene, &arrivals);
    for (size_t i = 0; fits && i < arrivals.list.count; i++) {
        buffer_print(out, i == 0 ? "\n" : "");
        add_name(out, scene->actors.items[arrivals.list.items[i].actor].name);
        arrival_describe(&arrivals.list.items[i], out);
    }
    free(arrivals.list.items);
    return fits || diag_out_of_memory(diags);
}

static Status run(Invocation *call) {
    Job job;
    Buffer text = {0};
    bool done = job_open(call, JOB_DRAWS, &job);
    if (done) {
        describe(&job, &text);
        done =
            add_arrivals(job.scene, &text, &call->diags) && output_write(NULL, &text, &call->diags);
    }
    buffer_free(&text);
    job_close(&job);
    return status_of(done);
}

const Command info_command = {
    .name = "info",
    .arguments = "SCENE",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = OPTION_SET_OF(SCENE_OPTIONS),
    .purpose = "Check a scene, and print its size, frames, actors and joints",
    .examples = "  kinrender info scene.txt\n"
                "  echo humanoid | kinrender info -       the names of a creature's joints\n",
    .details = "The whole duration is stepped, so an error at a late time shows too.\n",
    .run = run,
};
