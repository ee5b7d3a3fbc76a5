/* Compiled expressions, and their evaluation. The pool is constant once the scene is built; each
 * thread evaluates through an Evaluator of its own, which computes a shared value once. */
#ifndef KINRENDER_LANG_EXPR_H
#define KINRENDER_LANG_EXPR_H

#include "lang/value.h"

typedef struct Evaluator Evaluator;

/* Every input starts at 0. NULL when memory runs out. */
Evaluator *evaluator_create(const ExprPool *pool);
void evaluator_destroy(Evaluator *evaluator);

/* Takes constant time. */
void evaluator_set(Evaluator *evaluator, int32_t input, double number);

/* Always finite: a result that is not gives 0, and is remembered as a failure. */
double evaluator_run(Evaluator *evaluator, int32_t node);

static inline double value_get(Evaluator *evaluator, Value value) {
    return value_is_constant(value) ? value.constant : evaluator_run(evaluator, value.node);
}

/* Returns false. */
bool failure_report(const ExprFailure *failure, Diagnostics *diags);

/* Hands over the first failure since the last call; false for none. */
bool evaluator_take_failure(Evaluator *evaluator, ExprFailure *failure);

#endif
