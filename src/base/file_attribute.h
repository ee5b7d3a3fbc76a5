/* Extended attributes: short notes that stay with a file, outside its bytes. Many file systems and
 * most copies drop them, so the lack of one proves nothing by itself. */
#ifndef KINRENDER_BASE_FILE_ATTRIBUTE_H
#define KINRENDER_BASE_FILE_ATTRIBUTE_H

#include <stdint.h>

/* The name starts with "user.", and the number is not negative. A failure is not reported. */
void file_attribute_set(const char *path, const char *name, int64_t number);

/* -1 where the file has none. */
int64_t file_attribute(const char *path, const char *name);

#endif
