/* Captions. What one leaves out follows from the image's size and background, which may come later
 * in the file, so it is marked here as NaN and filled in at the end. */
#include "loader/statements.h"

#include "base/file.h"
#include "loader/blocks/look_block.h"
#include "loader/blocks/timing_block.h"

#include <math.h>

static const size_t OUTLINE_BYTES_PER_LETTER = 1000;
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

typedef struct {
    Caption caption;
    TimingDraft when;
    bool follows;
} CaptionDraft;

static void run_caption_word(const Line *line) {
    CaptionDraft *draft = line->block->data;
    Caption *caption = &draft->caption;
    double corner[2];
    int option = 0;
    if (run_timing_word(line, &draft->when)) {
        return;
    }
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
        read_changing_color(line, 0, &caption->color, &caption->color_channels);
        break;
    case WORD_OPACITY:
        read_opacity(line, &caption->opacity);
        break;
    case WORD_ALIGN:
        read_option(line, 0, &option);
        caption->align = (TextAlign)option;
        break;
    case WORD_FOLLOW:
        draft->follows = true;
        read_target(line, LINK_LABEL, (int32_t)line->builder->scene->captions.count,
                    &caption->follow);
        break;
    default:
        read_font(line, &caption->font_path);
    }
}

void run_text(const Line *line) {
    CaptionDraft draft = {.caption = {.text = "",
                                      .place = value_place(line, 0),
                                      .corner_px = {NAN, NAN},
                                      .size_px = NAN,
                                      .align = ALIGN_START,
                                      .color.alpha = NAN},
                          .when = timing_begin(line, TIMING_ALL, 0)};
    Caption *caption = &draft.caption;
    Block block = {.vocabulary = VOCABULARY(WORDS(CAPTION), WORDS(TIMING)),
                   .run = run_caption_word,
                   .data = &draft};
    const Symbol *text = NULL;
    if (read_string(line, 0, &text)) {
        caption->text = text->text;
        line->builder->arena_bytes += OUTLINE_BYTES_PER_LETTER * text->length;
        builder_spend(line->builder, caption->place, text->length);
    }
    if (block_run(line, &block)) {
        timing_finish(line->builder, &draft.when);
    }
    caption->timing = draft.when.timing;
    if (draft.follows) {
        caption->align = caption->align == ALIGN_START ? ALIGN_CENTER : caption->align;
        caption->corner_px = isnan(caption->corner_px.x) ? (Vec2){0, 0} : caption->corner_px;
    }
    /* One that is in error is kept too, since its `follow` is tied to it by its index. */
    (void)BUILDER_PUSH(line->builder, &line->builder->scene->captions, *caption);
}

static Color default_ink(const Background *background) {
    const Color top = background->top;
    const float luma = 0.2126F * top.red + 0.7152F * top.green + 0.0722F * top.blue;
    const bool is_dark = !background->is_sky && top.alpha > 0.5F && luma < DARK_BACKGROUND_LUMA;
    return color_from_rgba(is_dark ? LIGHT_INK : DARK_INK);
}

void captions_choose_ink(Scene *scene) {
    for (size_t i = 0; i < scene->captions.count; i++) {
        Caption *caption = &scene->captions.items[i];
        if (isnan(caption->color.alpha)) {
            caption->color = default_ink(&scene->background);
        }
    }
}

void captions_finish(Builder *builder, int width, int height) {
    Scene *scene = builder->scene;
    const Vec2 stretch = {(double)scene->width / width, (double)scene->height / height};
    const double margin = height * MARGIN_PER_HEIGHT;
    for (size_t i = 0; i < scene->captions.count; i++) {
        Caption *caption = &scene->captions.items[i];
        if (isnan(caption->size_px)) {
            caption->size_px = height * SIZE_PER_HEIGHT;
        }
        if (isnan(caption->corner_px.x)) {
            caption->corner_px =
                (Vec2){mix(margin, width - margin, text_align_share(caption->align)), margin};
            caption->stacked_px = LINE_SPACING * caption->size_px * stretch.y;
        }
        if (caption->font_path == NULL) {
            caption->font_path = builder->font_path;
        }
        caption->corner_px.x *= stretch.x;
        caption->corner_px.y *= stretch.y;
        caption->size_px *= lesser(stretch.x, stretch.y);
        caption->margin_px = lesser(scene->width, scene->height) * MARGIN_PER_HEIGHT;
    }
}
