#include "compare/movement.h"

#include "base/number.h"
#include "base/plural.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Poses are exact, so any change in the log's last digit is a move. Rounding to that digit shifts a
 * point in the image a little, and must not be blamed on the camera. */
#define LEAST_MOVE_M 0.00005
#define ROUNDING_M 0.0003
#define LEAST_VIEW_CHANGE_PX 0.25

typedef struct {
    const char *name; /* not ended by a NUL */
    int name_length;
    Vec3 world;
    Vec2 image_px;
    bool is_in_view;
} Position;

typedef ARRAY(Position) Positions;

typedef struct {
    const Position *joint;
    double distance_px, distance_m;
} JointMove;

typedef struct {
    const Camera *camera;
    JointMove farthest;
    double view_shift_px; /* the most that the change of camera alone moves a point */
    size_t moved_count;
    const Position *added, *removed;
} Changes;

static bool take_number(const char **text, double *number) {
    if (**text != ' ') {
        return false;
    }
    const char *start = *text + 1;
    const size_t length = strspn(start, "-.0123456789");
    *text = start + length;
    number_read(start, length, number);
    return length > 1;
}

/* A point of the view has an empty name. */
static bool parse_line(const char *line, Position *out) {
    if (strncmp(line, JOINT_LOG_VIEW_WORD, strlen(JOINT_LOG_VIEW_WORD)) == 0) {
        line += strlen(JOINT_LOG_VIEW_WORD);
    }
    if (!take_number(&line, &out->world.x) || !take_number(&line, &out->world.y) ||
        !take_number(&line, &out->world.z)) {
        return false;
    }
    const bool has_x = take_number(&line, &out->image_px.x);
    out->is_in_view = take_number(&line, &out->image_px.y) && has_x;
    out->name = line + (*line == ' ');
    out->name_length = (int)strcspn(out->name, "\r\n");
    return true;
}

static int compare_names(const Position *a, const Position *b) {
    const int shorter = a->name_length < b->name_length ? a->name_length : b->name_length;
    const int order = memcmp(a->name, b->name, (size_t)shorter);
    return order != 0 ? order : a->name_length - b->name_length;
}

/* Equal names keep their order in the text. */
static int compare_positions(const void *first, const void *second) {
    const Position *a = first;
    const Position *b = second;
    const int order = compare_names(a, b);
    return order != 0 ? order : (a->name > b->name) - (a->name < b->name);
}

static bool parse_record(const JointRecord *record, Positions *out) {
    const char *end = record->text + record->length;
    for (const char *line = record->text; line < end; line += strcspn(line, "\n") + 1) {
        Position position;
        if (parse_line(line, &position) && !ARRAY_PUSH(out, position)) {
            return false;
        }
    }
    if (out->count > 0) {
        qsort(out->items, out->count, sizeof *out->items, compare_positions);
    }
    return true;
}

/* A point that stood in view, and that the new camera shows elsewhere, proves a change of view. */
static void note_view(const Position *before, Changes *changes) {
    const Camera *camera = changes->camera;
    Vec2 now_px;
    if (!before->is_in_view) {
        return;
    }
    if (!camera_project(camera, before->world, &now_px)) {
        changes->view_shift_px = INFINITY;
        return;
    }
    const bool was_inside = before->image_px.x >= 0 && before->image_px.x <= camera->width &&
                            before->image_px.y >= 0 && before->image_px.y <= camera->height;
    const double shift_px = vec2_distance(before->image_px, now_px);
    const double rounding_px =
        ROUNDING_M * camera_px_per_m(camera, camera_depth(camera, before->world));
    if (was_inside && shift_px >= LEAST_VIEW_CHANGE_PX + rounding_px) {
        changes->view_shift_px = greater(changes->view_shift_px, shift_px);
    }
}

/* Both ends of a move are seen through the new camera, so its length owes nothing to the view. */
static void note_move(const Position *before, const Position *after, Changes *changes) {
    Vec2 from_px;
    const bool is_in_view =
        after->is_in_view && camera_project(changes->camera, before->world, &from_px);
    const JointMove move = {after, is_in_view ? vec2_distance(from_px, after->image_px) : 0,
                            vec3_distance(before->world, after->world)};
    if (move.distance_m < LEAST_MOVE_M) {
        return;
    }
    changes->moved_count++;
    if (changes->farthest.joint == NULL || move.distance_px > changes->farthest.distance_px) {
        changes->farthest = move;
    }
}

/* The points of the view are sorted first. */
static size_t first_joint(const Positions *positions) {
    size_t first = 0;
    while (first < positions->count && positions->items[first].name_length == 0) {
        first++;
    }
    return first;
}

static Changes find_changes(const Positions *before, const Positions *after, const Camera *camera) {
    Changes changes = {.camera = camera};
    for (size_t i = 0; i < before->count; i++) {
        note_view(&before->items[i], &changes);
    }
    size_t old = first_joint(before);
    size_t fresh = first_joint(after);
    while (old < before->count && fresh < after->count) {
        const int order = compare_names(&before->items[old], &after->items[fresh]);
        if (order < 0) {
            changes.removed = &before->items[old++];
        } else if (order > 0) {
            changes.added = &after->items[fresh++];
        } else {
            note_move(&before->items[old++], &after->items[fresh++], &changes);
        }
    }
    changes.removed = old < before->count ? &before->items[old] : changes.removed;
    changes.added = fresh < after->count ? &after->items[fresh] : changes.added;
    return changes;
}

static void describe_move(JointMove move, Buffer *out) {
    buffer_printf(out, "%.*s moved %.*f px", move.joint->name_length, move.joint->name,
                  move.distance_px < 1 ? 2 : 1, move.distance_px);
}

static void describe(const Changes *changes, Buffer *out) {
    if (changes->view_shift_px > 0) {
        buffer_print(out, "the view changed");
        if (isfinite(changes->view_shift_px)) {
            buffer_printf(out, " by up to %.1f px", changes->view_shift_px);
        }
        buffer_print(out, "; ");
    }
    if (changes->farthest.joint != NULL) {
        const size_t others = changes->moved_count - 1;
        describe_move(changes->farthest, out);
        buffer_printf(out, " (%.4f m)", changes->farthest.distance_m);
        if (others > 0) {
            buffer_printf(out, ", and %zu other joint%s", others, plural((int64_t)others));
        }
    } else {
        buffer_print(out, "no joint moved");
    }
    if (changes->added != NULL) {
        buffer_printf(out, "; %.*s is new", changes->added->name_length, changes->added->name);
    }
    if (changes->removed != NULL) {
        buffer_printf(out, "; %.*s is gone", changes->removed->name_length, changes->removed->name);
    }
}

void movement_explain(const JointRecord *before, const JointRecord *after, const Camera *camera,
                      Buffer *out) {
    Positions old = {0};
    Positions fresh = {0};
    if (parse_record(before, &old) && parse_record(after, &fresh)) {
        const Changes changes = find_changes(&old, &fresh, camera);
        buffer_printf(out, "frame %" PRId64 ": ", after->frame);
        describe(&changes, out);
    }
    free(old.items);
    free(fresh.items);
}
