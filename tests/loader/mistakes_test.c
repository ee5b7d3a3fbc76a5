/* Statements that are wrong, and how many messages a scene with several of them gets. */
#include "support/mistakes.h"

static void a_word_that_is_unknown_or_misplaced_is_refused(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"@flamigo", "unknown word or creature", "'flamingo'"},
        {"@dgo; creature dog { }", "unknown word or creature", "'dog'"},
        {"@giraffe", "unknown word or creature", "kinrender show"},
        {"joint a { @rotate-z 3 }", "unknown word", "'rotate_z'"},
        {"@at 1 2", "top level", "an actor's block"},
        {"joint a { @fps 3 }", "cannot stand", "top level"},
        {"creature unused { @sphre 1 }; sphere 1", "unknown word", "'sphere'"},
        {"creature k { if 0 { @sphre 1 } }; k", "unknown word", "'sphere'"},
        {"spider bot @legs 8", "only a name", "between the braces"},
        {"@size 640", "takes 2 values, not 1", "size W H"},
        {"joint a { @scale 1 2 }", "takes 1 or 3 values", ""},
        {"joint a { @rotate_z sin (t) }", "takes 1 value", "no space"},
        {"@color 1 0 0", "takes 1 value", "rgb"},
        {"@fps 3 { }", "takes no { block }", ""},
        {"@camera", "needs a { block }", ""},
        {"@else { }", "follows no 'if'", ""},
    };
    assert_mistakes(mistakes);
}

static void a_wrong_setting_is_refused(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"fps @0", "'fps' must be above 0", ""},
        {"size 640 @360.5", "a whole number from 1 to 16384", ""},
        {"seed @-1", "whole number", ""},
        {"duration 1; @frames 3", "cannot be given with 'duration'", ""},
        {"duration @0.001", "no frame at all", "frames 1"},
        {"spider; loop spider; @fps 3", "cannot be given with 'loop'", ""},
        {"spider; duration 1; @loop spider", "cannot be given with 'duration'", ""},
        {"prey; loop @prey", "no gait", ""},
        {"shading @smooth", "toon or flat", ""},
        {"overlay trails @skelton", "no choice", "'skeleton'"},
        {"light @0 0 0", "direction", ""},
        {"background @blurple", "unknown colour", "'purple'"},
        {"background @\"red\"", "not a string", "unquoted"},
        {"background rgb(@300, 0, 0)", "from 0 to 255", ""},
        {"background hsl(0, @0.5, 50)", "both", ""},
        {"background @rgb(9, 0, 0, t)", "cannot change with time", ""},
        {"text @hello", "in quotes", ""},
        {"text \"a\" { font @\"gone.ttf\" }", "gone.ttf", ""},
        {"camera { focal 1; @fov 40 }", "cannot be given with 'focal'", ""},
        {"camera { classic 3; @position 0 0 1 }", "cannot be given with 'classic'", ""},
        {"camera { fov @180 }", "at most 179", ""},
        {"@camera { position 0 0 0 }", "also its target", ""},
        {"spider bot; camera { follow @spider }", "no actor named", "'bot'"},
        {"marker m { position 0 0 0 }; camera { follow @m }", "is a marker", ""},
        {"@ground none { }", "takes no { block }", ""},
        {"ground { height @t }", "cannot change with time", ""},
        {"ground { height x; @tiles { row 1 } }", "cannot be given with 'height'", ""},
        {"ground { tiles { row 1 2; @row 1 } }", "the first has 2", ""},
        {"ground { tiles { row 1; @height x } }", "cannot be given with 'row'", ""},
        {"ground { @tiles { } }", "at least one 'row'", ""},
        {"ground { tiles { row 1 }; cell 1; size @2 2 }", "not both", ""},
        {"ground { cell @1 }", "needs a 'height'", ""},
        {"ground { heightmap @\"gone.png\" 1 }", "gone.png", ""},
    };
    assert_mistakes(mistakes);
}

static void a_wrong_part_curve_or_solver_is_refused(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"sphere @-1", "at least 0", ""},
        {"joint a { box 1 1 1; @scale 2 }", "comes after a shape", "nest a joint"},
        {"joint a { joint b; @rotate_x 2 }", "comes after a shape or joint", ""},
        {"polygon 0 0 0, 1 1, @2 2 2 3", "each point", ""},
        {"chain c i @0 { }", "the count of a 'chain'", ""},
        {"repeat i @2.5 { }", "whole number", ""},
        {"joint @\"\"", "cannot be empty", ""},
        {"curve c { key 1 0; key @1 2 }", "must increase", ""},
        {"@curve c { loop }", "at least one 'key", ""},
        {"curve c { key 0 0; step; @smooth }", "cannot be given with 'step'", ""},
        {"let k 1; if 1 { sphere c(0); let k 2; curve @c { key 0 k } }", "used before a 'let'", ""},
        {"@marker m { }", "needs a 'position", ""},
        {"joint a; ik @a { target 1 0 0 }", "needs 2 bones", ""},
        {"chain c i 3 { }; ik @c2 { target 1 0 0; links 3 }", "needs 3 bones", ""},
        {"chain c i 3 { }; @ik c2 { }", "needs a 'target'", ""},
        {"chain c i 4 { }; @ik c3 { target 1 0 0; links 3; pole 0 1 0 }", "bends two links", ""},
        {"spider; aim @body { target 1 0 0 }", "no top-level joint", "spider.body"},
        {"spider; aim @spider.bdy { target 1 0 0 }", "no joint 'bdy'", "'body'"},
        {"prey; spider { aim @prey.body { target 1 0 0 } }", "only its own joints", ""},
    };
    assert_mistakes(mistakes);
}

