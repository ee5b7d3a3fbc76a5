#include "draw/pen_font.h"

#include "base/elementary.h"

#include <assert.h>
#include <stdlib.h>

#define UNIT 0.01 /* of the font's size */

enum {
    MAX_ARC_STEPS = 256
};

/* The pen's middle, with y up: 0 on the baseline, 46 atop an x, 63 atop a capital, -20 under a p.
 * Strokes are parted by semicolons. "X,Y" is a point, and "(X,Y,RX,RY,FROM,TO)" is an arc of an
 * ellipse, in degrees. */
typedef struct {
    int width, margin;
    const char *strokes;
} Letter;

#define BOWL "(20,23,20,23,0,360)"
#define DOT(x, y) "(" #x "," #y ",2,2,0,360)"
#define COMMA "3,3 3,0 -1,-12;" DOT(2, 2)
#define CAPITAL_O "(29,32,29,32,0,360)"
#define CAPITAL_P "0,0 0,63 (21,45,18,18,90,-90) 0,27"

static const Letter letters[] = {
    [' '] = {8, 10, ""},
    ['!'] = {4, 12, "2,63 2,21;" DOT(2, 2)},
    ['"'] = {16, 11, "0,66 0,48;16,66 16,48"},
    ['#'] = {48, 7, "19,63 9,0;39,63 29,0;3,43 48,43;0,20 45,20"},
    ['$'] = {38, 10, "(19,46,17,14,25,250) (19,16,19,15,70,-155);19,72 19,-10"},
    ['%'] = {62, 9, "(12,48,12,15,0,360);(50,15,12,15,0,360);50,63 12,0"},
    ['&'] = {52, 8, "52,0 (23,51,13,13,215,-45) (20,17,20,18,125,325) 48,28"},
    ['\''] = {0, 11, "0,66 0,48"},
    ['('] = {14, 10, "(40,26,40,56,130,230)"},
    [')'] = {14, 10, "(-26,26,40,56,50,-50)"},
    ['*'] = {28, 9, "14,66 14,36;1,58 27,44;1,44 27,58"},
    ['+'] = {38, 10, "0,29 38,29;19,48 19,10"},
    [','] = {4, 11, COMMA},
    ['-'] = {24, 9, "0,25 24,25"},
    ['.'] = {4, 11, DOT(2, 2)},
    ['/'] = {26, 6, "26,68 0,-8"},
    ['0'] = {38, 10, "(19,39,19,24,0,180) (19,24,19,24,180,360) 38,39"},
    ['1'] = {38, 10, "4,51 21,63 21,0;3,0 38,0"},
    ['2'] = {38, 10, "(19,46,18,17,160,-35) 1,0 38,0"},
    ['3'] = {38, 10, "(18,48,18,15,155,-90) 14,33;(18,16,20,17,90,-155)"},
    ['4'] = {38, 10, "30,0 30,63 -1,16 40,16"},
    ['5'] = {38, 10, "34,63 6,63 (18,20,20,20,135,-150)"},
    ['6'] = {38, 10, "(23,33,23,30,60,180) (19,19,19,19,180,540)"},
    ['7'] = {38, 10, "0,63 38,63 12,0"},
    ['8'] = {38, 10, "(19,48,17,15,0,360);(19,16,19,17,0,360)"},
    ['9'] = {38, 10, "(15,30,23,30,240,360) (19,44,19,19,0,360)"},
    [':'] = {4, 11, DOT(2, 2) ";" DOT(2, 43)},
    [';'] = {4, 11, COMMA ";" DOT(2, 43)},
    ['<'] = {38, 10, "38,48 0,29 38,10"},
    ['='] = {38, 10, "0,39 38,39;0,19 38,19"},
    ['>'] = {38, 10, "0,48 38,29 0,10"},
    ['?'] = {32, 9, "(16,49,16,14,160,-50) 17,29 16,21;" DOT(16, 2)},
    ['@'] = {72, 9, "(34,26,14,16,0,360);48,42 (60,21,12,12,180,360) (36,26,36,37,0,295)"},
    ['A'] = {52, 7, "0,0 26,63 52,0;8,19 44,19"},
    ['B'] = {41, 11, "0,33 (21,48,16,15,-90,90) 0,63 0,0 (24,16,17,16,-90,80) 21,33"},
    ['C'] = {51, 9, "(30,32,30,32,48,312)"},
    ['D'] = {49, 11, "0,0 0,63 (19,33,30,30,90,0) (19,30,30,30,0,-90) 0,0"},
    ['E'] = {36, 11, "36,63 0,63 0,0 36,0;0,33 32,33"},
    ['F'] = {34, 10, "35,63 0,63 0,0;0,32 31,32"},
    ['G'] = {53, 10, "(30,32,30,32,48,318) 53,30 33,30"},
    ['H'] = {46, 12, "0,63 0,0;46,63 46,0;0,33 46,33"},
    ['I'] = {0, 13, "0,63 0,0"},
    ['J'] = {28, 10, "28,63 (13,15,15,16,0,-150)"},
    ['K'] = {41, 10, "0,63 0,0;40,63 0,22;15,36 43,0"},
    ['L'] = {32, 10, "0,63 0,0 35,0"},
    ['M'] = {58, 12, "0,0 1,63 29,12 57,63 58,0"},
    ['N'] = {46, 12, "0,0 0,63 46,0 46,63"},
    ['O'] = {58, 9, CAPITAL_O},
    ['P'] = {37, 11, CAPITAL_P},
    ['Q'] = {58, 9, CAPITAL_O ";36,15 57,-7"},
    ['R'] = {40, 11, CAPITAL_P ";21,27 41,0"},
    ['S'] = {40, 9, "(20,48,19,16,25,250) (20,16,20,17,70,-155)"},
    ['T'] = {48, 6, "0,63 48,63;24,63 24,0"},
    ['U'] = {46, 12, "0,63 (23,22,23,23,180,360) 46,63"},
    ['V'] = {50, 7, "0,63 25,0 50,63"},
    ['W'] = {78, 7, "0,63 19,0 39,61 59,0 78,63"},
    ['X'] = {46, 8, "1,63 46,0;45,63 0,0"},
    ['Y'] = {46, 6, "0,63 23,28 46,63;23,28 23,0"},
    ['Z'] = {44, 9, "1,63 43,63 0,0 44,0"},
    ['['] = {13, 11, "13,69 0,69 0,-16 13,-16"},
    ['\\'] = {26, 6, "0,68 26,-8"},
    [']'] = {13, 11, "0,69 13,69 13,-16 0,-16"},
    ['^'] = {34, 10, "0,36 17,63 34,36"},
    ['_'] = {42, 5, "0,-14 42,-14"},
    ['`'] = {11, 11, "0,69 11,57"},
    ['a'] = {35, 10, "(18,32,17,14,145,0) 35,0;35,26 (15,13,15,13,90,290) 35,9"},
    ['b'] = {39, 10, "0,68 0,0;" BOWL},
    ['c'] = {35, 9, "(21,23,21,23,48,312)"},
    ['d'] = {41, 10, "40,68 40,0;" BOWL},
    ['e'] = {40, 9, "1,24 (20,23,20,23,2,318)"},
    ['f'] = {24, 6, "(22,54,14,14,70,180) 8,0;0,45 24,45"},
    ['g'] = {41, 10, "40,46 (21,-3,19,17,0,-148);" BOWL},
    ['h'] = {36, 11, "0,68 0,0;(18,28,18,18,180,0) 36,0"},
    ['i'] = {0, 12, "0,46 0,0;(0,65,1,1,0,360)"},
    ['j'] = {0, 12, "0,46 (-11,-9,11,11,0,-90);(0,65,1,1,0,360)"},
    ['k'] = {31, 10, "0,68 0,0;31,46 0,17;12,27 34,0"},
    ['l'] = {6, 10, "0,68 (10,10,10,10,180,270)"},
    ['m'] = {60, 11, "0,46 0,0;(15,30,15,16,180,0) 30,0;(45,30,15,16,180,0) 60,0"},
    ['n'] = {36, 11, "0,46 0,0;(18,28,18,18,180,0) 36,0"},
    ['o'] = {42, 9, "(21,23,21,23,0,360)"},
    ['p'] = {39, 10, "0,46 0,-20;" BOWL},
    ['q'] = {41, 10, "40,46 40,-20;" BOWL},
    ['r'] = {17, 11, "0,46 0,0;(19,26,19,20,180,80)"},
    ['s'] = {32, 9, "(16,35,15,11,30,250) (16,12,16,12,70,-155)"},
    ['t'] = {26, 7, "8,60 (20,12,12,12,180,300);0,45 25,45"},
    ['u'] = {36, 11, "0,46 (18,18,18,18,180,360);36,46 36,0"},
    ['v'] = {38, 7, "0,46 19,0 38,46"},
    ['w'] = {60, 7, "0,46 15,0 30,44 45,0 60,46"},
    ['x'] = {36, 8, "1,46 36,0;35,46 0,0"},
    ['y'] = {38, 7, "0,46 20,1;38,46 (4,-7,12,13,-25,-95)"},
    ['z'] = {33, 9, "1,46 32,46 0,0 33,0"},
    ['{'] = {20, 9,
             "(20,59,10,10,90,180) (0,37,10,10,0,-90) (0,17,10,10,90,0) (20,-6,10,10,180,270)"},
    ['|'] = {0, 13, "0,69 0,-18"},
    ['}'] = {20, 9,
             "(0,59,10,10,90,0) (20,37,10,10,180,270) (20,17,10,10,90,180) (0,-6,10,10,0,-90)"},
    ['~'] = {38, 10, "(10,25,11,10,155,40) (28,33,11,10,220,335)"},
};

