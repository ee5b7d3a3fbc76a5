/* A grid of marked and clear nodes, and the walk round each patch of marks: marching squares. */
#ifndef KINRENDER_DRAW_MARCHING_SQUARES_H
#define KINRENDER_DRAW_MARCHING_SQUARES_H

#include "base/array.h"

typedef struct {
    int column, row;
} GridNode;

/* The edge between a marked node and a clear one. */
typedef struct {
    GridNode inside, outside;
} Gate;

/* Whether two marks that touch only across a cell are joined. The cell is named by its least
 * corner. */
typedef bool (*SaddleTest)(const void *context, GridNode cell);

/* Zeroed, it is empty. */
typedef struct {
    int columns, rows;
    ARRAY(uint8_t) nodes; /* row by row: 1 for a mark, else 0. The outermost stay clear */
    size_t searched;
    ARRAY(Gate) gates; /* along the boundary that was found last */
    bool failed;       /* memory ran out at some time */
} MarchingSquares;

/* Clears every node. False when memory runs out. */
bool marching_squares_reset(MarchingSquares *squares, int columns, int rows);

static inline void marching_squares_set(MarchingSquares *squares, int column, int row,
                                        bool is_marked) {
    squares->nodes.items[row * squares->columns + column] = is_marked;
}

static inline bool marching_squares_is_marked(const MarchingSquares *squares, GridNode node) {
    return squares->nodes.items[node.row * squares->columns + node.column] != 0;
}

static inline bool marching_squares_is_outermost(const MarchingSquares *squares, GridNode node) {
    return node.column == 0 || node.row == 0 || node.column == squares->columns - 1 ||
           node.row == squares->rows - 1;
}

/* Sets the gates to the next boundary, or returns false when all are found. With columns for x and
 * rows for y, the outer boundary of a patch has a negative area. */
bool marching_squares_next_boundary(MarchingSquares *squares, SaddleTest joins,
                                    const void *context);

void marching_squares_free(MarchingSquares *squares);

#endif
