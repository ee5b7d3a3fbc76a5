#include "base/array.h"
#include "image/png_read.h"
#include "support/program.h"
#include "support/sampling.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define SPRITE "background transparent; ground none; shading flat\n"

typedef struct {
    RgbaImage image;
    json_t *json;
} SheetResult;

/* Of the pixels that are not clear, in the cell's own pixels. */
typedef struct {
    int width, height;
    int left, top, right, bottom;
    Vec2 pivot;
} Cell;

static SheetResult sheet_open(void) {
    SheetResult sheet = {.json = json_load_file("sheet.json", JSON_REJECT_DUPLICATES, NULL)};
    Diagnostics diags = {0};
    assert_non_null(sheet.json);
    assert_true(png_read_rgba("sheet.png", &sheet.image, &diags));
    return sheet;
}

static void sheet_close(SheetResult *sheet) {
    json_decref(sheet->json);
    free(sheet->image.pixels);
}

static const uint8_t *pixel_at(const SheetResult *sheet, int x, int y) {
    assert_true(x < sheet->image.width && y < sheet->image.height);
    return sheet->image.pixels + 4 * (size_t)(y * sheet->image.width + x);
}

static Cell cell_of(const SheetResult *sheet, size_t index) {
    Cell cell = {.left = INT16_MAX, .top = INT16_MAX, .right = -1};
    int left = 0;
    int top = 0;
    assert_int_equal(json_unpack(json_array_get(json_object_get(sheet->json, "frames"), index),
                                 "{s{sisisisi} s{sFsF}}", "frame", "x", &left, "y", &top, "w",
                                 &cell.width, "h", &cell.height, "pivot", "x", &cell.pivot.x, "y",
                                 &cell.pivot.y),
                     0);
    cell.pivot = (Vec2){cell.pivot.x * cell.width, cell.pivot.y * cell.height};
    for (int y = 0; y < cell.height; y++) {
        for (int x = 0; x < cell.width; x++) {
            if (pixel_at(sheet, left + x, top + y)[3] > 0) {
                cell.left = x < cell.left ? x : cell.left;
                cell.right = x > cell.right ? x : cell.right;
                cell.top = y < cell.top ? y : cell.top;
                cell.bottom = y;
            }
        }
    }
    return cell;
}

static void every_walker_fills_its_cells_uncut(void **state) {
    (void)state;
    static const char *const scenes[] = {"humanoid a", "flamingo a", "spider a"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Buffer text = {0};
        buffer_printf(&text,
                      "size 64 64; frames 3; loop a; background transparent; ground none; %s",
                      scenes[i]);
        scratch_write("scene.txt", buffer_text(&text));
        buffer_free(&text);
        KINRENDER(0, "sheet", "scene.txt", "-o", "sheet.png", "--directions", "8");
        SheetResult sheet = sheet_open();
        for (size_t index = 0; index < 24; index++) {
            const Cell cell = cell_of(&sheet, index);
            assert_true(cell.left > 0 && cell.top > 0 && cell.right < 63 && cell.bottom < 63);
            assert_true(cell.bottom - cell.top + 1 > 32);
        }
        sheet_close(&sheet);
    }
}

static void a_moving_actor_turns_about_a_steady_pivot(void **state) {
    (void)state;
    scratch_write("scene.txt", SPRITE "size 80 60; frames 2; fps 1\n"
                                      "creature k { capsule 1 0.05 }; k { at 5 3; speed 2 }");
    KINRENDER(0, "sheet", "scene.txt", "-o", "sheet.png", "--directions", "4");
    SheetResult sheet = sheet_open();
    for (size_t frame = 0; frame < 2; frame++) {
        const Cell ahead = cell_of(&sheet, frame);
        const Cell away = cell_of(&sheet, 2 + frame);
        const Cell back = cell_of(&sheet, 4 + frame);
        assert_within(ahead.left, ahead.pivot.x - 2, 1.5);
        assert_within(back.right, ahead.pivot.x + 1, 1.5);
        assert_within(away.bottom, ahead.pivot.y + 1, 1.5);
        assert_true(ahead.right > 70 && back.left < 10 && away.top < ahead.top - 5);
    }
    sheet_close(&sheet);
}

