#include "compare/joint_log.h"

#include "compare/movement.h"
#include "support/program.h"

#include <string.h>

#define HEAD "frame 7 by 0.1.0\n"
#define HIP " 0.0000 1.0000 0.0000 50.00 20.00 bot.hip\n"
#define FOOT " 0.0000 0.0000 0.0000 50.00 90.00 bot.left foot\n"

static void assert_explained(const char *after, const char *explanation) {
    static const char before[] = HEAD HIP FOOT;
    Buffer text = {0};
    movement_explain(&(JointRecord){7, before, strlen(before)},
                     &(JointRecord){7, after, strlen(after)}, &text);
    assert_string_equal(buffer_text(&text), explanation);
    buffer_free(&text);
}

static void the_joint_that_moved_farthest_is_named(void **state) {
    (void)state;
    assert_explained(HEAD " 0.0100 1.0000 0.0000 51.00 20.00 bot.hip\n"
                          " 0.0300 0.0400 0.0000 53.00 86.00 bot.left foot\n",
                     "frame 7: bot.left foot moved 5.0 px (0.0500 m), and 1 other joint");
}

static void the_camera_is_blamed_only_for_what_no_joint_explains(void **state) {
    (void)state;
    assert_explained(HEAD FOOT HIP, "frame 7: no joint moved");
    assert_explained(HEAD FOOT " 0.0000 1.0000 0.0000 50.03 20.00 bot.hip\n",
                     "frame 7: no joint moved");
    assert_explained(HEAD FOOT " 0.0001 1.0000 0.0000 50.30 20.00 bot.hip\n",
                     "frame 7: bot.hip moved 0.30 px (0.0001 m)");
    assert_explained(
        HEAD FOOT " 0.0000 1.0000 0.0000 58.00 20.00 bot.hip\n",
        "frame 7: the view changed: bot.hip moved 8.0 px in the image, but not in the world");
}

static void joints_that_came_or_went_are_named(void **state) {
    (void)state;
    assert_explained(HEAD HIP " 0.0000 0.0000 9.0000 - - bot.tail\n",
                     "frame 7: no joint moved; bot.tail is new; bot.left foot is gone");
}

static void update(int64_t frame, double x, int64_t frame_limit) {
    Diagnostics diags = {0};
    Buffer record = {0};
    joint_record_begin(&record, frame);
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
                        "frame 2 by " KINRENDER_VERSION "\n 3.0000 0.0000 0.0000 - - a.j\n"
                        "frame 5 by " KINRENDER_VERSION "\n 4.0000 0.0000 0.0000 - - a.j\n");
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
        cmocka_unit_test(the_camera_is_blamed_only_for_what_no_joint_explains),
        cmocka_unit_test(joints_that_came_or_went_are_named),
        SCRATCH_TEST(an_update_merges_in_order_and_drops_the_tail),
        SCRATCH_TEST(a_log_survives_crlf_and_a_merge_conflict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
