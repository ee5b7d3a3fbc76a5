/* Motion with no drawing: a table of joints, one actor's BVH, or the whole scene as glTF. */
#include "cli/subject.h"

#include "base/file.h"
#include "cli/pack.h"
#include "run/pack/pack_export.h"
#include "run/sinks/export_sinks.h"
#include "run/sinks/sinks.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

/* Blender divides a sun's lux by 683, so this is its strength 2.5. */
static const double SUN_LUX = 1700;
static const double BRIGHTEST_SUN_LUX = 1e6;

typedef enum {
    EXPORT_CSV,
    EXPORT_BVH,
    EXPORT_GLB
} ExportFormat;

static bool choose_format(Invocation *call, const char *path, ExportFormat *format) {
    static const char *const extensions[] = {
        [EXPORT_CSV] = ".csv", [EXPORT_BVH] = ".bvh", [EXPORT_GLB] = ".glb"};
    const bool is_stream =
        path != NULL && (strcmp(path, "-") == 0 || strncmp(path, "/dev/", strlen("/dev/")) == 0);
    for (size_t i = 0; path != NULL && i < COUNT_OF(extensions); i++) {
        if (strcasecmp(path_extension(path), extensions[i]) == 0) {
            *format = (ExportFormat)i;
            return true;
        }
    }
    if (is_stream) {
        *format = EXPORT_CSV;
        return true;
    }
    if (path == NULL) {
        diag_error(&call->diags, NOWHERE, "export needs -o, to know what to write");
    } else {
        diag_error(&call->diags, NOWHERE, "cannot export to '%s'", path);
    }
    diag_hint(&call->diags,
              "use -o NAME.csv, NAME.bvh or NAME.glb, or -o - for CSV on standard output");
    return false;
}

/* Actors with no joints, such as scenery, leave no doubt. */
static bool choose_actor(Invocation *call, const Scene *scene, int32_t *actor) {
    if (!subject_named(call, scene, actor) || *actor != NONE) {
        return *actor != NONE;
    }
    size_t count = 0;
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        if (scene->actors.items[i].joints.count > 0) {
            *actor = i;
            count++;
        }
    }
    if (count == 0) {
        return diag_error(&call->diags, NOWHERE, "the scene has no joints to put in a BVH file");
    }
    if (count > 1) {
        diag_error(&call->diags, NOWHERE, "a BVH file holds one actor, and the scene has %zu",
                   count);
        return subject_hint_at_actors(scene, &call->diags);
    }
    return true;
}

static bool choose_robot(Invocation *call, const Scene *scene, int32_t *actor) {
    if (!subject_named(call, scene, actor)) {
        return false;
    }
    const int32_t named = *actor;
    size_t count = 0;
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        if (scene->actors.items[i].robot != NULL && (named == NONE || named == i)) {
            *actor = i;
            count++;
        }
    }
    if (count > 1) {
        diag_error(&call->diags, NOWHERE, "a log holds one robot, and the scene has %zu", count);
        return subject_hint_at_actors(scene, &call->diags);
    }
    return count == 1 ||
           diag_error(&call->diags, NOWHERE, "--angles is for a model whose file is a URDF");
}

static Sink *open_angles(Invocation *call, const Job *job, ExportFormat format, const char *path) {
    int32_t actor = NONE;
    if (format != EXPORT_CSV) {
        diag_error(&call->diags, NOWHERE, "--angles writes a table, so use -o NAME.csv or -o -");
        return NULL;
    }
    return choose_robot(call, job->scene, &actor)
               ? angles_sink_create(job, actor, path, &call->diags)
               : NULL;
}

