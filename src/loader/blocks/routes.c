/* The words of an actor's own block: where it stands, where it goes, and how it looks. */
#include "loader/statements.h"

#include "loader/blocks/look_block.h"

static void run_at(const Line *line, Actor *actor) {
    Value values[3];
    if (!check_excludes(line, WORD_PATH) || !read_values(line, values) ||
        !check_not_of_stride(line, values, line->count)) {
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

/* A point that repeats the one before it adds nothing, and would make a leg with no direction. */
static bool read_waypoints(const Line *line, size_t count, Span *path) {
    Scene *scene = line->builder->scene;
    *path = (Span){.first = (int32_t)scene->waypoints.count};
    for (size_t i = 0; i < count; i += 2) {
        Vec2 point;
        if (!read_number(line, i, &point.x) || !read_number(line, i + 1, &point.y)) {
            return false;
        }
        if (i > 0 && same_point(point, scene->waypoints.items[scene->waypoints.count - 1])) {
            continue;
        }
        if (!BUILDER_PUSH(line->builder, &scene->waypoints, point)) {
            return false;
        }
        path->count++;
    }
    return path->count >= 2 ||
           fail(line->builder, line_place(line), "a path needs at least two different points");
}

static void run_path(const Line *line, Draft *draft) {
    const Symbol *last = plain_name(line, line->count - 1);
    const bool ends_closed =
        last != NULL && symbol_is(last, "closed") &&
        (line->count % 2 == 1 || !scope_find(line->builder->scope, last, false));
    const size_t count = line->count - ends_closed;
    Block block = {.vocabulary = VOCABULARY(WORDS(PATH)), .run = run_closed};
    if (!check_excludes(line, WORD_AT) || !check_excludes(line, WORD_CHASE) ||
        !check_points(line, count, 2) || !read_waypoints(line, count, &draft->actor.path)) {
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
        run_path(line, draft);
        break;
    case WORD_CLOSED:
        run_closed(line);
        break;
    case WORD_CHASE:
        (void)(check_excludes(line, WORD_PATH) &&
               read_target(line, LINK_CHASE, draft->index, &actor->chase) &&
               check_not_of_stride(line, actor->chase.at, 3));
        break;
    case WORD_LOOK_AT:
        draft->look_at = line_place(line);
        read_target(line, LINK_LOOK_AT, draft->index, &actor->look_at);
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

void placement_finish(Builder *builder) {
    Draft *draft = &builder->draft;
    Actor *actor = &draft->actor;
    const Vec2 *waypoints = builder->scene->waypoints.items;
    const Span path = actor->path;
    if (actor->path_is_closed && path.count == 0) {
        fail(builder, draft->closed, "'closed' needs a 'path'");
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
    if (path.count > 0 && is_given(draft->heading)) {
        diag_warning(builder->diags, draft->heading,
                     "an actor faces along its path, so 'heading' has no effect");
    }
}
