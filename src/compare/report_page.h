/* The fixed parts of a report's page: its style, controls and script. In order, a page is the
 * opening, a heading, the controls, a section for each frame, and the close. */
#ifndef KINRENDER_COMPARE_REPORT_PAGE_H
#define KINRENDER_COMPARE_REPORT_PAGE_H

#include "base/buffer.h"

/* Whether the file is such a page, by any version of kinrender. */
bool report_page_is_ours(const char *path);

void report_page_open(Buffer *html);
void report_page_controls(Buffer *html);
void report_page_close(Buffer *html);

#endif
