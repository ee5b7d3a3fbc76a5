#include "export/series.h"

#include "support/program.h"
#include "support/sampling.h"
#include "support/take.h"

typedef struct {
    Take *take;
    SeriesSet set;
} Plot;

/* Two seconds of a scene, with one name or none. */
static Plot plot_open(const char *scene, const char *name) {
    Take *first_pass = take_open("%s", scene);
    Plot plot = {.take = take_open("%s", scene)};
    plot.set.scene = plot.take->scene;
    assert_true(series_ask(&plot.set, &name, name != NULL, NULL));
    for (int frame = 0; frame <= 60; frame++) {
        take_seek(first_pass, frame / 30.0);
        series_study(&plot.set, first_pass->pose);
    }
    series_choose(&plot.set);
    for (int frame = 0; frame <= 60; frame++) {
        take_seek(plot.take, frame / 30.0);
        series_record(&plot.set, plot.take->pose);
    }
    take_close(first_pass);
    return plot;
}

static void plot_close(Plot *plot) {
    series_free(&plot->set);
    take_close(plot->take);
}

static void assert_line(const Plot *plot, size_t index, const char *label, SeriesKind kind,
                        double last) {
    assert_true(index < plot->set.series.count);
    const Series *series = &plot->set.series.items[index];
    assert_string_equal(series->label, label);
    assert_int_equal(series->kind, kind);
    assert_within(series->points.items[series->points.count - 1].y, last, 1e-6);
}

static void angles_are_the_numbers_written_and_spins_come_last(void **state) {
    (void)state;
    Plot plot = plot_open("joint a { rotate_y (400*t); rotate_x (70*t); rotate_z (-20*t) }", "a");
    assert_line(&plot, 0, "a.x", SERIES_SWING, 140);
    assert_line(&plot, 1, "a.z", SERIES_SWING, -40);
    assert_line(&plot, 2, "a.y", SERIES_SPIN, 800);
    plot_close(&plot);
}

static void a_name_picks_one_axis_or_a_still_joints_own(void **state) {
    (void)state;
    const char *scene = "joint a { rotate_x (9*t); rotate_y t; joint b { rotate_y 30 } }";
    Plot plot = plot_open(scene, "scene.a.y");
    assert_int_equal(plot.set.series.count, 1);
    assert_line(&plot, 0, "a.y", SERIES_SWING, 2);
    plot_close(&plot);
    plot = plot_open(scene, "b");
    assert_line(&plot, 0, "b.y", SERIES_SWING, 30);
    plot_close(&plot);
}

static void with_no_names_the_curves_and_the_widest_swings_are_shown(void **state) {
    (void)state;
    Plot plot = plot_open("curve c { key 0 1; key 0.7 5; step }\n"
                          "repeat i 10 { joint j$i { rotate_z (i*t) } }",
                          NULL);
    series_sample_curves(&plot.set, 0, 2, 3);
    assert_int_equal(plot.set.series.count, 7);
    assert_int_equal(plot.set.left_out, 3);
    assert_line(&plot, 0, "c", SERIES_CURVE, 5);
    assert_line(&plot, 1, "j4.z", SERIES_SWING, 8);
    const Vec2 *step = plot.set.series.items[0].points.items + 1;
    assert_within(step[1].x - step[0].x, 0, 1e-5);
    assert_within(step[1].y - step[0].y, 4, 0);
    plot_close(&plot);
}

static void an_absent_actor_leaves_a_gap(void **state) {
    (void)state;
    Plot plot = plot_open("creature k { joint a { rotate_z t } }; k late { appear 1 }", "late");
    assert_true(isnan(plot.set.series.items[0].points.items[0].y));
    assert_line(&plot, 0, "a.z", SERIES_SWING, 2);
    plot_close(&plot);
}

static void a_robot_shows_its_urdf_joints_values(void **state) {
    (void)state;
    scratch_write(
        "r.urdf",
        "<robot name='r'><link name='a'/><link name='b'/><link name='c'/>"
        "<joint name='turn' type='continuous'><parent link='a'/><child link='b'/>"
        "<origin rpy='1 2 3'/><axis xyz='0 -1 1'/></joint>"
        "<joint name='push' type='prismatic'><parent link='b'/><child link='c'/></joint></robot>");
    const char *scene = "model m { file \"r.urdf\"; angle turn (100 * t); angle push (0.1 * t) }";
    Plot plot = plot_open(scene, NULL);
    assert_int_equal(plot.set.series.count, 2);
    assert_line(&plot, 0, "turn", SERIES_SWING, 200);
    assert_line(&plot, 1, "push", SERIES_SLIDE, 200);
    plot_close(&plot);
    plot = plot_open(scene, "m.push");
    assert_line(&plot, 0, "push", SERIES_SLIDE, 200);
    plot_close(&plot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(angles_are_the_numbers_written_and_spins_come_last),
        cmocka_unit_test(a_name_picks_one_axis_or_a_still_joints_own),
        cmocka_unit_test(with_no_names_the_curves_and_the_widest_swings_are_shown),
        cmocka_unit_test(an_absent_actor_leaves_a_gap),
        SCRATCH_TEST(a_robot_shows_its_urdf_joints_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
