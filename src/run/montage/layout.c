/* Lengths are in ems, the size of the labels, so a figure looks the same at any size. */
#include "run/montage/layout.h"

#include "export/decimal.h"
#include "paint/text.h"

static const Color INK = {0.13F, 0.15F, 0.18F, 1};

/* A label is this share of the image's width, unless its cell is too low for that. */
static const double EMS_ACROSS = 56;
static const double LEAST_EMS_IN_CELL = 9;
static const double LEAST_EM_PX = 6;

static const double GUTTER_EMS = 0.35;
static const double LABEL_EMS = 1.8;
static const double CAPITALS_MIDDLE_EMS = 0.45; /* from the top of a line of text */
static const double SWATCH_EMS = 0.8;
static const double SWATCH_GAP_EMS = 0.45;
static const double KEY_GAP_EMS = 1.6;

/* Of the picture that a figure with some room to move fills best. */
static const double FIGURE_ASPECT = 0.75;

static double em_px(const MontageGrid *grid) {
    return greater(LEAST_EM_PX, lesser(grid->width / EMS_ACROSS,
                                       grid->height / (grid->rows * LEAST_EMS_IN_CELL)));
}

static int whole_px(const MontageGrid *grid, double ems) {
    return (int)ceil(ems * em_px(grid));
}

void layout_choose_cells(MontageGrid *grid, int count) {
    double best = 0;
    for (int rows = 1; rows <= count; rows++) {
        const int columns = (count + rows - 1) / rows;
        const double height =
            lesser((double)grid->height / rows, grid->width / (columns * FIGURE_ASPECT));
        if (height > best) {
            best = height;
            grid->columns = columns;
            grid->rows = rows;
        }
    }
}

/* Gutters lie only between cells, so a figure's edges line up with a page's column. */
PanelBox layout_cell(const MontageGrid *grid, int index) {
    const int gutter = whole_px(grid, GUTTER_EMS);
    const int label = whole_px(grid, LABEL_EMS);
    const int step_x = (grid->width + gutter) / grid->columns;
    const int step_y = (grid->height - (grid->has_key ? label : 0)) / grid->rows;
    const int spare_x = grid->width + gutter - step_x * grid->columns;
    return (PanelBox){.left = spare_x / 2 + index % grid->columns * step_x,
                      .top = index / grid->columns * step_y,
                      .width = step_x - gutter,
                      .height = step_y - (grid->has_labels ? label : 0)};
}

static PanelBox centred(PanelBox room, int width, int height) {
    return (PanelBox){room.left + (room.width - width) / 2, room.top + (room.height - height) / 2,
                      width, height};
}

PanelBox layout_fit(PanelBox room, int width, int height) {
    const double scale = lesser((double)room.width / width, (double)room.height / height);
    return centred(room, (int)greater(1, round(scale * width)),
                   (int)greater(1, round(scale * height)));
}

static double width_in_ems(const char *text) {
    const double size_px = 100;
    Diagnostics ignored = {0};
    const double width_px = text_append(NULL, text, (Vec2){0, 0},
                                        (TextStyle){.size_px = size_px, .color = INK}, &ignored);
    diag_free(&ignored);
    return width_px / size_px;
}

/* From a point at the left end of the text, halfway up its capitals. */
static bool write_at(Montage *montage, const char *text, Vec2 start_px, double size_px,
                     Diagnostics *diags) {
    const Vec2 corner_px = {start_px.x, start_px.y - CAPITALS_MIDDLE_EMS * size_px};
    return text_append(&montage->labels, text, corner_px,
                       (TextStyle){.size_px = size_px, .color = INK}, diags) >= 0;
}

/* A label that is wider than its picture is made smaller. */
static bool write_label(Montage *montage, PanelBox box, const char *text, Diagnostics *diags) {
    const double em = em_px(&montage->grid);
    const double ems = width_in_ems(text);
    const double size_px = lesser(em, box.width / (ems + GUTTER_EMS));
    const Vec2 start_px = {box.left + (box.width - ems * size_px) / 2,
                           box.top + box.height + (LABEL_EMS - GUTTER_EMS) / 2 * em};
    return write_at(montage, text, start_px, size_px, diags);
}

