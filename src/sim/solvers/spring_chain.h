/* `spring`: bones that lag behind their pose, overshoot it and settle on it. */
#ifndef KINRENDER_SIM_SOLVERS_SPRING_CHAIN_H
#define KINRENDER_SIM_SOLVERS_SPRING_CHAIN_H

#include "sim/solvers/solver_job.h"

/* It lives in the arena. False when memory runs out. */
bool spring_chain_init(SolverMemory *memory, Arena *arena, const Solver *solver);

void spring_chain_solve(SolverJob *job, const Solver *solver, SolverMemory *memory, double weight);

#endif
