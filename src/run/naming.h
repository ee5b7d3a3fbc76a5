/* How frames are named: text, a number, text. A user's pattern is never given to printf. */
#ifndef KINRENDER_RUN_NAMING_H
#define KINRENDER_RUN_NAMING_H

#include "base/array.h"
#include "base/diag.h"

typedef struct {
    Buffer folder;         /* with its final slash; empty for the working folder */
    Buffer prefix, suffix; /* of the file's name */
    int digits;            /* the least that a number is padded to */
} Naming;

typedef ARRAY(int64_t) FrameNumbers;

/* Whether the file's name holds %d or %04d. Elsewhere, and otherwise, a % is just a character. */
bool naming_is_pattern(const char *path);

/* Both fill a Naming that needs naming_free, also after an error. In a pattern, %% is one %. */
bool naming_from_pattern(const char *path, Naming *out, Diagnostics *diags);
bool naming_from_folder(const char *folder, Naming *out, Diagnostics *diags);
void naming_free(Naming *naming);

/* Replaces the buffer's text with the frame's path, and returns it. */
const char *naming_path(const Naming *naming, int64_t frame, Buffer *out);

/* The number in a name that is exactly what this naming gives, or -1. */
int64_t naming_number(const Naming *naming, const char *name);

/* Adds the numbers of the frames in the folder, in order. Returns 0 or an errno value. */
int naming_list(const Naming *naming, FrameNumbers *numbers);

#endif
