/* Damped least squares. With the error e and the Jacobian J of the end by the drivers, a step is
 *
 *     J' (J J' + d I)^-1 e,    d = DAMPING |e|^2 + LEAST_DAMPING.
 *
 * Far from the goal or near a singular pose the damping keeps steps short, and near the goal it
 * fades, so that the last steps are Newton's (Sugihara's choice). Lengths count in the chain's own
 * length, so that they weigh like angles. A driver at a limit drops out of a step that would push
 * it further. */
#include "kin/axis_chain.h"

enum {
    PLACE_ROWS = 3,
    MOST_ROWS = 6,
    MOST_STEPS = 80
};

static const double DAMPING = 0.5;
static const double LEAST_DAMPING = 1e-6;
static const double CLOSE_ENOUGH = 1e-9;
static const double TURN_WEIGHT = 0.3; /* of a radian, against the chain's length */

typedef struct {
    size_t rows;
    double error[MOST_ROWS];
    double columns[AXIS_CHAIN_MOST_JOINTS][MOST_ROWS]; /* for each driver */
} Linearization;

/* Each joint's motion is about its starting axis, and those nearer the base come after it. */
static Affine pose_chain(const AxisChain *chain, AxisJoint *moved) {
    Affine motion = affine_identity();
    for (size_t i = 0; i < chain->joint_count; i++) {
        const AxisJoint *joint = &chain->joints[i];
        const double amount = joint->gear * chain->drivers[joint->driver].change;
        moved[i] = *joint;
        moved[i].point = affine_point(&motion, joint->point);
        moved[i].axis = affine_vector(&motion, joint->axis);
        const Affine own = axis_joint_motion(joint, amount);
        motion = affine_multiply(&motion, &own);
    }
    return affine_multiply(&motion, &chain->end);
}

Affine axis_joint_motion(const AxisJoint *joint, double amount) {
    if (joint->slides) {
        return affine_translation(vec3_scale(joint->axis, amount));
    }
    Affine turn = affine_rotation(joint->axis, amount);
    turn.origin = vec3_sub(joint->point, affine_vector(&turn, joint->point));
    return turn;
}

static void add_rows(double *rows, Vec3 v, double factor) {
    rows[0] += factor * v.x;
    rows[1] += factor * v.y;
    rows[2] += factor * v.z;
}

/* The axis times the sine of the turn from one set of axes to another. */
static Vec3 turn_between(const Affine *from, const Affine *to) {
    return vec3_scale(vec3_add(vec3_add(vec3_cross(from->x, to->x), vec3_cross(from->y, to->y)),
                               vec3_cross(from->z, to->z)),
                      0.5);
}

static void linearize(const AxisChain *chain, Vec3 target, const Affine *axes, double length,
                      Linearization *out) {
    AxisJoint moved[AXIS_CHAIN_MOST_JOINTS];
    const Affine end = pose_chain(chain, moved);
    *out = (Linearization){.rows = axes != NULL ? MOST_ROWS : PLACE_ROWS};
    add_rows(out->error, vec3_sub(target, end.origin), 1 / length);
    if (axes != NULL) {
        add_rows(out->error + PLACE_ROWS, turn_between(&end, axes), TURN_WEIGHT);
    }
    for (const AxisJoint *joint = moved; joint < moved + chain->joint_count; joint++) {
        double *column = out->columns[joint->driver];
        const Vec3 lever = vec3_sub(end.origin, joint->point);
        add_rows(column, joint->slides ? joint->axis : vec3_cross(joint->axis, lever),
                 joint->gear / length);
        add_rows(column + PLACE_ROWS, joint->axis, joint->slides ? 0 : joint->gear * TURN_WEIGHT);
    }
}

