/* Lengths of the layout are in ems, the size of the text, so a chart looks the same at any size. */
#include "run/chart.h"

#include "base/elementary.h"
#include "paint/text.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LABEL_BYTES = 64,
    DOT_SIDES = 16,
    MOST_TICKS = 100,
    MOST_POINTS_PER_PX = 6
};

static const uint32_t LINE_COLORS[] = {0x2a6fb0ff, 0xe07a26ff, 0x3a9a5cff, 0xc83e4dff, 0x8560b5ff,
                                       0x23a6b5ff, 0xb59a1eff, 0xdc6fb0ff, 0x8a5a44ff, 0x59636eff};
static const Color PAPER = {1, 1, 1, 1};
static const Color INK = {0.17F, 0.2F, 0.24F, 1};
static const Color GRID = {0.9F, 0.91F, 0.93F, 1};
static const Color ZERO_LINE = {0.72F, 0.74F, 0.77F, 1};

static const char *const TITLES[] = {[SERIES_CURVE] = "Curve value",
                                     [SERIES_SWING] = "Joint angle (degrees)",
                                     [SERIES_SPIN] = "Angle of a spinning joint (degrees)",
                                     [SERIES_SLIDE] = "Travel of a sliding joint (mm)"};

static const Vec2 EMS_IN_IMAGE = {72, 42};
static const double KEY_RADIUS_EMS = 0.32;
static const double LEFT_EMS = 5.5;
static const double TITLE_EMS = 3;
static const double TICK_LABEL_EMS = 2;
static const double FOOT_EMS = 2.2;
static const double LEGEND_ROW_EMS = 1.55;
static const double LEGEND_TEXT_EMS = 3.4;
static const Vec2 TICK_SPACING_EMS = {5, 1.9};
static const double WIDEST_LEGEND = 0.35; /* of the image */
static const double HEADROOM = 0.06;      /* of the range of values */
static const double LARGEST_VALUE = 1e300;

typedef struct {
    DrawList *list;
    Diagnostics *diags;
    double em;
    ARRAY(Vec2) line_px;
    bool failed;
} ChartPen;

typedef struct {
    const Series *series;
    size_t count, first_color;
    Vec2 low, high;       /* time and value */
    Vec2 low_px, high_px; /* where those fall */
} ChartPanel;

static Vec2 to_image(const ChartPanel *panel, Vec2 point) {
    const double across = (point.x - panel->low.x) / (panel->high.x - panel->low.x);
    const double up = (point.y - panel->low.y) / (panel->high.y - panel->low.y);
    return (Vec2){mix(panel->low_px.x, panel->high_px.x, clamp(across, 0, 1)),
                  mix(panel->low_px.y, panel->high_px.y, clamp(up, 0, 1))};
}

static double text_width(ChartPen *pen, const char *text) {
    Diagnostics ignored = {0};
    const double width = text_append(NULL, text, (Vec2){0, 0},
                                     (TextStyle){.size_px = pen->em, .color = INK}, &ignored);
    diag_free(&ignored);
    return width;
}

/* Centred on the point from top to bottom; `align` is 0 to start there and 1 to end there. Text
 * that would run off the image is made smaller. */
static void write_text(ChartPen *pen, const char *text, Vec2 at_px, double align) {
    const double width_px = text_width(pen, text);
    const double room_px = mix(pen->list->width - at_px.x, at_px.x, align) - 0.3 * pen->em;
    const double share = width_px > room_px && room_px > 0 ? room_px / width_px : 1;
    const Vec2 corner_px = {at_px.x - align * share * width_px, at_px.y - 0.45 * share * pen->em};
    pen->failed |=
        text_append(pen->list, text, corner_px,
                    (TextStyle){.size_px = share * pen->em, .color = INK}, pen->diags) < 0;
}

static void stroke(ChartPen *pen, const Vec2 *points_px, size_t count, Color color,
                   double width_ems) {
    drawlist_begin(
        pen->list,
        (DrawStyle){.mode = DRAW_STROKE, .color = color, .width_px = width_ems * pen->em});
    drawlist_contour(pen->list, points_px, count);
}

/* A level or upright line through the middles of pixels, so that it is sharp. */
static void rule(ChartPen *pen, Vec2 from_px, Vec2 to_px, Color color) {
    const Vec2 ends[] = {{floor(from_px.x) + 0.5, floor(from_px.y) + 0.5},
                         {floor(to_px.x) + 0.5, floor(to_px.y) + 0.5}};
    stroke(pen, ends, 2, color, greater(1, round(0.06 * pen->em)) / pen->em);
}

static void dot(ChartPen *pen, Vec2 centre_px, double radius_ems, Color color) {
    Vec2 ring[DOT_SIDES];
    for (int i = 0; i < DOT_SIDES; i++) {
        const SinCos angle = exact_sincos_deg(360.0 * i / DOT_SIDES);
        ring[i] = vec2_add_scaled(centre_px, (Vec2){angle.cos, angle.sin}, radius_ems * pen->em);
    }
    drawlist_begin(pen->list, (DrawStyle){.mode = DRAW_NONZERO, .color = color});
    drawlist_contour(pen->list, ring, DOT_SIDES);
}

