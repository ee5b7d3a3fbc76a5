#include "editor/server/edited_file.h"

#include "base/file.h"
#include "base/random.h"
#include "base/utf8.h"
#include "lang/decode.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static bool is_utf8_text(const Buffer *bytes) {
    for (size_t at = 0; at < bytes->length;) {
        uint32_t character = 0;
        const size_t size = utf8_decode(bytes->data + at, bytes->length - at, &character);
        if (size == 0 || character == 0) {
            return false;
        }
        at += size;
    }
    return true;
}

/* Unlike decode_text, this leaves every other character as the user typed it. */
static void take_text(const char *text, EditedFile *file) {
    file->has_byte_order_mark = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
    text += file->has_byte_order_mark ? strlen(BYTE_ORDER_MARK) : 0;
    const char *first_end = text + strcspn(text, "\r\n");
    if (*first_end == '\r') {
        file->line_end = first_end[1] == '\n' ? "\r\n" : "\r";
    }
    for (const char *at = text; *at != '\0'; at++) {
        if (at[0] != '\r' || at[1] != '\n') {
            buffer_append(&file->text, *at == '\r' ? "\n" : at, 1);
        }
    }
}

/* UTF-16 has zeros in it, so the hash goes on through each piece between them. */
static void set_version(Buffer *bytes, EditedFile *file) {
    const char *text = buffer_text(bytes);
    uint64_t hash = bytes->length;
    for (size_t at = 0; at < bytes->length; at += strlen(text + at) + 1) {
        hash = random_stream(hash, text + at);
    }
    snprintf(file->version, sizeof file->version, "%016" PRIx64, hash);
}

static bool report_unreadable(const char *path, int error, Diagnostics *diags) {
    if (error != EFBIG) {
        return diag_error(diags, NOWHERE, "cannot read %s: %s", path, strerror(error));
    }
    diag_error(diags, NOWHERE, "%s is past the editor's limit of 4 MB", path);
    diag_hint(diags, "move the bulk of it to a file of its own, and 'include' that");
    return false;
}

bool edited_file_read(const char *path, EditedFile *file, Diagnostics *diags) {
    *file = (EditedFile){.line_end = "\n"};
    if (file_exists(path) && !file_is_regular(path)) {
        return diag_error(diags, NOWHERE, "%s is %s, not a scene file", path,
                          file_is_folder(path) ? "a folder" : "a device or a pipe");
    }
    Buffer bytes = {0};
    const int error = file_read(path, MAX_EDITED_BYTES, &bytes);
    bool is_read = error == 0 || error == ENOENT || report_unreadable(path, error, diags);
    if (error == 0) {
        set_version(&bytes, file);
        is_read = is_utf8_text(&bytes) || decode_text(&bytes, path, NOWHERE, diags);
        take_text(buffer_text(&bytes), file);
    }
    buffer_free(&bytes);
    return is_read && (!file->text.failed || diag_out_of_memory(diags));
}

static bool report_unwritable(const char *path, Diagnostics *diags) {
    return diag_error(diags, NOWHERE, "cannot write '%s': %s", path, strerror(errno));
}

/* The bytes reach the disk before the name does, so that a power cut leaves one whole version. */
static bool make_durable(const OutputFile *output, const char *path, Diagnostics *diags) {
    const int descriptor = open(output_temporary_path(output), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return report_unwritable(path, diags);
    }
    struct stat earlier;
    if (stat(path, &earlier) == 0) {
        fchmod(descriptor, earlier.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    const bool is_synced = fsync(descriptor) == 0 || report_unwritable(path, diags);
    close(descriptor);
    return is_synced;
}

static bool replace_file(const char *path, const Buffer *bytes, Diagnostics *diags) {
    /* A rename would pass over the file's own protection. */
    if (file_exists(path) && access(path, W_OK) != 0) {
        return report_unwritable(path, diags);
    }
    OutputFile *output = output_open(path, diags);
    if (output == NULL || !output_write(output, bytes, diags) ||
        !make_durable(output, path, diags)) {
        output_abandon(output);
        return false;
    }
    return output_commit(output, diags);
}

bool edited_file_write(const char *path, const EditedFile *earlier, const char *text,
                       Diagnostics *diags) {
    Buffer bytes = {0};
    buffer_print(&bytes, earlier->has_byte_order_mark ? BYTE_ORDER_MARK : "");
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '\n') {
            buffer_print(&bytes, earlier->line_end);
        } else {
            buffer_append(&bytes, at, 1);
        }
    }
    const bool is_written = bytes.length > MAX_EDITED_BYTES ? report_unreadable(path, EFBIG, diags)
                                                            : replace_file(path, &bytes, diags);
    buffer_free(&bytes);
    return is_written;
}
