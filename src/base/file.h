/* Files read in one piece, and files that appear whole or not at all. */
#ifndef KINRENDER_BASE_FILE_H
#define KINRENDER_BASE_FILE_H

#include "base/array.h"
#include "base/diag.h"

/* Appends the file's bytes; NULL for a path reads standard input. Returns 0 or an errno value,
 * which is EFBIG past the limit. */
int file_read(const char *path, size_t limit_bytes, Buffer *out);

/* Appends up to that many of a regular file's first bytes; none where it cannot be read. */
void file_read_start(const char *path, size_t length, Buffer *out);

/* A file being written under a temporary name, which a signal's clean-up removes. */
typedef struct OutputFile OutputFile;

/* Missing folders are created. A file that is replaced keeps its mode, and a read-only one is
 * refused. A device, a named pipe or an open descriptor such as /dev/stdout is written in place. */
OutputFile *output_open(const char *path, Diagnostics *diags);

/* NULL for a file is standard output. A buffer that ran out of memory is an error. */
bool output_write(OutputFile *file, const Buffer *bytes, Diagnostics *diags);

/* Where the bytes go until the commit, for another program to write them. */
const char *output_temporary_path(const OutputFile *file);

/* Gives the file its name, or removes it on failure. Either way the OutputFile is gone. */
bool output_commit(OutputFile *file, Diagnostics *diags);

/* Removes what was written. Accepts NULL. */
void output_abandon(OutputFile *file);

/* Open, write and commit in one. */
bool file_write(const char *path, const Buffer *bytes, Diagnostics *diags);

/* For a signal handler that goes on to end the program. The first halts each thread that opens,
 * commits or abandons a file from now on; the second then removes every temporary file. */
void output_freeze(void);
void output_abandon_all(void);

/* Writes every byte to an open file or pipe. Returns 0 or an errno value. */
int descriptor_write(int descriptor, const void *bytes, size_t length);

/* These follow symbolic links. */
bool file_exists(const char *path);
bool file_is_regular(const char *path);
bool file_is_folder(const char *path);
bool file_is_same(const char *first, const char *second);
bool file_is_among(const char *path, const Buffer *paths); /* each ended by a NUL */
bool file_is_open_as(const char *path, int descriptor);

/* By its mode, which also binds root here, or for this user. False where there is no file. */
bool file_is_read_only(const char *path);

/* Creates the folder and those above it, where they are missing. */
bool folder_create(const char *path, Diagnostics *diags);

/* A zeroed list is empty. */
typedef ARRAY(char *) NameList;

/* Adds the names in a folder, sorted by their bytes. Returns 0 or an errno value. */
int folder_list(const char *path, NameList *names);

/* The same for the files at any depth, as paths from the folder. It leaves out hidden names, links
 * back to a folder on the way, and the folders in a list that ends with NULL. */
int folder_list_deep(const char *path, const char *const *left_out, NameList *names);

void name_list_free(NameList *names);

/* What follows the last slash. */
const char *path_name(const char *path);

/* The name's extension with its dot, or "". */
const char *path_extension(const char *path);

/* Whether it is one of the system's names for standard output, such as /dev/stdout. */
bool path_is_standard_output(const char *path);

/* Replaces the buffer's text with FOLDER/NAME, and returns it. */
const char *path_join(Buffer *out, const char *folder, const char *name);

#endif
