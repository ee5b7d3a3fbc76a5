/* The statements that make joints and shapes. */
#include "loader/model/meshes.h"
#include "loader/statements.h"

#include "loader/blocks/look_block.h"

#include <assert.h>

static const double DEFAULT_LINE_WIDTH_PX = 2;

typedef struct {
    Shape shape;
    bool has_color;
} ShapeDraft;

static bool is_transform(WordId id) {
    return id >= WORD_TRANSLATE && id <= WORD_SCALE;
}

/* Nothing else adds a transform while a span is growing, so it stays in one piece. */
void add_transform(const Line *line, Span *span) {
    Scene *scene = line->builder->scene;
    Transform transform = {.kind = (TransformKind)(line->word->id - WORD_TRANSLATE)};
    if (!read_values(line, transform.values)) {
        return;
    }
    if (transform.kind == TRANSFORM_SCALE && line->count == 1) {
        transform.values[1] = transform.values[2] = transform.values[0];
    }
    if (span->count == 0) {
        span->first = (int32_t)scene->transforms.count;
    }
    span->count += BUILDER_PUSH(line->builder, &scene->transforms, transform);
}

static void run_shape_word(const Line *line) {
    ShapeDraft *draft = line->block->data;
    switch (line->word->id) {
    case WORD_COLOR:
        draft->has_color =
            read_changing_color(line, 0, &draft->shape.color, &draft->shape.color_channels);
        break;
    case WORD_OPACITY:
        read_opacity(line, &draft->shape.opacity);
        break;
    case WORD_WIRE:
        read_flag(line, &draft->shape.wire);
        break;
    case WORD_GLOW:
        read_flag(line, &draft->shape.glows);
        break;
    case WORD_SOFTEN:
        read_number(line, 0, &draft->shape.softness);
        break;
    case WORD_SOLID:
        read_flag(line, &draft->shape.is_solid);
        break;
    case WORD_WIDTH:
        read_number(line, 0, &draft->shape.width_px);
        break;
    default:
        add_transform(line, &draft->shape.transforms);
    }
}

static bool read_points(const Line *line, Shape *shape) {
    Scene *scene = line->builder->scene;
    shape->points = (Span){(int32_t)scene->points.count, (int32_t)(line->count / 3)};
    if (!check_points(line, line->count, 3)) {
        return false;
    }
    for (size_t i = 0; i < line->count; i += 3) {
        ShapePoint point;
        if (!read_value(line, i, &point.at[0]) || !read_value(line, i + 1, &point.at[1]) ||
            !read_value(line, i + 2, &point.at[2]) ||
            !BUILDER_PUSH(line->builder, &scene->points, point)) {
            return false;
        }
    }
    return true;
}

/* A size that is left out repeats the one before: a sphere's radii, or a capsule's second. */
static bool read_size(const Line *line, Shape *shape) {
    double sizes[3] = {0};
    if (!read_numbers(line, sizes)) {
        return false;
    }
    for (size_t i = line->count; i > 0 && i < 3; i++) {
        sizes[i] = sizes[i - 1];
    }
    shape->solid.size = (Vec3){sizes[0], sizes[1], sizes[2]};
    return true;
}

typedef struct {
    WordId word;
    SolidKind kind;
    bool (*read)(const Line *line, Shape *shape);
} ShapeReader;

static const ShapeReader SHAPE_READERS[] = {
    {WORD_SPHERE, SOLID_ELLIPSOID, read_size},  {WORD_ELLIPSOID, SOLID_ELLIPSOID, read_size},
    {WORD_BOX, SOLID_BOX, read_size},           {WORD_CAPSULE, SOLID_CAPSULE, read_size},
    {WORD_CYLINDER, SOLID_CYLINDER, read_size}, {WORD_POLYGON, SOLID_POLYGON, read_points},
    {WORD_LINE, SOLID_LINE, read_points},       {WORD_MESH, SOLID_MESH, read_mesh},
};

static bool read_shape(const Line *line, Shape *shape) {
    size_t row = 0;
    while (row + 1 < COUNT_OF(SHAPE_READERS) && SHAPE_READERS[row].word != line->word->id) {
        row++;
    }
    assert(SHAPE_READERS[row].word == line->word->id);
    shape->solid.kind = SHAPE_READERS[row].kind;
    return SHAPE_READERS[row].read(line, shape);
}

static void run_shape(const Line *line, const Holder *holder) {
    ShapeDraft draft = {.shape = {.joint = holder->joint, .width_px = DEFAULT_LINE_WIDTH_PX}};
    Block block = {.vocabulary = VOCABULARY(WORDS(TRANSFORMS), WORDS(SHAPE)),
                   .run = run_shape_word,
                   .data = &draft};
    const bool is_read = read_shape(line, &draft.shape);
    if (block_run(line, &block) && is_read) {
        shape_add(line->builder, draft.shape, line_place(line),
                  draft.has_color ? NONE : holder->paint);
    }
}

