/* A curve's keys from a column of a table. */
#ifndef KINRENDER_LOADER_BLOCKS_CURVE_FILE_H
#define KINRENDER_LOADER_BLOCKS_CURVE_FILE_H

#include "kin/curve.h"
#include "loader/values.h"

typedef struct {
    const Symbol *path;
    Place place, column_place;
    const Symbol *column_name; /* or NULL */
    double column_number;      /* from 1; or 0 */
    double rows_per_second;    /* or 0 */
} CurveFile;

/* Takes a line whose word is `file`, `column` or `fps`. */
void curve_file_run_word(const Line *line, CurveFile *file);

/* Gives the curve its keys, which live in the scene. False after an error. */
bool curve_file_read(Builder *builder, const CurveFile *file, Curve *curve);

#endif
