#include "lang/pool.h"

#include "base/elementary.h"
#include "base/random.h"
#include "base/vec.h"

#include <math.h>
#include <stdlib.h>

/* With the sign of the divisor, and never equal to it. */
static double floored_mod(double dividend, double divisor) {
    const double remainder = fmod(dividend, divisor);
    if (remainder == 0 || (remainder < 0) == (divisor < 0)) {
        return remainder + 0.0;
    }
    return remainder + divisor == divisor ? 0 : remainder + divisor;
}

static double compute_unary(Op op, OpDetail detail, double a) {
    switch (op) {
    case OP_NEGATE:
        return 0 - a; /* never a negative zero, which would turn atan2 by a full circle */
    case OP_SIN:
        return exact_sin(a);
    case OP_COS:
        return exact_cos(a);
    case OP_TAN:
        return exact_tan(a);
    case OP_ASIN:
        return exact_asin(a);
    case OP_ACOS:
        return exact_acos(a);
    case OP_SQRT:
        return sqrt(a);
    case OP_EXP:
        return exact_exp(a);
    case OP_LOG:
        return exact_log(a);
    case OP_ABS:
        return fabs(a);
    case OP_FLOOR:
        return floor(a);
    case OP_DEGREES:
        return degrees(a);
    case OP_RADIANS:
        return radians(a);
    case OP_RANDOM:
        return random_at(detail.stream, a);
    default:
        return (double)NAN;
    }
}

double op_compute(Op op, OpDetail detail, double a, double b, double c) {
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return b != 0 ? a / b : (double)NAN;
    case OP_POWER:
        return b == 2 ? a * a : exact_pow(a, b);
    case OP_LESS:
        return a < b;
    case OP_LESS_EQUAL:
        return a <= b;
    case OP_GREATER:
        return a > b;
    case OP_GREATER_EQUAL:
        return a >= b;
    case OP_EQUAL:
        return a == b;
    case OP_NOT_EQUAL:
        return a != b;
    case OP_MIN:
        return lesser(a, b);
    case OP_MAX:
        return greater(a, b);
    case OP_ATAN2:
        return exact_atan2(a, b);
    case OP_MOD:
        return floored_mod(a, b);
    case OP_NOISE:
        return random_noise(detail.stream, a, b);
    case OP_CLAMP:
        return clamp(a, b, c);
    case OP_MIX:
        return mix(a, b, c);
    case OP_SMOOTHSTEP:
        return a == b ? c >= a : smoothstep(a, b, c);
    case OP_WITHIN:
        return a >= b && a <= c ? a : (double)NAN;
    default:
        return compute_unary(op, detail, a);
    }
}

const char *op_failure_cause(Op op, double a, double b) {
    if (((op == OP_DIVIDE || op == OP_MOD) && b == 0) || (op == OP_POWER && a == 0)) {
        return "division by zero";
    }
    if (op == OP_POWER && a < 0 && b != floor(b)) {
        return "a negative number to a fractional power";
    }
    switch (op) {
    case OP_SQRT:
        return "the square root of a negative number";
    case OP_LOG:
        return "the logarithm of zero or of a negative number";
    case OP_ASIN:
    case OP_ACOS:
        return "asin or acos of a number outside -1 to 1";
    default:
        return "a number too large to be finite";
    }
}

unsigned input_reads(int32_t input) {
    if (input >= INPUT_ACTION_TIME) {
        return READS_CLOCK;
    }
    if (input == INPUT_X || input == INPUT_Z) {
        return READS_GROUND;
    }
    return input == INPUT_TIME ? READS_TIME : READS_STRIDE;
}

static Value add_node(ExprPool *pool, ExprNode node) {
    if (pool->nodes.count >= INT32_MAX || !ARRAY_PUSH(&pool->nodes, node)) {
        pool->failed = true;
        return value_of(0);
    }
    return (Value){.node = (int32_t)pool->nodes.count - 1};
}

static Value add_input(ExprPool *pool, int32_t input) {
    pool->input_count = input >= pool->input_count ? input + 1 : pool->input_count;
    const uint8_t reads = (uint8_t)input_reads(input);
    return add_node(pool, (ExprNode){.op = OP_INPUT, .detail.input = input, .reads = reads});
}

