/* Compares two PNG files, or two folders of them. */
#include "cli/commands/comparing.h"

#include "run/diff.h"

static Status run(Invocation *call) {
    Comparison comparison = {.expected_name = call->arguments[0],
                             .actual_name = call->arguments[1]};
    int threads = 1;
    const bool compared = invocation_threads(call, &threads) &&
                          comparing_begin(call, &comparison) &&
                          diff_run(&comparison, threads, &call->diags);
    const Status status = compared ? comparing_end(call, &comparison) : STATUS_TROUBLE;
    comparison_free(&comparison);
    return status;
}

const Command diff_command = {
    .name = "diff",
    .arguments = "EXPECTED ACTUAL",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = OPTION_SET_OF(COMPARING_OPTIONS, OPTION_JOBS, OPTION_QUIET),
    .purpose = "Compare two PNG files, or two folders of them by name",
    .examples = "  kinrender diff before.png after.png\n"
                "  kinrender diff old/ new/ --tolerance 2 --max-pixels 0.1% --report report/\n",
    .details = "Exit status: 0 the same, 1 different, 2 trouble. The default tolerance is 0.\n"
               "Folders inside the two are compared too.\n"
               "Decoded pixels are compared, with their alpha, from any kind of PNG.\n",
    .run = run,
};
