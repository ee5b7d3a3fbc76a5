/* The ending of a counted noun in a message. */
#ifndef KINRENDER_BASE_PLURAL_H
#define KINRENDER_BASE_PLURAL_H

#include <stdint.h>

static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

#endif
