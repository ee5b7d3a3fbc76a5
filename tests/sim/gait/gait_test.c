/* The promises of a planted gait, for every walker, on seeded random ground and routes.
 * GAIT_SEEDS=N in the environment tries more cases than the usual few. */
#include "base/file.h"
#include "sim/rig/root_state.h"
#include "support/audit.h"
#include "support/sampling.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *kind;
    const char *file; /* that defines it, or NULL for a built-in */
    double slowest, fastest;
    double stair_m; /* the highest step between tiles */
    double tile_m;  /* the narrowest tile that it is promised to manage */
} Walker;

static const Walker WALKERS[] = {
    {"humanoid", NULL, 0.3, 1.8, 0.17, 0.5},
    {"flamingo", NULL, 0.15, 0.8, 0.12, 0.5},
    {"spider", NULL, 0.1, 2.5, 0.15, 0.5},
    {"dog", "scenes/dog.txt", 0.3, 1, 0.05, 0.5},
    {"strider", "scenes/chicken_walker.txt", 0.4, 1.3, 0.15, 0.85},
};

static const double POP_M_S = 4.8;

enum {
    USUAL_SEEDS = 2,
    TILES_A_SIDE = 24
};

static int seed_count(void) {
    const char *given = getenv("GAIT_SEEDS");
    return given != NULL ? (int)strtol(given, NULL, 10) : USUAL_SEEDS;
}

/* An example's creature, without the rest of its scene. */
static void write_definition(const Walker *walker, Buffer *text) {
    if (walker->file == NULL) {
        return;
    }
    Buffer file = {0};
    assert_int_equal(file_read(walker->file, 1 << 20, &file), 0);
    const char *start = strstr(buffer_text(&file), "\ncreature ");
    assert_non_null(start);
    buffer_printf(text, "%.*s\n}\n", (int)(strstr(start, "\n}\n") - start), start);
    buffer_free(&file);
}

typedef void GroundWriter(Sampler *sampler, const Walker *walker, Buffer *text);
typedef void RouteWriter(Sampler *sampler, double speed, Buffer *text);

static void flat(Sampler *sampler, const Walker *walker, Buffer *text) {
    (void)sampler;
    (void)walker;
    buffer_printf(text, "ground { color tan }\n");
}

static void slope(Sampler *sampler, const Walker *walker, Buffer *text) {
    (void)walker;
    const Vec2 way = heading_direction(sample_between(sampler, -PI, PI));
    const double rise = exact_tan(radians(sample_between(sampler, 10, 20)));
    buffer_printf(text, "ground { size 60 60; cell 2; height (%.3f * x + %.3f * z) }\n",
                  rise * way.x, rise * way.y);
}

static void waves(Sampler *sampler, const Walker *walker, Buffer *text) {
    (void)walker;
    const double wavenumber = sample_between(sampler, 0.6, 1.6);
    buffer_printf(text, "ground { size 30 30; height (%.3f * sin(%.3f * x) * cos(0.7 * z)) }\n",
                  0.3 / greater(wavenumber, 1), wavenumber);
}

static void write_tiles(Sampler *sampler, const Walker *walker, double cell_m, Buffer *text) {
    buffer_printf(text, "ground { cell %.2f; tiles {\n", cell_m);
    for (int tile = 0; tile < TILES_A_SIDE * TILES_A_SIDE; tile++) {
        buffer_printf(text, "%s %.3f", tile % TILES_A_SIDE == 0 ? "\nrow" : "",
                      sample_between(sampler, 0, walker->stair_m));
    }
    buffer_printf(text, "\n} }\n");
}

static void tiles(Sampler *sampler, const Walker *walker, Buffer *text) {
    write_tiles(sampler, walker, walker->tile_m * sample_between(sampler, 1, 2.4), text);
}

static void cobbles(Sampler *sampler, const Walker *walker, Buffer *text) {
    write_tiles(sampler, walker, walker->tile_m * sample_between(sampler, 0.6, 1), text);
}

static void straight(Sampler *sampler, double speed, Buffer *text) {
    buffer_printf(text, "speed %.2f; heading %.0f", speed, sample_between(sampler, -180, 180));
}

static void corners(Sampler *sampler, double speed, Buffer *text) {
    buffer_printf(text, "speed %.2f; path 0 0", speed);
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 point = sample_point(sampler, 1 + 1.5 * speed);
        buffer_printf(text, ", %.2f %.2f", point.x, point.z);
    }
}

