/* Curves from a table's column. */
#include "support/mistakes.h"
#include "support/program.h"

static void a_column_becomes_a_curve(void **state) {
    (void)state;
    scratch_write("log.csv", "Time;x;knee angle\n10;1;5\n11;9;7\n11;3;7\n12;4;8\n");
    scratch_write("bare.txt", "2\n4\n");
    Scene *scene = scene_from_text("let name \"knee angle\"\n"
                                   "curve a { file \"log.csv\"; column x }\n"
                                   "curve b { file \"log.csv\"; column name; step }\n"
                                   "curve c { file \"log.csv\"; column 3; fps 4 }\n"
                                   "curve d { file \"bare.txt\"; fps 1 }; sphere d(0.5)");
    static const double at_half_a_second[] = {2, 5, 7, 3};
    for (size_t i = 0; i < COUNT_OF(at_half_a_second); i++) {
        assert_true(curve_at(&scene->curves.items[i].curve, 0.5) == at_half_a_second[i]);
    }
    scene_destroy(scene);
}

static void a_wrong_column_is_refused(void **state) {
    (void)state;
    scratch_write("log.csv", "t,hip,knee\n0,1,2\n");
    static const Mistake cases[] = {
        {"curve a { file \"log.csv\"; column @kne }", "no column 'kne'", "'knee'"},
        {"curve a { file \"log.csv\"; column @4 }", "only 3 columns", "t, hip, knee"},
        {"curve a { file @\"log.csv\" }", "say which", "t, hip, knee"},
        {"curve a { file @\"gone.csv\" }; sphere a(0)+1", "cannot read gone.csv", ""},
        {"curve a { file \"log.csv\"; @key 0 1 }", "cannot be given with 'file'", ""},
    };
    assert_mistakes(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_column_becomes_a_curve),
        SCRATCH_TEST(a_wrong_column_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
