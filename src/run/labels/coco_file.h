/* A COCO file, written as its entries come, and the joining of several. */
#ifndef KINRENDER_RUN_LABELS_COCO_FILE_H
#define KINRENDER_RUN_LABELS_COCO_FILE_H

#include "base/file.h"
#include "base/json_buffer.h"

/* Zeroed, it is closed. Annotations go straight to the file; the images wait for its end. */
typedef struct {
    OutputFile *file;
    Buffer text, images;
    bool has_annotations;
} CocoFile;

/* Appends an image or an annotation, on one line. NULL fails the buffer. */
void coco_entry_text(const json_t *entry, Buffer *out);

bool coco_file_open(CocoFile *coco, const char *path, const json_t *categories, Diagnostics *diags);

/* Each takes the text of one entry. */
void coco_file_add_image(CocoFile *coco, const char *text, size_t length);
bool coco_file_add_annotation(CocoFile *coco, const char *text, size_t length, Diagnostics *diags);

bool coco_file_commit(CocoFile *coco, Diagnostics *diags);

/* Also removes a file that was not committed. */
void coco_file_close(CocoFile *coco);

/* Joins the files of a run's shards, given in any order, into the very file that one run writes.
 * Counts the images. */
bool coco_files_join(const char *const *parts, size_t part_count, const char *path, size_t *images,
                     Diagnostics *diags);

#endif
