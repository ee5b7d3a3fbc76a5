/* Waiting for a change to any of a set of files. It polls, which works alike on every system, on
 * network folders, and with editors that save by replacing the file. */
#ifndef KINRENDER_CLI_WATCH_H
#define KINRENDER_CLI_WATCH_H

#include "base/buffer.h"

/* The time of day, as files' times count it. */
double watch_clock_s(void);

/* Returns once a file has changed, appeared or gone since that time, and all have come to rest.
 * Each path is ended by a NUL. False when memory runs out. */
bool watch_wait(const Buffer *paths, double since_s);

#endif
