#include "cli/terminal.h"

#include "base/file.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REDRAW_INTERVAL_S 0.1
#define CLEAR_TO_END "\x1b[K"
#define BAR_COLOR "\x1b[36m"
#define PLAIN_COLOR "\x1b[0m"

enum {
    DEFAULT_COLUMNS = 80,
    MIN_BAR_CELLS = 8,
    MAX_BAR_CELLS = 32,
    BAR_FRAME_COLUMNS = 4 /* two brackets, a space, and the last column, which would wrap */
};

static atomic_bool bar_is_showing;

static bool is_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && (kind == NULL || strcmp(kind, "dumb") != 0);
}

static bool wants_color(void) {
    const char *refusal = getenv("NO_COLOR");
    return is_terminal() && (refusal == NULL || refusal[0] == '\0');
}

/* One write for the whole text keeps the lines of several processes apart. */
static void print_and_free(Buffer *text) {
    static const char no_memory[] = "kinrender: error: out of memory\n";
    descriptor_write(STDERR_FILENO, text->data, text->length);
    if (text->failed) {
        descriptor_write(STDERR_FILENO, no_memory, sizeof no_memory - 1);
    }
    buffer_free(text);
}

void terminal_print_messages(const Diagnostics *diags, bool errors_only) {
    Buffer text = {0};
    diag_format(diags, !errors_only, wants_color(), &text);
    print_and_free(&text);
}

void terminal_print_line(const char *text) {
    Buffer line = {0};
    diag_escape(&line, text, strlen(text));
    buffer_print(&line, "\n");
    print_and_free(&line);
}

static void add_stats_row(Buffer *table, const char *name, Elapsed time, int64_t frame_count) {
    const double frames = frame_count > 0 ? (double)frame_count : 1;
    buffer_printf(table, "%-8s %10.1f %10.3f %11.1f\n", name, 1000 * time.cpu_s,
                  1000 * time.cpu_s / frames, 1000 * time.wall_s);
}

void terminal_print_stats(const Stopwatch *stats, int64_t frame_count) {
    static const char *const names[STAGE_COUNT] = {
        [STAGE_LOAD] = "load",       [STAGE_SURVEY] = "survey", [STAGE_SOLVE] = "solve",
        [STAGE_VIEW] = "view",       [STAGE_PAINT] = "paint",   [STAGE_ENCODE] = "encode",
        [STAGE_COMPARE] = "compare", [STAGE_WRITE] = "write"};
    Buffer table = {0};
    Elapsed total = {0};
    buffer_printf(&table, "%-8s %10s %10s %11s\n", "stage", "CPU ms", "a frame", "elapsed ms");
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        const Elapsed time = stats->stages[stage];
        if (stage != STAGE_COMPARE || time.wall_s > 0) {
            add_stats_row(&table, names[stage], time, frame_count);
        }
        total.cpu_s += time.cpu_s;
        total.wall_s += time.wall_s;
    }
    add_stats_row(&table, "total", total, frame_count);
    print_and_free(&table);
}

static int terminal_columns(void) {
    struct winsize size = {0};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                           : DEFAULT_COLUMNS;
}

static void add_cells(Buffer *line, int cells, double share) {
    const bool in_color = wants_color();
    buffer_printf(line, "[%s", in_color ? BAR_COLOR : "");
    for (int i = 0; i < cells; i++) {
        buffer_print(line, i < (int)(share * cells) ? "#" : " ");
    }
    buffer_printf(line, "%s] ", in_color ? PLAIN_COLOR : "");
}

static void draw_bar(void *context, int64_t done, int64_t total) {
    ProgressBar *bar = context;
    const double now_s = clock_now_s();
    if (now_s < bar->next_draw_s) {
        return;
    }
    bar->next_draw_s = now_s + REDRAW_INTERVAL_S;
    const double rate = (double)done / (now_s - bar->start_s);
    const int64_t left_s = (int64_t)ceil((double)(total - done) / rate);
    char figures[128];
    const int length =
        snprintf(figures, sizeof figures,
                 "%" PRId64 "/%" PRId64 " frames, %.*f frames/s, %" PRId64 ":%02d left", done,
                 total, rate < 10 ? 1 : 0, rate, left_s / 60, (int)(left_s % 60));
    const int columns = terminal_columns();
    const int room = columns - length - BAR_FRAME_COLUMNS;
    Buffer line = {0};
    buffer_print(&line, "\r");
    if (room >= MIN_BAR_CELLS) {
        add_cells(&line, room < MAX_BAR_CELLS ? room : MAX_BAR_CELLS, (double)done / (double)total);
    }
    buffer_printf(&line, "%.*s" CLEAR_TO_END, columns - 1, figures);
    bar_is_showing = true;
    print_and_free(&line);
}

Progress progress_start(ProgressBar *bar, bool is_quiet) {
    bar->start_s = clock_now_s();
    bar->next_draw_s = bar->start_s + REDRAW_INTERVAL_S;
    return (Progress){is_quiet || !is_terminal() ? NULL : draw_bar, bar};
}

void progress_erase(void) {
    static const char erase[] = "\r" CLEAR_TO_END;
    if (atomic_exchange(&bar_is_showing, false)) {
        descriptor_write(STDERR_FILENO, erase, sizeof erase - 1);
    }
}
