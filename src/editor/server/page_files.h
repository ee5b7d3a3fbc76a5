/* The files of the page and of CodeMirror, compiled into the program by embed_page.sh. */
#ifndef KINRENDER_EDITOR_SERVER_PAGE_FILES_H
#define KINRENDER_EDITOR_SERVER_PAGE_FILES_H

#include <stddef.h>

typedef struct {
    const char *name;
    const char *text;
    size_t length;
} PageFile;

/* Ended by an entry whose name is NULL. */
extern const PageFile page_files[];

#endif
