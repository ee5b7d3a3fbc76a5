/* A number of the scene language, which is a constant or a compiled expression. */
#ifndef KINRENDER_LANG_VALUE_H
#define KINRENDER_LANG_VALUE_H

#include "base/diag.h"

/* What an expression can read besides constants. Clock n of the scene is INPUT_FIRST_CLOCK + n. */
typedef enum {
    INPUT_TIME,
    INPUT_X, /* x and z: in a ground's height only */
    INPUT_Z,
    INPUT_CYCLE, /* cycle to jumping: of the actor whose values are being evaluated */
    INPUT_PACE,
    INPUT_TRAVEL,
    INPUT_RUNNING,
    INPUT_RUN_INDEX,
    INPUT_JUMPING,
    INPUT_ACTION_TIME, /* what `t` stands for inside an action */
    INPUT_FIRST_CLOCK,
} Input;

/* A number that may vary. A zeroed Value is the constant 0. */
typedef struct {
    double constant;
    int32_t node; /* in the pool; 0 for a constant */
} Value;

typedef struct ExprPool ExprPool;

static inline bool value_is_constant(Value value) {
    return value.node == 0;
}

typedef struct {
    Place place;
    const char *cause; /* static text, such as "division by zero" */
    double time;
    const char *rule; /* instead, for a number out of its range */
    double number;
} ExprFailure;

#endif
