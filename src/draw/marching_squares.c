#include "draw/marching_squares.h"

#include <stdlib.h>
#include <string.h>

enum {
    MARKED = 1,
    PASSED = 2 /* the boundary on its left is found */
};

bool marching_squares_reset(MarchingSquares *squares, int columns, int rows) {
    const size_t count = (size_t)columns * (size_t)rows;
    if (!ARRAY_RESERVE(&squares->nodes, count)) {
        squares->failed = true;
        return false;
    }
    memset(squares->nodes.items, 0, count);
    squares->nodes.count = count;
    squares->columns = columns;
    squares->rows = rows;
    squares->searched = (size_t)columns;
    return true;
}

static uint8_t *node_at(const MarchingSquares *squares, GridNode node) {
    return &squares->nodes.items[node.row * squares->columns + node.column];
}

static Gate next_gate(const MarchingSquares *squares, Gate gate, SaddleTest joins,
                      const void *context) {
    const GridNode step = {gate.outside.row - gate.inside.row,
                           gate.inside.column - gate.outside.column};
    const Gate ahead = {{gate.inside.column + step.column, gate.inside.row + step.row},
                        {gate.outside.column + step.column, gate.outside.row + step.row}};
    const bool runs_on = *node_at(squares, ahead.inside) != 0;
    bool turns_out = *node_at(squares, ahead.outside) != 0;
    if (turns_out && !runs_on) {
        const GridNode a = gate.inside;
        const GridNode b = ahead.outside;
        turns_out = joins(context, (GridNode){a.column < b.column ? a.column : b.column,
                                              a.row < b.row ? a.row : b.row});
    }
    if (turns_out) {
        return (Gate){ahead.outside, gate.outside};
    }
    return runs_on ? ahead : (Gate){gate.inside, ahead.inside};
}

static bool follow(MarchingSquares *squares, GridNode start, SaddleTest joins,
                   const void *context) {
    Gate gate = {start, {start.column - 1, start.row}};
    squares->gates.count = 0;
    while (ARRAY_PUSH(&squares->gates, gate)) {
        gate = next_gate(squares, gate, joins, context);
        if (gate.outside.column < gate.inside.column) {
            *node_at(squares, gate.inside) |= PASSED;
            if (gate.inside.column == start.column && gate.inside.row == start.row) {
                return true;
            }
        }
    }
    squares->failed = true;
    return false;
}

bool marching_squares_next_boundary(MarchingSquares *squares, SaddleTest joins,
                                    const void *context) {
    const uint8_t *nodes = squares->nodes.items;
    const size_t columns = (size_t)squares->columns;
    for (size_t i = squares->searched; i < squares->nodes.count; i++) {
        if ((nodes[i - 1] << 2 | nodes[i]) == MARKED) {
            squares->searched = i + 1;
            return follow(squares, (GridNode){(int)(i % columns), (int)(i / columns)}, joins,
                          context);
        }
    }
    return false;
}

void marching_squares_free(MarchingSquares *squares) {
    free(squares->nodes.items);
    free(squares->gates.items);
}
