/* `ik`: two links in closed form, or a longer chain by FABRIK. */
#ifndef KINRENDER_SIM_SOLVERS_IK_H
#define KINRENDER_SIM_SOLVERS_IK_H

#include "sim/solvers/solver_job.h"

/* A chain that rests in line with the bone above it, to within its limit, carries that bone on, so
 * the limit holds at its top joint too. An arm that hangs from a shoulder does not. */
bool ik_limits_top(const Scene *scene, const Solver *solver, const Affine *joints_at_rest);

void ik_solve(SolverJob *job, const Solver *solver, SolverMemory *memory, double weight);

#endif
