/* A URDF and its logs, as plain data. */
#include "import/robot/urdf.h"

#include "import/robot/mesh_path.h"
#include "import/robot/robot_log.h"
#include "support/program.h"
#include "support/sampling.h"

#include <stdlib.h>
#include <string.h>

#define JOINT(name, type, parent, child, rest)                                                     \
    "<joint name='" name "' type='" type "'><parent link='" parent "'/><child link='" child        \
    "'/>" rest "</joint>"
#define ROBOT(body) "<robot name='r'>" body "</robot>"
#define LINKS "<link name='a'/><link name='b'/>"

static const char GRIPPER[] = "\n<?xml version='1.0'?>\n" ROBOT(
    "<link name='thumb'/><link name='finger'/><link name='tip'/>"
    "<link name='arm'><visual><geometry><cylinder radius='0.1' length='2'/></geometry>"
    "<material name='red'/></visual><collision><geometry><mesh filename='package://bot/m/a.stl' "
    "scale='1 -1 1'/>"
    "</geometry></collision></link><link name='base'/>"
    "<material name='red'><color rgba='1 0 0 1'/></material>" JOINT(
        "turn_joint", "revolute", "base", "arm",
        "<origin xyz='0 0 1' rpy='1.5707963267948966 0 1.5707963267948966'/><axis xyz='0 0 "
        "2'/><limit lower='-1' upper='1'/>")
        JOINT("echo", "prismatic", "finger", "tip",
              "<mimic joint='close' multiplier='3' offset='1'/>")
            JOINT("close", "prismatic", "arm", "finger",
                  "<mimic joint='wheel' multiplier='-2' offset='0.5'/>")
                JOINT("wheel", "continuous", "arm", "thumb", ""));

typedef struct {
    Arena arena;
    Source source;
    Diagnostics diags;
    const Robot *robot;
} RobotReading;

static void read_robot(RobotReading *reading, const char *name, const char *text) {
    *reading = (RobotReading){.source = {name, text, strlen(text)}};
    reading->robot = urdf_parse(&reading->source, &reading->arena, &reading->diags);
}

static const RobotLog *read_log(RobotReading *reading, const char *text, LogOptions options) {
    read_robot(reading, "r.urdf", GRIPPER);
    Buffer bytes = {0};
    buffer_print(&bytes, text);
    NumberTable table;
    assert_true(number_table_parse(&table, "log.csv", &bytes, NOWHERE, &reading->diags));
    const RobotLog *log =
        robot_log_read(reading->robot, &table, &options, &reading->arena, &reading->diags);
    number_table_free(&table);
    return log;
}

static void finish(RobotReading *reading, const char *expected) {
    Buffer said = {0};
    diag_format(&reading->diags, true, false, &said);
    assert_contains(buffer_text(&said), expected);
    assert_true(expected[0] != '\0' || said.length == 0);
    buffer_free(&said);
    diag_free(&reading->diags);
    arena_free(&reading->arena);
}

static void assert_same_point(Vec3 got, Vec3 expected) {
    assert_true(vec3_distance(got, expected) < 1e-12);
}

static void links_come_depth_first_and_mimics_follow_their_driver(void **state) {
    (void)state;
    RobotReading reading;
    read_robot(&reading, "r.urdf", GRIPPER);
    const Robot *robot = reading.robot;
    static const char *const order[] = {"base", "arm", "finger", "tip", "thumb"};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_string_equal(robot->links[i].name, order[i]);
    }
    assert_int_equal(robot->links[4].parent, 1);
    assert_int_equal(robot->driver_count, 2);
    assert_true(robot_joint_value(&robot->joints[1], (const double[]){0, 2}) ==
                1 + 3 * (0.5 - 2 * 2));

    /* A roll and then a yaw, each a quarter turn, take x to y and y to z. */
    const Affine frame = robot_joint_frame(&robot->joints[0], radians(90));
    assert_same_point(affine_point(&frame, (Vec3){1, 0, 0}), (Vec3){0, 0, 2});
    const RobotShape *shapes = &robot->shapes[robot->links[1].shapes.first];
    assert_true(shapes[0].has_color && color_equal(shapes[0].color, (Color){1, 0, 0, 1}));
    assert_true(shapes[1].is_collision && shapes[1].size.y == -1);
    finish(&reading, "");
}

