/* What every solver is given, and the pieces that they share. */
#ifndef KINRENDER_SIM_SOLVERS_SOLVER_JOB_H
#define KINRENDER_SIM_SOLVERS_SOLVER_JOB_H

#include "sim/rig/world.h"
#include "sim/solvers/continuity.h"
#include "sim/solvers/subtree_moves.h"

/* Working space for the longest chain of a scene, from its top joint down. */
typedef struct {
    int32_t *joints;
    Vec3 *points;
    double *lengths;
} ChainWorkspace;

/* The evaluator stands at the pose's time, and inside the solver's actor. */
typedef struct {
    World *world;
    Pose *pose;
    const RootState *root_state; /* of that actor */
    SolverMoment moment;
    SubtreeMoves moves;
    ChainWorkspace chain;
} SolverJob;

/* The roll of a swing, with the side by which it is measured. */
typedef struct {
    RollMemory roll;
    Vec3 side;
} SwingMemory;

typedef struct SpringJoint SpringJoint;

typedef struct {
    bool needs_steps; /* it must be solved at the next step too */
    TurnMemory turn;
    SwingMemory swing;
    SwingMemory first_bone; /* of a FABRIK chain */
    bool limits_top;        /* an ik's limit holds at its top joint too */
    SpringJoint *springs;
} SolverMemory;

/* As constraints_locate, for joints that earlier solvers have moved. */
bool job_locate(SolverJob *job, int32_t actor, const Target *target, Vec3 *found);

/* Fills the workspace with a solver's chain, as it is posed. */
void job_gather_chain(SolverJob *job, const Solver *solver);

/* Moves the chain's joints to the workspace's points, the first starting from that rotation. */
void job_lay_chain(SolverJob *job, int32_t links, Affine rotation);

/* A frame's rotation, without its scale and shear. */
Affine unit_axes(const Affine *frame);

/* How far a joint turns one unit vector towards another. */
typedef struct {
    const Affine *joint;
    Vec3 from, to;
    double limit; /* radians */
    double weight;
    bool keeps_to_front; /* even at full weight and with no limit, it cannot pass behind */
} JointSwing;

/* The direction that it reaches, with no jump as the target passes behind. */
Vec3 job_swing_direction(const SolverJob *job, SolverMemory *memory, const JointSwing *swing);

/* The radians to roll about `to` after the shortest swing there, so that it does not roll over. */
double job_swing_roll(const SolverJob *job, SolverMemory *memory, SwingMemory *remembered,
                      const JointSwing *swing);

#endif
