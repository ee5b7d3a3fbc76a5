/* Compiled expressions, and their evaluation. The pool is constant once the scene is built; each
 * thread evaluates through an Evaluator of its own, which computes a shared value once. */
#ifndef KINRENDER_LANG_EXPR_H
#define KINRENDER_LANG_EXPR_H

#include "base/diag.h"

/* What an expression can read besides constants. Clock n of the scene is INPUT_FIRST_CLOCK + n. */
typedef enum {
    INPUT_TIME,
    INPUT_X, /* x and z: in a ground's height only */
    INPUT_Z,
    INPUT_CYCLE, /* cycle, pace and travel: of the actor whose values are being evaluated */
    INPUT_PACE,
    INPUT_TRAVEL,
    INPUT_FIRST_CLOCK,
} Input;

/* A number that may vary. A zeroed Value is the constant 0. */
typedef struct {
    double constant;
    int32_t node; /* in the pool; 0 for a constant */
} Value;

typedef struct ExprPool ExprPool;
typedef struct Evaluator Evaluator;

static inline bool value_is_constant(Value value) {
    return value.node == 0;
}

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

typedef struct {
    Place place;
    const char *cause; /* static text, such as "division by zero" */
    double time;
    const char *rule; /* instead, for a number out of its range */
    double number;
} ExprFailure;

/* Returns false. */
bool failure_report(const ExprFailure *failure, Diagnostics *diags);

/* Hands over the first failure since the last call; false for none. */
bool evaluator_take_failure(Evaluator *evaluator, ExprFailure *failure);

#endif
