#include "kin/machine.h"

#include "support/sampling.h"

static void the_stack_is_checked_at_both_ends(void **state) {
    (void)state;
    const Affine start = affine_translation((Vec3){1, 2, 3});
    Affine stack[2];
    Machine machine;
    machine_init_frame(&machine, stack, 2, &start);
    assert_false(machine_pop(&machine));
    assert_true(machine_push(&machine));
    machine_translate(&machine, (Vec3){1, 0, 0});
    assert_false(machine_push(&machine));
    assert_true(machine_top(&machine)->origin.x == 2);
    assert_true(machine_pop(&machine));
    assert_true(frame_distance(*machine_top(&machine), start) == 0);
}

static void operations_multiply_on_the_right(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    for (int i = 0; i < 200; i++) {
        const Affine start = sample_rotation(&sampler);
        const Vec3 v = sample_point(&sampler, 400);
        const Affine steps[] = {affine_rotation((Vec3){1, 0, 0}, radians(v.x)),
                                affine_translation(v),
                                affine_rotation((Vec3){0, 1, 0}, radians(v.y)), affine_scaling(v),
                                affine_rotation((Vec3){0, 0, 1}, radians(v.z))};
        Affine got;
        Affine want;
        Machine machine;
        machine_init_frame(&machine, &want, 1, &start);
        for (int k = 0; k < 5; k++) {
            machine_transform(&machine, &steps[k]);
        }
        machine_init_frame(&machine, &got, 1, &start);
        machine_rotate_x(&machine, v.x);
        machine_translate(&machine, v);
        machine_rotate_y(&machine, v.y);
        machine_scale(&machine, v);
        machine_rotate_z(&machine, v.z);
        assert_at_most(frame_distance(got, want), 1e-10);
    }
}

static void right_angles_are_exact(void **state) {
    (void)state;
    const Affine identity = affine_identity();
    Affine frame;
    Machine machine;
    machine_init_frame(&machine, &frame, 1, &identity);
    machine_rotate_y(&machine, 450);
    machine_rotate_x(&machine, -180);
    machine_translate(&machine, (Vec3){1, 2, 0});
    assert_true(vec3_distance(frame.origin, (Vec3){0, -2, -1}) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stack_is_checked_at_both_ends),
        cmocka_unit_test(operations_multiply_on_the_right),
        cmocka_unit_test(right_angles_are_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
