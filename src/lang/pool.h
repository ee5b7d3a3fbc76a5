/* Building expressions. An operation on constants is done at once; any other adds a node to the
 * pool, after its operands, so that a value used twice is one node and is computed once. */
#ifndef KINRENDER_LANG_POOL_H
#define KINRENDER_LANG_POOL_H

#include "base/array.h"
#include "lang/value.h"

typedef enum {
    OP_CONSTANT,
    OP_INPUT,
    /* Of one operand. */
    OP_NEGATE,
    OP_SIN,
    OP_COS,
    OP_TAN,
    OP_ASIN,
    OP_ACOS,
    OP_SQRT,
    OP_EXP,
    OP_LOG,
    OP_ABS,
    OP_FLOOR,
    OP_DEGREES,
    OP_RADIANS,
    OP_RANDOM,
    OP_CURVE,
    /* Of two. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_MIN,
    OP_MAX,
    OP_ATAN2,
    OP_MOD,
    OP_NOISE,
    /* Of three. */
    OP_CLAMP,
    OP_MIX,
    OP_SMOOTHSTEP,
    OP_WITHIN, /* its first operand, and a failure where that is outside the other two */
    OP_IF,
} Op;

/* What a value depends on, as bits. */
enum {
    READS_TIME = 1,
    READS_GROUND = 2, /* x or z */
    READS_STRIDE = 4, /* cycle, pace or travel */
    READS_CLOCK = 8,
    READS_COMBINATIONS = 16
};

typedef union {
    double number;     /* OP_CONSTANT */
    int32_t input;     /* OP_INPUT */
    uint64_t stream;   /* OP_RANDOM and OP_NOISE */
    const void *curve; /* OP_CURVE */
    const char *rule;  /* OP_WITHIN, such as "'focal' must be above 0" */
} OpDetail;

typedef struct {
    OpDetail detail;
    const Source *source;
    uint32_t offset;
    int32_t operands[3]; /* 0 past the last */
    int32_t fault;       /* an operation on constants that is sure to be reached and to fail */
    uint8_t op, reads;
} ExprNode;

enum {
    RECENT_NODE_BITS = 16
};

typedef double CurveSampler(const void *curve, double time);

struct ExprPool {
    ARRAY(ExprNode) nodes; /* the first is the constant 0 */
    /* nodes by their hash, to find one that is built again */
    int32_t recent[1 << RECENT_NODE_BITS];
    int32_t input_count;
    CurveSampler *sample_curve;
    bool failed; /* memory ran out, and values built since are wrong */
};

/* NULL when memory runs out. */
ExprPool *pool_create(CurveSampler *sample_curve);
void pool_destroy(ExprPool *pool);

static inline size_t op_operand_count(Op op) {
    return op >= OP_CLAMP ? 3 : op >= OP_ADD ? 2 : op >= OP_NEGATE;
}

static inline Value value_of(double constant) {
    return (Value){.constant = constant};
}

Value pool_input(ExprPool *pool, int32_t input);

/* A curve is never sampled here, so its keys may come later. */
Value pool_apply(ExprPool *pool, Op op, const Value *operands, OpDetail detail, Place place);

unsigned pool_reads(const ExprPool *pool, Value value);

/* True for a value that fails whatever the inputs are. */
bool pool_find_fault(const ExprPool *pool, Value value, ExprFailure *failure);

/* The arithmetic that folding and evaluating share. A result that is not finite is a failure. */
double op_compute(Op op, OpDetail detail, double a, double b, double c);
const char *op_failure_cause(Op op, double a, double b);

unsigned input_reads(int32_t input);

#endif
