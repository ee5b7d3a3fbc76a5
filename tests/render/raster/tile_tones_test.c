#include "render/raster/tile_tones.h"

#include "support/take.h"
#include "support/test_meshes.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    RasterTile tile;
    TileTones tones;
    uint32_t pixels[TILE_WIDTH * TILE_HEIGHT];
} DrawnTile;

static bool draw(DrawnTile *drawn, ScreenMesh *screen, int index, bool is_wide) {
    const int column = index % screen->columns;
    const int row = index / screen->columns;
    screen->is_wide = is_wide;
    if (!tile_draw(&drawn->tile, screen, &SPREAD_SAMPLES, cell_bins_at(&screen->bins, column, row),
                   screen_tile_box(screen, column, row))) {
        return false;
    }
    tile_tones_find(&drawn->tones, &drawn->tile);
    tile_tones_paint(&drawn->tones, &drawn->tile, drawn->tile.inner, drawn->tile.covered,
                     drawn->pixels);
    return true;
}

static void wide_vectors_give_the_same_bits(void **state) {
    (void)state;
    static DrawnTile narrow;
    static DrawnTile wide;
    write_test_meshes();
    Take *take =
        take_open("size 320 240; shadows all; camera { position 1 2 4; target 0 0 0 }\n"
                  "repeat i 6 { mesh \"ball.obj\" { translate (random(i) - 0.5) (0.3 * i - 1) 0\n"
                  "  rotate_z (i * 50); scale 0.9 0.3 0.5 } }; mesh \"cube.obj\"");
    MeshInstances instances = {0};
    Casters casters = {0};
    ScreenMesh screen = {0};
    assert_true(mesh_instances_set(&instances, take->scene, take->pose, INFINITY));
    casters_set(&casters, take->scene, take->pose, &instances);
    assert_true(screen_mesh_set(&screen, &instances, &take->pose->camera, 1, 2));
    assert_true(tile_tones_start(&narrow.tones, take->scene, take->pose, &instances, &casters));
    assert_true(tile_tones_start(&wide.tones, take->scene, take->pose, &instances, &casters));
    const bool has_wide = screen.is_wide;

    int compared = 0;
    for (int i = 0; has_wide && i < screen.columns * screen.rows; i++) {
        if (draw(&narrow, &screen, i, false) && draw(&wide, &screen, i, true)) {
            assert_memory_equal(narrow.tile.pixels, wide.tile.pixels, sizeof wide.tile.pixels);
            assert_memory_equal(narrow.pixels, wide.pixels, sizeof wide.pixels);
            compared++;
        }
    }
    tile_tones_free(&narrow.tones);
    tile_tones_free(&wide.tones);
    screen_mesh_free(&screen);
    casters_free(&casters);
    mesh_instances_free(&instances);
    take_close(take);
    if (!has_wide) {
        skip();
    }
    assert_true(compared > 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(wide_vectors_give_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
