/* A URDF as an actor: its links, shapes, logs, legs and arms. */
#include "scene/robot_model.h"
#include "support/mistakes.h"
#include "support/model_files.h"
#include "support/program.h"
#include "support/take.h"

#define JOINT(name, type, parent, child, rest)                                                     \
    "<joint name='" name "' type='" type "'><parent link='" parent "'/><child link='" child        \
    "'/>" rest "</joint>"

/* clang-format off */
/* A post 1 high. Its boom turns about z, a slider runs out along the boom, and a flap at the end
 * pitches by twice the turn. */
static const char CRANE[] =
    "<robot name='crane'><link name='post'>"
    "<visual><geometry><cylinder radius='0.1' length='1'/></geometry>"
    "<material name='m'><color rgba='1 0 0 1'/></material></visual>"
    "<collision><geometry><sphere radius='2'/></geometry></collision></link>"
    "<link name='boom'><visual><origin xyz='1 0 0'/>"
    "<geometry><mesh filename='cube.obj' scale='2 -0.2 0.4'/></geometry>"
    "<material name='m'/></visual></link><link name='slider'/><link name='flap'/><link name='tip'/>"
    JOINT("turn", "revolute", "post", "boom",
          "<origin xyz='0 0 0.5'/><axis xyz='0 0 1'/><limit lower='-1.6' upper='1.6'/>")
    JOINT("slide", "prismatic", "boom", "slider", "<origin xyz='1 0 0'/><limit lower='0' upper='1'/>")
    JOINT("echo", "continuous", "slider", "flap",
          "<axis xyz='0 1 0'/><mimic joint='turn' multiplier='2'/>")
    JOINT("weld", "fixed", "flap", "tip", "<origin xyz='0.1 0 0'/>")
    "</robot>";
/* clang-format on */

#define CRANE_ACTOR "model m { file \"crane.urdf\"; "
#define STRIDER                                                                                    \
    "model m { file \"strider.urdf\"\n"                                                            \
    "angle fl_pitch 45; angle fr_pitch 45; angle hl_pitch 45; angle hr_pitch 45\n"                 \
    "angle fl_knee -90; angle fr_knee -90; angle hl_knee -90; angle hr_knee -90\n"
#define TROT                                                                                       \
    "leg fl_foot; leg hr_foot; leg fr_foot { phase 0.5 }; leg hl_foot { phase 0.5 }; walk\n"

static const char *const FEET[] = {"m.fl_foot", "m.fr_foot", "m.hl_foot", "m.hr_foot"};

static Take *open_crane(const char *words, double time_s) {
    write_model_files();
    scratch_write("crane.urdf", CRANE);
    Take *take = take_open(CRANE_ACTOR "%s }", words);
    take_seek(take, time_s);
    return take;
}

static void assert_tip_at(const char *words, double time_s, Vec3 wanted) {
    Take *take = open_crane(words, time_s);
    const Vec3 at = take_at(take, "m.tip");
    if (!(vec3_distance(at, wanted) < 1e-6)) {
        fail_msg("with '%s', the tip is at %g %g %g", words, at.x, at.y, at.z);
    }
    take_close(take);
}

static void angles_drive_each_kind_of_joint(void **state) {
    (void)state;
    assert_tip_at("", 0, (Vec3){1.1, 1, 0});
    assert_tip_at("angle turn 90; angle slide (t / 4)", 2, (Vec3){0, 1, -1.4});
    assert_tip_at("height 2.4; angle slide 1", 0, (Vec3){4.2, 2, 0});
    assert_tip_at("units 2", 0, (Vec3){2.2, 1, 0});
    assert_tip_at("show collision", 0, (Vec3){1.1, 2.5, 0});
}

static void shapes_have_their_size_and_material(void **state) {
    (void)state;
    Take *take = open_crane("", 0);
    const Bounds wanted[] = {{{-0.1, 0, -0.1}, {0.1, 1, 0.1}}, {{0, 0.8, -0.1}, {2, 1.2, 0.1}}};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        const PlacedSolid placed = pose_solid(take->scene, take->pose, i);
        const Shape *shape = &take->scene->shapes.items[i];
        assert_within(vec3_distance(solid_bounds(&placed).low, wanted[i].low), 0, 1e-6);
        assert_within(vec3_distance(solid_bounds(&placed).high, wanted[i].high), 0, 1e-6);
        assert_true(shape->has_color && color_equal(shape->color, (Color){1, 0, 0, 1}));
    }
    take_close(take);
    take = open_crane("hide boom; color blue", 0);
    assert_int_equal(take->scene->shapes.count, 1);
    assert_true(color_equal(take->scene->shapes.items[0].color, (Color){0, 0, 1, 1}));
    take_close(take);
}

