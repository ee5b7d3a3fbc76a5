#include "export/cell_check.h"

#include "draw/polygon2.h"

#include <inttypes.h>
#include <stdlib.h>

static const double LEAST_SHARE = 0.15; /* of a cell's side, that a fitted subject should span */

typedef struct {
    int64_t cells, lost_cells;
    double most_share; /* of a cell's width or height */
} ActorInCells;

struct CellCheck {
    const Turntable *table;
    Pose *cell;
    ActorInCells actors[];
};

CellCheck *cell_check_create(const Turntable *table) {
    CellCheck *check = calloc(1, sizeof *check + table->scene->actors.count * sizeof(ActorInCells));
    Pose *cell = pose_create(table->scene);
    if (check == NULL || cell == NULL) {
        free(check);
        pose_destroy(cell);
        return NULL;
    }
    check->table = table;
    check->cell = cell;
    return check;
}

void cell_check_destroy(CellCheck *check) {
    if (check != NULL) {
        pose_destroy(check->cell);
        free(check);
    }
}

/* Of the corners, ahead of the camera, of the box round the actor. */
static Rect image_bounds(const Scene *scene, const Pose *cell, Span shapes) {
    Bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        const PlacedSolid placed = pose_solid(scene, cell, (size_t)i);
        box = bounds_join(box, solid_bounds(&placed));
    }
    Rect bounds = RECT_EMPTY;
    for (unsigned corner = 0; corner < 8; corner++) {
        const Vec3 point = {(corner & 1U) != 0 ? box.high.x : box.low.x,
                            (corner & 2U) != 0 ? box.high.y : box.low.y,
                            (corner & 4U) != 0 ? box.high.z : box.low.z};
        Vec2 point_px;
        if (camera_project(&cell->camera, point, &point_px)) {
            bounds = rect_around(bounds, (Rect){point_px, point_px});
        }
    }
    return bounds;
}

void cell_check_study(CellCheck *check, const Pose *pose) {
    const Scene *scene = check->table->scene;
    const Vec2 size = {scene->width, scene->height};
    for (int direction = 0; direction < check->table->directions; direction++) {
        turntable_pose_cell(check->table, pose, direction, check->cell);
        for (size_t i = 0; i < scene->actors.count; i++) {
            if (!check->cell->exists[i] || scene->actors.items[i].shapes.count == 0) {
                continue;
            }
            const Rect bounds = image_bounds(scene, check->cell, scene->actors.items[i].shapes);
            const Vec2 span = vec2_sub(bounds.high, bounds.low);
            ActorInCells *seen = &check->actors[i];
            seen->cells++;
            seen->lost_cells += !rect_meets(bounds, (Rect){{0, 0}, size});
            seen->most_share = greater(seen->most_share, greater(span.x / size.x, span.y / size.y));
        }
    }
}

static void warn_of_lost(const CellCheck *check, int32_t index, Diagnostics *diags) {
    const Turntable *table = check->table;
    const Actor *actor = &table->scene->actors.items[index];
    const ActorInCells *seen = &check->actors[index];
    diag_warning(diags, actor->place,
                 "'%s' lies outside %" PRId64 " of the sheet's %" PRId64 " cells", actor->name,
                 seen->lost_cells, seen->cells);
    if (index != table->subject) {
        diag_hint(diags, "the sheet is about '%s': --actor draws one actor alone",
                  table->scene->actors.items[table->subject].name);
    } else {
        diag_hint(diags, "a sheet's camera stays where it starts: leave out its position, and it "
                         "is fitted to the cells");
    }
}

void cell_check_warn(const CellCheck *check, Diagnostics *diags) {
    const Turntable *table = check->table;
    const Scene *scene = table->scene;
    size_t shown = 0;
    for (int32_t i = 0; i < (int32_t)scene->actors.count; i++) {
        shown += check->actors[i].cells > 0;
        if (check->actors[i].lost_cells > 0) {
            warn_of_lost(check, i, diags);
        }
    }
    const ActorInCells *subject = &check->actors[table->subject];
    const Actor *actor = &scene->actors.items[table->subject];
    if (subject->cells > 0 && subject->most_share < LEAST_SHARE && !scene->camera.has_position &&
        !scene->camera.is_ortho) {
        diag_warning(diags, actor->place, "'%s' spans only %.0f%% of a cell, since %s", actor->name,
                     100 * subject->most_share,
                     shown > 1 ? "the cells hold the other actors too"
                               : "its joints travel far from its origin");
        diag_hint(diags, "%s",
                  shown > 1
                      ? "--actor draws one actor alone"
                      : "move the actor with 'at', 'speed' or 'path', which a sheet takes out");
    }
}