typedef struct {
    const Letter *letter;
    const char *text; /* what is left of its strokes */
    bool is_down;
    Glyph *glyph;
} GlyphPen;

/* Passes over a comma or bracket after it too. */
static double take_number(GlyphPen *pen) {
    char *end = NULL;
    const long number = strtol(pen->text, &end, 10);
    assert(end != pen->text);
    pen->text = *end == ',' || *end == ')' ? end + 1 : end;
    return (double)number;
}

static Vec2 take_pair(GlyphPen *pen) {
    const double x = take_number(pen);
    return (Vec2){x, take_number(pen)};
}

static void draw_to(GlyphPen *pen, Vec2 point) {
    const Vec2 placed = {(point.x + pen->letter->margin) * UNIT, -point.y * UNIT - PEN_WIDTH / 2};
    (pen->is_down ? glyph_line_to : glyph_move_to)(pen->glyph, placed);
    pen->is_down = true;
}

/* A chord over an angle a strays from a circle of radius r by r a^2 / 8. */
static void draw_arc(GlyphPen *pen, double size_px) {
    const Vec2 centre = take_pair(pen);
    const Vec2 radii = take_pair(pen);
    const double from = radians(take_number(pen));
    const double to = radians(take_number(pen));
    const double radius_px = (greater(radii.x, radii.y) * UNIT + PEN_WIDTH / 2) * size_px;
    const double needed = ceil(fabs(to - from) * sqrt(radius_px / (8 * GLYPH_FLATNESS_PX)));
    const int steps = (int)clamp(needed, 1, MAX_ARC_STEPS);
    for (int i = 0; i <= steps; i++) {
        const double angle = mix(from, to, (double)i / steps);
        draw_to(pen, (Vec2){centre.x + radii.x * exact_cos(angle),
                            centre.y + radii.y * exact_sin(angle)});
    }
}