static void a_bad_robot_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<mujoco/>", "MJCF"},
        {ROBOT("<link name='a'><xacro:shape/></link>"), "r.urdf:1:32: error: this is a Xacro"},
        {ROBOT(LINKS JOINT("j", "fixed", "a", "b", "<origin xyz='${x} 0 0'/>")), "Xacro"},
        {ROBOT(LINKS JOINT("j", "fixed", "a", "b", "<origin xyz='0,5 0 0'/>")), "decimal points"},
        {"<robot><link name='a'>", "r.urdf:1:8: error: this <link> is never closed"},
        {ROBOT(""), "no <link>"},
        {ROBOT(LINKS), "no joint ties"},
        {ROBOT(LINKS "<link name='a'/>"), "already a link"},
        {ROBOT(LINKS JOINT("j", "fixed", "a", "c", "")), "no link named 'c'"},
        {ROBOT(LINKS JOINT("j", "hinge", "a", "b", "")), "no type of joint"},
        {ROBOT(LINKS JOINT("j", "fixed", "b", "b", "")), "loop"},
        {ROBOT(LINKS JOINT("j", "fixed", "a", "b", "") JOINT("k", "fixed", "b", "a", "")), "loop"},
        {ROBOT(LINKS JOINT("j", "revolute", "a", "b", "<axis xyz='0 0 0'/>")), "no length"},
        {ROBOT(LINKS JOINT("j", "revolute", "a", "b", "<mimic joint='j'/>")), "circle"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RobotReading reading;
        read_robot(&reading, "r.urdf", cases[i][0]);
        assert_null(reading.robot);
        finish(&reading, cases[i][1]);
    }
}

static void an_entity_opens_no_other_file(void **state) {
    (void)state;
    scratch_write("more.xml", "<link name='b'/>");
    RobotReading reading;
    read_robot(&reading, "r.urdf",
               "<!DOCTYPE robot [<!ENTITY x SYSTEM 'more.xml'>]>" ROBOT("<link name='a'/>&x;"));
    assert_int_equal(reading.robot->link_count, 1);
    finish(&reading, "");
}

static void a_package_is_found_above_the_file_or_along_the_path(void **state) {
    (void)state;
    scratch_write("work/other/urdf/r.urdf", GRIPPER);
    RobotReading reading;
    read_robot(&reading, "work/other/urdf/r.urdf", GRIPPER);
    const RobotShape *mesh = &reading.robot->shapes[1];
    Buffer path = {0};
    assert_int_equal(setenv("ROS_PACKAGE_PATH", "missing::far", 1), 0);
    Buffer sought = {0};
    assert_false(robot_find_mesh(reading.robot, mesh, &path, &sought, &reading.diags));
    assert_contains(buffer_text(&sought), "work/other/urdf/bot/m/a.stl");
    buffer_free(&sought);
    static const char *const ever_nearer[] = {"work/other/m/a.stl", "far/bot/m/a.stl",
                                              "work/bot/m/a.stl"};
    for (size_t i = 0; i < COUNT_OF(ever_nearer); i++) {
        scratch_write(ever_nearer[i], "");
        assert_true(robot_find_mesh(reading.robot, mesh, &path, NULL, &reading.diags));
        assert_contains(buffer_text(&path), ever_nearer[i]);
    }
    buffer_free(&path);
    finish(&reading, "work/other/urdf/bot/m/a.stl");
}

