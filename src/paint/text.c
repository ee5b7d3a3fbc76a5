#include "paint/text.h"

#include "draw/pen_font.h"
#include "paint/text_layout.h"
#include "render/label_anchor.h"

#include <stdlib.h>
#include <string.h>

/* A caption with less room than this many times its size lies off the image, and is not wrapped. */
static const double LEAST_WRAPPED_WIDTH = 1;

/* Between a label's last baseline and its target, as a share of its size. */
static const double LABEL_GAP = 0.55;

/* A label is pushed in from the image's edges by this much. */
static const double LABEL_MARGIN_PX = 2;

enum {
    MOST_STACKED = 64 /* earlier captions that one keeps clear of */
};

typedef struct {
    TextStyle style;
    FontSet fonts;
    TextLayout layout;
} Typesetting;

static bool typeset(Typesetting *setting, const char *text, TextLimits limits, Diagnostics *diags) {
    uint32_t *characters = calloc(strlen(text) + 1, sizeof *characters);
    if (characters == NULL || setting->fonts.library == NULL) {
        free(characters);
        return diag_out_of_memory(diags);
    }
    size_t count = 0;
    while (*text != '\0') {
        characters[count++] = glyph_next_character(&text);
    }
    const bool is_set =
        font_set_gather(&setting->fonts, setting->style.font_path, characters, count,
                        setting->style.place, diags) &&
        (text_layout_set(&setting->layout, &setting->fonts, characters, count, limits) ||
         diag_out_of_memory(diags));
    free(characters);
    return is_set;
}

/* A line is items of its own, since the time that cairo takes grows faster than one path does. */
static void draw_line(const Typesetting *setting, Span glyphs, Vec2 corner_px, Vec2 pen,
                      DrawList *list) {
    const double size_px = setting->style.size_px;
    Glyph glyph = {0};
    double pen_width = -1;
    for (int32_t i = glyphs.first; i < glyphs.first + glyphs.count; i++) {
        const SetGlyph *set = &setting->layout.glyphs.items[i];
        if (set->font != NULL) {
            font_glyph(set->font, set->number, size_px, &glyph);
        } else {
            pen_font_glyph(set->number, size_px, &glyph);
        }
        if (glyph.pen_width != pen_width) {
            pen_width = glyph.pen_width;
            drawlist_begin(list,
                           (DrawStyle){.mode = pen_width > 0 ? DRAW_STROKE : DRAW_NONZERO,
                                       .color = setting->style.color,
                                       .width_px = lesser(pen_width * size_px, DRAW_REACH_PX)});
        }
        glyph_place(&glyph, vec2_add_scaled(corner_px, vec2_add(pen, set->offset), size_px),
                    size_px, list);
        pen.x += set->advance;
    }
    glyph_free(&glyph);
}

static bool draw_lines(const Typesetting *setting, Vec2 corner_px, TextAlign align, DrawList *list,
                       Diagnostics *diags) {
    const TextLayout *layout = &setting->layout;
    font_set_warn(&setting->fonts, setting->style.place, diags);
    for (size_t i = 0; i < layout->lines.count; i++) {
        const TextLine *line = &layout->lines.items[i];
        const double start = align == ALIGN_START && line->is_right_to_left
                                 ? layout->width - line->width
                                 : -text_align_share(align) * line->width;
        draw_line(setting, line->glyphs, corner_px,
                  (Vec2){start, TEXT_BASELINE + (double)i * TEXT_LINE_HEIGHT}, list);
    }
    return !list->failed || diag_out_of_memory(diags);
}

double text_append(DrawList *list, const char *text, Vec2 corner_px, TextStyle style,
                   Diagnostics *diags) {
    Typesetting setting = {.style = style, .fonts.library = font_library_create()};
    const bool is_set =
        typeset(&setting, text, (TextLimits){INFINITY, INFINITY, INFINITY}, diags) &&
        (list == NULL || draw_lines(&setting, corner_px, ALIGN_START, list, diags));
    const double width_px = is_set ? setting.layout.width * style.size_px : -1;
    text_layout_free(&setting.layout);
    font_library_destroy(setting.fonts.library);
    return width_px;
}

/* The widest that a caption's lines can be, and stay that far inside the image's sides. */
static double room_px(const Scene *scene, const Caption *caption, double margin_px) {
    const double left = caption->corner_px.x - margin_px;
    const double right = scene->width - margin_px - caption->corner_px.x;
    if (caption->follow.kind != TARGET_NONE) {
        return left + right;
    }
    return caption->align == ALIGN_CENTER  ? 2 * lesser(left, right)
           : caption->align == ALIGN_RIGHT ? left
                                           : right;
}

static TextLimits limits_of(const Scene *scene, const Caption *caption, double top_px) {
    const double whole = room_px(scene, caption, 0) / caption->size_px;
    const double wrapped = room_px(scene, caption, caption->margin_px) / caption->size_px;
    const double lines =
        ceil((scene->height - top_px) / (TEXT_LINE_HEIGHT * caption->size_px) + 0.5);
    if (whole < LEAST_WRAPPED_WIDTH) {
        return (TextLimits){INFINITY, INFINITY, lines};
    }
    return (TextLimits){whole, greater(wrapped, LEAST_WRAPPED_WIDTH), lines};
}

