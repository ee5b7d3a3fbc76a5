/* The `ground` statement. Its heights are sampled after the top level has run, when every curve
 * has its keys. */
#include "loader/statements.h"

#include "image/png_read.h"
#include "loader/blocks/look_block.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_CELLS = 4096 * 4096,
    MAX_HEIGHTMAP_PIXELS = 1 << 27,
    LEVEL_CELLS_ACROSS = 160, /* of a ground with a size and no heights */
    DEFAULT_EXTENT = 40
};

static const double DEFAULT_CELL = 0.25;
static const double ROUNDING_ALLOWANCE = 1e-9;
static const double OPERATIONS_PER_TERM = 16; /* sampling is that much cheaper than building */
static const double MAX_HEIGHT = 1e100;

static void run_row(const Line *line) {
    Builder *builder = line->builder;
    GroundDraft *draft = &builder->ground;
    if (draft->tile_columns != 0 && draft->tile_columns != line->count) {
        if (!report_cause_of_count(line)) {
            fail(builder, line_place(line), "this row has %zu tiles, but the first has %zu",
                 line->count, draft->tile_columns);
        }
        return;
    }
    draft->tile_columns = line->count;
    if (draft->tiles.count + line->count > MAX_CELLS) {
        builder->has_stopped = true;
        fail(builder, line_place(line), "the ground is past the limit of 4096 by 4096 cells");
    } else if (!ARRAY_RESERVE(&draft->tiles, draft->tiles.count + line->count)) {
        builder_out_of_memory(builder);
    } else if (read_numbers(line, draft->tiles.items + draft->tiles.count)) {
        draft->tiles.count += line->count;
    }
}

static void run_height(const Line *line, GroundDraft *draft) {
    Builder *builder = line->builder;
    builder->in_height = true;
    const bool is_read = read_value(line, 0, &draft->height);
    builder->in_height = false;
    draft->height_place = value_place(line, 0);
    if (is_read &&
        (pool_reads(builder->scene->expressions, draft->height) & ~(unsigned)READS_GROUND) != 0) {
        fail_value(builder, draft->height_place, "the ground's height cannot change with time");
    }
}

static void run_tiles_word(const Line *line) {
    if (!check_excludes(line, WORD_HEIGHT) || !check_excludes(line, WORD_ROW)) {
        return;
    }
    if (line->word->id == WORD_ROW) {
        run_row(line);
    } else {
        line->builder->ground.height_is_of_tiles = true;
        run_height(line, &line->builder->ground);
    }
}

static void run_form(const Line *line, GroundDraft *draft) {
    const Symbol *path = NULL;
    Block rows = {.vocabulary = VOCABULARY(WORDS(TILES)), .run = run_tiles_word};
    if (!check_excludes(line, WORD_HEIGHT) || !check_excludes(line, WORD_HEIGHTMAP) ||
        !check_excludes(line, WORD_TILES)) {
        return;
    }
    if (line->word->id == WORD_HEIGHT) {
        run_height(line, draft);
    } else if (line->word->id == WORD_HEIGHTMAP) {
        if (read_path(line, 0, &path) && read_given(line, 1, &draft->heightmap)) {
            draft->heightmap_path = path->text;
            draft->heightmap.place = value_place(line, 0);
        }
    } else if (block_run(line, &rows) && !rows.given[WORD_ROW] && !rows.given[WORD_HEIGHT]) {
        fail(line->builder, line_place(line),
             "'tiles' needs at least one 'row' of heights, or a 'height'");
    }
}

static void run_ground_word(const Line *line) {
    Scene *scene = line->builder->scene;
    GroundDraft *draft = &line->builder->ground;
    switch (line->word->id) {
    case WORD_CELL:
        read_given(line, 0, &draft->cell);
        break;
    case WORD_SIZE:
        (void)(read_given(line, 0, &draft->width) && read_given(line, 1, &draft->depth));
        break;
    case WORD_COLOR:
        scene->has_ground_color =
            read_backdrop_color(line, 0, &scene->ground_color, &scene->look.ground_channels);
        break;
    default:
        run_form(line, draft);
    }
}

void run_ground(const Line *line) {
    Builder *builder = line->builder;
    GroundDraft *draft = &builder->ground;
    Block block = {.vocabulary = VOCABULARY(WORDS(GROUND)), .run = run_ground_word};
    int option = 0;
    draft->cell.value = DEFAULT_CELL;
    draft->width.value = draft->depth.value = DEFAULT_EXTENT;
    if (line->count == 0) {
        draft->place = block_run(line, &block) ? line_place(line) : NOWHERE;
    } else if (read_option(line, 0, &option) && line->statement->has_block) {
        fail(builder, line_place(line), "'ground none' takes no { block }");
    } else {
        builder->scene->ground.kind = GROUND_NONE;
    }
}

