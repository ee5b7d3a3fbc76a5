#include "render/ground/skyline.h"

/* In image widths. A camera that looks down sees more directions than a level one. */
static const double SPAN = 1.25;

/* How far inside the outline a cell must lie, so that neither rounding nor a notch between two
 * columns can show it. */
static const double MARGIN_PX = 2;

void skyline_start(Skyline *skyline, const Camera *camera, bool has_foot) {
    skyline->has_foot = has_foot;
    skyline->eye = camera->eye;
    skyline->right = vec3_scale(camera->right, SKYLINE_COLUMNS * camera->focal / SPAN);
    skyline->ahead = (Vec3){camera->right.z, 0, -camera->right.x};
    skyline->margin = (float)lesser(MARGIN_PX / camera_px_per_m(camera, 1), 1);
    for (int column = 0; column < SKYLINE_COLUMNS; column++) {
        skyline->tops[column] = -HUGE_VALF;
        skyline->feet[column] = has_foot ? HUGE_VALF : -HUGE_VALF;
    }
}

SkylinePoint skyline_point(const Skyline *skyline, Vec3 point_world) {
    const Vec3 offset = vec3_sub(point_world, skyline->eye);
    const double distance = vec3_dot(offset, skyline->ahead);
    /* Nearer ground may be clipped away, and steeper ground would lose its digits. */
    if (!(distance > 4 * CAMERA_NEAR_M && fabs(offset.y) < 2 * distance)) {
        return (SkylinePoint){.column = -1};
    }
    const double inverse = 1 / distance;
    const double column = 0.5 * SKYLINE_COLUMNS + vec3_dot(offset, skyline->right) * inverse;
    if (!(column >= 0 && column < SKYLINE_COLUMNS - 1)) {
        return (SkylinePoint){.column = -1};
    }
    return (SkylinePoint){(float)column, (float)(offset.y * inverse)};
}

static inline float lower(float a, float b) {
    return a < b ? a : b;
}

static inline float higher(float a, float b) {
    return a > b ? a : b;
}

static void add_edge(Skyline *skyline, SkylinePoint left, SkylinePoint right) {
    const int first = (int)left.column + 1;
    const int last = (int)right.column;
    if (first > last) {
        return;
    }
    const float slope = (right.height - left.height) / (right.column - left.column);
    for (int column = first; column <= last; column++) {
        const float height = left.height + slope * ((float)column - left.column);
        skyline->tops[column] = higher(skyline->tops[column], height);
        skyline->feet[column] = lower(skyline->feet[column], height);
    }
}

static SkylineSight sight_of(const Skyline *skyline, SkylinePoint least, SkylinePoint most) {
    const int first = (int)least.column;
    const int last = (int)lesser(most.column + 1, SKYLINE_COLUMNS - 1);
    for (int column = first; skyline->has_foot && column <= last; column++) {
        if (!(skyline->feet[column] < least.height - skyline->margin)) {
            return SKYLINE_ANY_SIDE;
        }
    }
    for (int column = first; column <= last; column++) {
        if (!(skyline->tops[column] > most.height + skyline->margin)) {
            return SKYLINE_UPPER_SIDE;
        }
    }
    return SKYLINE_NO_SIDE;
}

SkylineSight skyline_pass(Skyline *skyline, const SkylinePoint corners[4]) {
    SkylinePoint least = corners[0];
    SkylinePoint most = corners[0];
    for (int i = 1; i < 4; i++) {
        const SkylinePoint at = corners[i];
        least = (SkylinePoint){lower(least.column, at.column), lower(least.height, at.height)};
        most = (SkylinePoint){higher(most.column, at.column), higher(most.height, at.height)};
    }
    if (least.column < 0) {
        return SKYLINE_ANY_SIDE;
    }
    const SkylineSight sight = sight_of(skyline, least, most);
    /* The edges that run to the right are the far ones, and the near ones belong to earlier cells,
     * except at the ground's own edge. */
    for (int i = 0; i < 4 && sight != SKYLINE_NO_SIDE; i++) {
        add_edge(skyline, corners[i], corners[(i + 1) % 4]);
        if (sight == SKYLINE_ANY_SIDE) {
            add_edge(skyline, corners[(i + 1) % 4], corners[i]);
        }
    }
    return sight;
}