static void a_wrong_actor_is_refused(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"prey mouse; spider { chase @muose }", "named 'muose'", "'mouse'"},
        {"spider { chase @spider }", "itself", ""},
        {"spider { at 0 0; @path 0 0, 1 1 }", "cannot be given with 'at'", ""},
        {"spider { path 0 0, 1 1, @2 }", "each point", ""},
        {"spider { @path 1 1, 1 1 }", "two different points", ""},
        {"spider { @closed }", "needs a 'path'", ""},
        {"spider { @speed cycle }", "cannot depend on cycle", ""},
        {"spider { scale @(1 + t) }", "with legs", ""},
        {"spider { attach @bdy { sphere 1 } }", "no joint 'bdy'", "'body'"},
        {"creature k { }; k { @look_at 0 0 0 }", "no head", "gaze"},
        {"creature k { @walk }; k", "two legs", ""},
        {"creature k { chain c i 4 { }; leg @c3 }; k", "need a gait", ""},
        {"creature k { chain c i 3 { }; leg @c2; leg c2; walk }; k", "a hip and a body", ""},
        {"creature k { chain c i 4 { }; leg c3; leg @c3; walk }; k", "overlaps", ""},
        {"creature k { chain c i 4 { }; leg c3 { sole @c1 }; leg c3; walk }; k", "a sole", ""},
        {"@mocap m", "needs a 'file", ""},
        {"mocap m { file @\"gone.bvh\" }", "gone.bvh", ""},
    };
    assert_mistakes(mistakes);
}

static void what_is_valid_but_likely_unmeant_gets_a_warning(void **state) {
    (void)state;
    static const Mistake warnings[] = {
        {"camera { position 0 1 5; focal @50 }", "not millimetres", "1.39"},
        {"background @rgb(1, 0.5, 0)", "0 to 255", ""},
        {"@creature k { sphere 1 }", "places no actor", "k"},
        {"prey mouse; spider { hunt @mouse }", "nothing to hunt", "'tag mouse'"},
        {"prey { path 0 0, 1 1; @heading 90 }", "no effect", ""},
    };
    assert_warnings(warnings);
}

static void independent_mistakes_are_all_reported(void **state) {
    (void)state;
    assert_errors_on_lines("fps 0\n"
                           "spider { leggs 8 }\n"
                           "background blurple\n"
                           "flamigo\n"
                           "prey { chase nobody }\n"
                           "sphere 1 2\n"
                           "sphere sine(1)\n"
                           "size 1,5 2\n"
                           "seeker { attach tail { } }\n"
                           "text \"open\n"
                           "joint a { translate 1 2 }",
                           "1 2 3 4 5 6 7 8 9 10 11");
    assert_errors_on_lines("repeat i 500 { prey { sped 3 } }\ncamera { follow nobody }", "1 2");
    assert_errors_on_lines("fps 3s\nrepeat i 3 { sphere 1-i }", "1 2");
}

static void what_follows_from_a_mistake_is_not_reported(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "let a 1 2\nlet b 2*a\nrepeat i b { joint j$i }\naim j0 { target 0 0 0 }",
        "let a 4m\nsphere a",
        "lett a 1\nsphere a",
        "param a nothing+1\nspider { legs a }",
        "flamigo\ncamera { follow flamingo }",
        "flamigo flo\nspider { chase flo.head }",
        "include \"gone.txt\"\ndog rex { at far 0 }\nsphere size(1)\naim arm { target rex }",
        "incldue \"dog.txt\"\ndog",
        "creature dog extra { }\ndog",
        "curve c { key 0 }\nsphere c(1)",
        "chain c i nothing { }\nik c9 { target 0 0 0 }",
        "joint a b { joint inner }\naim inner { target 0 0 0 }",
        "if nothing { prey a } else { prey b }\nspider { chase b }",
        "mocap m { file \"gone.bvh\"; attach Head { } }\nspider { chase m.Hips }",
        "creature k { walk; chain c i 4 { }; leg c3 { phase nothing } }\nk; k",
        "spider { legs 7 }\naim spider.foot5 { target 0 0 0 }",
        "odd odd one",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        assert_errors_on_lines(scenes[i], "1");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_word_that_is_unknown_or_misplaced_is_refused),
        cmocka_unit_test(a_wrong_setting_is_refused),
        cmocka_unit_test(a_wrong_part_curve_or_solver_is_refused),
        cmocka_unit_test(a_wrong_actor_is_refused),
        cmocka_unit_test(what_is_valid_but_likely_unmeant_gets_a_warning),
        cmocka_unit_test(independent_mistakes_are_all_reported),
        cmocka_unit_test(what_follows_from_a_mistake_is_not_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
