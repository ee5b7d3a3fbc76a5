/* Joins the COCO files of a run's shards. */
#include "cli/command.h"

#include "run/labels/coco_file.h"

static Status run(Invocation *call) {
    const char *path = call->options->values[OPTION_OUTPUT];
    if (path == NULL) {
        return status_of(diag_error(&call->diags, NOWHERE, "join needs -o FILE.json"));
    }
    for (size_t i = 0; i < call->argument_count; i++) {
        if (file_is_same(path, call->arguments[i])) {
            return status_of(diag_error(&call->diags, NOWHERE,
                                        "'%s' is one of the parts, so it is not replaced", path));
        }
    }
    size_t images = 0;
    const bool done =
        coco_files_join(call->arguments, call->argument_count, path, &images, &call->diags);
    if (done) {
        buffer_printf(&call->summary, "Joined the labels of %zu image%s in %s", images,
                      plural((int64_t)images), path);
    }
    return status_of(done);
}

const Command join_command = {
    .name = "join",
    .arguments = "PART.json... -o FILE.json",
    .min_arguments = 1,
    .max_arguments = SIZE_MAX,
    .options = OPTION_SET_OF(OPTION_OUTPUT, OPTION_QUIET),
    .purpose = "Join the --coco files of a run's shards into one",
    .examples = "  kinrender join labels_*.json -o coco.json\n",
    .details =
        "The parts may come in any order. The result is the very file that one run writes.\n",
    .run = run,
};
