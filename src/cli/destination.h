/* Where the pictures of a render go, as -o names it. */
#ifndef KINRENDER_CLI_DESTINATION_H
#define KINRENDER_CLI_DESTINATION_H

#include "cli/command.h"
#include "run/picture.h"

typedef enum {
    TO_FILES,
    TO_PICTURE,
    TO_STREAM,
    TO_VIDEO
} DestinationKind;

typedef struct {
    DestinationKind kind;
    const char *path;
    PictureKind picture;
    Naming naming;
    int64_t removed;
} Destination;

/* Start with a zeroed Destination. Its naming needs naming_free, also after an error. */
bool destination_choose(Invocation *call, Destination *to);

/* Whether shards that each wrote it would replace or spoil each other's part. */
bool destination_is_one_file(const Destination *to);

/* NULL after an error. */
Sink *destination_open(Invocation *call, const Job *job, Destination *to);

#endif