static Sink *open_sink(Invocation *call, const Job *job, ExportFormat format, const char *path) {
    if (option_given(call->options, OPTION_ANGLES)) {
        return open_angles(call, job, format, path);
    }
    if (format != EXPORT_BVH && option_given(call->options, OPTION_ACTOR)) {
        diag_error(&call->diags, NOWHERE,
                   "--actor is for a BVH file; CSV and glTF hold every actor");
        diag_hint(&call->diags, "with --actions, a .glb holds one actor as a character");
        return NULL;
    }
    if (format != EXPORT_GLB && option_given(call->options, OPTION_SUN)) {
        diag_error(&call->diags, NOWHERE, "--sun is for a .glb file");
        return NULL;
    }
    if (format == EXPORT_CSV) {
        return poses_sink_create(job, path, &call->diags);
    }
    if (!subject_check_frames(call, job, format == EXPORT_BVH)) {
        return NULL;
    }
    if (format == EXPORT_GLB) {
        double lux = SUN_LUX;
        return option_number(call->options, OPTION_SUN, 0, BRIGHTEST_SUN_LUX, &lux, &call->diags)
                   ? gltf_sink_create(job, lux, path, &call->diags)
                   : NULL;
    }
    int32_t actor = NONE;
    return choose_actor(call, job->scene, &actor) ? bvh_sink_create(job, actor, path, &call->diags)
                                                  : NULL;
}

static bool export_pack(Invocation *call, ExportFormat format, const char *path) {
    if (format != EXPORT_GLB) {
        return diag_error(&call->diags, NOWHERE, "--actions needs -o NAME.glb");
    }
    Pack pack;
    const bool done =
        pack_open(call, &pack) && invocation_may_write(call, path) &&
        pack_export(pack.job.scene, pack.actor, pack.members, pack.count, path, &call->diags);
    if (done) {
        buffer_printf(&call->summary, "Exported %s with %zu animation%s to %s",
                      pack.job.scene->actors.items[pack.actor].name, pack.count,
                      plural((int64_t)pack.count), path);
    }
    pack_close(&pack);
    return done;
}

static Status run(Invocation *call) {
    if (invocation_leaves_files(call)) {
        return STATUS_DONE;
    }
    const char *path = call->options->values[OPTION_OUTPUT];
    ExportFormat format = EXPORT_CSV;
    if (!choose_format(call, path, &format)) {
        return STATUS_TROUBLE;
    }
    if (option_given(call->options, OPTION_ACTIONS)) {
        return status_of(export_pack(call, format, path));
    }
    Job job = {0};
    const bool done = job_open(call, JOB_ONE_FILE, &job) && invocation_may_write(call, path) &&
                      job_run(call, &job, open_sink(call, &job, format, path));
    if (done) {
        buffer_printf(&call->summary, "Exported %" PRId64 " frame%s to %s", job.selection.count,
                      plural(job.selection.count),
                      strcmp(path, "-") == 0 ? "standard output" : path);
    }
    job_close(&job);
    return status_of(done);
}

const Command export_command = {
    .name = "export",
    .arguments = "SCENE -o FILE",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = OPTION_SET_OF(SCENE_OPTIONS, OPTION_OUTPUT, OPTION_ACTOR, OPTION_ANGLES,
                             OPTION_ACTIONS, OPTION_SUN, OPTION_WATCH, OPTION_STATS),
    .purpose = "Write the motion as CSV, BVH or glTF, with no drawing",
    .examples =
        "  kinrender export scene.txt -o poses.csv\n"
        "  kinrender export scene.txt -o walk.bvh --actor bot\n"
        "  kinrender export scene.txt -o scene.glb\n"
        "  echo humanoid | kinrender export - --actions idle,walk,run,jump,wave -o hero.glb\n",
    .details =
        "\n"
        "FILE is one of:\n"
        "  NAME.csv, or -    each joint in each frame: in space, in the image, contact, visible\n"
        "                    With --angles: a robot's joint values, as a log for --motion\n"
        "  NAME.bvh          one actor's skeleton and motion, in metres with y up\n"
        "  NAME.glb          glTF 2.0: shapes, colours, animation, ground, camera and sun\n"
        "                    With --actions: one skinned character, with those animations\n",
    .run = run,
};
