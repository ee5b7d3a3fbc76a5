/* Warnings of text that is valid, but likely means something other than was intended. They need
 * only the syntax tree, so each file is checked once however often its statements run. */
#ifndef KINRENDER_LOADER_LINT_H
#define KINRENDER_LOADER_LINT_H

#include "lang/syntax.h"

/* False when memory runs out. */
bool lint_tree(const Tree *tree, Diagnostics *diags);

#endif
