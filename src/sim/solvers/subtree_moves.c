/* Joints are in depth-first order, so a subtree is a range of them. The ranges are kept in a
 * segment tree with lazy propagation: a move that covers a node's whole range waits there, and is
 * handed down to its halves only when something inside is read or moved. */
#include "sim/solvers/subtree_moves.h"

#include "sim/rig/forward_kinematics.h"

enum {
    LEAF_WIDTH = 16
};

struct PendingMove {
    Affine change;
    bool is_pending;
    bool holds_any; /* here or further down */
};

/* The children of node n are 2 n and 2 n + 1. */
typedef struct {
    int64_t index, first, width;
} MoveNode;

bool subtree_moves_init(SubtreeMoves *moves, Arena *arena, const Scene *scene) {
    *moves = (SubtreeMoves){.scene = scene, .width = LEAF_WIDTH};
    while (scene->solvers.count > 0 && (size_t)moves->width < scene->joints.count) {
        moves->width *= 2;
    }
    moves->nodes =
        arena_alloc(arena, (size_t)(2 * moves->width / LEAF_WIDTH), sizeof *moves->nodes);
    return moves->nodes != NULL;
}

static MoveNode root_of(const SubtreeMoves *moves) {
    return (MoveNode){1, 0, moves->width};
}

static MoveNode half_of(MoveNode node, int64_t side) {
    return (MoveNode){2 * node.index + side, node.first + side * node.width / 2, node.width / 2};
}

static void add_move(PendingMove *node, const Affine *change) {
    node->change = node->is_pending ? affine_multiply(change, &node->change) : *change;
    node->is_pending = true;
    node->holds_any = true;
}

static void move_now(const SubtreeMoves *moves, int64_t first, int64_t end, const Affine *change) {
    for (int64_t i = first; i < end; i++) {
        moves->joints[i] = affine_multiply(change, &moves->joints[i]);
    }
}

static void hand_down(const SubtreeMoves *moves, MoveNode node) {
    PendingMove *move = &moves->nodes[node.index];
    if (!move->is_pending) {
        return;
    }
    move->is_pending = false;
    if (node.width == LEAF_WIDTH) {
        move_now(moves, node.first, node.first + node.width, &move->change);
    } else {
        add_move(&moves->nodes[2 * node.index], &move->change);
        add_move(&moves->nodes[2 * node.index + 1], &move->change);
    }
}

static void move_range(const SubtreeMoves *moves, MoveNode node, int64_t first, int64_t end,
                       const Affine *change) {
    first = first > node.first ? first : node.first;
    end = end < node.first + node.width ? end : node.first + node.width;
    if (first >= end) {
        return;
    }
    if (end - first == node.width) {
        add_move(&moves->nodes[node.index], change);
        return;
    }
    hand_down(moves, node);
    if (node.width == LEAF_WIDTH) {
        move_now(moves, first, end, change);
        return;
    }
    moves->nodes[node.index].holds_any = true;
    move_range(moves, half_of(node, 0), first, end, change);
    move_range(moves, half_of(node, 1), first, end, change);
}

Affine subtree_moves_read(SubtreeMoves *moves, int32_t joint) {
    for (MoveNode node = root_of(moves); moves->nodes[node.index].holds_any;
         node = half_of(node, joint >= node.first + node.width / 2)) {
        hand_down(moves, node);
        if (node.width == LEAF_WIDTH) {
            break;
        }
    }
    return moves->joints[joint];
}

void subtree_moves_swing(SubtreeMoves *moves, int32_t joint, int32_t except_child,
                         const Affine *rotation, Vec3 origin) {
    Affine change = *rotation;
    change.origin =
        vec3_sub(origin, affine_vector(rotation, subtree_moves_read(moves, joint).origin));
    const int32_t end = fk_after(moves->scene, joint);
    if (except_child == NONE) {
        move_range(moves, root_of(moves), joint, end, &change);
    } else {
        move_range(moves, root_of(moves), joint, except_child, &change);
        move_range(moves, root_of(moves), fk_after(moves->scene, except_child), end, &change);
    }
}

static void flush_node(const SubtreeMoves *moves, MoveNode node) {
    if (!moves->nodes[node.index].holds_any) {
        return;
    }
    hand_down(moves, node);
    moves->nodes[node.index].holds_any = false;
    if (node.width > LEAF_WIDTH) {
        flush_node(moves, half_of(node, 0));
        flush_node(moves, half_of(node, 1));
    }
}

void subtree_moves_flush(SubtreeMoves *moves) {
    flush_node(moves, root_of(moves));
}