/* The latest captions that were given no place. Each goes below those that are shown with it. */
typedef struct {
    const Caption *captions[MOST_STACKED];
    double bottoms_px[MOST_STACKED];
    size_t count;
} CaptionStack;

static double stacked_top(const CaptionStack *stack, const Caption *caption) {
    double top_px = caption->corner_px.y;
    for (size_t i = 0; i < stack->count && i < MOST_STACKED; i++) {
        const Caption *other = stack->captions[i];
        if (other->timing.from_s < caption->timing.to_s &&
            caption->timing.from_s < other->timing.to_s) {
            top_px = greater(top_px, stack->bottoms_px[i]);
        }
    }
    return top_px;
}

static bool add_caption(const Scene *scene, const Caption *caption, FontLibrary *library,
                        CaptionStack *stack, DrawList *out, Diagnostics *diags) {
    Typesetting setting = {
        .style = {caption->size_px, caption->color, caption->font_path, caption->place},
        .fonts.library = library};
    const bool is_label = caption->follow.kind != TARGET_NONE;
    Vec2 corner_px = is_label ? (Vec2){0, 0} : caption->corner_px;
    if (caption->stacked_px > 0) {
        corner_px.y = stacked_top(stack, caption);
    }
    bool is_added = typeset(&setting, caption->text, limits_of(scene, caption, corner_px.y), diags);
    const double lines = (double)setting.layout.lines.count;
    if (is_label) {
        corner_px.y =
            -((lines - 1) * TEXT_LINE_HEIGHT + TEXT_BASELINE + LABEL_GAP) * caption->size_px;
    } else if (caption->stacked_px > 0) {
        stack->captions[stack->count % MOST_STACKED] = caption;
        stack->bottoms_px[stack->count++ % MOST_STACKED] =
            corner_px.y + lines * caption->stacked_px;
    }
    if (setting.layout.is_cut_short) {
        diag_warning(diags, caption->place, "this text runs past the bottom of the image");
        diag_hint(diags, "give it a smaller 'size', or show it in pieces with 'from' and 'to'");
    }
    /* An empty group is kept, so that the groups and the captions count alike. */
    drawlist_start_group(out);
    is_added = is_added && draw_lines(&setting, corner_px, caption->align, out, diags);
    drawlist_begin(out, (DrawStyle){.mode = DRAW_GROUP_END, .color.alpha = 1});
    text_layout_free(&setting.layout);
    return is_added && (!out->failed || diag_out_of_memory(diags));
}

bool text_captions(const Scene *scene, DrawList *out, Diagnostics *diags) {
    drawlist_reset(out, scene->width, scene->height, (Color){0}, (Color){0});
    FontLibrary *library = font_library_create();
    CaptionStack stack = {0};
    bool is_set = true;
    for (size_t i = 0; is_set && i < scene->captions.count; i++) {
        is_set = add_caption(scene, &scene->captions.items[i], library, &stack, out, diags);
    }
    font_library_destroy(library);
    return is_set;
}

/* Moves a label to above its target, but not out of the image. False where the target is unseen. */
static bool place_label(const Scene *scene, const Pose *pose, size_t index, Rect bounds,
                        Vec2 *offset_px) {
    const Caption *caption = &scene->captions.items[index];
    if (!(bounds.low.x <= bounds.high.x) ||
        !label_anchor(scene, pose, &caption->follow, pose->captions[index].point, offset_px)) {
        return false;
    }
    const Vec2 wanted = vec2_add(*offset_px, caption->corner_px);
    const Rect room = rect_grown(bounds, LABEL_MARGIN_PX);
    offset_px->x = greater(lesser(wanted.x, pose->camera.width - room.high.x), -room.low.x);
    offset_px->y = greater(lesser(wanted.y, pose->camera.height - room.high.y), -room.low.y);
    return true;
}

static void draw_caption(const DrawList *captions, Span items, const CaptionLook *look,
                         Vec2 offset_px, DrawList *out) {
    for (int32_t i = items.first; i < items.first + items.count; i++) {
        drawlist_append_moved(out, captions, (Span){i, 1}, offset_px);
        if (!out->failed) {
            Color *color = &out->items.items[out->items.count - 1].style.color;
            *color = look->color;
            color->alpha *= (float)look->opacity;
        }
    }
}

void captions_draw(const DrawList *captions, const Scene *scene, const Pose *pose, DrawList *out) {
    int32_t start = 0;
    for (size_t i = 0; i < scene->captions.count && (size_t)start < captions->items.count; i++) {
        const Span items = drawlist_nested_items(captions, start);
        start = items.first + items.count + 1;
        Vec2 offset_px = {0, 0};
        if (pose->captions[i].opacity > 0 &&
            (scene->captions.items[i].follow.kind == TARGET_NONE ||
             place_label(scene, pose, i, drawlist_bounds(captions, items), &offset_px))) {
            draw_caption(captions, items, &pose->captions[i], offset_px, out);
        }
    }
}
