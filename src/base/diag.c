#include "base/diag.h"

#include "base/utf8.h"

#include <string.h>

enum {
    EXCERPT_WIDTH = 200,
    ELLIPSIS_WIDTH = 3,
    MAX_MESSAGE_BYTES = 2000,
    LONGEST_WORD_BYTES = 200
};

static const char INDENT[] = "    ";

/* Characters that a terminal obeys, or that reorder or hide the text around them. */
static bool needs_escape(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || character == 0x200B ||
           character == 0x200E || character == 0x200F || character == 0xFEFF ||
           (character >= 0x2028 && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static size_t terminal_width(uint32_t character) {
    if (character >= 0x300 && character <= 0x36F) {
        return 0;
    }
    const bool wide = (character >= 0x2E80 && character <= 0xD7A3) ||
                      (character >= 0xFF01 && character <= 0xFF60) ||
                      (character >= 0x1F300 && character <= 0x3FFFD);
    return wide ? 2 : 1;
}

typedef struct {
    size_t bytes, width;
} Shown;

/* One character as it is safe to print. With no buffer it is only measured. */
static Shown show_character(const char *text, size_t length, Buffer *out) {
    uint32_t character = (unsigned char)text[0];
    const size_t bytes = utf8_decode(text, length, &character);
    if (character == '\t' || (bytes > 0 && !needs_escape(character))) {
        if (out != NULL) {
            buffer_append(out, character == '\t' ? " " : text, bytes);
        }
        return (Shown){bytes, terminal_width(character)};
    }
    if (out != NULL) {
        buffer_printf(out, character > 0xFF ? "\\u%04x" : "\\x%02x", (unsigned)character);
    }
    return (Shown){bytes > 0 ? bytes : 1, character > 0xFF ? 6 : 4};
}

void diag_escape(Buffer *out, const char *text, size_t length) {
    size_t at = 0;
    while (at < length && at < MAX_MESSAGE_BYTES) {
        at += show_character(text + at, length - at, out).bytes;
    }
    buffer_print(out, at < length ? "..." : "");
}

static size_t character_start(const char *text, size_t at) {
    for (int i = 0; i < 3 && at > 0 && utf8_is_continuation(text[at]); i++) {
        at--;
    }
    return at;
}

/* A message may repeat a name of any length; its two ends are enough to know it by. */
static void shorten_words(const char *text, Buffer *out) {
    while (*text != '\0' && out->length <= MAX_MESSAGE_BYTES && !out->failed) {
        const size_t length = strcspn(text + 1, " ") + 1;
        size_t rest = 0;
        if (length > LONGEST_WORD_BYTES) {
            buffer_append(out, text, character_start(text, LONGEST_WORD_BYTES / 4));
            buffer_print(out, "...");
            rest = character_start(text, length - LONGEST_WORD_BYTES / 4);
        }
        buffer_append(out, text + rest, length - rest);
        text += length;
    }
}

static void append_formatted(Buffer *out, const char *format, va_list values) PRINTF_LIKE(2, 0);
static void append_formatted(Buffer *out, const char *format, va_list values) {
    Buffer raw = {0};
    Buffer shortened = {0};
    buffer_vprintf(&raw, format, values);
    shorten_words(buffer_text(&raw), &shortened);
    diag_escape(out, shortened.data, shortened.length);
    buffer_free(&shortened);
    buffer_free(&raw);
}

/* Where the text before that offset starts, if it is to be about that wide. */
static size_t step_back(const char *line, size_t length, size_t start, size_t most_width) {
    for (size_t width = 0; start > 0 && width < most_width;) {
        start = character_start(line, start - 1);
        const Shown shown = show_character(line + start, length - start, NULL);
        width += shown.width > 0 ? shown.width : 1;
    }
    return start;
}

/* A line that fits is shown whole; of any other, the caret is at most half way along the part. */
static size_t excerpt_start(const char *line, size_t length, size_t caret) {
    const bool fits = step_back(line, length, length, EXCERPT_WIDTH - 2 * ELLIPSIS_WIDTH) == 0;
    return fits ? 0 : step_back(line, length, caret, EXCERPT_WIDTH / 2);
}

static void write_excerpt(Buffer *out, const char *line, size_t length, size_t caret) {
    size_t at = excerpt_start(line, length, caret);
    size_t caret_column = at > 0 ? ELLIPSIS_WIDTH : 0;
    size_t room = EXCERPT_WIDTH - ELLIPSIS_WIDTH - caret_column;
    buffer_printf(out, "%s%s", INDENT, at > 0 ? "..." : "");
    while (at < length) {
        const Shown shown = show_character(line + at, length - at, NULL);
        const size_t cost = shown.width > 0 ? shown.width : 1;
        if (cost > room) {
            buffer_print(out, "...");
            break;
        }
        show_character(line + at, length - at, out);
        room -= cost;
        caret_column += at < caret ? shown.width : 0;
        at += shown.bytes;
    }
    buffer_printf(out, "\n%s%*s^", INDENT, (int)caret_column, "");
}

static const char *address_of(Place place) {
    const Source *source = place.source;
    return source->text + (place.offset < source->length ? place.offset : source->length);
}

size_t place_line(Place place) {
    const char *end = address_of(place);
    size_t line = 1;
    for (const char *at = place.source->text; at < end; at++) {
        line += *at == '\n';
    }
    return line;
}

static void locate(Diagnostic *message, Place place) {
    const Source *source = place.source;
    const char *end = source->text + source->length;
    const char *caret = address_of(place);
    const char *line = caret;
    while (line > source->text && line[-1] != '\n') {
        line--;
    }
    size_t column = 1;
    for (const char *at = line; at < caret; at++) {
        column += !utf8_is_continuation(*at);
    }
    message->line = place_line(place);
    message->column = column;

    const char *line_end = memchr(caret, '\n', (size_t)(end - caret));
    const size_t length = (size_t)((line_end != NULL ? line_end : end) - line);
    if (length > 0) {
        write_excerpt(&message->excerpt, line, length, (size_t)(caret - line));
    }
}

static void message_free(Diagnostic *message) {
    buffer_free(&message->file);
    buffer_free(&message->cause);
    buffer_free(&message->excerpt);
    buffer_free(&message->hint);
}

static bool same_text(const Buffer *a, const Buffer *b) {
    return a->length == b->length && (a->length == 0 || memcmp(a->data, b->data, a->length) == 0);
}

/* A second error at one place only follows from the first. A source may be gone and its address
 * used again, so its name is compared too. */
static bool is_repeat(const Diagnostics *diags, const Diagnostic *message) {
    const bool is_placed_error = message->severity == SEVERITY_ERROR && is_given(message->place);
    for (size_t i = 0; i < diags->count; i++) {
        const Diagnostic *earlier = &diags->items[i];
        if (earlier->severity == message->severity && same_place(earlier->place, message->place) &&
            same_text(&earlier->file, &message->file) &&
            (is_placed_error || same_text(&earlier->cause, &message->cause))) {
            return true;
        }
    }
    return false;
}

/* An error takes the place of the latest warning, so that warnings never hide a failure. */
static bool make_room(Diagnostics *diags, Severity severity) {
    if (diags->count < DIAG_MAX_KEPT) {
        return true;
    }
    for (size_t i = diags->count; severity == SEVERITY_ERROR && i-- > 0;) {
        if (diags->items[i].severity == SEVERITY_WARNING) {
            message_free(&diags->items[i]);
            diags->count--;
            memmove(&diags->items[i], &diags->items[i + 1],
                    (diags->count - i) * sizeof *diags->items);
            return true;
        }
    }
    diags->has_more_errors |= severity == SEVERITY_ERROR;
    return false;
}

/* Takes over the message's memory. */
static void keep(Diagnostics *diags, Diagnostic *message) {
    diags->last_was_dropped = is_repeat(diags, message) || !make_room(diags, message->severity);
    if (diags->last_was_dropped) {
        message_free(message);
    } else {
        diags->items[diags->count++] = *message;
    }
}

void diag_report(Diagnostics *diags, Severity severity, Place place, const char *format,
                 va_list values) {
    diags->error_count += severity == SEVERITY_ERROR;
    if (diags->has_more_errors) {
        diags->last_was_dropped = true;
        return;
    }
    Diagnostic message = {.severity = severity, .place = place};
    append_formatted(&message.cause, format, values);
    if (is_given(place)) {
        diag_escape(&message.file, place.source->name, strlen(place.source->name));
    }
    keep(diags, &message);
    /* This takes time in line with the offset, so a dropped message is spared it. */
    if (is_given(place) && !diags->last_was_dropped) {
        locate(&diags->items[diags->count - 1], place);
    }
}

bool diag_error(Diagnostics *diags, Place place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    diag_report(diags, SEVERITY_ERROR, place, format, values);
    va_end(values);
    return false;
}

void diag_warning(Diagnostics *diags, Place place, const char *format, ...) {
    va_list values;
    va_start(values, format);
    diag_report(diags, SEVERITY_WARNING, place, format, values);
    va_end(values);
}

bool diag_out_of_memory(Diagnostics *diags) {
    return diag_error(diags, NOWHERE, "out of memory");
}

void diag_hint(Diagnostics *diags, const char *format, ...) {
    if (diags->count == 0 || diags->last_was_dropped) {
        return;
    }
    Buffer *hint = &diags->items[diags->count - 1].hint;
    buffer_print(hint, hint->length > 0 ? "; " : "");
    va_list values;
    va_start(values, format);
    append_formatted(hint, format, values);
    va_end(values);
}

void diag_sort(Diagnostics *diags) {
    for (size_t i = 0; i < diags->count; i++) {
        for (size_t j = diags->count - 1; j > i; j--) {
            Diagnostic *earlier = &diags->items[j - 1];
            Diagnostic *later = &diags->items[j];
            if (earlier->place.source == later->place.source &&
                earlier->place.offset > later->place.offset) {
                const Diagnostic swapped = *earlier;
                *earlier = *later;
                *later = swapped;
            }
        }
    }
}

void diag_move(Diagnostics *to, Diagnostics *from) {
    for (size_t i = 0; i < from->count; i++) {
        keep(to, &from->items[i]);
    }
    to->error_count += from->error_count;
    to->has_more_errors |= from->has_more_errors;
    *from = (Diagnostics){0};
}

static void append_styled(Buffer *out, const char *style, const char *text, size_t length) {
    buffer_print(out, style);
    buffer_append(out, text, length);
    buffer_print(out, style[0] != '\0' ? "\033[0m" : "");
}

static void format_message(const Diagnostic *message, bool in_color, Buffer *out) {
    const bool is_error = message->severity == SEVERITY_ERROR;
    const char *bold = in_color ? "\033[1m" : "";
    const char *tint = is_error ? "\033[1;31m" : "\033[1;35m";
    const char *label = is_error ? "error:" : "warning:";
    buffer_print(out, bold);
    if (is_given(message->place)) {
        buffer_append(out, message->file.data, message->file.length);
        buffer_printf(out, ":%zu:%zu", message->line, message->column);
    } else {
        buffer_print(out, "kinrender");
    }
    buffer_print(out, in_color ? "\033[0m: " : ": ");
    append_styled(out, in_color ? tint : "", label, strlen(label));
    buffer_print(out, " ");
    buffer_append(out, message->cause.data, message->cause.length);
    buffer_print(out, message->cause.length > 0 ? "\n" : "out of memory\n");

    buffer_append(out, message->excerpt.data, message->excerpt.length);
    if (message->hint.length > 0) {
        buffer_print(out, message->excerpt.length > 0 ? " " : INDENT);
        append_styled(out, in_color ? "\033[32m" : "", message->hint.data, message->hint.length);
    }
    buffer_print(out, message->excerpt.length + message->hint.length > 0 ? "\n" : "");
}

void diag_format(const Diagnostics *diags, bool with_warnings, bool in_color, Buffer *out) {
    for (size_t i = 0; i < diags->count; i++) {
        if (with_warnings || diags->items[i].severity == SEVERITY_ERROR) {
            format_message(&diags->items[i], in_color, out);
        }
    }
    if (diags->has_more_errors) {
        buffer_print(out, "kinrender: further errors are not shown\n");
    }
}

void diag_free(Diagnostics *diags) {
    for (size_t i = 0; i < diags->count; i++) {
        message_free(&diags->items[i]);
    }
    *diags = (Diagnostics){0};
}
