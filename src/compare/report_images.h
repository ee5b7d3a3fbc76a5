/* The images in a report's folder, each named for its frame and its role. */
#ifndef KINRENDER_COMPARE_REPORT_IMAGES_H
#define KINRENDER_COMPARE_REPORT_IMAGES_H

#include "base/diag.h"
#include "compare/verdict.h"

/* Removes the images that an earlier report left in the folder, and in those under it. */
bool report_images_clear(const char *folder, Diagnostics *diags);

/* Replaces the buffer's text with the image's path. False when memory runs out. */
bool report_image_path(const char *folder, const Verdict *verdict, ImageRole role, Buffer *path);

bool report_image_save(const char *folder, Verdict *verdict, ImageRole role, const RgbaImage *image,
                       Diagnostics *diags);

#endif