ExprPool *pool_create(CurveSampler *sample_curve) {
    ExprPool *pool = calloc(1, sizeof *pool);
    if (pool == NULL) {
        return NULL;
    }
    pool->sample_curve = sample_curve;
    add_node(pool, (ExprNode){.op = OP_CONSTANT});
    for (int32_t input = 0; input < INPUT_FIRST_CLOCK; input++) {
        add_input(pool, input);
    }
    if (pool->failed) {
        pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void pool_destroy(ExprPool *pool) {
    if (pool != NULL) {
        free(pool->nodes.items);
        free(pool);
    }
}

Value pool_input(ExprPool *pool, int32_t input) {
    return input < INPUT_FIRST_CLOCK ? (Value){.node = 1 + input} : add_input(pool, input);
}

static bool is_same_node(const ExprNode *a, const ExprNode *b) {
    return a->op == b->op && a->detail.stream == b->detail.stream && a->source == b->source &&
           a->offset == b->offset && a->operands[0] == b->operands[0] &&
           a->operands[1] == b->operands[1] && a->operands[2] == b->operands[2];
}

/* Each actor of a kind builds the same expressions from the same text. Sharing them keeps a crowd's
 * in the processor's cache, and computes what reads only the time once for all. */
static Value share_node(ExprPool *pool, ExprNode node) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    uint64_t hash = (node.op == OP_CONSTANT ? node.detail.stream : node.op) ^ node.offset;
    for (size_t i = 0; i < COUNT_OF(node.operands); i++) {
        hash = (hash ^ hash >> 32 ^ (uint32_t)node.operands[i]) * golden_ratio;
    }
    int32_t *recent = &pool->recent[hash >> (64 - RECENT_NODE_BITS)];
    if (*recent == 0 || !is_same_node(&pool->nodes.items[*recent], &node)) {
        *recent = add_node(pool, node).node;
    }
    return (Value){.node = *recent};
}

static int32_t node_of(ExprPool *pool, Value value) {
    if (!value_is_constant(value)) {
        return value.node;
    }
    return share_node(pool, (ExprNode){.op = OP_CONSTANT, .detail.number = value.constant}).node;
}

Value pool_apply(ExprPool *pool, Op op, const Value *operands, OpDetail detail, Place place) {
    if (op == OP_IF && value_is_constant(operands[0])) {
        return operands[operands[0].constant != 0 ? 1 : 2];
    }
    const size_t count = op_operand_count(op);
    double numbers[3] = {0};
    bool folds = op != OP_CURVE;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = operands[i].constant;
        folds = folds && value_is_constant(operands[i]);
    }
    if (folds) {
        const double result = op_compute(op, detail, numbers[0], numbers[1], numbers[2]);
        if (isfinite(result)) {
            return value_of(result);
        }
    }

    /* A failure on constants becomes a node too, since an `if` may never reach it. */
    ExprNode node = {
        .op = (uint8_t)op, .detail = detail, .source = place.source, .offset = place.offset};
    for (size_t i = 0; i < count; i++) {
        node.operands[i] = node_of(pool, operands[i]);
        const ExprNode *operand = &pool->nodes.items[node.operands[i]];
        node.reads |= operand->reads;
        if (node.fault == 0 && (op != OP_IF || i == 0)) {
            node.fault = operand->fault;
        }
    }
    node.fault = folds ? (int32_t)pool->nodes.count : node.fault;
    node.reads = node.reads != 0 ? node.reads : READS_TIME;
    return share_node(pool, node);
}

unsigned pool_reads(const ExprPool *pool, Value value) {
    return pool->nodes.items[value.node].reads;
}

bool pool_find_fault(const ExprPool *pool, Value value, ExprFailure *failure) {
    const ExprNode *nodes = pool->nodes.items;
    if (nodes[value.node].fault == 0) {
        return false;
    }
    const ExprNode *fault = &nodes[nodes[value.node].fault];
    const double a = nodes[fault->operands[0]].detail.number;
    const double b = nodes[fault->operands[1]].detail.number;
    *failure = (ExprFailure){.place = {fault->source, fault->offset},
                             .cause = op_failure_cause((Op)fault->op, a, b)};
    return true;
}
