/* Scopes, name spaces, params and the statements that splice others in. */
#include "support/mistakes.h"

#include <string.h>

/* Frees the text. */
static void assert_text(Buffer *text, const char *expected) {
    assert_string_equal(buffer_text(text) + (text->length > 0), expected);
    buffer_free(text);
}

static void assert_radii_with(const char *text, const Overrides *overrides, const char *expected) {
    Scene *scene = scene_from_text_with(text, overrides);
    Buffer radii = {0};
    for (size_t i = 0; i < scene->shapes.count; i++) {
        buffer_printf(&radii, " %g", scene->shapes.items[i].solid.size.x);
    }
    scene_destroy(scene);
    assert_text(&radii, expected);
}

static void assert_radii(const char *text, const char *expected) {
    assert_radii_with(text, NULL, expected);
}

static void assert_actors(const char *text, const char *expected) {
    Scene *scene = scene_from_text(text);
    Buffer names = {0};
    for (size_t i = 0; i < scene->actors.count; i++) {
        buffer_printf(&names, " %s", scene->actors.items[i].name);
    }
    scene_destroy(scene);
    assert_text(&names, expected);
}

static void each_block_and_pass_is_a_scope(void **state) {
    (void)state;
    assert_radii("let r 1; joint a { sphere r; let r r+1; sphere r }; sphere r", "1 2 1");
    assert_radii("repeat i 3 { let r 2*i; sphere r }", "0 2 4");
    assert_radii("repeat i 2 { repeat i i+1 { sphere i } }; repeat i 0 { sphere 9 }", "0 0 1");
    assert_radii("chain c i 2 { let r i+1; sphere r; end { sphere 10*r } }", "1 2 20");
    assert_radii("repeat i 2 { curve c { key 0 i+5 }; sphere c(0) }", "5 6");
    assert_radii(
        "repeat i 3 { if i == 0 { sphere 7 } else if i == 1 { sphere 8 } else { sphere 9 } }",
        "7 8 9");
    assert_radii("repeat i 0.3/0.1 { sphere i }", "0 1 2");
}

static void an_actors_values_are_evaluated_where_written(void **state) {
    (void)state;
    assert_radii("let a 1; creature k { let a 2; param r a; sphere r }; k { r a }; k", "1 2");
    assert_radii("repeat i 2 { k { r i+3 } }; creature k { param r 1; sphere r }", "3 4");
    assert_radii("creature k { param a 1; param b 2*a; sphere b }; k { a 4 }; k { b 1 }", "8 1");
    assert_radii("let a 1; creature k { sphere a }; if 1 { let a 2; k }", "1");
}

static void users_names_hide_built_in_ones(void **state) {
    (void)state;
    assert_radii("let red 1; let sin 2; let T 3; let size 4; let on 5; sphere red+sin+T+size+on",
                 "15");
    assert_radii("curve sin { key 0 5 }; let sin 1; sphere sin(0)+sin", "6");
    assert_radii("creature spider { sphere 3 }; spider", "3");
    assert_radii("let r 1; let R 2; sphere r; sphere R", "1 2");
    assert_radii(
        "creature k { param curve 1; param speed 1; sphere curve+speed }; k { curve 2; speed 5 }",
        "7");
    assert_radii("let n 2; curve n { key 0 3 }; creature n { joint n { sphere n*n(0) } }; n n",
                 "6");
}

static void a_built_in_creature_sees_none_of_them(void **state) {
    (void)state;
    Scene *plain = scene_from_text("spider");
    Scene *hiding = scene_from_text("curve floor { key 0 9 }; let pace 3; let steel 1; spider");
    assert_int_equal(plain->transforms.count, hiding->transforms.count);
    for (size_t i = 0; i < plain->transforms.count; i++) {
        const Value first = plain->transforms.items[i].values[0];
        const Value second = hiding->transforms.items[i].values[0];
        assert_true(first.constant == second.constant && first.node == second.node);
    }
    scene_destroy(plain);
    scene_destroy(hiding);
}

static void actors_are_named_after_their_kind(void **state) {
    (void)state;
    assert_actors("Prey; prey; spider żółw; prey", "prey prey2 żółw prey3");
    assert_actors("prey; prey; spider prey2", "prey prey3 prey2");
    assert_actors("prey; sphere 1", "scene prey");
    assert_actors("let ab 7; repeat a 2 { prey p$a$ab; prey q$(a + 1)_x }", "p07 q1_x p17 q2_x");
}

