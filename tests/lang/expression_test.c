#include "lang/pool.h"

#include "support/mistakes.h"

#include <stdio.h>

typedef struct {
    const char *text;
    double value;
} Sum;

static Scene *scene_with(const char *definitions, const char *expression) {
    char text[400];
    (void)snprintf(text, sizeof text, "%s\njoint j { rotate_x (%s) }", definitions, expression);
    return scene_from_text(text);
}

static double value_at(const char *definitions, const char *expression, double time) {
    Scene *scene = scene_with(definitions, expression);
    Evaluator *evaluator = evaluator_create(scene->expressions);
    evaluator_set(evaluator, INPUT_TIME, time);
    const double value = value_get(evaluator, scene->transforms.items[0].values[0]);
    ExprFailure failure;
    assert_false(evaluator_take_failure(evaluator, &failure));
    evaluator_destroy(evaluator);
    scene_destroy(scene);
    return value;
}

/* `two` is first a constant, which is folded, and then the time, which is not. */
static void every_operator_and_function_folds_as_it_runs(void **state) {
    (void)state;
    static const Sum sums[] = {
        {"1 + two * 3", 7},
        {"(1 + two) * 3", 9},
        {"8 / two / two", 2},
        {"1 - two - 3", -4},
        {"-two^2", -4},
        {"two^3^2", 512},
        {"two^-1", 0.5},
        {"(-two)^3", -8},
        {"- -two + +1", 3},
        {"two < 2", 0},
        {"two <= 2", 1},
        {"two > 1", 1},
        {"two >= 3", 0},
        {"1 + 1 == two", 1},
        {"two != 2", 0},
        {"sin(pi / two)", 1},
        {"cos(two * pi)", 1},
        {"tan(pi / two / 2)", 1},
        {"asin(1 / two)", PI / 6},
        {"acos(1 / two)", PI / 3},
        {"atan2(two, 0)", PI / 2},
        {"atan2(-(two - 2), -1)", PI},
        {"sqrt(8 * two)", 4},
        {"log(exp(two))", 2},
        {"abs(-two)", 2},
        {"floor(-1 / two)", -1},
        {"min(3, two, 5)", 2},
        {"max(1, two, 5, 4)", 5},
        {"mod(-3, two)", 1},
        {"mod(3, -two)", -1},
        {"mod(-1e-30, two)", 0},
        {"clamp(two, 0, 1)", 1},
        {"clamp(-two, 0, 1)", 0},
        {"mix(10, 20, two)", 30},
        {"smoothstep(0, 8, two)", 0.15625},
        {"smoothstep(1, 1, two)", 1},
        {"degrees(pi / two)", 90},
        {"radians(90 * two)", PI},
        {"SIN(PI / two)", 1},
        {"if(two, 3, 1 / 0)", 3},
        {"if(two - 2, sqrt(-two), 4)", 4},
    };
    for (size_t i = 0; i < COUNT_OF(sums); i++) {
        const double folded = value_at("let two 2", sums[i].text, 0);
        if (fabs(folded - sums[i].value) > 1e-12 ||
            folded != value_at("let two t", sums[i].text, 2)) {
            fail_msg("%s is %.17g", sums[i].text, folded);
        }
    }
}

static void curves_blend_loop_and_may_come_later(void **state) {
    (void)state;
    assert_within(value_at("curve c { key 0 1; key 2 5 }", "c(t)", 0.5), 2, 1e-12);
    assert_within(value_at("curve c { key 0 1; key 2 5 }", "c(t)", 9), 5, 0);
    assert_within(value_at("curve c { step; key 0 1; key 2 5 }", "c(t)", 1.9), 1, 0);
    assert_within(value_at("curve c { key 0 1; key 2 5; loop }", "c(t)", 4.5), 2, 1e-12);
    assert_within(value_at("curve c { key 0 0; key 1 1; smooth }", "c(t)", 0.25), 0.15625, 1e-12);
    assert_within(value_at("curve c { repeat i 4 { key i i^2 } }", "c(t)", 2.5), 6.5, 1e-12);
    assert_within(value_at("let a c(t); let k 7; curve c { key 0 k }", "a", 1), 7, 0);
    assert_within(value_at("let a c(1); sphere a; curve c { key 0 0; key 2 6 }", "a", 0), 3, 0);
}

static void random_numbers_follow_only_the_seed_and_their_arguments(void **state) {
    (void)state;
    const double drawn = value_at("seed 5", "random(3)", 0);
    assert_true(drawn >= 0 && drawn < 1);
    assert_true(drawn == value_at("seed 5; let other random(1)", "random(t)", 3));
    assert_true(drawn == value_at("let early random(3); seed 5", "early", 0));
    assert_true(drawn != value_at("seed 6", "random(3)", 0));
    assert_true(drawn != value_at("seed 5", "random(4)", 0));
    assert_true(value_at("", "noise(0.3, 1.5)", 0) == value_at("", "noise(t, 1.5)", 0.3));
}

