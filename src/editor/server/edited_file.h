/* The one file that the editor reads and writes. The page has its text as UTF-8 with LF line ends,
 * and a version that tells whether the file is still the one that the text came from. */
#ifndef KINRENDER_EDITOR_SERVER_EDITED_FILE_H
#define KINRENDER_EDITOR_SERVER_EDITED_FILE_H

#include "base/diag.h"

enum {
    MAX_EDITED_BYTES = 4 << 20,
    VERSION_LENGTH = 16
};

typedef struct {
    Buffer text;
    char version[VERSION_LENGTH + 1]; /* a hash of its bytes; "" when there is no such file */
    bool has_byte_order_mark;
    const char *line_end;
} EditedFile;

/* A missing file is no error. The caller frees the text either way. */
bool edited_file_read(const char *path, EditedFile *file, Diagnostics *diags);

/* Replaces the file whole or not at all. It keeps its permissions, and the line ends and byte order
 * mark that `earlier` found. */
bool edited_file_write(const char *path, const EditedFile *earlier, const char *text,
                       Diagnostics *diags);

#endif
