/* Projected, damped least squares. Turning joint i by a small vector d moves the end by d x r,
 * where r runs from the joint to the end. The least turns that take up a miss e are d = r x f, with
 *
 *     (sum of (|r|^2 I - r r^T) + damping I) f = e
 *
 * Each pass makes those turns from the top down, and cuts every bend back to the limit, so what a
 * joint at its limit cannot take falls to the others in the next. The damping grows with the miss,
 * which keeps a pass from overshooting a target out of reach. Every pass is continuous in the
 * target, and so is their result. */
#include "kin/bend_limit.h"

#include "base/elementary.h"
#include "base/quat.h"

enum {
    MAX_PASSES = 400
};

static const double TOLERANCE = 1e-7;     /* of the chain's length */
static const double TIPPING_SHARE = 0.05; /* of the first miss */

typedef struct {
    Vec3 *points;
    const double *lengths;
    size_t link_count;
    SinCos limit;
    Vec3 above;
} LimitedChain;

static Vec3 force_for(const LimitedChain *chain, Vec3 miss) {
    const Vec3 end = chain->points[chain->link_count];
    Affine normal = {0};
    double diagonal = 0;
    for (size_t i = 0; i < chain->link_count; i++) {
        const Vec3 arm = vec3_sub(end, chain->points[i]);
        normal.x = vec3_add_scaled(normal.x, arm, -arm.x);
        normal.y = vec3_add_scaled(normal.y, arm, -arm.y);
        normal.z = vec3_add_scaled(normal.z, arm, -arm.z);
        diagonal += vec3_dot(arm, arm) + vec3_length(miss) * vec3_length(arm);
    }
    normal.x.x += diagonal;
    normal.y.y += diagonal;
    normal.z.z += diagonal;
    Affine inverse = {0};
    affine_invert(&normal, &inverse);
    return affine_vector(&inverse, miss);
}

static Affine small_rotation(Vec3 turn) {
    const double scale = 1 / sqrt(4 + vec3_dot(turn, turn));
    return quat_to_frame((Quat){turn.x * scale, turn.y * scale, turn.z * scale, 2 * scale},
                         (Vec3){0, 0, 0});
}

/* True when a bend had to be cut back. */
static bool turn_joints(const LimitedChain *chain, Vec3 force) {
    Vec3 *points = chain->points;
    const Vec3 end = points[chain->link_count];
    Affine rotation = affine_identity();
    Vec3 joint = points[0]; /* where it was before this pass */
    Vec3 above = chain->above;
    bool was_cut = false;
    for (size_t i = 0; i < chain->link_count; i++) {
        const Affine turn = small_rotation(vec3_cross(vec3_sub(end, joint), force));
        rotation = affine_multiply(&rotation, &turn);
        const Vec3 bone = affine_vector(&rotation, vec3_sub(points[i + 1], joint));
        Vec3 direction = chain->lengths[i] > 0 ? vec3_unit_or(bone, above) : above;
        if (vec3_length(above) > 0 && vec3_dot(direction, above) < chain->limit.cos - 1e-12) {
            const Vec3 side =
                vec3_unit_or(vec3_across(direction, above), vec3_perpendicular(above));
            const Vec3 allowed =
                vec3_add_scaled(vec3_scale(above, chain->limit.cos), side, chain->limit.sin);
            const Affine back = affine_rotation_between(direction, allowed);
            rotation = affine_multiply(&back, &rotation);
            direction = allowed;
            was_cut = true;
        }
        joint = points[i + 1];
        points[i + 1] = vec3_add_scaled(points[i], direction, chain->lengths[i]);
        above = direction;
    }
    return was_cut;
}

/* A chain with a free top joint can always point at its target. */
static void point_at(const LimitedChain *chain, Vec3 target) {
    Vec3 *points = chain->points;
    const Vec3 from = vec3_unit_or(vec3_sub(points[chain->link_count], points[0]), (Vec3){1, 0, 0});
    const Affine swing =
        affine_rotation_between(from, vec3_unit_or(vec3_sub(target, points[0]), from));
    for (size_t i = 1; i <= chain->link_count; i++) {
        points[i] = vec3_add(points[0], affine_vector(&swing, vec3_sub(points[i], points[0])));
    }
}

void bend_limit_solve(Vec3 *points, const double *lengths, size_t link_count, Vec3 target,
                      BendLimit limit) {
    const LimitedChain chain = {points, lengths, link_count, exact_sincos(limit.angle_rad),
                                limit.above};
    double reach = 0;
    for (size_t i = 0; i < link_count; i++) {
        reach += lengths[i];
    }
    if (!turn_joints(&chain, (Vec3){0, 0, 0})) {
        return;
    }
    /* A flat chain that bulges the wrong way for its top joint is balanced there, and would never
     * roll over by itself. A push across its plane tips it; any other hardly moves. */
    const Vec3 across = vec3_cross(limit.above, vec3_sub(target, points[0]));
    if (vec3_length(across) > 0) {
        turn_joints(
            &chain,
            force_for(&chain,
                      vec3_scale(across, TIPPING_SHARE * vec3_distance(target, points[link_count]) /
                                             reach)));
    }
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        if (vec3_length(limit.above) == 0) {
            point_at(&chain, target);
        }
        const Vec3 miss = vec3_sub(target, points[link_count]);
        if (vec3_length(miss) <= TOLERANCE * reach) {
            return;
        }
        turn_joints(&chain, force_for(&chain, miss));
    }
}
