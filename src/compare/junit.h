/* A comparison as JUnit XML, with a test case for each frame. */
#ifndef KINRENDER_COMPARE_JUNIT_H
#define KINRENDER_COMPARE_JUNIT_H

#include "compare/comparison.h"

bool junit_write(const Comparison *comparison, const char *path, Diagnostics *diags);

#endif