static double dot_rows(const double *a, const double *b, size_t rows) {
    double sum = 0;
    for (size_t i = 0; i < rows; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* Gauss's elimination, which needs no pivoting since the matrix is positive definite. The last
 * column holds the right side, and then the answer. */
static void solve_in_place(double matrix[MOST_ROWS][MOST_ROWS + 1], size_t rows) {
    for (size_t pivot = 0; pivot < rows; pivot++) {
        for (size_t row = 0; row < rows; row++) {
            const double factor = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
            for (size_t column = pivot; column <= rows; column++) {
                matrix[row][column] -= factor * matrix[pivot][column];
            }
        }
    }
    for (size_t row = 0; row < rows; row++) {
        matrix[row][rows] /= matrix[row][row];
    }
}

static void damped_step(const Linearization *at, size_t count, const bool *is_locked,
                        double *step) {
    const size_t rows = at->rows;
    double matrix[MOST_ROWS][MOST_ROWS + 1] = {{0}};
    for (size_t row = 0; row < rows; row++) {
        matrix[row][row] = DAMPING * dot_rows(at->error, at->error, rows) + LEAST_DAMPING;
        matrix[row][rows] = at->error[row];
        for (size_t driver = 0; driver < count; driver++) {
            for (size_t column = 0; !is_locked[driver] && column < rows; column++) {
                matrix[row][column] += at->columns[driver][row] * at->columns[driver][column];
            }
        }
    }
    solve_in_place(matrix, rows);
    double pull[MOST_ROWS];
    for (size_t row = 0; row < rows; row++) {
        pull[row] = matrix[row][rows];
    }
    for (size_t driver = 0; driver < count; driver++) {
        step[driver] = is_locked[driver] ? 0 : dot_rows(at->columns[driver], pull, rows);
    }
}

static void step_within_limits(const AxisChain *chain, const Linearization *at, double *step) {
    bool is_locked[AXIS_CHAIN_MOST_JOINTS] = {false};
    for (bool has_locked = true; has_locked;) {
        damped_step(at, chain->driver_count, is_locked, step);
        has_locked = false;
        for (size_t i = 0; i < chain->driver_count; i++) {
            const AxisDriver *driver = &chain->drivers[i];
            const bool pushes = (step[i] < 0 && driver->change <= driver->least) ||
                                (step[i] > 0 && driver->change >= driver->most);
            is_locked[i] |= pushes;
            has_locked |= pushes;
        }
    }
}

/* A step that overshoots, as past a limb's full stretch, is taken back and halved. */
static void descend(AxisChain *chain, Vec3 target, const Affine *axes, double length) {
    double from[AXIS_CHAIN_MOST_JOINTS] = {0};
    double step[AXIS_CHAIN_MOST_JOINTS] = {0};
    double best = INFINITY;
    double share = 1;
    for (int count = 0; count < MOST_STEPS; count++) {
        Linearization at;
        linearize(chain, target, axes, length, &at);
        const double miss = sqrt(dot_rows(at.error, at.error, at.rows));
        if (!(miss > CLOSE_ENOUGH) || fabs(best - miss) < CLOSE_ENOUGH * miss) {
            return;
        }
        share = miss < best ? 1 : share / 2;
        if (miss < best) {
            best = miss;
            step_within_limits(chain, &at, step);
            for (size_t i = 0; i < chain->driver_count; i++) {
                from[i] = chain->drivers[i].change;
            }
        }
        const double taken = count + 1 < MOST_STEPS ? share : 0;
        for (size_t i = 0; i < chain->driver_count; i++) {
            AxisDriver *driver = &chain->drivers[i];
            driver->change = clamp(from[i] + taken * step[i], driver->least, driver->most);
        }
    }
}

static double chain_length(const AxisChain *chain) {
    double length = 0;
    for (size_t i = 0; i < chain->joint_count; i++) {
        const Vec3 next =
            i + 1 < chain->joint_count ? chain->joints[i + 1].point : chain->end.origin;
        length += vec3_distance(chain->joints[i].point, next);
    }
    return length > 0 ? length : 1;
}

double axis_chain_solve(AxisChain *chain, Vec3 target, const Affine *axes) {
    const double length = chain_length(chain);
    for (size_t i = 0; i < chain->driver_count; i++) {
        AxisDriver *driver = &chain->drivers[i];
        driver->change = clamp(driver->change, driver->least, driver->most);
    }
    if (axes != NULL) {
        descend(chain, target, axes, length);
        for (AxisDriver *at = chain->drivers; at < chain->drivers + chain->driver_count; at++) {
            at->least = at->only_turns_end ? at->change : at->least;
            at->most = at->only_turns_end ? at->change : at->most;
        }
    }
    descend(chain, target, NULL, length);
    AxisJoint moved[AXIS_CHAIN_MOST_JOINTS];
    return vec3_distance(pose_chain(chain, moved).origin, target);
}
