/* The words of an actor's own block: where it stands, where it goes, and how it looks. */
#include "loader/blocks/cues.h"
#include "loader/statements.h"

#include "loader/blocks/look_block.h"

static void run_at(const Line *line, Actor *actor) {
    Value values[3];
    if (!check_excludes(line, WORD_PATH) || !check_excludes(line, WORD_FLY) ||
        !read_values(line, values) || !check_not_of_stride(line, values, line->count)) {
        return;
    }
    actor->at_exact_height = line->count == 3;
    actor->at[0] = values[0];
    actor->at[1] = actor->at_exact_height ? values[1] : value_of(0);
    actor->at[2] = values[line->count - 1];
}

static void run_closed(const Line *line) {
    Draft *draft = &line->builder->draft;
    if (is_given(draft->closed)) {
        fail(line->builder, line_place(line), "'closed' is given twice");
    }
    draft->closed = line_place(line);
    read_flag(line, &draft->actor.path_is_closed);
}

static bool same_point(Vec2 a, Vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/* Where commas part every value, only the spaces after some of them show how they were meant to be
 * grouped. Without those, a 0 in each place where a height would be does. */
static bool is_written_in_threes(const Line *line, size_t count, const double *numbers) {
    const char *text = line->tree->source->text;
    bool is_spaced_in_threes = count % 3 == 0 && count > 3;
    bool has_heights = is_spaced_in_threes;
    bool is_spaced_evenly = true;
    for (size_t i = 1; i < count; i++) {
        const char before = text[line_phrase(line, i)->offset - 1];
        const bool is_spaced = before != ',';
        is_spaced_in_threes &= is_spaced == (i % 3 == 0);
        is_spaced_evenly &= line_phrase(line, i)->separator == line_phrase(line, 1)->separator &&
                            is_spaced == (text[line_phrase(line, 1)->offset - 1] != ',');
        has_heights &= i % 3 != 1 || numbers[i] == 0;
    }
    return is_spaced_in_threes || (is_spaced_evenly && has_heights);
}

static double *read_coordinates(const Line *line, size_t count, size_t dimensions) {
    double *numbers = builder_alloc(line->builder, count, sizeof *numbers);
    if (numbers == NULL || !check_points(line, count, dimensions)) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_number(line, i, &numbers[i])) {
            return NULL;
        }
    }
    return numbers;
}

/* A point that repeats the one before it adds nothing, and would make a leg with no direction. */
static bool read_waypoints(const Line *line, size_t count, Span *path) {
    Builder *builder = line->builder;
    Scene *scene = builder->scene;
    const double *numbers = read_coordinates(line, count, 2);
    if (numbers == NULL) {
        return false;
    }
    if (is_written_in_threes(line, count, numbers)) {
        diag_warning(builder->diags, value_place(line, 0),
                     "this looks like %zu points of X Y Z, but is read as %zu points of X Z",
                     count / 3, count / 2);
        diag_hint(builder->diags, "write %s %g %g, %g %g; or 'fly' through points with heights",
                  line_word(line), numbers[0], numbers[2], numbers[3], numbers[5]);
    }
    *path = (Span){.first = (int32_t)scene->waypoints.count};
    for (size_t i = 0; i < count; i += 2) {
        const Vec2 point = {numbers[i], numbers[i + 1]};
        if (i > 0 && same_point(point, scene->waypoints.items[scene->waypoints.count - 1])) {
            continue;
        }
        if (!BUILDER_PUSH(builder, &scene->waypoints, point)) {
            return false;
        }
        path->count++;
    }
    return true;
}

static bool read_flight(const Line *line, size_t count, Span *flight) {
    Scene *scene = line->builder->scene;
    const double *numbers = read_coordinates(line, count, 3);
    *flight = (Span){.first = (int32_t)scene->flight_points.count};
    for (size_t i = 0; numbers != NULL && i < count; i += 3) {
        const Vec3 point = {numbers[i], numbers[i + 1], numbers[i + 2]};
        if (i > 0 &&
            vec3_distance(point, scene->flight_points.items[scene->flight_points.count - 1]) == 0) {
            continue;
        }
        if (!BUILDER_PUSH(line->builder, &scene->flight_points, point)) {
            return false;
        }
        flight->count++;
    }
    return numbers != NULL;
}

/* A `path` or a `fly`: its points, and then `closed` as a last value or in its block. */
static void run_way(const Line *line, bool (*read)(const Line *, size_t, Span *), size_t dimensions,
                    Span *points) {
    Draft *draft = &line->builder->draft;
    const Symbol *last = plain_name(line, line->count - 1);
    const bool ends_closed =
        last != NULL && symbol_is(last, "closed") &&
        (line->count % dimensions == 1 || !scope_find(line->builder->scope, last, false));
    const size_t count = line->count - ends_closed;
    Block block = {.vocabulary = VOCABULARY(WORDS(PATH)), .run = run_closed};
    if (!check_excludes(line, WORD_AT) || !check_excludes(line, WORD_CHASE) ||
        !check_excludes(line, line->word->id == WORD_FLY ? WORD_PATH : WORD_FLY) ||
        !read(line, count, points)) {
        return;
    }
    if (points->count < 2) {
        fail(line->builder, line_place(line), "a %s needs at least two different points",
             line_word(line));
        return;
    }
    if (ends_closed) {
        draft->closed = value_place(line, count);
        draft->actor.path_is_closed = true;
    }
    block_run(line, &block);
}

