/* A folder that shows what differs: NAME.expected.png, NAME.actual.png and NAME.diff.png for each
 * frame, and an index.html that holds the same images and needs no other file. */
#ifndef KINRENDER_COMPARE_REPORT_H
#define KINRENDER_COMPARE_REPORT_H

#include "compare/comparison.h"

/* Creates the folder, and removes the images that an earlier report left there. */
bool report_prepare(const char *folder, Diagnostics *diags);

bool report_save_image(const char *folder, Verdict *verdict, ImageRole role, const RgbaImage *image,
                       Diagnostics *diags);

/* Writes index.html, also when nothing differs, so that an old one cannot mislead. */
bool report_write(const Comparison *comparison, Diagnostics *diags);

#endif
