/* Decodes a JPEG. The only user of libjpeg. */
#ifndef KINRENDER_IMPORT_MESH_JPEG_READ_H
#define KINRENDER_IMPORT_MESH_JPEG_READ_H

#include "base/diag.h"
#include "image/image.h"

bool jpeg_has_signature(const Buffer *file);

/* An error names the file, and leaves the image empty. The caller frees `pixels`. */
bool jpeg_decode_rgba(const char *name, const Buffer *file, RgbaImage *out, Diagnostics *diags);

#endif
