/* Arrays in NumPy's .npy format, of floats or whole numbers. A pickle is never loaded. */
#ifndef KINRENDER_IMPORT_TABLE_NPY_H
#define KINRENDER_IMPORT_TABLE_NPY_H

#include "base/diag.h"

enum {
    NPY_MOST_DIMENSIONS = 8
};

typedef struct {
    size_t shape[NPY_MOST_DIMENSIONS];
    size_t dimension_count;
    double *values; /* the last index runs fastest; the caller frees them */
} NpyArray;

/* Whether the file is named or starts as a .npy, or as a .npz or a pickle, which are refused. */
bool npy_is_meant(const char *name, const Buffer *bytes);

/* An error names the file, and stands at the place that named it. */
bool npy_parse(const char *name, const Buffer *bytes, Place named_at, NpyArray *out,
               Diagnostics *diags);

/* Appends the shape as Python prints it, such as (60, 22, 3). */
void npy_describe_shape(const NpyArray *array, Buffer *out);

#endif
