/* The poses that are promised between releases, to the last bit. Each hash is what 0.1.0 gives, and
 * is never updated: a change to one breaks users' stored goldens. */
#include "sim/sim.h"

#include "support/fingerprint.h"
#include "support/sampling.h"
#include "support/scene_text.h"

enum {
    MOST_JOINTS = 8
};

typedef struct {
    const char *text;
    const char *actor;
    const char *joints[MOST_JOINTS];
    uint64_t hash;
} PinnedMotion;

static void assert_pinned(const PinnedMotion *pinned) {
    Scene *scene = scene_from_text(pinned->text);
    Diagnostics diags = {0};
    Survey survey;
    assert_true(survey_run(scene, &survey, &diags));
    Sim *sim = sim_create(scene, &survey, &diags);
    Pose *pose = pose_create(scene);
    uint64_t hash = HASH_START;
    for (int64_t frame = 0; frame < scene->frame_count; frame++) {
        assert_true(sim_pose(sim, survey_time(&survey, frame), pose, &diags));
        for (size_t i = 0; i < MOST_JOINTS && pinned->joints[i] != NULL; i++) {
            const int32_t joint = scene_joint(scene, pinned->actor, pinned->joints[i]);
            hash_bytes(&hash, &pose->joints[joint], sizeof(Affine));
        }
    }
    pose_destroy(pose);
    sim_destroy(sim);
    scene_destroy(scene);
    diag_free(&diags);
    assert_int_equal(hash, pinned->hash);
}

static void transforms_and_functions_are_pinned(void **state) {
    (void)state;
    assert_pinned(&(PinnedMotion){
        "joint a { translate sin(t) cos(2*t) tan(t/4); rotate_x 31*t; scale 1 (1 + t) 2\n"
        "  joint b { rotate_y degrees(atan2(t, 2)); translate exp(-t) log(1 + t) (t^1.5)\n"
        "    joint c { rotate_z degrees(asin(t/9) + acos(t/9)); translate sqrt(t) mod(t, 0.7) 0 }"
        "} }",
        "scene",
        {"a", "b", "c"},
        0x1e854adf4273c583U});
}

static void curves_are_pinned(void **state) {
    (void)state;
    assert_pinned(
        &(PinnedMotion){"curve a { key 0 0; key 0.7 2; key 3 -1 }\n"
                        "curve b { smooth; loop; key 0 1; key 0.3 2.5; key 0.9 -1; key 1.3 1 }\n"
                        "curve c { step; key 0.5 1; key 1.25 2; key 2 -3 }\n"
                        "joint j { translate a(t) b(t) c(t) }",
                        "scene",
                        {"j"},
                        0x6b3e1598948da034U});
}

static void random_and_noise_are_pinned(void **state) {
    (void)state;
    assert_pinned(&(PinnedMotion){
        "seed 12; creature fly { joint j { translate random(floor(5*t)) noise(t) noise(t, 3) } }\n"
        "fly one",
        "one",
        {"j"},
        0x34e77b3498d76895U});
}

static void the_classic_humanoid_is_pinned(void **state) {
    (void)state;
    assert_pinned(
        &(PinnedMotion){"humanoid a { gait classic }",
                        "a",
                        {"pelvis", "knee_l", "knee_r", "ankle_l", "ankle_r", "elbow_l", "wrist_r"},
                        0xbd0127ed052844b3U});
}

static void the_classic_flamingo_is_pinned(void **state) {
    (void)state;
    assert_pinned(&(PinnedMotion){"flamingo a { gait classic }",
                                  "a",
                                  {"body", "knee_l", "knee_r", "ankle_l", "ankle_r"},
                                  0x3e6f1bebbc3a47b9U});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transforms_and_functions_are_pinned),
        cmocka_unit_test(curves_are_pinned),
        cmocka_unit_test(random_and_noise_are_pinned),
        cmocka_unit_test(the_classic_humanoid_is_pinned),
        cmocka_unit_test(the_classic_flamingo_is_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
