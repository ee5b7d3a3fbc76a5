/* A grid of marked and clear nodes, and the walk round each patch of marks: marching squares. */
#ifndef KINRENDER_DRAW_MARCHING_SQUARES_H
#define KINRENDER_DRAW_MARCHING_SQUARES_H

#include "base/array.h"

typedef struct {
    int column, row;
} Node;

/* The edge between a marked node and a clear one. */
typedef struct {
    Node inside, outside;
} Gate;

/* Whether two marks that touch only across a cell are joined. The cell is named by its least
 * corner. */
typedef bool (*SaddleTest)(const void *context, Node cell);

/* Zeroed, it is empty. */
typedef struct {
    int columns, rows;
    ARRAY(uint8_t) nodes; /* row by row: 1 for a mark, else 0. The outermost stay clear */
    size_t searched;
    ARRAY(Gate) gates; /* along the boundary that was found last */
    bool failed;       /* memory ran out at some time */
} Marks;

/* Clears every node. False when memory runs out. */
bool marks_reset(Marks *marks, int columns, int rows);

static inline void marks_set(Marks *marks, int column, int row, bool is_marked) {
    marks->nodes.items[row * marks->columns + column] = is_marked;
}

static inline bool marks_is_outermost(const Marks *marks, Node node) {
    return node.column == 0 || node.row == 0 || node.column == marks->columns - 1 ||
           node.row == marks->rows - 1;
}

/* Sets the gates to the next boundary, or returns false when all are found. With columns for x and
 * rows for y, the outer boundary of a patch has a negative area. */
bool marks_next_boundary(Marks *marks, SaddleTest joins, const void *context);

void marks_free(Marks *marks);

#endif
