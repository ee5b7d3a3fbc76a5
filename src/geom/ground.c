#include "geom/ground.h"

/* The thickness of the lowest tile, as a share of its width. */
#define TILE_THICKNESS 0.25

/* One axis of a ray's walk from cell to cell, measured in cells. */
typedef struct {
    double origin, direction, inverse;
    int cell, count;
    double crossing; /* the distance at which the ray leaves the cell */
} Axis;

typedef struct {
    Axis x, z;
    double y_origin, y_direction;
    double from, to; /* the distances between which the ray is within the ground's bounds */
} GridTraversal;

/* The nearest of that many cells. NaN gives the first. */
static inline int cell_at(double position, int count) {
    if (position >= count) {
        return count - 1;
    }
    return position > 0 ? (int)position : 0;
}

/* At shares u and v of the way across a cell. */
static inline double mesh_height(const Ground *ground, int column, int row, double u, double v) {
    const double *back = ground->heights + ground_sample_index(ground, column, row);
    const double *front = ground->heights + ground_sample_index(ground, column, row + 1);
    if (u >= v) {
        return back[0] + u * (back[1] - back[0]) + v * (front[1] - back[1]);
    }
    return back[0] + v * (front[0] - back[0]) + u * (front[1] - front[0]);
}

double ground_height(const Ground *ground, double x, double z) {
    if (!ground_is_uneven(ground)) {
        return 0;
    }
    const double u = clamp((x - ground->left) / ground->cell_x, 0, ground->columns);
    const double v = clamp((z - ground->back) / ground->cell_z, 0, ground->rows);
    const int column = cell_at(u, ground->columns);
    const int row = cell_at(v, ground->rows);
    if (ground->kind == GROUND_TILES) {
        return ground_sample(ground, column, row);
    }
    return mesh_height(ground, column, row, u - column, v - row);
}

double ground_tile_base(const Ground *ground) {
    return ground->lowest - TILE_THICKNESS * lesser(ground->cell_x, ground->cell_z);
}

Bounds ground_bounds(const Ground *ground) {
    const double low = ground->kind == GROUND_TILES ? ground_tile_base(ground) : ground->lowest;
    return (Bounds){{ground->left, low, ground->back},
                    {ground->left + ground->columns * ground->cell_x, ground->highest,
                     ground->back + ground->rows * ground->cell_z}};
}

Vec2 ground_inset(const Ground *ground, double x, double z) {
    const Vec2 within = {x - ground->left, z - ground->back};
    return (Vec2){lesser(within.x, ground->columns * ground->cell_x - within.x),
                  lesser(within.y, ground->rows * ground->cell_z - within.y)};
}

/* Narrows the walk to where origin + distance * direction lies between two values. */
static inline bool narrow(GridTraversal *walk, double origin, double direction, double low,
                          double high) {
    if (direction == 0) {
        return origin >= low && origin <= high;
    }
    const double inverse = 1 / direction;
    const double at_low = (low - origin) * inverse;
    const double at_high = (high - origin) * inverse;
    walk->from = greater(walk->from, lesser(at_low, at_high));
    walk->to = lesser(walk->to, greater(at_low, at_high));
    return walk->from <= walk->to;
}

static inline void axis_enter(Axis *axis, int cell) {
    const int border = axis->direction > 0 ? cell + 1 : cell;
    axis->cell = cell;
    axis->crossing = axis->direction == 0 ? HUGE_VAL : (border - axis->origin) * axis->inverse;
}

static inline bool axis_start(Axis *axis, GridTraversal *walk, double origin, double direction,
                              int count) {
    *axis = (Axis){.origin = origin, .direction = direction, .count = count};
    axis->inverse = direction == 0 ? 0 : 1 / direction;
    return narrow(walk, origin, direction, 0, count);
}

static inline double axis_at(const Axis *axis, double distance) {
    return axis->origin + distance * axis->direction;
}

static bool walk_start(GridTraversal *walk, const Ground *ground, Ray ray, double near,
                       double far) {
    /* The margin keeps a level mesh, or the highest tile, strictly inside the bounds. */
    const double margin = 1e-6 * (ground->cell_x + fabs(ground->lowest) + fabs(ground->highest));
    const double low = ground->kind == GROUND_TILES ? ground_tile_base(ground) : ground->lowest;
    walk->from = near;
    walk->to = far;
    walk->y_origin = ray.origin.y;
    walk->y_direction = ray.direction.y;
    if (!narrow(walk, ray.origin.y, ray.direction.y, low - margin, ground->highest + margin) ||
        !axis_start(&walk->x, walk, (ray.origin.x - ground->left) / ground->cell_x,
                    ray.direction.x / ground->cell_x, ground->columns) ||
        !axis_start(&walk->z, walk, (ray.origin.z - ground->back) / ground->cell_z,
                    ray.direction.z / ground->cell_z, ground->rows)) {
        return false;
    }
    axis_enter(&walk->x, cell_at(axis_at(&walk->x, walk->from), ground->columns));
    axis_enter(&walk->z, cell_at(axis_at(&walk->z, walk->from), ground->rows));
    return isfinite(walk->from) && isfinite(walk->to);
}