static bool open_joint(const Line *line, const Symbol *name, const Holder *outer, Holder *inner) {
    Builder *builder = line->builder;
    *inner = (Holder){.paint = paint_add(builder, outer->paint), .joint = NONE};
    if (inner->paint != NONE) {
        inner->joint = joint_add(builder, name, value_place(line, 0), outer->joint, inner->paint);
    }
    return inner->joint != NONE;
}

static Block joint_block(const Builder *builder, Holder *holder) {
    const bool takes_legs = builder->in_creature || builder->in_actor;
    return (Block){.vocabulary =
                       VOCABULARY(WORDS(TRANSFORMS), WORDS(PARTS), [WORDS_LEGS] = takes_legs),
                   .run = run_part,
                   .data = holder};
}

static void run_joint(const Line *line, const Holder *outer) {
    const Symbol *name = NULL;
    Holder inner;
    Block block = joint_block(line->builder, &inner);
    if (read_name(line, 0, true, &name) && open_joint(line, name, outer, &inner)) {
        block_run(line, &block);
    } else {
        lose_names(line);
    }
}

static bool run_end(const Line *line, void *holder) {
    Block block = joint_block(line->builder, holder);
    return block_run(line, &block);
}

static bool run_links(const Line *line, const Symbol *stem, const Symbol *counter, size_t count) {
    Builder *builder = line->builder;
    Holder holder = *(const Holder *)line->block->data;
    for (size_t pass = 0; pass < count; pass++) {
        const Holder outer = holder;
        buffer_clear(&builder->scratch);
        buffer_printf(&builder->scratch, "%s%zu", stem->text, pass);
        const Symbol *name = builder_scratch_symbol(builder);
        Block block = joint_block(line->builder, &holder);
        block.vocabulary.has[WORDS_CHAIN] = true;
        if (name == NULL || !builder_may_go_on(builder, line_place(line)) ||
            !open_joint(line, name, &outer, &holder)) {
            return false;
        }
        holder.is_last_link = pass + 1 == count;
        if (!block_run_pass(line, &block, counter, (double)pass)) {
            return false;
        }
    }
    /* Wherever it is written, the end comes after the last link's own transforms. */
    return holder.end.line.statement == NULL || deferred_run(&holder.end, run_end, &holder);
}

static void run_chain(const Line *line) {
    Builder *builder = line->builder;
    const Symbol *stem = NULL;
    const Symbol *counter = NULL;
    double count = 0;
    if (!read_name(line, 0, true, &stem) || !read_new_name(line, 1, &counter) ||
        !read_number(line, 2, &count) || !builder_has_room(builder, value_place(line, 2), count) ||
        !run_links(line, stem, counter, (size_t)count)) {
        lose_names(line);
    }
}

static void run_joint_transform(const Line *line, const Holder *holder) {
    Builder *builder = line->builder;
    if (holder->has_contents) {
        fail(builder, line_place(line),
             "'%s' comes after a shape or joint, but a joint's transforms come before them",
             line_word(line));
        diag_hint(builder->diags, "move it up, or nest a joint that holds it and what follows");
        return;
    }
    add_transform(line, &builder->scene->joints.items[holder->joint].transforms);
}

void run_part(const Line *line) {
    Holder *holder = line->block->data;
    const WordId id = line->word->id;
    if (is_transform(id)) {
        run_joint_transform(line, holder);
    } else if (id == WORD_COLOR) {
        Color color;
        const Value *channels = NULL;
        if (read_changing_color(line, 0, &color, &channels)) {
            paint_set(line->builder, holder->paint, color, channels);
        }
    } else if (id == WORD_LEG) {
        run_leg(line);
    } else if (id == WORD_END) {
        holder->end = holder->is_last_link ? line_defer(line) : holder->end;
    } else {
        holder->has_contents = true;
        if (id == WORD_JOINT) {
            run_joint(line, holder);
        } else if (id == WORD_CHAIN) {
            run_chain(line);
        } else {
            run_shape(line, holder);
        }
    }
}

void run_attach(const Line *line) {
    Builder *builder = line->builder;
    Draft *draft = &builder->draft;
    Reference reference;
    Holder holder = {.joint = NONE, .paint = NONE};
    Block block = {.vocabulary = VOCABULARY(WORDS(PARTS)), .run = run_part, .data = &holder};
    if (read_reference(line, 0, &reference)) {
        holder.joint = find_own_joint(builder, &reference);
    }
    if (holder.joint != NONE) {
        const int32_t own_index = holder.joint - draft->actor.joints.first;
        holder.paint = paint_add(builder, builder->joint_notes.items[own_index].paint);
    }
    if (holder.paint == NONE) {
        lose_names(line);
        return;
    }
    const int32_t joints_before = draft->actor.joints.count;
    block_run(line, &block);
    draft->has_attached_joints |= draft->actor.joints.count > joints_before;
}
