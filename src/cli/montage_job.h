/* Opens the job of a figure: a contact sheet, a strobe, or several scenes side by side or together.
 */
#ifndef KINRENDER_CLI_MONTAGE_JOB_H
#define KINRENDER_CLI_MONTAGE_JOB_H

#include "cli/command.h"

bool montage_is_asked(const Invocation *call);

/* Whether it is one picture of several moments. */
bool montage_is_still(const Invocation *call);

/* As job_open, for every scene that is named. */
bool montage_job_open(Invocation *call, JobFlags flags, Job *job);

#endif
