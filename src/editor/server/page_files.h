/* The files of the page and of CodeMirror, compiled into the program by embed_page.sh. */
#ifndef KINRENDER_EDITOR_SERVER_PAGE_FILES_H
#define KINRENDER_EDITOR_SERVER_PAGE_FILES_H

#include <string.h>

typedef struct {
    const char *name;
    const char *text;
    size_t length;
} PageFile;

/* Ended by an entry whose name is NULL. */
extern const PageFile page_files[];

/* NULL for no such name. */
static inline const PageFile *page_file_find(const char *name) {
    for (const PageFile *file = page_files; file->name != NULL; file++) {
        if (strcmp(file->name, name) == 0) {
            return file;
        }
    }
    return NULL;
}

#endif