static const Letter *letter_of(uint32_t character) {
    return &letters[pen_font_has(character) ? character : STAND_IN_CHARACTER];
}

double pen_font_advance(uint32_t character) {
    const Letter *letter = letter_of(character);
    return (letter->width + 2 * letter->margin) * UNIT;
}

void pen_font_glyph(uint32_t character, double size_px, Glyph *out) {
    const Letter *letter = letter_of(character);
    GlyphPen pen = {.letter = letter, .text = letter->strokes, .glyph = out};
    glyph_reset(out);
    out->pen_width = PEN_WIDTH;
    while (*pen.text != '\0') {
        if (*pen.text == ' ' || *pen.text == ';') {
            pen.is_down = *pen.text++ == ' ';
        } else if (*pen.text == '(') {
            pen.text++;
            draw_arc(&pen, size_px);
        } else {
            draw_to(&pen, take_pair(&pen));
        }
    }
}

void pen_font_write(DrawList *list, const char *text, Vec2 pen_px, double size_px) {
    Glyph glyph = {0};
    while (*text != '\0') {
        const uint32_t character = glyph_next_character(&text);
        pen_font_glyph(character, size_px, &glyph);
        glyph_place(&glyph, pen_px, size_px, list);
        pen_px.x += pen_font_advance(character) * size_px;
    }
    glyph_free(&glyph);
}