static void in_a_creature_they_follow_the_actors_name_too(void **state) {
    (void)state;
    Scene *first = scene_from_text("creature k { sphere random(1) }; k a; k b");
    Scene *second = scene_from_text("creature k { sphere random(1) }; k b");
    assert_true(first->shapes.items[0].solid.size.x != first->shapes.items[1].solid.size.x);
    assert_true(first->shapes.items[1].solid.size.x == second->shapes.items[0].solid.size.x);
    scene_destroy(first);
    scene_destroy(second);
}

static int samples_taken;

static double count_sample(const void *curve, double time) {
    (void)curve;
    samples_taken++;
    return time;
}

static void a_shared_value_is_computed_once_for_each_time(void **state) {
    (void)state;
    ExprPool *pool = pool_create(count_sample);
    const Value time = pool_input(pool, INPUT_TIME);
    Value value = pool_apply(pool, OP_CURVE, &time, (OpDetail){0}, NOWHERE);
    for (int i = 0; i < 100000; i++) {
        value = pool_apply(pool, OP_MAX, (Value[]){value, value}, (OpDetail){0}, NOWHERE);
    }
    Evaluator *evaluator = evaluator_create(pool);
    for (int step = 1; step <= 3; step++) {
        evaluator_set(evaluator, INPUT_TIME, step);
        assert_true(value_get(evaluator, value) == step);
        evaluator_set(evaluator, INPUT_CYCLE, step);
        assert_true(value_get(evaluator, value) == step);
        assert_int_equal(samples_taken, step);
    }
    evaluator_destroy(evaluator);
    pool_destroy(pool);
}

static void what_is_not_finite_is_refused_with_its_cause_and_time(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"sphere (1@/0)", "division by zero", ""},
        {"let unused @sqrt(-1)", "square root", ""},
        {"sphere @log(0)", "logarithm", ""},
        {"sphere @asin(2)", "outside -1 to 1", ""},
        {"sphere @mod(1, 0)", "division by zero", ""},
        {"sphere (-8)@^0.5", "fractional power", ""},
        {"sphere 10@^400", "too large", ""},
        {"joint a { rotate_x (1@/(t - 1)) }", "not finite at t = 1 s: division by zero", ""},
        {"joint a { rotate_x min(1, 1@/(t - 2)) }", "not finite at t = 2 s", ""},
        {"humanoid { gait classic; tempo @sqrt(0.5 - t) }", "not finite at t = 0.5", ""},
        {"camera { position 0 1 5; focal @(1 - t) }",
         "t = 1 s, is out of range: 'focal' must be above 0", ""},
        {"ground { height (1@/x) }", "not finite at x = 0", ""},
    };
    assert_mistakes(mistakes);
}

static void a_wrong_name_or_type_is_refused(void **state) {
    (void)state;
    static const Mistake mistakes[] = {
        {"let width 1; sphere @widht", "unknown name", "'width'"},
        {"sphere @late; let late 1", "unknown name", "before its use"},
        {"joint a { rotate_x @time }", "unknown name", "'t'"},
        {"joint a { rotate_x @cycle }", "unknown name", "in a creature"},
        {"sphere @x", "unknown name", "ground"},
        {"sphere @sine(1)", "unknown function", "'sin'"},
        {"sphere @sin", "needs its arguments", ""},
        {"let a 1; sphere @a(2)", "unknown function", "is a value"},
        {"sphere @clamp(1, 2)", "too few arguments for clamp(x, lo, hi)", ""},
        {"curve c { key 0 1 }; sphere @c(1, 2)", "1 argument", ""},
        {"sphere @red", "expected a number here, not a colour", ""},
        {"sphere (1 + @\"a\")", "not a string", ""},
        {"repeat i @t { }", "changes with time", ""},
        {"sphere @(1 + t)", "changes with time", "'scale'"},
        {"if @t > 1 { }", "changes with time", "if(c, a, b)"},
        {"joint a$@t", "cannot change with time", ""},
        {"joint a$(@0.5)", "whole number", ""},
        {"seed @floor(1e6 * random(1))", "cannot depend on random()", ""},
    };
    assert_mistakes(mistakes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_operator_and_function_folds_as_it_runs),
        cmocka_unit_test(curves_blend_loop_and_may_come_later),
        cmocka_unit_test(random_numbers_follow_only_the_seed_and_their_arguments),
        cmocka_unit_test(in_a_creature_they_follow_the_actors_name_too),
        cmocka_unit_test(a_shared_value_is_computed_once_for_each_time),
        cmocka_unit_test(what_is_not_finite_is_refused_with_its_cause_and_time),
        cmocka_unit_test(a_wrong_name_or_type_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
