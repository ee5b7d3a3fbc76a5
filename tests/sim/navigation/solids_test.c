/* Routes among solid shapes. */
#include "support/mistakes.h"
#include "support/track.h"

#define PEN                                                                                        \
    "box 0.3 2 5 { translate 2 1 0; solid }\n"                                                     \
    "repeat i 2 { box 4.3 2 0.3 { translate 0 1 (2.5 - 5*i); solid } }\n"
#define GATE "box 0.3 2 5 { translate -2 1 0; solid }\n"
#define BRIDGE                                                                                     \
    "repeat i 12 { box 0.4 ((i+1)*0.18) 1.5 { translate (0.4*i - 5.6) ((i+1)*0.09) 0; solid } }\n" \
    "box 4 0.16 1.5 { translate 1 2.08 0; solid }\n"

/* From the nearest solid, all of which are upright boxes. */
static double gap_of(const Take *take, const char *actor) {
    double gap = INFINITY;
    for (size_t i = 0; i < take->scene->shapes.count; i++) {
        if (take->scene->shapes.items[i].is_solid) {
            const Affine *frame = &take->pose->shapes[i];
            const Vec3 size = take->scene->shapes.items[i].solid.size;
            const Vec3 local = affine_transposed_vector(
                frame, vec3_sub(frame_of(take, actor)->origin, frame->origin));
            gap = lesser(gap, vec2_length((Vec2){greater(fabs(local.x) - size.x / 2, 0),
                                                 greater(fabs(local.z) - size.z / 2, 0)}));
        }
    }
    return gap;
}

static double least_gap(Take *take, double seconds) {
    double gap = INFINITY;
    for (int i = 0; i < 20 * seconds; i++) {
        take_seek(take, i / 20.0);
        gap = lesser(gap, gap_of(take, "a"));
    }
    return gap;
}

static void every_kind_of_goal_leads_out_of_a_dead_end(void **state) {
    (void)state;
    static const char *const ACTORS[] = {"humanoid a { chase 5 0 0 }", "humanoid a { go 5 0 }",
                                         "spider a { speed 1; chase 5 0 0 }",
                                         "prey { at 5 0; speed 0 }; seeker a { notice 1 }",
                                         "prey { at 5 0; speed 0 }; humanoid a { hunt prey }"};
    for (size_t i = 0; i < COUNT_OF(ACTORS); i++) {
        Take *take = take_open("fps 2; duration 28\n" PEN "%s", ACTORS[i]);
        assert_true(least_gap(take, 27) > 0.12);
        assert_at_most(distance_from(take, "a", 5, 0), 1);
        assert_int_equal(take->warnings.length, 0);
        take_close(take);
    }
}

static void the_body_stays_clear_of_scattered_walls(void **state) {
    (void)state;
    static const char *const WORDS[] = {"chase 8 0 0", "go 8 0", "wander"};
    for (int seed = 0; seed < 9; seed++) {
        Take *take = take_open(
            "seed %d; fps 1; duration 26; arena 12 12; humanoid a { at -8 0; speed 1.8; %s }\n"
            "repeat i 12 { box (1 + 3*random(i)) 1.5 (0.02 + 0.5*random(i + 20)) {\n"
            "  translate (10*random(i + 40) - 5) 0.75 (10*random(i + 60) - 5)\n"
            "  rotate_y (180*random(i + 80)); solid } }",
            seed, WORDS[seed % 3]);
        assert_true(least_gap(take, 25) > 0.17);
        assert_true(seed % 3 == 2 ? distance_from(take, "a", -8, 0) > 2
                                  : distance_from(take, "a", 8, 0) < 1);
        take_close(take);
    }
}

static void a_door_is_used_if_the_body_fits_it(void **state) {
    (void)state;
    for (int is_wide = 0; is_wide <= 1; is_wide++) {
        Take *take =
            take_open("fps 1; duration 9; humanoid a { at -3 1; go 3 1 }\n"
                      "repeat i 2 { box 0.1 2 9 { translate 0 1 ((1 - 2*i) * %g); solid } }",
                      is_wide ? 4.95 : 4.65);
        assert_true(least_gap(take, 8) > 0.2);
        assert_true((distance_from(take, "a", 3, 1) < 0.01) == is_wide);
        take_close(take);
    }
}

static void a_polygon_and_a_line_bar_the_way(void **state) {
    (void)state;
    static const char *const FENCES[] = {"polygon 0 0 -2, 0 0 2, 0 2 2, 0 2 -2",
                                         "line 0 1 -2, 0 1 2"};
    for (size_t i = 0; i < COUNT_OF(FENCES); i++) {
        Take *take = take_open("fps 1; duration 12; humanoid a { at -2 0; go 2 0 }; %s { solid }",
                               FENCES[i]);
        for (int step = 0; place_of(take, "a").x < 0 && step < 200; step++) {
            take_seek(take, step / 20.0);
        }
        assert_within(fabs(place_of(take, "a").y), 2.5, 0.3);
        take_close(take);
    }
}