/* The least round step that is not under the given one: 1, 2 or 5 times a power of ten, or for
 * angles a simple part of a turn. */
static double round_step(double least, bool is_degrees) {
    static const double ANGLES_DEG[] = {15, 30, 45, 90, 180, 360, 720, 1080, 1800, 3600};
    for (size_t i = 0; is_degrees && least > 10 && i < COUNT_OF(ANGLES_DEG); i++) {
        if (ANGLES_DEG[i] >= least) {
            return ANGLES_DEG[i];
        }
    }
    const double power = exact_pow(10, floor(exact_log(least) / exact_log(10)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void draw_ticks(ChartPen *pen, const ChartPanel *panel, bool is_time) {
    const double low = is_time ? panel->low.x : panel->low.y;
    const double high = is_time ? panel->high.x : panel->high.y;
    const double room = is_time ? (panel->high_px.x - panel->low_px.x) / TICK_SPACING_EMS.x
                                : (panel->low_px.y - panel->high_px.y) / TICK_SPACING_EMS.y;
    const double step = round_step(
        (high - low) / greater(2, room / pen->em),
        !is_time && (panel->series->kind == SERIES_SWING || panel->series->kind == SERIES_SPIN));
    for (int i = 0; i < MOST_TICKS; i++) {
        const double value = (ceil(low / step) + i) * step;
        if (!(value <= high + 1e-6 * step)) {
            break;
        }
        char label[LABEL_BYTES];
        snprintf(label, sizeof label, "%.9g", value);
        const Vec2 at_px =
            to_image(panel, is_time ? (Vec2){value, panel->low.y} : (Vec2){panel->low.x, value});
        if (is_time) {
            rule(pen, at_px, (Vec2){at_px.x, panel->high_px.y}, GRID);
            write_text(pen, label, (Vec2){at_px.x, at_px.y + 1.1 * pen->em}, 0.5);
        } else {
            rule(pen, at_px, (Vec2){panel->high_px.x, at_px.y}, value == 0 ? ZERO_LINE : GRID);
            write_text(pen, label, (Vec2){at_px.x - 0.6 * pen->em, at_px.y}, 1);
        }
    }
}

static void fit_values(ChartPanel *panel) {
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < panel->count; i++) {
        for (size_t k = 0; k < panel->series[i].points.count; k++) {
            low = lesser(low, panel->series[i].points.items[k].y);
            high = greater(high, panel->series[i].points.items[k].y);
        }
    }
    const bool has_values = low <= high;
    low = has_values ? clamp(low, -LARGEST_VALUE, LARGEST_VALUE) : 0;
    high = has_values ? clamp(high, -LARGEST_VALUE, LARGEST_VALUE) : 0;
    const bool is_level = high - low <= 1e-7 * fabs(high) + 1e-12;
    const double margin = is_level ? greater(1, HEADROOM * fabs(high)) : HEADROOM * (high - low);
    panel->low.y = low - margin;
    panel->high.y = high + margin;
}

static Color color_of(const ChartPanel *panel, size_t series) {
    return color_from_rgba(LINE_COLORS[(panel->first_color + series) % COUNT_OF(LINE_COLORS)]);
}

/* Cuts the points that share a column of pixels down to their highest and lowest, in order. The
 * line covers the same pixels, and the painter's work no longer grows with the number of keys. */
static size_t thin_out(Vec2 *points_px, size_t count) {
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t low = first;
        size_t high = first;
        for (; end < count && floor(points_px[end].x) == floor(points_px[first].x); end++) {
            low = points_px[end].y < points_px[low].y ? end : low;
            high = points_px[end].y > points_px[high].y ? end : high;
        }
        for (size_t i = first; i < end; i++) {
            if (end - first <= MOST_POINTS_PER_PX || i == low || i == high) {
                points_px[kept++] = points_px[i];
            }
        }
    }
    return kept;
}

static void end_line(ChartPen *pen, Color color) {
    const size_t count = thin_out(pen->line_px.items, pen->line_px.count);
    if (count == 1) {
        dot(pen, pen->line_px.items[0], 0.2, color);
    } else if (count > 1) {
        stroke(pen, pen->line_px.items, count, color, 0.14);
    }
    pen->line_px.count = 0;
}

static bool shows_key(const ChartPanel *panel, CurveKey key) {
    return key.time >= panel->low.x && key.time <= panel->high.x;
}

/* Dots that crowd each other would only hide the line. */
static void draw_keys(ChartPen *pen, const ChartPanel *panel, const Curve *curve, Color color) {
    size_t shown = 0;
    for (size_t i = 0; i < curve->key_count; i++) {
        shown += shows_key(panel, curve->keys[i]);
    }
    if ((double)shown * KEY_RADIUS_EMS * pen->em > panel->high_px.x - panel->low_px.x) {
        return;
    }
    for (size_t i = 0; i < curve->key_count; i++) {
        const CurveKey key = curve->keys[i];
        if (shows_key(panel, key)) {
            const Vec2 at_px = to_image(panel, (Vec2){key.time, key.value});
            dot(pen, at_px, KEY_RADIUS_EMS, color);
            dot(pen, at_px, 0.17, PAPER);
        }
    }
}

static void draw_series(ChartPen *pen, const ChartPanel *panel, size_t index) {
    const Series *series = &panel->series[index];
    const Color color = color_of(panel, index);
    for (size_t i = 0; i < series->points.count; i++) {
        const Vec2 point = series->points.items[i];
        if (isnan(point.y)) {
            end_line(pen, color);
        } else if (!ARRAY_PUSH(&pen->line_px, to_image(panel, point))) {
            pen->list->failed = true;
        }
    }
    end_line(pen, color);
    if (series->curve != NULL) {
        draw_keys(pen, panel, series->curve, color);
    }
}

static void draw_legend(ChartPen *pen, const ChartPanel *panel) {
    const double rows = floor((panel->low_px.y - panel->high_px.y) / (LEGEND_ROW_EMS * pen->em));
    for (size_t i = 0; i < panel->count; i++) {
        const Vec2 row_px = {panel->high_px.x,
                             panel->high_px.y + ((double)i + 0.5) * LEGEND_ROW_EMS * pen->em};
        const Vec2 text_px = {row_px.x + LEGEND_TEXT_EMS * pen->em, row_px.y};
        if ((double)i >= rows && i + 1 < panel->count) {
            char label[LABEL_BYTES];
            snprintf(label, sizeof label, "and %zu more", panel->count - i);
            write_text(pen, label, text_px, 0);
            return;
        }
        const Vec2 sample[] = {{row_px.x + 1.3 * pen->em, row_px.y},
                               {row_px.x + 2.8 * pen->em, row_px.y}};
        stroke(pen, sample, 2, color_of(panel, i), 0.22);
        write_text(pen, panel->series[i].label, text_px, 0);
    }
}

static void draw_panel(ChartPen *pen, ChartPanel *panel) {
    fit_values(panel);
    draw_ticks(pen, panel, true);
    draw_ticks(pen, panel, false);
    rule(pen, panel->low_px, (Vec2){panel->high_px.x, panel->low_px.y}, INK);
    rule(pen, panel->low_px, (Vec2){panel->low_px.x, panel->high_px.y}, INK);
    write_text(pen, TITLES[panel->series->kind],
               (Vec2){panel->low_px.x, panel->high_px.y - 1.1 * pen->em}, 0);
    for (size_t i = 0; i < panel->count; i++) {
        draw_series(pen, panel, i);
    }
    draw_legend(pen, panel);
}

bool chart_draw(const SeriesSet *set, ChartFrame frame, DrawList *out, Diagnostics *diags) {
    ChartPen pen = {.list = out,
                    .diags = diags,
                    .em = lesser(frame.width / EMS_IN_IMAGE.x, frame.height / EMS_IN_IMAGE.y)};
    drawlist_reset(out, frame.width, frame.height, PAPER, PAPER);
    ChartPanel panels[SERIES_KIND_COUNT] = {0};
    size_t panel_count = 0;
    double legend_px = 0;
    for (size_t i = 0; i < set->series.count; i++) {
        const Series *series = &set->series.items[i];
        if (i == 0 || series->kind != series[-1].kind) {
            panels[panel_count++] = (ChartPanel){.series = series, .first_color = i};
        }
        panels[panel_count - 1].count++;
        legend_px = greater(legend_px, text_width(&pen, series->label));
    }
    const double left_px = LEFT_EMS * pen.em;
    const double right_px = frame.width - lesser(legend_px + (LEGEND_TEXT_EMS + 1.2) * pen.em,
                                                 WIDEST_LEGEND * frame.width);
    const double each_px = (frame.height - FOOT_EMS * pen.em) / (double)panel_count;
    double top_px = 0;
    for (ChartPanel *panel = panels; panel < panels + panel_count; panel++) {
        panel->low.x = frame.start_s;
        panel->high.x = frame.end_s;
        panel->low_px = (Vec2){left_px, top_px + each_px - TICK_LABEL_EMS * pen.em};
        panel->high_px = (Vec2){right_px, top_px + TITLE_EMS * pen.em};
        draw_panel(&pen, panel);
        top_px += each_px;
    }
    write_text(&pen, "Time (seconds)", (Vec2){0.5 * (left_px + right_px), top_px + 0.7 * pen.em},
               0.5);
    free(pen.line_px.items);
    return !pen.failed && (!out->failed || diag_out_of_memory(diags));
}
