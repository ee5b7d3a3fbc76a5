/* A folder that shows what differs: NAME.expected.png, NAME.actual.png and NAME.diff.png for each
 * frame, and an index.html that holds the same images and needs no other file. */
#ifndef KINRENDER_COMPARE_REPORT_H
#define KINRENDER_COMPARE_REPORT_H

#include "compare/comparison.h"

#define REPORT_PAGE_NAME "index.html"

/* Creates the folder, and clears an earlier report from it. Another's page there is an error. */
bool report_prepare(const char *folder, Diagnostics *diags);

/* Writes index.html, also when nothing differs, so that an old one cannot mislead. */
bool report_write(const Comparison *comparison, Diagnostics *diags);

#endif
