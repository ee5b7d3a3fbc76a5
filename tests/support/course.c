#include "support/course.h"

#include "base/file.h"
#include "sim/rig/root_state.h"

#include <stdlib.h>
#include <string.h>

enum {
    USUAL_SEEDS = 1,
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

void ground_flat(Sampler *sampler, const Walker *walker, Buffer *text) {
    (void)sampler;
    (void)walker;
    buffer_printf(text, "ground { color tan }\n");
}

void ground_slope(Sampler *sampler, const Walker *walker, Buffer *text) {
    (void)walker;
    const Vec2 way = heading_direction(sample_between(sampler, -PI, PI));
    const double rise = exact_tan(radians(sample_between(sampler, 10, 20)));
    buffer_printf(text, "ground { size 60 60; cell 2; height (%.3f * x + %.3f * z) }\n",
                  rise * way.x, rise * way.y);
}

void ground_waves(Sampler *sampler, const Walker *walker, Buffer *text) {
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

void ground_tiles(Sampler *sampler, const Walker *walker, Buffer *text) {
    write_tiles(sampler, walker, walker->tile_m * sample_between(sampler, 1, 2.4), text);
}

void ground_cobbles(Sampler *sampler, const Walker *walker, Buffer *text) {
    write_tiles(sampler, walker, walker->tile_m * sample_between(sampler, 0.6, 1), text);
}

void route_straight(Sampler *sampler, double speed, Buffer *text) {
    buffer_printf(text, "speed %.2f; heading %.0f", speed, sample_between(sampler, -180, 180));
}

void route_corners(Sampler *sampler, double speed, Buffer *text) {
    buffer_printf(text, "speed %.2f; path 0 0", speed);
    for (int corner = 0; corner < 4; corner++) {
        const Vec3 point = sample_point(sampler, 1 + 1.5 * speed);
        buffer_printf(text, ", %.2f %.2f", point.x, point.z);
    }
}

void route_stop_and_go(Sampler *sampler, double speed, Buffer *text) {
    const double period_s = sample_between(sampler, 2, 6);
    buffer_printf(text, "speed (%.2f * (mod(t, %.2f) < %.2f)); heading (40 * sin(t))", speed,
                  period_s, period_s / 2);
}

void route_backwards(Sampler *sampler, double speed, Buffer *text) {
    route_straight(sampler, -0.7 * speed, text);
}

void route_on_the_spot(Sampler *sampler, double speed, Buffer *text) {
    (void)speed;
    buffer_printf(text, "speed 0; heading (%.0f * t)", sample_between(sampler, 25, 70));
}

void route_chasing(Sampler *sampler, double speed, Buffer *text) {
    buffer_printf(text, "speed %.2f; chase (3 * cos(%.2f * t)) 0 (2 * sin(t))", speed,
                  sample_between(sampler, 0.3, 1.2));
}

void route_across(Sampler *sampler, double speed, Buffer *text) {
    buffer_printf(text, "speed %.2f; at %.2f 0; heading %.0f", speed,
                  -speed * sample_between(sampler, 0.5, 1.5), sample_between(sampler, -15, 15));
}

void ground_stairs(Sampler *sampler, const Walker *walker, Buffer *text) {
    const double rise = walker->stair_m * sample_between(sampler, 0.6, 1);
    const double tread = walker->tile_m * sample_between(sampler, 1, 1.6);
    buffer_printf(text,
                  "ground { color tan }; repeat i 4 { box (1.5 + 2 * (3 - i) * %.2f) %.3f 20 { "
                  "translate %.2f ((i + 0.5) * %.3f) 0; solid } }\n",
                  tread, rise, 1.75 + 3 * tread, rise);
}

void ground_logs(Sampler *sampler, const Walker *walker, Buffer *text) {
    buffer_printf(text,
                  "ground { color tan }; repeat i 4 { cylinder 20 %.3f { translate (1.5 + %.2f * "
                  "i) 0 10; rotate_y 90; solid } }\n",
                  walker->stair_m * sample_between(sampler, 0.5, 1),
                  sample_between(sampler, 1.2, 2));
}

static bool keeps_promises(const char *scene, const char *route, Promises promises) {
    Take *take = take_open("%s", scene);
    const Audit seen = audit_legs(take, "a");
    const bool is_kept = seen.slide_m < 1e-3 && seen.hover_m < 0.01 && seen.sink_m < 0.01 &&
                         seen.stretch_m < 1e-4 && seen.jolt_m_s < promises.jolt_m_s &&
                         seen.flip_deg < 45 && seen.lift_m > 0.03 && seen.steps > 0 &&
                         (seen.airborne_s == 0 || !promises.stays_down) &&
                         strstr(buffer_text(&take->warnings), "cannot reach") == NULL;
    if (!is_kept) {
        const char *ground = strstr(scene, "ground {");
        print_error(
            "%.*s\n%s }\n  slide %.4f hover %.4f sink %.4f at %.3f stretch %.5f jolt %.1f of %s at "
            "%.3f "
            "flip %.0f lift %.3f airborne %.2f\n%.*s",
            (int)strcspn(ground, "\n"), ground, route, seen.slide_m, seen.hover_m, seen.sink_m,
            seen.sink_s, seen.stretch_m, seen.jolt_m_s, take->scene->joints.items[seen.jolted].name,
            seen.jolt_s, seen.flip_deg, seen.lift_m, seen.airborne_s,
            (int)strcspn(buffer_text(&take->warnings), "\n") + 1, buffer_text(&take->warnings));
    }
    take_close(take);
    return is_kept;
}

void course_try(const Course *course, const Walker *walkers, size_t walker_count) {
    size_t route_count = 0;
    while (course->routes[route_count] != NULL) {
        route_count++;
    }
    int broken = 0;
    for (size_t trial = 0; trial < (size_t)seed_count() * route_count; trial++) {
        for (const Walker *walker = walkers; walker < walkers + walker_count; walker++) {
            Sampler sampler = {.stream = random_stream(trial, walker->kind)};
            const double speed = sample_between(&sampler, walker->slowest, walker->fastest);
            Buffer route = {0};
            Buffer scene = {0};
            buffer_printf(&route, "%s a { ", walker->kind);
            course->routes[trial % route_count](&sampler, speed, &route);
            buffer_printf(&route, "; %s", course->extra != NULL ? course->extra : "");
            write_definition(walker, &scene);
            course->write_ground(&sampler, walker, &scene);
            buffer_printf(&scene, "duration 7\nfps 2\n%s }\n", buffer_text(&route));
            Promises promises = course->promises;
            promises.jolt_m_s = greater(promises.jolt_m_s, speed);
            broken += !keeps_promises(buffer_text(&scene), buffer_text(&route), promises);
            buffer_free(&route);
            buffer_free(&scene);
        }
    }
    assert_int_equal(broken, 0);
}