static void every_form_of_log_gives_the_same_motion(void **state) {
    (void)state;
    static const ColumnWord words[] = {{.text = "_"}, {.text = "wheel"}, {.text = "turn_joint"}};
    static const struct {
        const char *text;
        LogOptions options;
    } cases[] = {
        {.text = "time,wheel,turn_joint\n5,0,0\n6,1,0.5"},
        {.text = "T;Turn.Pos;turn_vel;q_wheel\n0;0;9;0\n1;0,5;9;1"},
        {.text = "__time,/joint_states/wheel/position,/joint_states/turn/effort,/joint_states/turn/"
                 "position\n0,0,9,0\n1,1,9,0.5"},
        {.text = "t,turn (deg),wheel\n0,0,0\n1,28.64788975654116,1"},
        {.text =
             "%time,field.header.stamp,field.name0,field.name1,field.position0,field.position1\n"
             "0,0,wheel,turn_joint,0,0\n1000000000,0,wheel,turn_joint,1,0.5"},
        {"0 0\n0.5 1", {.rows_per_second = 1}},
        {"0 0\n28.64788975654116 57.29577951308232", {.rows_per_second = 1, .is_in_degrees = true}},
        {"7 0 0 7\n7 1 0.5 7", {.rows_per_second = 1, .columns = words, .column_count = 3}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RobotReading reading;
        const RobotLog *log = read_log(&reading, cases[i].text, cases[i].options);
        assert_non_null(log);
        const LogMoment moment = robot_log_moment(log, 2.5, true);
        assert_same_point((Vec3){robot_log_value(log, moment, 0), robot_log_value(log, moment, 1),
                                 log->duration_s},
                          (Vec3){0.25, 0.5, 2});
        assert_int_equal(robot_log_moment(log, 2.5, false).row, 1);
        finish(&reading, "");
    }
}

static void a_quaternion_is_read_in_the_order_that_is_upright(void **state) {
    (void)state;
    static const char *const facing_y[] = {"1 2 3 0 0 0.70710678118655 0.70710678118655 0 0",
                                           "1 2 3 0.70710678118655 0 0 0.70710678118655 0 0"};
    for (size_t i = 0; i < COUNT_OF(facing_y); i++) {
        RobotReading reading;
        const RobotLog *log = read_log(&reading, facing_y[i], (LogOptions){0});
        const Affine root = robot_log_root(log, robot_log_moment(log, 0, false));
        assert_same_point(affine_point(&root, (Vec3){1, 0, 0}), (Vec3){1, 3, 3});
        finish(&reading, "");
    }
}

static void a_wheel_turns_the_short_way_between_rows(void **state) {
    (void)state;
    RobotReading reading;
    const RobotLog *log = read_log(&reading, "t,turn,wheel\n0,0,3\n1,0,-3", (LogOptions){0});
    assert_true(fabs(robot_log_value(log, robot_log_moment(log, 0.5, false), 1) - radians(180)) <
                1e-12);
    finish(&reading, "");
}

static void a_doubtful_log_says_how_to_settle_it(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"0 0 0 0 0 0 1 0 0", "error: the root's quaternion in log.csv may be xyzw or wxyz"},
        {"0 0 0 0 0 0 3 0 0", "has the length 3"},
        {"0 0 0", "'columns time joints'"},
        {"1 0 0\n0 0 0\n0 0 0", "'columns joints'"},
        {"0", "'columns turn_joint ...'"},
        {"q0,q1\n0,0", "error: none of the 2 columns"},
        {"wheel,Wheel\n0,0", "columns 1 and 2 are both"},
        {"root_x,wheel\n0,0", "no root_y"},
        {"t,wheel\n0,0", "warning: log.csv has no column for 1 joint"},
        {"t,turn,wheel\n0,45,0", "log.csv:2:3: warning: 45 is far outside"},
        {"x,y,x,turn,wheel\n0,0,0,0,0", "warning: the column 'x' is not read as the robot's root"},
        {"root_x,root_y,root_z,root_rz,turn,wheel\n0,0,0,0,0,0", "warning: the column 'root_rz'"},
        {"0 0 0 0 0\n0 0 0 0 0", "transpose it"},
        {"0 0\n0 0", "warning: log.csv has no column of times"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RobotReading reading;
        const RobotLog *log = read_log(&reading, cases[i][0], (LogOptions){0});
        assert_true((log != NULL) == (strstr(cases[i][1], "warning") != NULL));
        finish(&reading, cases[i][1]);
    }
}

