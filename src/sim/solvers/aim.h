/* The solvers that turn one joint: `aim`, and the head's `look_at`. */
#ifndef KINRENDER_SIM_SOLVERS_AIM_H
#define KINRENDER_SIM_SOLVERS_AIM_H

#include "sim/solvers/solver_job.h"

void aim_solve(SolverJob *job, const Solver *solver, SolverMemory *memory, double weight);

/* Turns an actor's head by all its gazes, with a memory for each of the scene's. No moves may be
 * pending. True when it must be solved at the next step too. */
bool gaze_solve(SolverJob *job, int32_t index, TurnMemory *memories);

#endif
