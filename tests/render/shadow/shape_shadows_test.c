#include "support/likeness.h"
#include "support/test_meshes.h"

#define VIEW                                                                                       \
    "size 200 150; ground none; light 0.3 1 0.5; camera { position 0.5 4 3; target 0 0 0; fov 40 " \
    "}\n"

/* The receiver is the first shape and the caster the second. */
static bool is_shadowed_at(const Take *take, Vec2 point_px, bool *is_sunlit) {
    const PlacedSolid receiver = pose_solid(take->scene, take->pose, 0);
    const PlacedSolid caster = pose_solid(take->scene, take->pose, 1);
    const Ray sight = camera_ray(&take->pose->camera, point_px);
    double depth = 0;
    double enter = 0;
    double leave = 0;
    *is_sunlit = false;
    if (!solid_ray(&receiver, sight, &depth, &leave) || solid_ray(&caster, sight, &enter, &leave)) {
        return false;
    }
    const Ray to_sun = {vec3_add_scaled(sight.origin, sight.direction, depth), take->pose->light};
    const bool is_blocked = solid_ray(&caster, to_sun, &enter, &leave) && leave > 0;
    *is_sunlit = !is_blocked;
    return is_blocked;
}

/* Well inside the true shadow a pixel is in shade, and well outside it is as with no shadows. */
static void check_against_rays(const char *receiver, const char *caster) {
    Buffer text = {0};
    buffer_printf(
        &text,
        "%s color peru }\n%s translate 0.35 1.3 0.5; rotate_y 30; rotate_z 20; scale 0.5 0.4 0.3 }",
        receiver, caster);
    Take *take = take_open(VIEW "%s", buffer_text(&text));
    Still with = still_of(VIEW "shadows all; %s", buffer_text(&text));
    Still without = still_of(VIEW "%s", buffer_text(&text));
    int shadowed = 0;
    for (int y = 1; y < 149; y += 3) {
        for (int x = 1; x < 199; x += 3) {
            int blocked = 0;
            int sunlit = 0;
            for (int k = 0; k < 4; k++) {
                bool is_sunlit = false;
                blocked += is_shadowed_at(
                    take, (Vec2){x - 1.5 + 4 * (k & 1), y - 1.5 + 2 * (k & 2)}, &is_sunlit);
                sunlit += is_sunlit;
            }
            const int red = still_pixel(&with, x, y)[0];
            assert_true(blocked < 4 || red < 180);
            assert_true(sunlit < 4 || abs(red - still_pixel(&without, x, y)[0]) <= 3);
            shadowed += blocked == 4;
        }
    }
    assert_true(shadowed > 5);
    still_free(&with);
    still_free(&without);
    take_close(take);
    buffer_free(&text);
}

static void shadows_agree_with_rays_for_every_pair_of_kinds(void **state) {
    (void)state;
    static const char *const RECEIVERS[] = {"box 2 0.2 2 {",
                                            "ellipsoid 1.2 0.5 1 {",
                                            "capsule 1 0.6 0.5 { translate -0.5 0 0;",
                                            "cylinder 0.2 1 { rotate_z 90;",
                                            "polygon -1 0 -1, 1 0 -1, 0.1 0 0, 1 0 1, -1 0 1 {",
                                            "mesh \"cube.obj\" { scale 2 0.2 2;",
                                            "mesh \"sheet.obj\" { scale 2;"};
    static const char *const CASTERS[] = {"box 1.5 1 1.5 {",         "sphere 1 {",
                                          "capsule 0.8 0.9 0.5 {",   "cylinder 1 0.8 {",
                                          "mesh \"inverted.obj\" {", "mesh \"sheet.obj\" {"};
    write_test_meshes();
    for (size_t i = 0; i < COUNT_OF(RECEIVERS); i++) {
        for (size_t k = 0; k < COUNT_OF(CASTERS); k++) {
            check_against_rays(RECEIVERS[i], CASTERS[k]);
        }
    }
}

static int darkened_by(const char *setting, const char *word) {
    const char *ball = "sphere 0.4 { translate 0.35 1.3 0.5 }";
    return count_unlike(still_of(VIEW "%s; box 2 0.2 2 { %s }; %s", setting, word, ball),
                        still_of(VIEW "shadows none; box 2 0.2 2 { %s }; %s", word, ball), 10);
}

static void the_setting_says_what_takes_shadows(void **state) {
    (void)state;
    assert_true(darkened_by("shadows all", "") > 100);
    assert_true(darkened_by("shadows ground", "solid") > 100);
    assert_int_equal(darkened_by("shadows ground", ""), 0);
    assert_int_equal(darkened_by("shadows all", "glow"), 0);
}

static void a_lone_convex_mesh_does_not_shadow_itself(void **state) {
    (void)state;
    write_test_meshes();
    assert_int_equal(count_unlike(still_of(VIEW "shadows all; mesh \"ball.obj\""),
                                  still_of(VIEW "mesh \"ball.obj\""), 0),
                     0);
}

static void the_links_of_a_limb_do_not_shadow_each_other(void **state) {
    (void)state;
    const char *limb = "joint root { translate -1 0 0; rotate_z 20; chain link i 8 {\n"
                       "  translate (if(i, 0.25, 0)) 0 0; rotate_z 3; capsule 0.25 0.3 } }";
    assert_int_equal(
        count_unlike(still_of(VIEW "shadows all; %s", limb), still_of(VIEW "%s", limb), 0), 0);
}

static void a_mesh_casts_on_the_ground_what_its_solid_does(void **state) {
    (void)state;
    static const char *const GROUNDS[] = {"", "ground { height (0.1 * sin(x)) }",
                                          "ground { tiles { height (0.1 * sin(5 * x)) } }"};
    const char *view = "size 200 150; light 1 1 -0.3; camera { position 0 5 4; target -0.5 0 0 }";
    const char *place =
        "{ translate 0 0.2 0; rotate_x 30; rotate_z 20; scale 1 1.6 0.7; color tan }";
    write_test_meshes();
    for (size_t i = 0; i < COUNT_OF(GROUNDS); i++) {
        assert_in_range(
            count_unlike(still_of("%s; %s; mesh \"cube.obj\" %s", view, GROUNDS[i], place),
                         still_of("%s; %s; box 1 1 1 %s", view, GROUNDS[i], place), 36),
            0, 100);
        assert_true(count_unlike(still_of("%s; %s; mesh \"cube.obj\" %s", view, GROUNDS[i], place),
                                 still_of("%s; %s; shadows none; mesh \"cube.obj\" %s", view,
                                          GROUNDS[i], place),
                                 36) > 300);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(shadows_agree_with_rays_for_every_pair_of_kinds),
        cmocka_unit_test(the_setting_says_what_takes_shadows),
        SCRATCH_TEST(a_lone_convex_mesh_does_not_shadow_itself),
        cmocka_unit_test(the_links_of_a_limb_do_not_shadow_each_other),
        SCRATCH_TEST(a_mesh_casts_on_the_ground_what_its_solid_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
