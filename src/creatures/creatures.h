/* The scene files of this folder, compiled into the program by embed.sh. Each defines the one
 * creature that it is named after, and its first line is a comment that sums it up. */
#ifndef KINRENDER_CREATURES_CREATURES_H
#define KINRENDER_CREATURES_CREATURES_H

#include <stddef.h>

typedef struct {
    const char *kind;
    const char *text;
    size_t length;
} BuiltinCreature;

/* In alphabetical order, ended by an entry whose kind is NULL. */
extern const BuiltinCreature builtin_creatures[];

#endif
