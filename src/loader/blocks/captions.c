/* Captions. What one leaves out follows from the image's size and background, which may come later
 * in the file, so it is marked here as NaN and filled in at the end. */
#include "loader/statements.h"

#include "base/file.h"

#include <math.h>

static const size_t OUTLINE_BYTES_PER_LETTER = 10000;
static const double SIZE_PER_HEIGHT = 1.0 / 20;
static const double MARGIN_PER_HEIGHT = 1.0 / 24;
static const double LINE_SPACING = 1.3;
static const uint32_t DARK_INK = 0x232A35FF;
static const uint32_t LIGHT_INK = 0xF2F4F7FF;
static const float DARK_BACKGROUND_LUMA = 0.35F;

bool read_font(const Line *line, const char **path) {
    const Symbol *found = NULL;
    if (!read_path(line, 0, &found)) {
        return false;
    }
    *path = found->text;
    return file_is_regular(*path) ||
           fail(line->builder, value_place(line, 0), "cannot find the font file %s", *path);
}

static void run_caption_word(const Line *line) {
    Caption *caption = line->block->data;
    double corner[2];
    switch (line->word->id) {
    case WORD_AT:
        if (read_numbers(line, corner)) {
            caption->corner_px = (Vec2){corner[0], corner[1]};
        }
        break;
    case WORD_SIZE:
        read_number(line, 0, &caption->size_px);
        break;
    case WORD_COLOR:
        read_color(line, 0, &caption->color);
        break;
    default:
        read_font(line, &caption->font_path);
    }
}

void run_text(const Line *line) {
    Caption caption = {
        .place = value_place(line, 0), .corner_px = {NAN, NAN}, .size_px = NAN, .color.alpha = NAN};
    Block block = {
        .vocabulary = VOCABULARY(WORDS(CAPTION)), .run = run_caption_word, .data = &caption};
    const Symbol *text = NULL;
    const bool has_text = read_string(line, 0, &text);
    if (block_run(line, &block) && has_text) {
        caption.text = text->text;
        line->builder->arena_bytes += OUTLINE_BYTES_PER_LETTER * text->length;
        builder_spend(line->builder, caption.place, text->length);
        (void)BUILDER_PUSH(line->builder, &line->builder->scene->captions, caption);
    }
}

static Color default_ink(const Background *background) {
    const Color top = background->top;
    const float luma = 0.2126F * top.red + 0.7152F * top.green + 0.0722F * top.blue;
    const bool is_dark = !background->is_sky && top.alpha > 0.5F && luma < DARK_BACKGROUND_LUMA;
    return color_from_rgba(is_dark ? LIGHT_INK : DARK_INK);
}

static size_t count_lines(const char *text) {
    size_t count = 1;
    for (; *text != '\0'; text++) {
        count += *text == '\n';
    }
    return count;
}

void captions_finish(Builder *builder, int width, int height) {
    Scene *scene = builder->scene;
    const Vec2 stretch = {(double)scene->width / width, (double)scene->height / height};
    Vec2 next_corner = {height * MARGIN_PER_HEIGHT, height * MARGIN_PER_HEIGHT};
    for (size_t i = 0; i < scene->captions.count; i++) {
        Caption *caption = &scene->captions.items[i];
        if (isnan(caption->size_px)) {
            caption->size_px = height * SIZE_PER_HEIGHT;
        }
        if (isnan(caption->corner_px.x)) {
            caption->corner_px = next_corner;
            next_corner.y += LINE_SPACING * caption->size_px * (double)count_lines(caption->text);
        }
        if (isnan(caption->color.alpha)) {
            caption->color = default_ink(&scene->background);
        }
        if (caption->font_path == NULL) {
            caption->font_path = builder->font_path;
        }
        caption->corner_px.x *= stretch.x;
        caption->corner_px.y *= stretch.y;
        caption->size_px *= lesser(stretch.x, stretch.y);
    }
}