static double cells_across(double extent, double cell) {
    return greater(1, ceil(extent / cell - ROUNDING_ALLOWANCE));
}

/* Lays out the cells over the draft's extent, and returns room for the heights, or NULL. */
static double *lay_out(Builder *builder, GroundKind kind, double columns, double rows) {
    const GroundDraft *draft = &builder->ground;
    if (columns * rows > MAX_CELLS) {
        fail(builder, draft->place,
             "%.15g by %.15g ground cells are past the limit of 4096 by 4096", columns, rows);
        diag_hint(builder->diags, "give a larger 'cell' or a smaller 'size'");
        return NULL;
    }
    Ground *ground = &builder->scene->ground;
    *ground = (Ground){.kind = kind,
                       .columns = (int)columns,
                       .rows = (int)rows,
                       .left = -draft->width.value / 2,
                       .back = -draft->depth.value / 2,
                       .cell_x = draft->width.value / columns,
                       .cell_z = draft->depth.value / rows};
    if (!isnormal(ground->cell_x) || !isnormal(ground->cell_z)) {
        fail(builder, draft->place, "the ground's cells are too small or too large to compute");
        return NULL;
    }
    const size_t extra = kind == GROUND_MESH;
    double *heights =
        builder_alloc(builder, ((size_t)columns + extra) * ((size_t)rows + extra), sizeof *heights);
    ground->heights = heights;
    return heights;
}

static double *lay_out_by_cell(Builder *builder, GroundKind kind, double cell) {
    const GroundDraft *draft = &builder->ground;
    return lay_out(builder, kind, cells_across(draft->width.value, cell),
                   cells_across(draft->depth.value, cell));
}

/* A mesh has a height at each corner of its cells, and tiles have one at each centre. */
static bool sample_row(Builder *builder, Evaluator *evaluator, int row, double *heights) {
    const Ground *ground = &builder->scene->ground;
    const int extra = ground->kind == GROUND_MESH;
    const double inset = extra ? 0 : 0.5;
    const double z = ground->back + (row + inset) * ground->cell_z;
    heights += ground_sample_index(ground, 0, row);
    evaluator_set(evaluator, INPUT_Z, z);
    for (int column = 0; column < ground->columns + extra; column++) {
        const double x = ground->left + (column + inset) * ground->cell_x;
        ExprFailure failure;
        evaluator_set(evaluator, INPUT_X, x);
        heights[column] = value_get(evaluator, builder->ground.height);
        if (evaluator_take_failure(evaluator, &failure)) {
            return fail(builder, failure.place, "the height is not finite at x = %g, z = %g: %s", x,
                        z, failure.cause);
        }
    }
    return true;
}

static bool is_quick_to_sample(const Builder *builder) {
    const Scene *scene = builder->scene;
    const ExprPool *pool = scene->expressions;
    double operations = 0;
    for (size_t i = 0; i < pool->nodes.count; i++) {
        operations += pool->nodes.items[i].reads == READS_GROUND;
    }
    return operations * scene->ground.columns * scene->ground.rows <=
           OPERATIONS_PER_TERM * (double)builder->most_work;
}

static bool sample_height(Builder *builder) {
    const Ground *ground = &builder->scene->ground;
    double *heights =
        lay_out_by_cell(builder, builder->ground.height_is_of_tiles ? GROUND_TILES : GROUND_MESH,
                        builder->ground.cell.value);
    if (heights == NULL) {
        return false;
    }
    if (!is_quick_to_sample(builder)) {
        return fail(builder, builder->ground.height_place,
                    "this height is too long a formula for so many cells; give a larger 'cell'");
    }
    Evaluator *evaluator = evaluator_create(builder->scene->expressions);
    bool is_good = evaluator != NULL || builder_out_of_memory(builder);
    for (int row = 0; is_good && row < ground->rows + (ground->kind == GROUND_MESH); row++) {
        is_good = sample_row(builder, evaluator, row, heights);
    }
    evaluator_destroy(evaluator);
    return is_good;
}

/* Bilinear, from 0 for black to 1 for white. */
static double level_at(const GrayImage *image, double x_px, double y_px) {
    const int left = (int)x_px;
    const int top = (int)y_px;
    const int right = left + (left + 1 < image->width);
    const uint16_t *upper = image->levels + (size_t)top * (size_t)image->width;
    const uint16_t *lower = upper + (top + 1 < image->height ? image->width : 0);
    const double along_upper = mix(upper[left], upper[right], x_px - left);
    const double along_lower = mix(lower[left], lower[right], x_px - left);
    return mix(along_upper, along_lower, y_px - top) / UINT16_MAX;
}

