#include "compare/movement.h"

#include "base/number.h"
#include "base/plural.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Poses are exact, so any change in the log's last digit is a move. One too small for that digit
 * can still shift the image a little, and must not be blamed on the camera. */
#define LEAST_MOVE_M 0.00005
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
    JointMove farthest;       /* of those that moved in the world */
    JointMove farthest_still; /* of those that moved only in the image */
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

static bool parse_line(const char *line, Position *out) {
    if (!take_number(&line, &out->world.x) || !take_number(&line, &out->world.y) ||
        !take_number(&line, &out->world.z)) {
        return false;
    }
    const bool has_x = take_number(&line, &out->image_px.x);
    out->is_in_view = take_number(&line, &out->image_px.y) && has_x;
    if (*line != ' ') {
        return false;
    }
    out->name = line + 1;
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

static void note_move(const Position *before, const Position *after, Changes *changes) {
    const bool is_in_view = before->is_in_view && after->is_in_view;
    const JointMove move = {after,
                            is_in_view ? vec2_distance(before->image_px, after->image_px) : 0,
                            vec3_distance(before->world, after->world)};
    const bool has_moved = move.distance_m >= LEAST_MOVE_M;
    JointMove *farthest = has_moved ? &changes->farthest : &changes->farthest_still;
    changes->moved_count += has_moved;
    if ((has_moved || move.distance_px >= LEAST_VIEW_CHANGE_PX) &&
        (farthest->joint == NULL || move.distance_px > farthest->distance_px)) {
        *farthest = move;
    }
}

static Changes find_changes(const Positions *before, const Positions *after) {
    Changes changes = {0};
    size_t old = 0;
    size_t fresh = 0;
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
    if (changes->farthest.joint != NULL) {
        const size_t others = changes->moved_count - 1;
        describe_move(changes->farthest, out);
        buffer_printf(out, " (%.4f m)", changes->farthest.distance_m);
        if (others > 0) {
            buffer_printf(out, ", and %zu other joint%s", others, plural((int64_t)others));
        }
    } else if (changes->farthest_still.joint != NULL) {
        buffer_print(out, "the view changed: ");
        describe_move(changes->farthest_still, out);
        buffer_print(out, " in the image, but not in the world");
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

void movement_explain(const JointRecord *before, const JointRecord *after, Buffer *out) {
    Positions old = {0};
    Positions fresh = {0};
    if (parse_record(before, &old) && parse_record(after, &fresh)) {
        const Changes changes = find_changes(&old, &fresh);
        buffer_printf(out, "frame %" PRId64 ": ", after->frame);
        describe(&changes, out);
    }
    free(old.items);
    free(fresh.items);
}
