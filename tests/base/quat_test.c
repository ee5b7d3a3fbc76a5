#include "base/quat.h"

#include "kin/machine.h"
#include "support/sampling.h"

static Affine frame_of_zxy(Vec3 angles_deg) {
    const Affine identity = affine_identity();
    Affine frame;
    Machine machine;
    machine_init_frame(&machine, &frame, 1, &identity);
    machine_rotate_z(&machine, angles_deg.z);
    machine_rotate_x(&machine, angles_deg.x);
    machine_rotate_y(&machine, angles_deg.y);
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
    Vec3 angles_deg = {0, 0, 0};
    for (int i = 0; i < 500; i++) {
        const Affine frame = frame_of_zxy((Vec3){2.0 * i, -3.0 * i, 1.3 * i});
        const Vec3 next_deg = quat_to_zxy_deg(quat_from_frame(&frame), angles_deg);
        assert_at_most(frame_distance(frame_of_zxy(next_deg), frame), 1e-7);
        assert_at_most(vec3_distance(next_deg, angles_deg), 8);
        angles_deg = next_deg;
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
