#include "support/mistakes.h"
#include "support/take.h"

#define PROPS                                                                                      \
    "creature prop { joint body }\n"                                                               \
    "creature crane { joint hook { translate t 0 0; rotate_y (90 * max(t - 2, 0)) } }\n"

static void assert_place(Take *take, double time_s, const char *joint, Vec3 place) {
    take_seek(take, time_s);
    assert_at_most(vec3_distance(take_at(take, joint), place), 1e-9);
}

static void a_held_actor_keeps_its_place_by_the_joint_and_stays_where_left(void **state) {
    (void)state;
    Take *take = take_open(PROPS "prop cup { at 2 1 0 }\n"
                                 "crane { hold cup { with hook; from 1.003; to 3 } }");
    assert_place(take, 1.002, "cup.body", (Vec3){2, 1, 0});
    assert_place(take, 1.004, "cup.body", (Vec3){2.001, 1, 0});
    assert_place(take, 2, "cup.body", (Vec3){2.997, 1, 0});
    assert_place(take, 3, "cup.body", (Vec3){3, 1, -0.997});
    assert_place(take, 3.9, "cup.body", (Vec3){3, 1, -0.997});
    take_close(take);
}

static void a_later_hold_takes_over_and_a_holder_may_be_held(void **state) {
    (void)state;
    Take *take = take_open(PROPS "prop cup; prop tray { hold cup { with body; from 1 } }\n"
                                 "crane { hold cup { with hook; from 0.5; to 4 } }\n"
                                 "joint lift { translate 0 t 0 }; hold tray { with lift; to 3 }");
    assert_place(take, 1, "cup.body", (Vec3){0.5, 0, 0});
    assert_place(take, 2, "cup.body", (Vec3){0.5, 1, 0});
    assert_place(take, 3.5, "cup.body", (Vec3){0.5, 2, 0});
    take_close(take);
}

static void only_its_holder_sees_it_where_it_was_picked_up(void **state) {
    (void)state;
    Take *take = take_open(PROPS "creature eye { joint ball }; prop cup { at 1 0 1 }\n"
                                 "eye other { aim ball { target cup } }\n"
                                 "crane { hold cup { with hook }; attach hook { joint ball }\n"
                                 "  aim ball { target cup } }");
    take_seek(take, 1);
    const Affine *joints = take->pose->joints;
    assert_at_most(vec3_distance(joints[take_joint(take, "crane.ball")].x, (Vec3){0, 0, 1}), 1e-9);
    assert_within(joints[take_joint(take, "other.ball")].x.x, 2 / sqrt(5), 1e-9);
    take_close(take);
}

static void actors_may_hold_each_other_in_turn(void **state) {
    (void)state;
    Take *take = take_open(PROPS "crane a { hold b { with hook; to 1 } }\n"
                                 "crane b { hold a { with hook; from 1 } }");
    assert_place(take, 1.5, "a.hook", (Vec3){2, 0, 0});
    take_close(take);
}

static void mistakes_are_placed_and_explained(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {PROPS "prop a { hold b { with body } }; prop b { @hold a { with body; from 2 } }",
         "'b' and 'a' hold each other at 2 s", "'to'"},
        {PROPS "prop a { hold b { with body } }; prop b { hold c { with body } }\n"
               "prop c { @hold a { with body; from 1 } }",
         "through other actors", ""},
        {PROPS "prop a { @hold a { with body } }", "cannot hold itself", ""},
        {PROPS "prop a { hold @cpu { with body } }; prop cup", "no actor named 'cpu'", "cup"},
        {PROPS "prop a { hold b { with @hand } }; prop b", "has no joint 'hand'", ""},
        {PROPS "prop a { @hold b { from 1 } }; prop b", "needs a 'with JOINT'", ""},
        {PROPS "prop a { hold b { with body; @fade 1 } }; prop b", "takes no 'fade'",
         "'from', 'to'"},
        {PROPS "prop a { hold b { with body; from 2; to @1 } }; prop b", "before it starts", ""},
        {PROPS "prop a { @hold b { with body; to 1 } }; prop b { appear 2 }", "appears only at 2 s",
         ""},
        {PROPS "prop a { hold c { with body } }; prop b { @hold c { with body } }; prop c",
         "picked up twice", ""},
    };
    assert_mistakes(mistakes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_held_actor_keeps_its_place_by_the_joint_and_stays_where_left),
        cmocka_unit_test(a_later_hold_takes_over_and_a_holder_may_be_held),
        cmocka_unit_test(only_its_holder_sees_it_where_it_was_picked_up),
        cmocka_unit_test(actors_may_hold_each_other_in_turn),
        cmocka_unit_test(mistakes_are_placed_and_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
