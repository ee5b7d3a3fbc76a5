/* All that goes to standard error: messages, the summary, timings and the progress bar. */
#ifndef KINRENDER_CLI_TERMINAL_H
#define KINRENDER_CLI_TERMINAL_H

#include "run/pipeline.h"

void terminal_print_messages(const Diagnostics *diags, bool errors_only);

/* Prints a line, with any control characters in it escaped. */
void terminal_print_line(const char *text);

void terminal_print_stats(const Stopwatch *stats, int64_t frame_count);

typedef struct {
    double start_s, next_draw_s;
} ProgressBar;

/* The bar shows only on a terminal, and only once a run has lasted a moment. */
Progress progress_start(ProgressBar *bar, bool is_quiet);

/* Clears the bar if it is showing. Safe in a signal handler. */
void progress_erase(void);

#endif