static void a_log_holds_or_loops_and_yields_to_an_angle(void **state) {
    (void)state;
    scratch_write("log.csv", "time,turn,slide\n0,0,0\n1,0,1\n");
    assert_tip_at("motion \"log.csv\"", 0.25, (Vec3){1.35, 1, 0});
    assert_tip_at("motion \"log.csv\"", 2.25, (Vec3){2.1, 1, 0});
    assert_tip_at("motion \"log.csv\"; loop", 2.25, (Vec3){1.35, 1, 0});
    assert_tip_at("motion \"log.csv\"; angle slide 0", 1, (Vec3){1.1, 1, 0});
    scratch_write("root.txt", "7 1 2 3 1 0 0 0 90 0\n");
    assert_tip_at("motion \"root.txt\" { fps 1; degrees; quaternion wxyz; columns _ root joints }",
                  0, (Vec3){1, 3.5, -2.9});
}

static void a_robot_on_legs_keeps_to_the_ground_as_it_squats(void **state) {
    (void)state;
    write_model_files();
    Take *take = take_open(STRIDER "angle fl_pitch (45 + 5 * t); angle fl_knee (-90 + 10 * t) }");
    for (int second = 0; second < 4; second++) {
        take_seek(take, second);
        double lowest = INFINITY;
        for (size_t i = 0; i < COUNT_OF(FEET); i++) {
            lowest = lesser(lowest, take_at(take, FEET[i]).y);
        }
        assert_within(lowest, 0.02, 1e-9);
    }
    take_close(take);
}

/* Each link must be just where some value of its joint, within the limits, puts it. */
static void assert_keeps_to_its_joints(const Take *take) {
    const Actor *actor = &take->scene->actors.items[0];
    const Robot *robot = actor->robot->robot;
    for (const RobotJoint *joint = robot->joints; joint < robot->joints + robot->joint_count;
         joint++) {
        const Affine *link = &take->pose->joints[actor->node_joints[joint->link]];
        const Affine *parent =
            &take->pose->joints[actor->node_joints[robot->links[joint->link].parent]];
        const double value =
            joint->driver < 0 ? 0 : robot_model_joint_value(actor->robot, joint, parent, link, 0);
        const Affine local = robot_joint_frame(joint, value);
        const Affine wanted = affine_multiply(parent, &local);
        const Vec3 probe = {1, 2, 3};
        assert_within(vec3_distance(affine_point(&wanted, probe), affine_point(link, probe)), 0,
                      1e-9);
        assert_true(joint->driver < 0 ||
                    (value > joint->lower - 1e-9 && value < joint->upper + 1e-9));
    }
}

static void it_walks_by_its_joints_and_its_angles_replay(void **state) {
    (void)state;
    static const char scene[] =
        "ground { height (0.2 + 0.1 * x) }\n" STRIDER TROT "path 0 0, 1 0, 2 1 }";
    write_model_files();
    scratch_write("walk.txt", scene);
    KINRENDER(0, "export", "walk.txt", "--angles", "-o", "angles.csv");
    Take *walk = take_open("%s", scene);
    Take *replay =
        take_open("ground { height 1 }; model m { file \"strider.urdf\"; motion \"angles.csv\" }");
    assert_string_equal(buffer_text(&walk->warnings), "");
    int held = 0;
    for (int frame = 0; frame < 120; frame++) {
        take_seek(walk, frame / 30.0);
        take_seek(replay, frame / 30.0);
        assert_keeps_to_its_joints(walk);
        for (size_t i = 0; i < COUNT_OF(FEET); i++) {
            const Vec3 foot = take_at(walk, FEET[i]);
            assert_within(vec3_distance(foot, take_at(replay, FEET[i])), 0, 1e-5);
            if (walk->pose->contacts[take_joint(walk, FEET[i])]) {
                assert_within(foot.y, 0.2 + 0.1 * foot.x + 0.02, 1e-3);
                held++;
            }
        }
    }
    assert_in_range(held, 200, 440);
    assert_true(take_at(walk, "m.body").x > 1.5);
    take_close(walk);
    take_close(replay);
}

/* A leg that hangs straight, offset sideways at the knee, with a box for a foot below two ankles.
 */
static void add_leg(Buffer *urdf, char side, double y) {
    static const char *const joints[][3] = {
        {"0 0 0", "0 0 1", "-1"},        {"0 0 0", "1 0 0", "-1"},
        {"0 0 0", "0 1 0", "-2"},        {"0 0.08 -0.4", "0 1 0", "0"},
        {"0 -0.08 -0.4", "0 1 0", "-1"}, {"0 0 -0.03", "1 0 0", "-1"}};
    buffer_printf(
        urdf,
        "<link name='%c0'/>" JOINT("%cmount", "fixed", "pelvis", "%c0", "<origin xyz='0 %g 0'/>"),
        side, side, side, y);
    for (int i = 0; i < (int)COUNT_OF(joints); i++) {
        const char *foot = "<visual><origin xyz='0.03 0 -0.03'/><geometry><box size='0.2 0.08 "
                           "0.04'/></geometry></visual>";
        buffer_printf(urdf, "<link name='%c%d'>%s</link>", side, i + 1,
                      i + 1 == (int)COUNT_OF(joints) ? foot : "");
        buffer_printf(urdf,
                      JOINT("%cj%d", "revolute", "%c%d", "%c%d",
                            "<origin xyz='%s'/><axis xyz='%s'/><limit lower='%s' upper='2.5'/>"),
                      side, i, side, i, side, i + 1, joints[i][0], joints[i][1], joints[i][2]);
    }
}

