#include "compare/joint_log.h"

#include "compare/movement.h"
#include "support/program.h"

#include <string.h>

#define HEAD "frame 7 by 0.1.0\n"
#define HIP " 0.0000 0.4000 0.0000 50.00 10.00 bot.hip\n"
#define FOOT " 0.0000 -0.4000 0.0000 50.00 90.00 bot.left foot\n"

/* At 100 pixels to the metre. */
static Camera camera_at(double x) {
    Camera camera = {.ortho_width = 1, .width = 100, .height = 100};
    camera_aim(&camera, (Vec3){x, 0, 5}, (Vec3){x, 0, 0});
    return camera;
}

static void assert_explained_from(const char *before, const char *after, double camera_x,
                                  const char *explanation) {
    const Camera camera = camera_at(camera_x);
    Buffer text = {0};
    movement_explain(&(JointRecord){7, before, strlen(before)},
                     &(JointRecord){7, after, strlen(after)}, &camera, &text);
    assert_string_equal(buffer_text(&text), explanation);
    buffer_free(&text);
}

static void assert_explained(const char *after, const char *explanation) {
    assert_explained_from(HEAD HIP FOOT, after, 0, explanation);
}

static void the_joint_that_moved_farthest_is_named(void **state) {
    (void)state;
    assert_explained(HEAD " 0.0100 0.4000 0.0000 51.00 10.00 bot.hip\n"
                          " 0.0300 -0.3600 0.0000 53.00 86.00 bot.left foot\n",
                     "frame 7: bot.left foot moved 5.0 px (0.0500 m), and 1 other joint");
}

static void a_change_of_view_is_told_apart_from_a_move(void **state) {
    (void)state;
    assert_explained(HEAD FOOT HIP, "frame 7: no joint moved");
    assert_explained_from(HEAD HIP, HEAD HIP, 0.0003, "frame 7: no joint moved");
    assert_explained_from(
        HEAD HIP, HEAD " 0.1000 0.4000 0.0000 50.00 10.00 bot.hip\n", 0.1,
        "frame 7: the view changed by up to 10.0 px; bot.hip moved 10.0 px (0.1000 m)");
    const Camera camera = camera_at(0);
    Buffer no_joints = {0};
    joint_record_add_view(&no_joints, &camera);
    assert_explained_from(buffer_text(&no_joints), HEAD, 0, "frame 7: no joint moved");
    assert_explained_from(buffer_text(&no_joints), HEAD, 0.08,
                          "frame 7: the view changed by up to 8.0 px; no joint moved");
    buffer_free(&no_joints);
}

static void joints_that_came_or_went_are_named(void **state) {
    (void)state;
    assert_explained(HEAD HIP " 0.0000 0.0000 9.0000 - - bot.tail\n",
                     "frame 7: no joint moved; bot.tail is new; bot.left foot is gone");
}

static void update(int64_t frame, double x, int64_t frame_limit) {
    Diagnostics diags = {0};
    Buffer record = {0};
    joint_record_begin(&record, frame, "");
    joint_record_add(&record, "a", "j", (Vec3){x, 0, 0}, NULL);
    assert_true(joint_log_update(".", &record, frame_limit, &diags));
    buffer_free(&record);
}

static void an_update_merges_in_order_and_drops_the_tail(void **state) {
    (void)state;
    update(5, 1, INT64_MAX);
    update(9, 2, INT64_MAX);
    update(2, 3, INT64_MAX);
    update(5, 4, 9);
    assert_string_equal(scratch_read(JOINT_LOG_NAME).data,
                        "kinrender joints 1\n"
                        "frame 2 by " KINRENDER_VERSION " with\n 3.0000 0.0000 0.0000 - - a.j\n"
                        "frame 5 by " KINRENDER_VERSION " with\n 4.0000 0.0000 0.0000 - - a.j\n");
}

static void a_log_survives_crlf_and_a_merge_conflict(void **state) {
    (void)state;
    scratch_write(JOINT_LOG_NAME, "kinrender joints 1\r\n<<<<<<<\r\nframe 3 by 0.0.9\r\n=======\r\n"
                                  "frame 1 by 0.0.8\r\n>>>>>>>\r\nframe 4 by 0.0.9\r\n 1.0");
    Diagnostics diags = {0};
    JointLog log;
    Buffer version = {0};
    joint_log_read(".", &log, &diags);
    assert_int_equal(diags.count, 0);
    assert_int_equal(log.records.count, 1);
    joint_record_version(joint_log_find(&log, 3), &version);
    assert_string_equal(buffer_text(&version), "0.0.9");
    buffer_free(&version);
    joint_log_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_joint_that_moved_farthest_is_named),
        cmocka_unit_test(a_change_of_view_is_told_apart_from_a_move),
        cmocka_unit_test(joints_that_came_or_went_are_named),
        SCRATCH_TEST(an_update_merges_in_order_and_drops_the_tail),
        SCRATCH_TEST(a_log_survives_crlf_and_a_merge_conflict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