static void draw_swatch(DrawList *list, Vec2 start_px, double side_px, Color color) {
    const double top = start_px.y - side_px / 2;
    const Vec2 corners[] = {{start_px.x, top},
                            {start_px.x + side_px, top},
                            {start_px.x + side_px, top + side_px},
                            {start_px.x, top + side_px}};
    drawlist_begin(list, (DrawStyle){.mode = DRAW_NONZERO, .color = color});
    drawlist_contour(list, corners, COUNT_OF(corners));
}

static double key_entry_ems(const char *name) {
    return SWATCH_EMS + SWATCH_GAP_EMS + width_in_ems(name) + KEY_GAP_EMS;
}

static bool write_key(Montage *montage, Diagnostics *diags) {
    const MontageGrid *grid = &montage->grid;
    double ems = 0;
    for (size_t i = 0; i < montage->scenes.count; i++) {
        ems += key_entry_ems(montage->scenes.items[i].name);
    }
    const double size_px = lesser(em_px(grid), grid->width / ems);
    Vec2 at_px = {(grid->width - (ems - KEY_GAP_EMS) * size_px) / 2,
                  grid->height - 0.5 * whole_px(grid, LABEL_EMS)};
    for (size_t i = 0; i < montage->scenes.count; i++) {
        const char *name = montage->scenes.items[i].name;
        draw_swatch(&montage->labels, at_px, SWATCH_EMS * size_px, montage_tint(i));
        if (!write_at(montage, name,
                      (Vec2){at_px.x + (SWATCH_EMS + SWATCH_GAP_EMS) * size_px, at_px.y}, size_px,
                      diags)) {
            return false;
        }
        at_px.x += key_entry_ems(name) * size_px;
    }
    return true;
}

/* With enough decimals to tell any two frames apart. */
static bool write_time(Montage *montage, PanelBox box, int64_t frame, double fps,
                       Diagnostics *diags) {
    const int most_decimals = 6;
    int decimals = 2;
    int64_t steps_per_s = 100;
    for (; (double)steps_per_s < fps && decimals < most_decimals; decimals++) {
        steps_per_s *= 10;
    }
    Buffer text = {0};
    decimal_append(&text, (double)frame / fps, decimals);
    buffer_print(&text, " s");
    const bool done = write_label(montage, box, buffer_text(&text), diags);
    buffer_free(&text);
    return done;
}

bool layout_panels(Montage *montage, bool is_strobe, double fps, Diagnostics *diags) {
    const int32_t scene_count = (int32_t)montage->scenes.count;
    const int32_t moment_count = (int32_t)montage->moments.count;
    const bool is_by_time = moment_count > 0 && !is_strobe;
    const int32_t count = is_by_time ? moment_count : montage->is_together ? 1 : scene_count;
    bool done = true;
    for (int32_t i = 0; done && i < count; i++) {
        MontagePanel panel = {
            .scenes = is_by_time || montage->is_together ? (Span){0, scene_count} : (Span){i, 1},
            .moments = is_strobe ? (Span){0, moment_count} : (Span){is_by_time ? i : 0, 1}};
        const MontageScene *first = &montage->scenes.items[panel.scenes.first];
        panel.box =
            centred(layout_cell(&montage->grid, i), first->scene->width, first->scene->height);
        done = ARRAY_PUSH(&montage->panels, panel) || diag_out_of_memory(diags);
        if (done && montage->grid.has_labels) {
            done = is_by_time
                       ? write_time(montage, panel.box, montage->moments.items[i], fps, diags)
                       : write_label(montage, panel.box, first->name, diags);
        }
    }
    return done && (!montage->grid.has_key || write_key(montage, diags));
}