/* Where the ray leaves the current cell, or the bounds. */
static inline double walk_exit(const GridTraversal *walk) {
    return clamp(lesser(walk->x.crossing, walk->z.crossing), walk->from, walk->to);
}

/* Moves to the next cell; false at the end. */
static inline bool walk_on(GridTraversal *walk) {
    Axis *axis = walk->x.crossing < walk->z.crossing ? &walk->x : &walk->z;
    const int next = axis->cell + (axis->direction > 0 ? 1 : -1);
    if (!(axis->crossing < walk->to) || next < 0 || next >= axis->count) {
        return false;
    }
    walk->from = greater(walk->from, axis->crossing);
    axis_enter(axis, next);
    return true;
}

static inline double walk_height(const GridTraversal *walk, double distance) {
    return walk->y_origin + distance * walk->y_direction;
}

static inline double mesh_clearance(const Ground *ground, const GridTraversal *walk,
                                    double distance) {
    const double u = axis_at(&walk->x, distance) - walk->x.cell;
    const double v = axis_at(&walk->z, distance) - walk->z.cell;
    return walk_height(walk, distance) - mesh_height(ground, walk->x.cell, walk->z.cell, u, v);
}

/* The ray's height over the mesh is linear between the cells' borders and diagonals. Each value is
 * computed once and carried on, so no change of sign can slip between two triangles. */
static bool mesh_ray(const Ground *ground, GridTraversal *walk, double *distance) {
    const double skew = walk->x.direction - walk->z.direction;
    const double inverse_skew = skew == 0 ? 0 : 1 / skew;
    double last = walk->from;
    double clearance = mesh_clearance(ground, walk, last);
    do {
        const double exit = walk_exit(walk);
        const double offset = (walk->z.origin - walk->z.cell) - (walk->x.origin - walk->x.cell);
        const double stops[2] = {clamp(offset * inverse_skew, last, exit), exit};
        for (int i = 0; i < 2; i++) {
            const double next = mesh_clearance(ground, walk, stops[i]);
            if (clearance * next <= 0 && clearance != next) {
                *distance = mix(last, stops[i], clearance / (clearance - next));
                return true;
            }
            last = stops[i];
            clearance = next;
        }
    } while (walk_on(walk));
    return false;
}

static bool tiles_ray(const Ground *ground, GridTraversal *walk, double near, double *distance) {
    const double base = ground_tile_base(ground);
    bool was_outside = walk->from > near;
    do {
        const double top = ground_sample(ground, walk->x.cell, walk->z.cell);
        const double entry_y = walk_height(walk, walk->from);
        const double exit_y = walk_height(walk, walk_exit(walk));
        if (entry_y > top || entry_y < base) {
            const double face = entry_y > top ? top : base;
            if ((entry_y - face) * (exit_y - face) <= 0) {
                *distance = (face - walk->y_origin) / walk->y_direction;
                return true;
            }
        } else if (was_outside) {
            *distance = walk->from;
            return true;
        }
        was_outside = exit_y > top || exit_y < base;
    } while (walk_on(walk));
    return false;
}

static bool floor_ray(Ray ray, double near, double far, double *distance) {
    if (ray.direction.y == 0) {
        return false;
    }
    const double found = -ray.origin.y / ray.direction.y;
    if (!(found >= near && found <= far)) {
        return false;
    }
    *distance = found;
    return true;
}

bool ground_ray(const Ground *ground, Ray ray_world, double near, double far, double *distance) {
    if (ground->kind == GROUND_NONE) {
        return false;
    }
    if (ground->kind == GROUND_FLOOR) {
        return floor_ray(ray_world, near, far, distance);
    }
    GridTraversal walk;
    if (!walk_start(&walk, ground, ray_world, near, far)) {
        return false;
    }
    return ground->kind == GROUND_MESH ? mesh_ray(ground, &walk, distance)
                                       : tiles_ray(ground, &walk, near, distance);
}
