/* Compares two PNG files, or two folders of them by path at any depth, on several threads. */
#ifndef KINRENDER_RUN_DIFF_H
#define KINRENDER_RUN_DIFF_H

#include "compare/comparison.h"

/* The comparison's two names are the paths, and the verdicts are added to it. An unreadable PNG
 * gives an error and a verdict, and the rest are still compared. */
bool diff_run(Comparison *comparison, int threads, Diagnostics *diags);

#endif
