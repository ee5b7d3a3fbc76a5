/* Poses as a table, with a row for each joint of each actor that exists. */
#ifndef KINRENDER_EXPORT_CSV_H
#define KINRENDER_EXPORT_CSV_H

#include "base/buffer.h"
#include "sim/rig/pose.h"

/* One thread's working memory. The scene must outlive it. */
typedef struct CsvWriter CsvWriter;

/* NULL when memory runs out. */
CsvWriter *csv_create(const Scene *scene);
void csv_destroy(CsvWriter *writer);

/* Appends a name, quoted if it must be. */
void csv_cell(Buffer *out, const char *name);

/* Both append, and a failure shows in the buffer. The rows depend on this pose alone. */
void csv_header(Buffer *out);
void csv_rows(CsvWriter *writer, int64_t frame, const Pose *pose, Buffer *out);

#endif
