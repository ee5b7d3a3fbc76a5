/* The built-in creatures as they are drawn, from all sides and through their gaits. */
#include "base/elementary.h"
#include "support/sampling.h"
#include "support/studio.h"
#include "support/take.h"

#include <stdlib.h>

static const char *const KINDS[] = {"humanoid", "flamingo", "spider", "seeker", "prey"};

/* Halving a step of 2 degrees this often leaves a move of a hundredth of a pixel or so. */
enum {
    HALVINGS = 7,
    SIDE = 128,
    VIEWS = 4 /* of each creature */
};

static const int JUMP_LEVELS = 20;

/* A studio that borrows a take's scene and pose, and a camera that goes round the actor. */
typedef struct {
    Take *take;
    Studio studio;
    Vec3 centre;
    double distance;
} Orbit;

static void open_turntable(Orbit *table, const char *kind) {
    *table = (Orbit){0};
    table->take =
        take_open("size %d %d; duration 6; ground none; background white; %s", SIDE, SIDE, kind);
    table->studio.scene = *table->take->scene;
}

static void close_turntable(Orbit *table) {
    free(table->studio.looks.items);
    free(table->studio.image.pixels);
    drawlist_free(&table->studio.list);
    take_close(table->take);
}

static void pose_at(Orbit *table, double time_s) {
    const Scene *scene = table->take->scene;
    take_seek(table->take, time_s);
    table->studio.pose = *table->take->pose;
    Bounds all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < scene->shapes.count; i++) {
        const PlacedSolid solid = pose_solid(scene, table->take->pose, i);
        const Bounds bounds = solid_bounds(&solid);
        all = (Bounds){vec3_min(all.low, bounds.low), vec3_max(all.high, bounds.high)};
    }
    table->centre = vec3_mix(all.low, all.high, 0.5);
    table->distance = 1.7 * vec3_distance(all.low, all.high);
}

/* The haze is kept beyond the actor. */
static void turn_to(Orbit *table, double angle_deg) {
    const SinCos angle = exact_sincos(radians(angle_deg));
    Camera *camera = &table->studio.pose.camera;
    const Vec3 way = {angle.sin, 0.25, angle.cos};
    camera_aim(camera, vec3_add_scaled(table->centre, way, table->distance), table->centre);
    camera->focal = 1.8;
    camera->subject_distance *= 100;
}

typedef struct {
    double angle_deg;
    uint8_t *pixels;
} Snapshot;

static Snapshot snapshot_at(Orbit *table, double angle_deg) {
    turn_to(table, angle_deg);
    studio_draw(&table->studio);
    const Snapshot snapshot = {angle_deg, table->studio.image.pixels};
    table->studio.image.pixels = NULL;
    return snapshot;
}

static bool jumps(Snapshot a, Snapshot b, int pixel) {
    for (int channel = 4 * pixel; channel < 4 * pixel + 3; channel++) {
        if (abs(a.pixels[channel] - b.pixels[channel]) > JUMP_LEVELS) {
            return true;
        }
    }
    return false;
}

/* Counts blocks of 2 by 2 pixels, which an edge that moves by a part of a pixel does not fill. */
static int blocks_that_jump(Snapshot a, Snapshot b) {
    int count = 0;
    for (int i = 0; i + SIDE + 1 < SIDE * SIDE; i++) {
        count += jumps(a, b, i) && jumps(a, b, i + 1) && jumps(a, b, i + SIDE) &&
                 jumps(a, b, i + SIDE + 1);
    }
    return count;
}

/* Motion shrinks with the step and a pop does not, so this follows the half that changes more. */
static int pop_within_two_degrees(Orbit *table, double angle_deg) {
    Snapshot ends[] = {snapshot_at(table, angle_deg), snapshot_at(table, angle_deg + 2)};
    for (int i = 0; i < HALVINGS; i++) {
        const Snapshot middle = snapshot_at(table, mix(ends[0].angle_deg, ends[1].angle_deg, 0.5));
        const bool is_early = blocks_that_jump(ends[0], middle) > blocks_that_jump(middle, ends[1]);
        free(ends[is_early].pixels);
        ends[is_early] = middle;
    }
    const int pop = blocks_that_jump(ends[0], ends[1]);
    free(ends[0].pixels);
    free(ends[1].pixels);
    return pop;
}
static void check_views(void (*check)(Orbit *table, double angle_deg)) {
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        Sampler sampler = {.stream = random_stream(1, KINDS[kind])};
        Orbit table;
        open_turntable(&table, KINDS[kind]);
        for (int view = 0; view < VIEWS; view++) {
            pose_at(&table, 1 + (view + sample_between(&sampler, 0, 1)) * 4 / VIEWS);
            check(&table, sample_between(&sampler, 0, 360));
        }
        close_turntable(&table);
    }
}

static void check_against_rays(Orbit *table, double angle_deg) {
    turn_to(table, angle_deg);
    const Agreement agreement = studio_compare_with_rays(&table->studio);
    assert_true(agreement.counted > 400);
    assert_at_most(agreement.wrong, 2);
}

static void check_for_a_pop(Orbit *table, double angle_deg) {
    assert_at_most(pop_within_two_degrees(table, angle_deg), 2);
}

static void every_pixel_has_a_tone_of_the_shape_that_a_ray_meets(void **state) {
    (void)state;
    check_views(check_against_rays);
}

static void nothing_pops_as_the_camera_turns(void **state) {
    (void)state;
    check_views(check_for_a_pop);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_has_a_tone_of_the_shape_that_a_ray_meets),
        cmocka_unit_test(nothing_pops_as_the_camera_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
