/* `hold`. */
#ifndef KINRENDER_LOADER_BLOCKS_HOLD_BLOCK_H
#define KINRENDER_LOADER_BLOCKS_HOLD_BLOCK_H

#include "loader/builder.h"

void run_hold(const Line *line);

/* Once the names are tied: ends each hold where the next of the same actor takes over, and refuses
 * actors that hold each other. */
void holds_finish(Builder *builder);

#endif
