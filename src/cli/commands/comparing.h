/* What `check` and `diff` share: their options, and telling the result. */
#ifndef KINRENDER_CLI_COMMANDS_COMPARING_H
#define KINRENDER_CLI_COMMANDS_COMPARING_H

#include "cli/command.h"
#include "compare/comparison.h"

#define COMPARING_OPTIONS OPTION_TOLERANCE, OPTION_MAX_PIXELS, OPTION_REPORT, OPTION_JUNIT

/* Completes a comparison that has its names and its default tolerance, and readies the report's
 * folder. */
bool comparing_begin(Invocation *call, Comparison *comparison);

/* Prints what differs, writes the report and the JUnit file, and sums up. */
Status comparing_end(Invocation *call, const Comparison *comparison);

#endif