static void a_root_may_turn_by_roll_pitch_and_yaw(void **state) {
    (void)state;
    static const struct {
        const char *text;
        Vec3 moved_y;
    } cases[] = {
        {"base_x,base_y,base_z,base_yaw,turn,wheel\n1,2,3,1.5707963267948966,0,0", {0, 2, 3}},
        {"root_roll (deg),root_pitch (deg),root_yaw (deg),turn,wheel\n90,90,90,0,0", {0, 1, 0}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RobotReading reading;
        const RobotLog *log = read_log(&reading, cases[i].text, (LogOptions){0});
        const Affine root = robot_log_root(log, robot_log_moment(log, 0, false));
        assert_same_point(affine_point(&root, (Vec3){0, 1, 0}), cases[i].moved_y);
        finish(&reading, "");
    }
}

static void what_exporters_and_simulators_write_is_read(void **state) {
    (void)state;
    RobotReading reading;
    read_robot(&reading, "r.urdf",
               ROBOT("<link name='a'><visual><geometry/></visual>"
                     "<collision><geometry><mesh filename=''/></geometry></collision>"
                     "<collision><geometry><plane/></geometry></collision>"
                     "<visual><geometry><mesh filename='a.stl' scale='0.5'/></geometry>"
                     "<material><color rgba='255 51 0 1'/></material></visual></link>"
                     "<link name='b'/><link name='c'/>" JOINT("j", "revolute", "a", "b",
                                                              "<limit lower='-inf' upper='2'/>")
                         JOINT("k", "spherical", "b", "c", "")));
    const Robot *robot = reading.robot;
    assert_true(robot->shape_count == 1 && robot->links[0].shapes.count == 1);
    assert_same_point(robot->shapes[0].size, (Vec3){0.5, 0.5, 0.5});
    assert_true(robot->shapes[0].color.green == 0.2F);
    assert_true(robot->driver_count == 1 && isinf(robot->joints[0].lower) &&
                robot->joints[0].upper == 2);
    finish(&reading, "warning: <plane> is no shape");
}

static void a_path_from_another_machine_is_found_by_its_ending(void **state) {
    (void)state;
    scratch_write("bot/urdf/r.urdf", "");
    scratch_write("bot/m/a.stl", "");
    static const struct {
        const char *name;
        bool is_found;
    } cases[] = {{"file:///nowhere/share/bot/m/a.stl", true},
                 {"..\\m\\a.stl", true},
                 {"/nowhere/other/a.stl", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RobotReading reading;
        read_robot(&reading, "bot/urdf/r.urdf", GRIPPER);
        Buffer path = {0};
        const RobotShape shape = {.mesh = cases[i].name};
        assert_true(robot_find_mesh(reading.robot, &shape, &path, NULL, &reading.diags) ==
                    cases[i].is_found);
        buffer_free(&path);
        finish(&reading, cases[i].is_found ? "" : "cannot find the mesh");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_come_depth_first_and_mimics_follow_their_driver),
        cmocka_unit_test(a_bad_robot_is_refused_with_its_cause),
        SCRATCH_TEST(an_entity_opens_no_other_file),
        SCRATCH_TEST(a_package_is_found_above_the_file_or_along_the_path),
        cmocka_unit_test(every_form_of_log_gives_the_same_motion),
        cmocka_unit_test(a_quaternion_is_read_in_the_order_that_is_upright),
        cmocka_unit_test(a_wheel_turns_the_short_way_between_rows),
        cmocka_unit_test(a_doubtful_log_says_how_to_settle_it),
        cmocka_unit_test(a_root_may_turn_by_roll_pitch_and_yaw),
        cmocka_unit_test(what_exporters_and_simulators_write_is_read),
        SCRATCH_TEST(a_path_from_another_machine_is_found_by_its_ending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
