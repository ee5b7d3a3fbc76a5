#include "export/joint_visibility.h"

#include "support/sampling.h"
#include "support/take.h"

static bool is_visible(const char *scene, const char *joint) {
    Take *take = take_open("frames 1; camera { position 0 1 6; target 0 1 0 }\n%s", scene);
    JointVisibility *sight = joint_visibility_create(take->scene);
    assert_true(joint_visibility_prepare(sight, take->pose));
    const bool sees = joint_visibility_sees(sight, take_joint(take, joint));
    joint_visibility_destroy(sight);
    take_close(take);
    return sees;
}

static void a_joint_is_seen_through_its_own_limb(void **state) {
    (void)state;
    const char *nest =
        "joint a { translate 0 1 0; sphere 0.5; joint b { sphere 0.1; joint c {} } }";
    assert_true(is_visible(nest, "scene.a"));
    assert_true(is_visible(nest, "scene.b"));
    assert_true(is_visible(nest, "scene.c"));
    assert_true(is_visible("humanoid a { speed 0; heading -90 }", "a.pelvis"));
    assert_true(
        is_visible("joint a { translate 0 1 0; sphere 0.2\n"
                   "  joint sleeve { translate 0 0.1 0; box 1 1 0.02 { translate 0 0 0.25 } } }",
                   "scene.a"));
}

static void other_parts_of_its_body_hide_a_joint(void **state) {
    (void)state;
    assert_false(is_visible("joint car { translate 0 1 0; box 2 1 1\n"
                            "  joint wheel { translate 0 0 -0.7; sphere 0.1 } }",
                            "scene.wheel"));
    assert_false(is_visible("joint a { translate 0 1 0; sphere 0.5; joint b { translate 1 0 0\n"
                            "  joint c { translate 0 1 0; joint hand { translate -1 -1 0 } } } }",
                            "scene.hand"));
}

static void what_can_be_seen_through_hides_nothing(void **state) {
    (void)state;
    assert_false(is_visible("joint a {}; box 1 1 1", "scene.a"));
    assert_true(is_visible("joint a {}; box 1 1 1 { wire }", "scene.a"));
    assert_true(is_visible("joint a {}; box 1 1 1 { color #f008 }", "scene.a"));
    assert_true(is_visible("joint a {}; prey p { at 0 0; scale 4; appear 1 }", "scene.a"));
}

static void the_ground_hides_what_is_behind_it_but_not_what_is_on_it(void **state) {
    (void)state;
    assert_true(is_visible("joint a {}", "scene.a"));
    assert_false(is_visible("joint a { translate 0 -0.1 0 }", "scene.a"));
    assert_false(is_visible("joint a {}; ground { height exp(-4*(z-3)^2) }", "scene.a"));
}

static void a_joint_outside_the_image_is_not_visible(void **state) {
    (void)state;
    assert_false(is_visible("joint a { translate 2.6 1 0 }", "scene.a"));
    assert_true(is_visible("joint a { translate 2.4 1 0 }", "scene.a"));
    assert_false(is_visible("joint a { translate 0 1 7 }", "scene.a"));
}

static bool sees_by_trying_every_shape(const Take *take, size_t joint) {
    const Camera *camera = &take->pose->camera;
    const Vec3 point = take->pose->joints[joint].origin;
    Vec2 at_px;
    bool sees = camera_project(camera, point, &at_px) && at_px.x >= 0 && at_px.y >= 0 &&
                at_px.x < camera->width && at_px.y < camera->height;
    double nearest = camera_depth(camera, point);
    int32_t owner = (int32_t)joint;
    for (size_t i = 0; sees && i < take->scene->shapes.count; i++) {
        const PlacedSolid placed = pose_solid(take->scene, take->pose, i);
        double enter = 0;
        double leave = 0;
        if (solid_ray(&placed, camera_ray(camera, at_px), &enter, &leave) &&
            leave >= CAMERA_NEAR_M) {
            const double surface = enter >= CAMERA_NEAR_M ? enter : leave;
            owner = surface < nearest ? take->scene->shapes.items[i].joint : owner;
            nearest = lesser(nearest, surface);
        }
    }
    return sees && owner == (int32_t)joint;
}

static void the_index_agrees_with_trying_every_shape(void **state) {
    (void)state;
    static const char *const cameras[] = {"position 0 2 9", "position 1 0.3 2; fov 100",
                                          "position 9 4 9; ortho 7"};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        Take *take = take_open(
            "frames 1; ground none; camera { %s }\n"
            "repeat i 300 { joint j$i {\n"
            "  translate (6*random(i) - 3) (4*random(i+0.1) - 2) (6*random(i+0.2) - 3)\n"
            "  rotate_y (i*37); rotate_z (i*61); capsule 0.4 0.05 0.1; box 0.1 0.5 0.2 } }",
            cameras[i]);
        JointVisibility *sight = joint_visibility_create(take->scene);
        joint_visibility_prepare(sight, take->pose);
        size_t seen = 0;
        for (size_t joint = 0; joint < take->scene->joints.count; joint++) {
            const bool sees = sees_by_trying_every_shape(take, joint);
            assert_int_equal(joint_visibility_sees(sight, (int32_t)joint), sees);
            seen += sees;
        }
        assert_in_range(seen, 10, 250);
        joint_visibility_destroy(sight);
        take_close(take);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joint_is_seen_through_its_own_limb),
        cmocka_unit_test(other_parts_of_its_body_hide_a_joint),
        cmocka_unit_test(what_can_be_seen_through_hides_nothing),
        cmocka_unit_test(the_ground_hides_what_is_behind_it_but_not_what_is_on_it),
        cmocka_unit_test(a_joint_outside_the_image_is_not_visible),
        cmocka_unit_test(the_index_agrees_with_trying_every_shape)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