void run_route(const Line *line) {
    Draft *draft = &line->builder->draft;
    Actor *actor = &draft->actor;
    switch (line->word->id) {
    case WORD_AT:
        run_at(line, actor);
        break;
    case WORD_HEADING:
        draft->heading = line_place(line);
        (void)(read_value(line, 0, &actor->heading_deg) &&
               check_not_of_stride(line, &actor->heading_deg, 1));
        break;
    case WORD_PATH:
        run_way(line, read_waypoints, 2, &actor->path);
        break;
    case WORD_FLY:
        run_way(line, read_flight, 3, &actor->flight);
        break;
    case WORD_GO: {
        Span points;
        if (read_waypoints(line, line->count, &points)) {
            run_go(line, points);
        }
        break;
    }
    case WORD_FACE:
        run_face(line);
        break;
    case WORD_CLOSED:
        run_closed(line);
        break;
    case WORD_CHASE:
        (void)(check_excludes(line, WORD_PATH) && check_excludes(line, WORD_FLY) &&
               read_target(line, LINK_CHASE, draft->index, &actor->chase) &&
               check_not_of_stride(line, actor->chase.at, 3));
        break;
    case WORD_LOOK_AT:
        draft->look_at = line_place(line);
        run_look_at(line);
        break;
    case WORD_OPACITY:
    case WORD_TINT:
        run_actor_look(line);
        break;
    case WORD_APPEAR:
        read_number(line, 0, &actor->appear_s);
        break;
    case WORD_SCALE:
        draft->scale = value_place(line, 0);
        (void)(read_value(line, 0, &actor->scale) && check_not_of_stride(line, &actor->scale, 1));
        break;
    default:
        draft->has_color = read_changing_color(line, 0, &draft->color, &draft->channels);
    }
}

/* A flier's legs, if it has any, stay as they are posed. */
static void flight_finish(Builder *builder) {
    Actor *actor = &builder->draft.actor;
    const Vec3 *points = builder->scene->flight_points.items + actor->flight.first;
    if (actor->path_is_closed && vec3_distance(points[0], points[actor->flight.count - 1]) == 0) {
        actor->flight.count--;
    }
    actor->at_exact_height = true;
    actor->stays = false;
    actor->gait = (Gait){.kind = GAIT_NONE};
    builder->scene->legs.count -= (size_t)actor->legs.count;
    actor->legs.count = 0;
}

static void warn_of_skating(Builder *builder) {
    const Draft *draft = &builder->draft;
    const Actor *actor = &draft->actor;
    if (actor->clip != NULL && is_given(draft->own_speed) &&
        (!value_is_constant(actor->speed) || actor->speed.constant != 0)) {
        diag_warning(builder->diags, draft->own_speed,
                     "'speed' slides the whole clip along, so its feet will skate");
        diag_hint(builder->diags, "to play the clip faster or slower, give it a 'rate'");
    }
}

void placement_finish(Builder *builder) {
    Draft *draft = &builder->draft;
    Actor *actor = &draft->actor;
    const Vec2 *waypoints = builder->scene->waypoints.items;
    const Span path = actor->path;
    if (actor->flight.count > 0) {
        flight_finish(builder);
    } else if (actor->path_is_closed && path.count == 0) {
        fail(builder, draft->closed, "'closed' needs a 'path' or a 'fly'");
    } else if (actor->path_is_closed &&
               same_point(waypoints[path.first], waypoints[path.first + path.count - 1])) {
        actor->path.count--;
    }
    if (draft->gaze.name != NULL) {
        actor->gaze_joint = find_own_joint(builder, &draft->gaze);
    } else if (is_given(draft->look_at)) {
        fail(builder, draft->look_at, "'%s' has no head for 'look_at' to turn", actor->name);
        diag_hint(builder->diags, "name the joint to turn with 'gaze JOINT'");
    }
    if (builder->legs.count > 0 && !value_is_constant(actor->scale)) {
        fail(builder, draft->scale, "the scale of an actor with legs cannot change with time");
    }
    cues_finish(builder);
    warn_of_skating(builder);
    if ((path.count > 0 || actor->flight.count > 0) && is_given(draft->heading)) {
        diag_warning(builder->diags, draft->heading,
                     "an actor faces along its path, so 'heading' has no effect");
    }
}
