#include "sim/solvers/subtree_moves.h"

#include "sim/rig/forward_kinematics.h"
#include "support/sampling.h"
#include "support/scene_text.h"

static void moves_that_are_put_off_end_as_those_made_at_once(void **state) {
    (void)state;
    Scene *scene = scene_from_text("repeat k 3 { chain c$k i 45 { if (mod(i, 4) == 0) {\n"
                                   "  joint twig$k$i } } }\naim c00 { target 1 0 0 }");
    const int32_t count = (int32_t)scene->joints.count;
    Arena arena = {0};
    Affine *at_once = arena_alloc(&arena, scene->joints.count, sizeof *at_once);
    SubtreeMoves moves;
    assert_true(subtree_moves_init(&moves, &arena, scene));
    moves.joints = arena_alloc(&arena, scene->joints.count, sizeof *moves.joints);
    Sampler sampler = {.stream = 5};
    for (int32_t i = 0; i < count; i++) {
        at_once[i] = moves.joints[i] = affine_translation(sample_point(&sampler, 1));
    }
    for (int trial = 0; trial < 600; trial++) {
        const int32_t joint = (int32_t)sample_between(&sampler, 0, count);
        const int32_t child =
            trial % 2 == 0 && scene->joints.items[joint].descendant_count > 0 ? joint + 1 : NONE;
        const Affine rotation = sample_rotation(&sampler);
        const Vec3 origin = sample_point(&sampler, 1);
        fk_swing(scene, at_once, joint, child, &rotation, origin);
        subtree_moves_swing(&moves, joint, child, &rotation, origin);
        const int32_t read = (int32_t)sample_between(&sampler, 0, count);
        assert_at_most(frame_distance(subtree_moves_read(&moves, read), at_once[read]), 1e-9);
    }
    subtree_moves_flush(&moves);
    for (int32_t i = 0; i < count; i++) {
        assert_at_most(frame_distance(moves.joints[i], at_once[i]), 1e-9);
    }
    arena_free(&arena);
    scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_that_are_put_off_end_as_those_made_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
