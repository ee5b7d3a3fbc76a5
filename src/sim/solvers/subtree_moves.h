/* Moves of whole subtrees of a pose, put off until a joint is read. A solver on every link of a
 * chain then costs n log n in all, where moving each subtree at once would cost n squared. */
#ifndef KINRENDER_SIM_SOLVERS_SUBTREE_MOVES_H
#define KINRENDER_SIM_SOLVERS_SUBTREE_MOVES_H

#include "sim/rig/pose.h"

typedef struct PendingMove PendingMove;

typedef struct {
    const Scene *scene;
    Affine *joints; /* of the pose at hand; it may be changed only after a flush */
    PendingMove *nodes;
    int64_t width; /* the joints that the root node covers */
} SubtreeMoves;

/* It lives in the arena. False when memory runs out. */
bool subtree_moves_init(SubtreeMoves *moves, Arena *arena, const Scene *scene);

/* Brings one joint of the pose up to date, and returns it. */
Affine subtree_moves_read(SubtreeMoves *moves, int32_t joint);

/* As fk_swing. */
void subtree_moves_swing(SubtreeMoves *moves, int32_t joint, int32_t except_child,
                         const Affine *rotation, Vec3 origin);

/* Brings every joint up to date. */
void subtree_moves_flush(SubtreeMoves *moves);

#endif
