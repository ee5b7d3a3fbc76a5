/* Files read in one piece, and files that appear whole or not at all. */
#ifndef KINRENDER_BASE_FILE_H
#define KINRENDER_BASE_FILE_H

#include "base/diag.h"

/* Appends the file's bytes; NULL for a path reads standard input. Returns 0 or an errno value,
 * which is EFBIG past the limit. */
int file_read(const char *path, size_t limit_bytes, Buffer *out);

/* A file being written under a temporary name, which a signal's clean-up removes. */
typedef struct OutputFile OutputFile;

OutputFile *output_open(const char *path, Diagnostics *diags);
bool output_write(OutputFile *file, const void *bytes, size_t length, Diagnostics *diags);

/* Gives the file its name, or removes it on failure. Either way the OutputFile is gone. */
bool output_commit(OutputFile *file, Diagnostics *diags);

/* Removes what was written. Accepts NULL. */
void output_abandon(OutputFile *file);

/* Open, write and commit in one. */
bool file_write(const char *path, const void *bytes, size_t length, Diagnostics *diags);

#endif
