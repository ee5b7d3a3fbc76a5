/* Errors and warnings, gathered for the command line to print. A message is formatted when it is
 * made, so it outlives its source. A zeroed Diagnostics is empty; each thread uses its own. */
#ifndef KINRENDER_BASE_DIAG_H
#define KINRENDER_BASE_DIAG_H

#include "base/buffer.h"

#include <stdint.h>

/* A text file, as UTF-8 with LF line ends. */
typedef struct {
    const char *name;
    const char *text;
    size_t length;
} Source;

/* A byte of a source. With no source, a message names no place. */
typedef struct {
    const Source *source;
    uint32_t offset;
} Place;

#define NOWHERE ((Place){0})

static inline bool is_given(Place place) {
    return place.source != NULL;
}

static inline bool same_place(Place a, Place b) {
    return a.source == b.source && a.offset == b.offset;
}

typedef enum {
    SEVERITY_WARNING,
    SEVERITY_ERROR
} Severity;

enum {
    DIAG_MAX_KEPT = 20
};

typedef struct {
    Severity severity;
    Place place; /* only to be compared: its source may be gone */
    Buffer file;
    size_t line, column;
    Buffer cause;
    Buffer excerpt; /* the line and, under it, the caret; or empty */
    Buffer hint;
} Diagnostic;

typedef struct {
    Diagnostic items[DIAG_MAX_KEPT];
    size_t count;
    size_t error_count; /* those dropped too */
    bool last_was_dropped;
    bool has_more_errors; /* than could be kept */
} Diagnostics;

/* Both escape control characters, and drop a repeated warning or a second error at one place.
 * diag_error returns false, so that a failing function can end with `return diag_error(...)`. */
bool diag_error(Diagnostics *diags, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
void diag_warning(Diagnostics *diags, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
bool diag_out_of_memory(Diagnostics *diags);
void diag_report(Diagnostics *diags, Severity severity, Place place, const char *format,
                 va_list values) PRINTF_LIKE(4, 0);

/* Adds the way out to the latest message. */
void diag_hint(Diagnostics *diags, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts the messages about each file in the order of their places. */
void diag_sort(Diagnostics *diags);

/* Counts from 1, and takes time in line with the offset. */
size_t place_line(Place place);

/* Moves every message of `from` to the end of `to`. */
void diag_move(Diagnostics *to, Diagnostics *from);

/* The messages as a terminal shows them. */
void diag_format(const Diagnostics *diags, bool with_warnings, bool in_color, Buffer *out);

/* Appends text that is safe to show, as in a message: control characters and bytes that are not
 * UTF-8 are escaped, and a very long text is cut. */
void diag_escape(Buffer *out, const char *text, size_t length);

/* Leaves it empty. */
void diag_free(Diagnostics *diags);

#endif