static void stop_and_go(Sampler *sampler, double speed, Buffer *text) {
    const double period_s = sample_between(sampler, 2, 6);
    buffer_printf(text, "speed (%.2f * (mod(t, %.2f) < %.2f)); heading (40 * sin(t))", speed,
                  period_s, period_s / 2);
}

static void backwards(Sampler *sampler, double speed, Buffer *text) {
    straight(sampler, -0.7 * speed, text);
}

static void on_the_spot(Sampler *sampler, double speed, Buffer *text) {
    (void)speed;
    buffer_printf(text, "speed 0; heading (%.0f * t)", sample_between(sampler, 25, 70));
}

static void chasing(Sampler *sampler, double speed, Buffer *text) {
    buffer_printf(text, "speed %.2f; chase (3 * cos(%.2f * t)) 0 (2 * sin(t))", speed,
                  sample_between(sampler, 0.3, 1.2));
}

static bool keeps_its_promises(const char *scene, const char *route, double most_jolt_m_s) {
    Take *take = take_open("%s", scene);
    const Audit seen = audit_legs(take, "a");
    const bool is_kept = seen.slide_m < 1e-3 && seen.hover_m < 0.01 && seen.sink_m < 0.01 &&
                         seen.stretch_m < 1e-4 && seen.jolt_m_s < most_jolt_m_s &&
                         seen.flip_deg < 45 && seen.lift_m > 0.03 && seen.airborne_s == 0 &&
                         seen.steps > 0;
    if (!is_kept) {
        const char *ground = strstr(scene, "ground {");
        print_error("%.*s\n%s\n  slide %.4f hover %.4f sink %.4f stretch %.5f jolt %.1f flip %.0f "
                    "lift %.3f airborne %.2f\n",
                    (int)strcspn(ground, "\n"), ground, route, seen.slide_m, seen.hover_m,
                    seen.sink_m, seen.stretch_m, seen.jolt_m_s, seen.flip_deg, seen.lift_m,
                    seen.airborne_s);
    }
    take_close(take);
    return is_kept;
}

static void walk_all_over(GroundWriter *write_ground, double most_jolt_m_s) {
    static RouteWriter *const ROUTES[] = {straight,  corners,     stop_and_go,
                                          backwards, on_the_spot, chasing};
    int broken = 0;
    for (size_t trial = 0; trial < (size_t)seed_count() * COUNT_OF(ROUTES); trial++) {
        for (const Walker *walker = WALKERS; walker < WALKERS + COUNT_OF(WALKERS); walker++) {
            Sampler sampler = {.stream = random_stream(trial, walker->kind)};
            Buffer route = {0};
            Buffer scene = {0};
            buffer_printf(&route, "%s a { ", walker->kind);
            ROUTES[trial % COUNT_OF(ROUTES)](
                &sampler, sample_between(&sampler, walker->slowest, walker->fastest), &route);
            write_definition(walker, &scene);
            write_ground(&sampler, walker, &scene);
            buffer_printf(&scene, "duration 7\nfps 2\n%s }\n", buffer_text(&route));
            broken += !keeps_its_promises(buffer_text(&scene), buffer_text(&route), most_jolt_m_s);
            buffer_free(&route);
            buffer_free(&scene);
        }
    }
    assert_int_equal(broken, 0);
}

static void feet_hold_on_flat_ground(void **state) {
    (void)state;
    walk_all_over(flat, POP_M_S);
}

static void feet_hold_on_slopes(void **state) {
    (void)state;
    walk_all_over(slope, POP_M_S);
}

static void feet_hold_on_waves(void **state) {
    (void)state;
    walk_all_over(waves, POP_M_S);
}

static void feet_hold_on_tiles(void **state) {
    (void)state;
    walk_all_over(tiles, POP_M_S);
}

/* With an edge beside every foothold, a foot has to snatch itself up. */
static void feet_hold_on_tiles_no_wider_than_a_stride(void **state) {
    (void)state;
    walk_all_over(cobbles, 1.5 * POP_M_S);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_hold_on_flat_ground),
        cmocka_unit_test(feet_hold_on_slopes),
        cmocka_unit_test(feet_hold_on_waves),
        cmocka_unit_test(feet_hold_on_tiles),
        cmocka_unit_test(feet_hold_on_tiles_no_wider_than_a_stride),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