static void the_height_of_a_target_chooses_the_storey(void **state) {
    (void)state;
    Take *take = take_open("fps 1; duration 23\n" BRIDGE "humanoid over { at 2 3; chase 2 2.2 0 }\n"
                           "humanoid under { at 2 3; chase 2 0 0 }");
    take_seek(take, 22);
    assert_at_most(distance_from(take, "over", 2, 0) + distance_from(take, "under", 2, 0), 1.2);
    assert_within(frame_of(take, "over")->origin.y, 2.16, 0.01);
    assert_within(frame_of(take, "under")->origin.y, 0, 0.01);
    take_close(take);
}

static void an_actor_starts_on_a_solid_and_scenery_on_the_ground(void **state) {
    (void)state;
    Take *take = take_open("creature crate { box 1 0.6 1 { translate 0 0.3 0; solid } }\n"
                           "crate c { at 3 1; heading 30; scale 2 }; prey a { at 3 1; speed 0 }");
    take_seek(take, 1);
    assert_within(frame_of(take, "c")->origin.y, 0, 0);
    assert_within(frame_of(take, "a")->origin.y, 1.2, 1e-9);
    take_close(take);
}

static void one_with_no_way_stops_as_near_as_it_can(void **state) {
    (void)state;
    Take *take = take_open("fps 1; duration 15\n" PEN GATE "humanoid a { chase 5 0 0 }\n"
                           "humanoid outside { at -6 0; go -1 0 }");
    take_seek(take, 13);
    const Vec2 before = place_of(take, "a");
    take_seek(take, 14);
    assert_within(distance_from(take, "a", before.x, before.y), 0, 0);
    assert_within(before.x, 1.3, 0.3);
    assert_within(place_of(take, "outside").x, -2.6, 0.25);
    take_close(take);
}

static void another_actors_search_changes_no_way(void **state) {
    (void)state;
    Vec2 places[2];
    for (int i = 0; i < 2; i++) {
        Take *take = take_open("fps 1; duration 7\n" PEN "%s humanoid a { go 5 1 }",
                               i == 0 ? "" : "humanoid { at 6 0; go 0 1 }\n");
        take_seek(take, 6);
        places[i] = place_of(take, "a");
        take_close(take);
    }
    assert_within(vec2_distance(places[0], places[1]), 0, 0);
}

static void doubtful_ways_get_a_warning(void **state) {
    (void)state;
    static const Mistake WARNINGS[] = {
        {PEN GATE "@humanoid { chase 5 0 0 }", "finds no way", "wider gap"},
        {PEN GATE "humanoid { @go 5 0 }", "finds no way to 5 0", "gap"},
        {PEN "@humanoid { path 0 0, 5 0 }", "passes through a solid", "`go`"},
        {PEN "@humanoid", "passes through a solid", "`go`"},
        {PEN "@prey { fly 0 1 0, 5 1 0 }", "passes through a solid", "off the ground"},
        {PEN "@humanoid { at 1.8 0; go 0 0 }", "starts inside a solid", "further"},
        {"mocap m { file \"tests/fuzz/bvh/person.bvh\"; @speed 1 }", "skate", "'rate'"},
        {"ground { size 4 4 }; @humanoid", "leaves the drawn ground", "size"},
        {"humanoid { path @0,0,0, 2,0,1 }", "2 points of X Y Z", "path 0 0, 2 1"},
        {"humanoid { path @0 0 0 2 0 1 }", "2 points of X Y Z", "path 0 0, 2 1"},
        {"humanoid { go @1,1,0, 2,1,1 }", "2 points of X Y Z", "go 1 0, 2 1"},
        {"@seeker", "nothing to hunt", "add a line 'prey"},
    };
    assert_warnings(WARNINGS);
}

static void a_solid_that_moves_is_refused(void **state) {
    (void)state;
    static const Mistake MISTAKES[] = {
        {"@box 1 1 1 { translate t 0 0; solid }", "own values change", "remove 'solid'"},
        {"joint j { rotate_y 9*t; @box 1 1 1 { solid } }", "joint or actor", ""},
        {"creature c { @box 1 1 1 { solid } }; c { speed 1 }", "joint or actor", ""},
        {"creature c { @box 1 1 1 { solid } }; c { appear 1 }", "appears after", ""},
    };
    assert_mistakes(MISTAKES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_goal_leads_out_of_a_dead_end),
        cmocka_unit_test(the_body_stays_clear_of_scattered_walls),
        cmocka_unit_test(a_door_is_used_if_the_body_fits_it),
        cmocka_unit_test(a_polygon_and_a_line_bar_the_way),
        cmocka_unit_test(the_height_of_a_target_chooses_the_storey),
        cmocka_unit_test(an_actor_starts_on_a_solid_and_scenery_on_the_ground),
        cmocka_unit_test(one_with_no_way_stops_as_near_as_it_can),
        cmocka_unit_test(another_actors_search_changes_no_way),
        cmocka_unit_test(doubtful_ways_get_a_warning),
        cmocka_unit_test(a_solid_that_moves_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
