#include "support/sampling.h"
#include "support/studio.h"

typedef struct {
    Studio *studio;
    Joint joints[2];
    Affine frames[2];
    bool contacts[2];
    Vec3 target;
    Trail trail;
} OverlayFixture;

/* At 100 pixels to the metre: a bone from (100, 100) to (200, 100) whose far end is planted, a
 * target at (300, 300), and a trail from (50, 300) to (150, 300). */
static void draw_rig(OverlayFixture *rig, Overlays overlays) {
    *rig = (OverlayFixture){
        .studio = studio_create(400, 400),
        .joints = {{.parent = NONE}, {.parent = 0}},
        .frames = {affine_translation((Vec3){-1, 1, 0}), affine_translation((Vec3){0, 1, 0})},
        .contacts = {false, true},
        .target = {1, -1, 0},
        .trail = {.count = TRAIL_LENGTH}};
    for (int i = 0; i < TRAIL_LENGTH; i++) {
        rig->trail.points[i] = (Vec3){-1.5 + i / (TRAIL_LENGTH - 1.0), -1, 0};
    }
    Studio *studio = rig->studio;
    studio->scene.overlays = overlays;
    studio->scene.joints.items = rig->joints;
    studio->scene.joints.count = 2;
    studio->pose.camera.ortho_width = 4;
    studio->pose.joints = rig->frames;
    studio->pose.contacts = rig->contacts;
    studio->pose.targets.items = &rig->target;
    studio->pose.targets.count = 1;
    studio->pose.trails.items = &rig->trail;
    studio->pose.trails.count = 1;
    studio_draw(studio);
}

static bool is_marked_near(const Studio *studio, int x, int y) {
    bool is_marked = false;
    for (int i = 0; i < 49; i++) {
        const Color pixel = studio_pixel(studio, x - 3 + i % 7, y - 3 + i / 7);
        is_marked = is_marked || color_distance(pixel, (Color){1, 1, 1, 1}) > 60;
    }
    return is_marked;
}

static void each_overlay_marks_its_own_place_and_no_other(void **state) {
    (void)state;
    const Overlays overlays[] = {
        {.skeleton = true}, {.trails = true}, {.contacts = true}, {.targets = true}};
    const int places[][2] = {{150, 100}, {140, 300}, {209, 100}, {304, 300}};
    for (size_t i = 0; i < COUNT_OF(overlays); i++) {
        OverlayFixture rig;
        draw_rig(&rig, overlays[i]);
        for (size_t place = 0; place < COUNT_OF(places); place++) {
            assert_int_equal(is_marked_near(rig.studio, places[place][0], places[place][1]),
                             place == i);
        }
        studio_destroy(rig.studio);
    }
}

static void a_bone_that_passes_the_camera_is_clipped(void **state) {
    (void)state;
    OverlayFixture rig;
    draw_rig(&rig, (Overlays){.skeleton = true});
    rig.studio->pose.camera.ortho_width = 0;
    rig.frames[0].origin = (Vec3){0, -1, 1e9};
    rig.frames[1].origin = (Vec3){0, -1, 0};
    studio_draw(rig.studio);
    assert_true(is_marked_near(rig.studio, 200, 390));
    assert_false(is_marked_near(rig.studio, 200, 250));
    studio_destroy(rig.studio);
}

static void an_absent_actor_has_no_skeleton(void **state) {
    (void)state;
    OverlayFixture rig;
    draw_rig(&rig, (Overlays){.skeleton = true, .contacts = true});
    rig.studio->exists = false;
    studio_draw(rig.studio);
    assert_at_most(studio_ink(rig.studio), 0);
    studio_destroy(rig.studio);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_overlay_marks_its_own_place_and_no_other),
        cmocka_unit_test(a_bone_that_passes_the_camera_is_clipped),
        cmocka_unit_test(an_absent_actor_has_no_skeleton),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