static void a_param_holds_a_number_flag_word_or_string(void **state) {
    (void)state;
    static const char text[] =
        "param r 1 { range 0 9 }; param big off; param title \"a\"\n"
        "param form small { choices small tall }\n"
        "sphere r; sphere big; sphere (form == tall); sphere (title == \"b c\")";
    static const char *const settings[] = {"r=2*3", "big=on", "form=Tall", "title=b c"};
    assert_radii(text, "1 0 0 0");
    assert_radii_with(text, &(Overrides){.settings = settings, .setting_count = 4}, "6 1 1 1");
    assert_radii("creature k { param big off; sphere big }; k { big }; k { big no }", "1 0");

    static const char *const wrong[][2] = {{"r=10", "'r' must be from 0 to 9"},
                                           {"r=1,5", "decimal comma"},
                                           {"r=2m", "no unit"},
                                           {"r=1; sphere 2", "unexpected ';'"},
                                           {"r=", "takes 1 value"},
                                           {"r", "NAME=VALUE"},
                                           {"form=tal", "did you mean 'tall'?"},
                                           {"bigg=1", "did you mean 'big'?"},
                                           {"big=2", "on or off"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        assert_refused_with(text, &(Overrides){.settings = wrong[i], .setting_count = 1},
                            wrong[i][1]);
    }
    static const char *const twice[] = {"r=1", "r=2"};
    assert_refused_with(text, &(Overrides){.settings = twice, .setting_count = 2}, "twice");
}

static void a_bad_parameter_is_reported_at_the_users_line(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"spider { @leggs 8 }", "a spider has no parameter 'leggs'", "'legs'"},
        {"spider { @leg 8 }", "no parameter", "'legs'"},
        {"spider { @wings 2 }", "no parameter", "legs, ride_height"},
        {"spider { @position 1 2 3 }", "no parameter", "'at'"},
        {"spider { @sphere 1 }", "no parameter", "attach"},
        {"spider { legs @7 }", "an even number from 4 to 12", ""},
        {"spider { legs @t }", "changes with time", ""},
        {"spider { @legs 8 speed 1 }", "takes 1 value", "before 'speed'"},
        {"spider { step_height @(0.1 + t) }", "changes with time", "built-in spider"},
        {"humanoid { gait @clasic }", "natural or classic", "'classic'"},
        {"humanoid { gait classic; @speed 1 }", "no 'speed'", "tempo"},
        {"seeker { catch @maybe }", "on or off", ""},
        {"creature k { param r 1; sphere r }\nk { r @-1 }", "at least 0", "line 1"},
        {"creature k { param c red; color c }\nk { c @3 }", "expected a colour", ""},
        {"creature k { if 0 { param a 1 } }\nk { @a 2 }", "no effect", ""},
        {"creature k { param a 1 { range 0 1 }; joint j { scale a } }\nk { a @t }",
         "'a' must be from 0 to 1", ""},
        {"param a @5 { range 0 1 }", "from 0 to 1", ""},
        {"param a 1 { range @2 0 }", "least value", ""},
        {"param a b { choices b c }; if a == @d { }", "no choice", ""},
    };
    assert_mistakes(mistakes);
}

static void what_is_given_twice_points_at_the_first(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"\nfps 30\n@FPS 24", "given twice", "line 2"},
        {"spider {\n legs 8\n @legs 6 }", "given twice", "line 2"},
        {"let a 1\nlet b 1\nparam @b 2", "already defined", "line 2"},
        {"\nprey a\nprey @a", "already an actor", "line 2"},
        {"\nmarker a { position 0 0 0 }\nprey @a", "already a marker", "line 2"},
        {"\njoint a { }\njoint b { joint @a }", "already a joint", "line 2"},
        {"repeat i 2 { joint @a }", "already a joint", "a$i"},
        {"repeat i 2 { @color red; sphere 1 }", "given twice", "in its block"},
        {"\ncurve c { key 0 0 }\ncurve @c { key 0 1 }", "already defined", "line 2"},
        {"\ncreature k { }\ncreature @k { }", "already defined", "line 2"},
        {"sphere 1; prey @scene", "already belongs", ""},
        {"let @t 1", "reserved", ""},
        {"repeat @pi 2 { }", "reserved", ""},
        {"creature @box { }", "is a statement", ""},
    };
    assert_mistakes(mistakes);
}

static void a_creature_hides_each_newer_word(void **state) {
    (void)state;
    static const char *const words[] = {"mesh",   "shadows", "outline", "action", "play", "hold",
                                        "spring", "trail",   "model",   "dog",    "horse"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        Buffer text = {0};
        buffer_printf(&text, "%s a; if 1 { creature %s { joint mine } }", words[i], words[i]);
        Scene *scene = scene_from_text(buffer_text(&text));
        assert_int_equal(scene_joint(scene, "a", "mine"), 0);
        scene_destroy(scene);
        buffer_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_creature_hides_each_newer_word),
        cmocka_unit_test(each_block_and_pass_is_a_scope),
        cmocka_unit_test(an_actors_values_are_evaluated_where_written),
        cmocka_unit_test(users_names_hide_built_in_ones),
        cmocka_unit_test(a_built_in_creature_sees_none_of_them),
        cmocka_unit_test(actors_are_named_after_their_kind),
        cmocka_unit_test(a_param_holds_a_number_flag_word_or_string),
        cmocka_unit_test(a_bad_parameter_is_reported_at_the_users_line),
        cmocka_unit_test(what_is_given_twice_points_at_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
