#include "base/file_attribute.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* POSIX has no extended attributes, and each system has calls of its own. */
#if defined(__linux__)
#include <sys/xattr.h>
#define SET_ATTRIBUTE(path, name, text, length) setxattr(path, name, text, length, 0)
#define GET_ATTRIBUTE(path, name, text, room) getxattr(path, name, text, room)
#elif defined(__APPLE__)
#include <sys/xattr.h>
#define SET_ATTRIBUTE(path, name, text, length) setxattr(path, name, text, length, 0, 0)
#define GET_ATTRIBUTE(path, name, text, room) getxattr(path, name, text, room, 0, 0)
#else
#define SET_ATTRIBUTE(path, name, text, length) ((void)(path), (void)(name))
#define GET_ATTRIBUTE(path, name, text, room) ((void)(path), (void)(name), -1)
#endif

enum {
    NUMBER_TEXT_BYTES = 24
};

void file_attribute_set(const char *path, const char *name, int64_t number) {
    char text[NUMBER_TEXT_BYTES];
    snprintf(text, sizeof text, "%" PRId64, number);
    SET_ATTRIBUTE(path, name, text, strlen(text));
}

int64_t file_attribute(const char *path, const char *name) {
    char text[NUMBER_TEXT_BYTES] = {0};
    return GET_ATTRIBUTE(path, name, text, sizeof text - 1) > 0 ? strtoll(text, NULL, 10) : -1;
}