static void a_biped_with_straight_legs_walks_on_flat_feet(void **state) {
    (void)state;
    Buffer urdf = {0};
    buffer_print(&urdf, "<robot name='b'><link name='pelvis'/>");
    add_leg(&urdf, 'l', 0.1);
    add_leg(&urdf, 'r', -0.1);
    buffer_print(&urdf, "</robot>");
    scratch_write("biped.urdf", buffer_text(&urdf));
    buffer_free(&urdf);
    Take *take = take_open("model m { file \"biped.urdf\"; leg l6; leg r6 { phase 0.5 }; walk }");
    const int32_t foot = take_joint(take, "m.l6");
    int held = 0;
    for (int frame = 0; frame < 240; frame++) {
        take_seek(take, frame / 60.0);
        assert_keeps_to_its_joints(take);
        if (take->pose->contacts[foot]) {
            assert_within(take->pose->joints[foot].origin.y, 0.05, 1e-4);
            assert_within(take->pose->joints[foot].z.y, 1, 1e-4);
            held++;
        }
    }
    assert_in_range(held, 120, 180);
    assert_string_equal(buffer_text(&take->warnings), "");
    take_close(take);
}

static void an_ik_reaches_within_the_limits(void **state) {
    (void)state;
    assert_tip_at("ik slider { target 0 1 -1.5; links 2 }", 0, (Vec3){0, 1, -1.4});
    Take *take = open_crane("ik tip { target -3 1 -3 }", 0);
    assert_keeps_to_its_joints(take);
    assert_contains(buffer_text(&take->warnings), "as near as its joints allow");
    take_close(take);
}

static void a_urdf_is_a_scene_as_long_as_its_log(void **state) {
    (void)state;
    take_close(open_crane("", 0));
    scratch_write("bare.csv", "9,0,0\n9,45,1\n");
    const char *info = KINRENDER(0, "info", "crane.urdf", "--motion", "bare.csv", "--motion-fps",
                                 "4", "--degrees", "--motion-columns", "_,joints")
                           .out.data;
    assert_contains(info, "frames    15\n");
    assert_contains(info, "and 2 moving URDF joints\n  turn slide\n");
    assert_string_equal(KINRENDER(0, "info", "strider.urdf", "--motion", "greet.csv").err, "");
    assert_contains(KINRENDER(0, "export", "crane.urdf", "--angles", "-o", "-").out.data,
                    "root_qw,turn,slide\n0.000000000,");
    REFUSED("--degrees needs a log", "info", "crane.urdf", "--degrees");
    REFUSED("xyzw", "info", "crane.urdf", "--motion", "bare.csv", "--quaternion", "zyx");
    REFUSED("is a URDF", "export", "ball.stl", "--angles", "-o", "-");
}

static void mistakes_are_explained(void **state) {
    (void)state;
    take_close(open_crane("", 0));
    static const Mistake mistakes[] = {
        {CRANE_ACTOR "angle @trun 5 }", "no joint 'trun'", "'turn'"},
        {CRANE_ACTOR "angle @boom 5 }", "no joint 'boom'", "holds it is 'turn'"},
        {CRANE_ACTOR "angle @weld 5 }", "fixed joint", ""},
        {CRANE_ACTOR "angle @echo 5 }", "mimics 'turn'", ""},
        {CRANE_ACTOR "motion @\"gone.csv\" }", "gone.csv", ""},
        {STRIDER "leg @fl_shin; leg fr_foot; walk }", "no shin", "'attach'"},
        {STRIDER "leg @fl_hip; leg fr_foot; walk }", "at least two moving joints", ""},
        {STRIDER "motion \"greet.csv\"; leg fl_foot; leg fr_foot; @walk }", "takes no gait", ""},
    };
    static const Mistake doubts[] = {{CRANE_ACTOR "angle @turn 120 }", "outside the limits", ""}};
    assert_mistakes(mistakes);
    assert_warnings(doubts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(angles_drive_each_kind_of_joint),
        SCRATCH_TEST(shapes_have_their_size_and_material),
        SCRATCH_TEST(a_log_holds_or_loops_and_yields_to_an_angle),
        SCRATCH_TEST(a_robot_on_legs_keeps_to_the_ground_as_it_squats),
        SCRATCH_TEST(it_walks_by_its_joints_and_its_angles_replay),
        SCRATCH_TEST(a_biped_with_straight_legs_walks_on_flat_feet),
        SCRATCH_TEST(an_ik_reaches_within_the_limits),
        SCRATCH_TEST(a_urdf_is_a_scene_as_long_as_its_log),
        SCRATCH_TEST(mistakes_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
