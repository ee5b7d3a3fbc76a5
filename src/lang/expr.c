/* Evaluation. Each node keeps its last result and when that was computed. The result holds until
 * one of the kinds of input that the node reads is changed, so a value of time alone survives the
 * move from one actor to the next. An explicit stack lets expressions be of any depth. */
#include "lang/expr.h"

#include "lang/pool.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double number;
    uint64_t computed_at;
} Result;

struct Evaluator {
    const ExprPool *pool;
    Result *results;
    int32_t *stack;
    double *inputs;
    uint64_t now;
    uint64_t changed_at[READS_COMBINATIONS];
    bool has_failure;
    ExprFailure failure;
};

static void forget_results(Evaluator *evaluator, unsigned changed) {
    evaluator->now++;
    for (unsigned reads = 1; reads < READS_COMBINATIONS; reads++) {
        if ((reads & changed) != 0) {
            evaluator->changed_at[reads] = evaluator->now;
        }
    }
}

Evaluator *evaluator_create(const ExprPool *pool) {
    Evaluator *evaluator = calloc(1, sizeof *evaluator);
    if (evaluator == NULL) {
        return NULL;
    }
    evaluator->pool = pool;
    evaluator->results = calloc(pool->nodes.count, sizeof *evaluator->results);
    evaluator->stack = calloc(pool->nodes.count, sizeof *evaluator->stack);
    evaluator->inputs = calloc((size_t)pool->input_count, sizeof *evaluator->inputs);
    if (evaluator->results == NULL || evaluator->stack == NULL || evaluator->inputs == NULL) {
        evaluator_destroy(evaluator);
        return NULL;
    }
    for (size_t i = 0; i < pool->nodes.count; i++) {
        if (pool->nodes.items[i].op == OP_CONSTANT) {
            evaluator->results[i] = (Result){pool->nodes.items[i].detail.number, UINT64_MAX};
        }
    }
    forget_results(evaluator, READS_COMBINATIONS - 1);
    return evaluator;
}

void evaluator_destroy(Evaluator *evaluator) {
    if (evaluator != NULL) {
        free(evaluator->results);
        free(evaluator->stack);
        free(evaluator->inputs);
        free(evaluator);
    }
}

void evaluator_set(Evaluator *evaluator, int32_t input, double number) {
    if (input < evaluator->pool->input_count && evaluator->inputs[input] != number) {
        evaluator->inputs[input] = number + 0.0; /* so that both zeros give the same results */
        forget_results(evaluator, input_reads(input));
    }
}

/* An operand that the node needs and that has no result yet, or 0. */
static int32_t missing_operand(const Evaluator *evaluator, const ExprNode *node) {
    const ExprNode *nodes = evaluator->pool->nodes.items;
    for (int i = 0; i < 3 && node->operands[i] != 0; i++) {
        if (node->op == OP_IF && i > 0 &&
            (evaluator->results[node->operands[0]].number != 0) != (i == 1)) {
            continue;
        }
        const int32_t operand = node->operands[i];
        if (evaluator->results[operand].computed_at < evaluator->changed_at[nodes[operand].reads]) {
            return operand;
        }
    }
    return 0;
}

static double compute(Evaluator *evaluator, const ExprNode *node) {
    const double a = evaluator->results[node->operands[0]].number;
    const double b = evaluator->results[node->operands[1]].number;
    const double c = evaluator->results[node->operands[2]].number;
    double number = 0;
    switch (node->op) {
    case OP_INPUT:
        number = evaluator->inputs[node->detail.input];
        break;
    /* The commonest are spared a call. */
    case OP_ADD:
        number = a + b;
        break;
    case OP_SUBTRACT:
        number = a - b;
        break;
    case OP_MULTIPLY:
        number = a * b;
        break;
    case OP_IF:
        return a != 0 ? b : c;
    case OP_CURVE:
        number = evaluator->pool->sample_curve(node->detail.curve, a);
        break;
    default:
        number = op_compute((Op)node->op, node->detail, a, b, c);
    }
    if (isfinite(number)) {
        return number;
    }
    if (!evaluator->has_failure) {
        evaluator->has_failure = true;
        evaluator->failure = (ExprFailure){.place = {node->source, node->offset},
                                           .cause = op_failure_cause((Op)node->op, a, b),
                                           .time = evaluator->inputs[INPUT_TIME],
                                           .rule = node->op == OP_WITHIN ? node->detail.rule : NULL,
                                           .number = a};
    }
    return 0;
}

double evaluator_run(Evaluator *evaluator, int32_t node) {
    const ExprNode *nodes = evaluator->pool->nodes.items;
    Result *results = evaluator->results;
    if (results[node].computed_at >= evaluator->changed_at[nodes[node].reads]) {
        return results[node].number;
    }
    int32_t current = node;
    for (size_t depth = 0;;) {
        const int32_t missing = missing_operand(evaluator, &nodes[current]);
        if (missing != 0) {
            evaluator->stack[depth++] = current;
            current = missing;
            continue;
        }
        results[current].number = compute(evaluator, &nodes[current]);
        results[current].computed_at = evaluator->now;
        if (depth == 0) {
            return results[node].number;
        }
        current = evaluator->stack[--depth];
    }
}

bool evaluator_take_failure(Evaluator *evaluator, ExprFailure *failure) {
    if (!evaluator->has_failure) {
        return false;
    }
    *failure = evaluator->failure;
    evaluator->has_failure = false;
    /* The zeros that stood in for failures go, so that asking again fails again. */
    forget_results(evaluator, READS_COMBINATIONS - 1);
    return true;
}

bool failure_report(const ExprFailure *failure, Diagnostics *diags) {
    if (failure->rule != NULL) {
        return diag_error(diags, failure->place, "%.6g, at t = %.6g s, is out of range: %s",
                          failure->number, failure->time, failure->rule);
    }
    return diag_error(diags, failure->place, "this value is not finite at t = %.6g s: %s",
                      failure->time, failure->cause);
}
