#include "base/quat.h"

#include "kin/machine.h"
#include "support/sampling.h"

static Affine frame_of_angles(TurnOrder order, Vec3 angles_deg) {
    const Affine identity = affine_identity();
    Affine frame;
    Machine machine;
    machine_init_frame(&machine, &frame, 1, &identity);
    for (int i = 0; i < order.count; i++) {
        if (order.axes[i] == 0) {
            machine_rotate_x(&machine, angles_deg.x);
        } else if (order.axes[i] == 1) {
            machine_rotate_y(&machine, angles_deg.y);
        } else {
            machine_rotate_z(&machine, angles_deg.z);
        }
    }
    return frame;
}

static void frames_split_and_join_even_when_flat_or_mirrored(void **state) {
    (void)state;
    Sampler sampler = {.stream = 1};
    for (unsigned i = 0; i < 2000; i++) {
        const Affine rotation = sample_rotation(&sampler);
        const Vec3 size = sample_point(&sampler, 3);
        const Affine scaling =
            affine_scaling((Vec3){i & 1U ? size.x : 0, i & 2U ? size.y : 0, i & 4U ? size.z : 0});
        const Affine frame = affine_multiply(&rotation, &scaling);
        const FrameParts parts = quat_split_frame(&frame);
        assert_at_most(frame_distance(quat_join_frame(&parts), frame), 1e-12);
    }
}

static void blending_turns_evenly_the_short_way(void **state) {
    (void)state;
    const Vec3 axis = {0.6, 0, 0.8};
    const Affine from = affine_rotation(axis, radians(130));
    const Affine to = affine_rotation(axis, radians(-130));
    const Quat blend = quat_slerp(quat_from_frame(&from), quat_from_frame(&to), 0.25);
    assert_at_most(
        frame_distance(quat_to_frame(blend, from.origin), affine_rotation(axis, radians(155))),
        1e-12);
}

static void euler_angles_run_on_through_whole_turns_and_gimbal_lock(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        TurnOrder order = {0};
        turn_order_add(&order, i % 3);
        turn_order_add(&order, (i + 1 + i / 3) % 3);
        turn_order_add(&order, (i + 2 - i / 3) % 3);
        Vec3 angles_deg = {0, 0, 0};
        for (int step = 0; step < 500; step++) {
            const Affine frame =
                frame_of_angles(order, (Vec3){2.0 * step, -3.0 * step, 1.5 * step});
            const Vec3 next_deg = quat_to_angles_deg(quat_from_frame(&frame), order, angles_deg);
            assert_at_most(frame_distance(frame_of_angles(order, next_deg), frame), 1e-7);
            assert_at_most(vec3_distance(next_deg, angles_deg), 8);
            angles_deg = next_deg;
        }
        assert_at_most(vec3_distance(angles_deg, (Vec3){998, -1497, 748.5}), 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_split_and_join_even_when_flat_or_mirrored),
        cmocka_unit_test(blending_turns_evenly_the_short_way),
        cmocka_unit_test(euler_angles_run_on_through_whole_turns_and_gimbal_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
