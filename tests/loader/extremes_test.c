/* Scenes that the fuzzer once broke the program with. Each is stepped, drawn and exported, or
 * refused; the sanitizers watch. */
#include "support/trial.h"

#include "support/mistakes.h"

#include <string.h>

#define BIPED(foot, gait)                                                                          \
    "creature k { speed 1; " gait "; joint body { translate 0 1 0; repeat n 2 {"                   \
    "leg foot$n { phase n/2 }; joint hip$n { joint knee$n { translate 0.1 -0.5 0;"                 \
    "joint foot$n { translate " foot " } } } } } }; k"

static void extreme_numbers_reach_no_undefined_behaviour(void **state) {
    (void)state;
    static const char *const scenes[] = {
        BIPED("1e155 -0.5 0", "scuttle"),
        BIPED("-0.1 -0.5 0", "walk { stride_time 1e6 1 }"),
        "box 1 1 1e308; camera { position 1 2 5; focal 4e-324 }; ground { tiles { row 1 0 } }",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        scene_destroy(scene_from_text(scenes[i]));
        trial_run("scene.txt", (const uint8_t *)scenes[i], strlen(scenes[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extreme_numbers_reach_no_undefined_behaviour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