/* The reader's message names the file, and is moved to the line that names it. */
static bool read_heightmap(Builder *builder, GrayImage *image) {
    const GroundDraft *draft = &builder->ground;
    Diagnostics problems = {0};
    const bool is_read =
        png_read_gray(draft->heightmap_path, MAX_HEIGHTMAP_PIXELS, image, &problems);
    if (!is_read) {
        fail(builder, draft->heightmap.place, "%s", buffer_text(&problems.items[0].cause));
    }
    if (is_read && image->was_in_color) {
        diag_warning(builder->diags, draft->heightmap.place,
                     "this image is in colour, but only its brightness is read as height");
        diag_hint(builder->diags,
                  "if its heights are packed into red, green and blue (Terrarium, Terrain-RGB) or "
                  "shown as a colour scale, convert it to a 16-bit grey PNG");
    }
    diag_free(&problems);
    return is_read;
}

/* Without `cell`, each pixel is a corner of the mesh. The image's top row has the least z. */
static bool sample_heightmap(Builder *builder) {
    const GroundDraft *draft = &builder->ground;
    const Ground *ground = &builder->scene->ground;
    GrayImage image = {0};
    if (!read_heightmap(builder, &image)) {
        return false;
    }
    const double last_x = image.width - 1;
    const double last_y = image.height - 1;
    double *heights = is_given(draft->cell.place)
                          ? lay_out_by_cell(builder, GROUND_MESH, draft->cell.value)
                          : lay_out(builder, GROUND_MESH, greater(1, last_x), greater(1, last_y));
    for (int row = 0; heights != NULL && row <= ground->rows; row++) {
        for (int column = 0; column <= ground->columns; column++) {
            *heights++ =
                draft->heightmap.value *
                level_at(&image, last_x * column / ground->columns, last_y * row / ground->rows);
        }
    }
    free(image.levels);
    return heights != NULL;
}

static bool place_tiles(Builder *builder) {
    GroundDraft *draft = &builder->ground;
    const size_t rows = draft->tiles.count / draft->tile_columns;
    const double width = (double)draft->tile_columns * draft->cell.value;
    const double depth = (double)rows * draft->cell.value;
    if (!is_given(draft->width.place)) {
        draft->width.value = width;
        draft->depth.value = depth;
    } else if (is_given(draft->cell.place) &&
               fabs(draft->width.value - width) + fabs(draft->depth.value - depth) >
                   ROUNDING_ALLOWANCE * (width + depth)) {
        return fail(builder, draft->width.place,
                    "these tiles cover %g by %g; give them a 'cell' or a 'size', not both", width,
                    depth);
    }
    double *heights = lay_out(builder, GROUND_TILES, (double)draft->tile_columns, (double)rows);
    if (heights != NULL) {
        memcpy(heights, draft->tiles.items, draft->tiles.count * sizeof *heights);
    }
    return heights != NULL;
}

static bool make_heights(Builder *builder) {
    const GroundDraft *draft = &builder->ground;
    if (draft->tiles.count > 0) {
        return place_tiles(builder);
    }
    if (draft->heightmap_path != NULL) {
        return sample_heightmap(builder);
    }
    if (is_given(draft->height_place)) {
        return sample_height(builder);
    }
    if (is_given(draft->width.place)) {
        const double extent = greater(draft->width.value, draft->depth.value);
        return lay_out_by_cell(builder, GROUND_MESH,
                               greater(draft->cell.value, extent / LEVEL_CELLS_ACROSS));
    }
    if (is_given(draft->cell.place)) {
        fail(builder, draft->cell.place, "'cell' needs a 'height', a 'heightmap' or 'tiles'");
    }
    return false;
}

void ground_finish(Builder *builder) {
    Ground *ground = &builder->scene->ground;
    if (!is_given(builder->ground.place) || !make_heights(builder)) {
        return;
    }
    const size_t extra = ground->kind == GROUND_MESH;
    const size_t count = ((size_t)ground->columns + extra) * ((size_t)ground->rows + extra);
    ground->lowest = ground->highest = ground->heights[0];
    for (size_t i = 1; i < count; i++) {
        ground->lowest = lesser(ground->lowest, ground->heights[i]);
        ground->highest = greater(ground->highest, ground->heights[i]);
    }
    if (greater(-ground->lowest, ground->highest) > MAX_HEIGHT) {
        fail(builder, builder->ground.place, "the ground's heights are too large to compute with");
    }
}
