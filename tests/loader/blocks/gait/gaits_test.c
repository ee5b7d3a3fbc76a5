/* Loading legs, runs and jumps. */
#include "support/mistakes.h"

static void mistakes_are_reported_at_their_place(void **state) {
    (void)state;
    static const Mistake MISTAKES[] = {
        {"dog { run trot { @phases 0 0.5 } }", "each of the 4 legs, not 2", "order of the 'leg'"},
        {"humanoid { run { stance @0.1 } }", "0.15", ""},
        {"humanoid { walk { flat 0.5 @0.2 } }", "before its sole lies flat", "lesser share"},
        {"humanoid { run jog; @run jog }", "named 'jog' already", "own name"},
        {"humanoid { run @walk }", "the walk itself", "another name"},
        {"humanoid { run sprint { @above 2.1 } }", "both start at 2.1", "greater 'above'"},
        {"spider { @run }", "has no 'walk'", "quickens"},
        {"humanoid { gait classic; @run }", "has no 'walk'", "'tempo'"},
        {"prey { @jump }", "needs legs", "at X Y Z"},
        {"humanoid { jump { from @1.3 }; jump { from 1 } }", "during the jump from 1 s",
         "until 1.57 s"},
        {"humanoid { appear 2; jump { from @1 } }", "before 'humanoid' appears", ""},
        {"humanoid { jump { height @0 } }", "above 0", ""},
        {"humanoid { jump { @to 2 } }", "takes no 'to'", "'from'"},
        {"creature c { walk; joint a { joint b { joint c { joint d } } }; leg @d { links 3 }; leg "
         "b }; c",
         "needs 3 joints", ""},
    };
    assert_mistakes(MISTAKES);
}

static void runs_are_sorted_and_an_actor_amends_its_creatures(void **state) {
    (void)state;
    Scene *scene = scene_from_text("horse { run canter { above 4.5 }; run trot { above 3 } }");
    const Gait *gait = &scene->actors.items[0].gait;
    assert_int_equal(gait->run_count, 3);
    assert_string_equal(gait->runs[0].name, "trot");
    assert_string_equal(gait->runs[1].name, "canter");
    assert_string_equal(gait->runs[2].name, "gallop");
    assert_within(gait->runs[0].above, 3, 0);
    assert_non_null(gait->runs[0].phases);
    scene_destroy(scene);
}

static void another_gait_drops_the_creatures_runs(void **state) {
    (void)state;
    Scene *scene = scene_from_text("humanoid { scuttle }");
    assert_int_equal(scene->actors.items[0].gait.run_count, 0);
    scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_reported_at_their_place),
        cmocka_unit_test(runs_are_sorted_and_an_actor_amends_its_creatures),
        cmocka_unit_test(another_gait_drops_the_creatures_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