static void the_json_describes_the_layout_the_tags_and_the_timing(void **state) {
    (void)state;
    scratch_write("scene.txt", SPRITE "size 10 12; frames 3; sphere 1 { color #ff000080 }");
    KINRENDER(0, "sheet", "scene.txt", "-o", "./sheet.png", "--directions", "3", "--columns", "4",
              "--padding", "2");
    SheetResult sheet = sheet_open();
    json_t *expected =
        json_pack("{ss si si ss}", "name", "120", "from", 3, "to", 5, "direction", "forward");
    const char *image = NULL;
    json_t *tags = NULL;
    int width = 0;
    int height = 0;
    assert_int_equal(json_unpack(sheet.json, "{s{ss s{sisi} so}}", "meta", "image", &image, "size",
                                 "w", &width, "h", &height, "frameTags", &tags),
                     0);
    assert_string_equal(image, "sheet.png");
    assert_true(width == 46 && height == 40);
    assert_true(width == sheet.image.width && height == sheet.image.height);
    assert_true(json_equal(json_array_get(tags, 1), expected));
    json_int_t total_ms = 0;
    for (size_t i = 0; i < 3; i++) {
        const json_t *frame = json_array_get(json_object_get(sheet.json, "frames"), i);
        total_ms += json_integer_value(json_object_get(frame, "duration"));
    }
    assert_int_equal(total_ms, 100);
    assert_memory_equal(pixel_at(&sheet, 12 + 5, 14 + 6), "\xff\0\0\x80", 4);
    assert_int_equal(pixel_at(&sheet, 11, 6)[3], 0);
    json_decref(expected);
    sheet_close(&sheet);
}

static void a_named_actor_is_drawn_alone(void **state) {
    (void)state;
    scratch_write("alone.txt", SPRITE "size 32 32; frames 2; spider bot");
    scratch_write("crowd.txt", SPRITE "size 32 32; frames 2; box 1 1 1; humanoid; spider bot");
    KINRENDER(0, "sheet", "alone.txt", "-o", "alone.png");
    KINRENDER(0, "sheet", "crowd.txt", "-o", "crowd.png", "--actor", "bot");
    assert_true(bytes_equal(scratch_read("alone.png"), scratch_read("crowd.png")));
}

static void an_impossible_sheet_is_refused_and_writes_nothing(void **state) {
    (void)state;
    scratch_write("scene.txt", "spider");
    assert_contains(KINRENDER(2, "sheet", "scene.txt", "-o", "a.png", "--directions", "8").err,
                    "--size 128x128");
    assert_contains(KINRENDER(2, "sheet", "scene.txt", "-o", "a.png", "--directions", "0").err,
                    "--directions");
    assert_contains(KINRENDER(2, "sheet", "scene.txt", "-o", "a.gif").err, "NAME.png");
    assert_string_equal(scratch_list("."), "scene.txt");
}

static void an_actor_that_the_cells_lose_gets_a_warning(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"flamingo a { at 9 0 }; camera { position 0 1 5; target 0 1 0 }",
         "'a' lies outside 4 of the sheet's 4 cells"},
        {"flamingo a; sphere 1 { translate 30 0 0 }", "'scene' lies outside"},
        {"flamingo a; flamingo b { at 30 0 }", "the other actors too"},
        {"joint j { translate 200*t 0 0; sphere 1 }", "its joints travel"},
        {"flamingo a; flamingo b { at 1 0 }", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scratch_write("s.txt", cases[i][0]);
        const char *said =
            KINRENDER(0, "sheet", "s.txt", "--size", "48x48", "--frames", "0-3", "-o", "a.png").err;
        assert_non_null(strstr(said, cases[i][1] != NULL ? cases[i][1] : "Drew"));
        assert_int_equal(strstr(said, "warning") != NULL, cases[i][1] != NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_walker_fills_its_cells_uncut),
        SCRATCH_TEST(a_moving_actor_turns_about_a_steady_pivot),
        SCRATCH_TEST(the_json_describes_the_layout_the_tags_and_the_timing),
        SCRATCH_TEST(a_named_actor_is_drawn_alone),
        SCRATCH_TEST(an_impossible_sheet_is_refused_and_writes_nothing),
        SCRATCH_TEST(an_actor_that_the_cells_lose_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
