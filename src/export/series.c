#include "export/series.h"

#include "export/rigid.h"
#include "lang/spelling.h"
#include "scene/robot_model.h"

#include <stdlib.h>
#include <string.h>

enum {
    AXES = 3,
    MOST_UNNAMED_ANGLES = 6
};

static const double STILL_DEG = 0.01;
static const double WIDEST_SWING_DEG = 400;
static const double MM_IN_METRE = 1000;
static const double BEFORE_KEY_S = 1e-6; /* shows a step as upright */

struct JointWatch {
    bool is_candidate; /* for the few that turn the most */
    bool is_named;     /* every axis that it turns about is shown */
    bool shows[AXES];
    bool has_range;
    Vec3 angles_deg, least_deg, most_deg;
};

static double part_of(Vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static void add_curve(SeriesSet *set, const NamedCurve *named) {
    set->failed |= !ARRAY_PUSH(&set->series, (Series){.kind = SERIES_CURVE,
                                                      .label = named->name,
                                                      .curve = &named->curve,
                                                      .joint = NONE});
}

/* The URDF joint that moves a link, or NULL. Its value is watched as the link's angle about x. */
static const RobotJoint *urdf_joint(const Scene *scene, const Joint *joint) {
    return robot_model_moving_joint(scene->actors.items[joint->actor].robot, joint->link);
}

/* Whether the first `length` bytes of a name are JOINT or ACTOR.JOINT. */
static bool spells(const char *actor, const char *joint, const char *name, size_t length) {
    const size_t own = strlen(joint);
    if (length < own || strncmp(name + length - own, joint, own) != 0) {
        return false;
    }
    return length == own ||
           (length == strlen(actor) + 1 + own && strncmp(name, actor, strlen(actor)) == 0 &&
            name[strlen(actor)] == '.');
}

static bool ask_joints(SeriesSet *set, const char *name) {
    const Scene *scene = set->scene;
    const size_t length = strlen(name);
    const bool has_axis =
        length > 2 && name[length - 2] == '.' && strchr("xyz", name[length - 1]) != NULL;
    bool is_found = false;
    for (size_t i = 0; i < scene->joints.count; i++) {
        const Joint *joint = &scene->joints.items[i];
        const char *actor = scene->actors.items[joint->actor].name;
        const RobotJoint *moving = urdf_joint(scene, joint);
        if (moving != NULL) {
            const bool is_named = spells(actor, moving->name, name, length) ||
                                  spells(actor, joint->name, name, length);
            set->joints[i].shows[0] |= is_named;
            is_found |= is_named;
        } else if (spells(actor, joint->name, name, length)) {
            set->joints[i].is_named = is_found = true;
        } else if (has_axis && spells(actor, joint->name, name, length - 2)) {
            set->joints[i].shows[name[length - 1] - 'x'] = is_found = true;
        }
    }
    return is_found;
}

static bool refuse_name(const Scene *scene, const char *name, Diagnostics *diags) {
    const char *dot = strchr(name, '.');
    Spelling spelling = {.typed = dot != NULL && strlen(dot) > 2 ? dot + 1 : name};
    for (size_t i = 0; i < scene->curves.count; i++) {
        spelling_offer(&spelling, scene->curves.items[i].name);
    }
    for (size_t i = 0; i < scene->joints.count; i++) {
        const RobotJoint *moving = urdf_joint(scene, &scene->joints.items[i]);
        spelling_offer(&spelling, scene->joints.items[i].name);
        if (moving != NULL) {
            spelling_offer(&spelling, moving->name);
        }
    }
    diag_error(diags, NOWHERE, "the scene has no curve, joint or actor '%s'", name);
    if (spelling.distance == 0 || !spelling_hint(&spelling, diags)) {
        diag_hint(diags, "'kinrender info' lists the actors and their joints");
    }
    return false;
}

static bool ask_one(SeriesSet *set, const char *name, Diagnostics *diags) {
    const Scene *scene = set->scene;
    bool is_found = ask_joints(set, name);
    for (size_t i = 0; i < scene->curves.count; i++) {
        if (strcmp(scene->curves.items[i].name, name) == 0) {
            add_curve(set, &scene->curves.items[i]);
            is_found = true;
        }
    }
    const int32_t actor = is_found ? NONE : scene_find_actor(scene, name);
    for (size_t i = 0; i < scene->joints.count; i++) {
        set->joints[i].is_candidate |= scene->joints.items[i].actor == actor;
    }
    return is_found || actor != NONE || refuse_name(scene, name, diags);
}

bool series_ask(SeriesSet *set, const char *const *names, size_t count, Diagnostics *diags) {
    const Scene *scene = set->scene;
    set->joints = calloc(scene->joints.count + 1, sizeof *set->joints);
    if (set->joints == NULL) {
        return diag_out_of_memory(diags);
    }
    for (size_t i = 0; i < count; i++) {
        if (!ask_one(set, names[i], diags)) {
            return false;
        }
    }
    for (size_t i = 0; count == 0 && i < scene->curves.count; i++) {
        add_curve(set, &scene->curves.items[i]);
    }
    for (size_t i = 0; count == 0 && i < scene->joints.count; i++) {
        set->joints[i].is_candidate = true;
    }
    return true;
}

/* In its own order of turns, a joint's angles are the very numbers in the scene or the clip. */
static TurnOrder written_order(const Scene *scene, const Joint *joint) {
    if (joint->clip_joint != NONE) {
        return scene->actors.items[joint->actor].clip->joints[joint->clip_joint].order;
    }
    TurnOrder order = {0};
    for (int32_t i = 0; i < joint->transforms.count; i++) {
        const TransformKind kind = scene->transforms.items[joint->transforms.first + i].kind;
        if (kind >= TRANSFORM_ROTATE_X && kind <= TRANSFORM_ROTATE_Z) {
            turn_order_add(&order, (int)(kind - TRANSFORM_ROTATE_X));
        }
    }
    return order;
}

static Vec3 joint_angles(const Scene *scene, const Pose *pose, size_t index, Vec3 before_deg) {
    const Joint *joint = &scene->joints.items[index];
    const Affine *above =
        joint->parent == NONE ? &pose->actors[joint->actor] : &pose->joints[joint->parent];
    const RobotJoint *moving = urdf_joint(scene, joint);
    if (moving != NULL) {
        const double value =
            robot_model_joint_value(scene->actors.items[joint->actor].robot, moving, above,
                                    &pose->joints[index], radians(before_deg.x));
        return (Vec3){.x = moving->kind == ROBOT_PRISMATIC ? MM_IN_METRE * value : degrees(value)};
    }
    const Affine parent = rigid_part(above);
    const Affine own = rigid_part(&pose->joints[index]);
    const Affine local = rigid_relative(&parent, &own);
    return quat_to_angles_deg(quat_from_frame(&local), written_order(scene, joint), before_deg);
}

/* Updates the angles of the joints that were asked for, and their ranges. */
void series_study(SeriesSet *set, const Pose *pose) {
    for (size_t i = 0; i < set->scene->joints.count; i++) {
        const Joint *joint = &set->scene->joints.items[i];
        JointWatch *watch = &set->joints[i];
        const bool is_asked = watch->is_candidate || watch->is_named || watch->shows[0] ||
                              watch->shows[1] || watch->shows[2];
        if (!is_asked || !pose->exists[joint->actor]) {
            continue;
        }
        watch->angles_deg = joint_angles(set->scene, pose, i, watch->angles_deg);
        watch->least_deg =
            watch->has_range ? vec3_min(watch->least_deg, watch->angles_deg) : watch->angles_deg;
        watch->most_deg =
            watch->has_range ? vec3_max(watch->most_deg, watch->angles_deg) : watch->angles_deg;
        watch->has_range = true;
    }
}

static double swing_of(const JointWatch *watch, int axis) {
    return part_of(vec3_sub(watch->most_deg, watch->least_deg), axis);
}

/* A joint that is still shows the axis about which it is turned the most. */
static void choose_named(JointWatch *watch) {
    int widest = AXES - 1;
    bool moves = false;
    for (int axis = 0; axis < AXES; axis++) {
        moves |= swing_of(watch, axis) > STILL_DEG;
        watch->shows[axis] |= swing_of(watch, axis) > STILL_DEG;
        widest = fabs(part_of(watch->most_deg, axis)) >
                         fabs(part_of(watch->most_deg, widest)) + STILL_DEG
                     ? axis
                     : widest;
    }
    watch->shows[widest] |= !moves;
}

/* Shows the candidate angle with the widest swing, and counts the moving ones that remain. */
static void choose_widest(SeriesSet *set) {
    bool *widest = NULL;
    double widest_deg = 0;
    set->left_out = 0;
    for (size_t i = 0; i < set->scene->joints.count * AXES; i++) {
        JointWatch *watch = &set->joints[i / AXES];
        const double swing_deg = swing_of(watch, (int)(i % AXES));
        if (!watch->is_candidate || watch->shows[i % AXES] || swing_deg <= STILL_DEG) {
            continue;
        }
        set->left_out += widest != NULL;
        if (swing_deg > widest_deg + STILL_DEG) {
            widest = &watch->shows[i % AXES];
            widest_deg = swing_deg;
        }
    }
    if (widest != NULL) {
        *widest = true;
    }
}

static void add_angle(SeriesSet *set, SeriesKind kind, int32_t joint, int axis) {
    const Scene *scene = set->scene;
    const Joint *described = &scene->joints.items[joint];
    Buffer text = {0};
    if (scene->actors.count > 1) {
        buffer_printf(&text, "%s.", scene->actors.items[described->actor].name);
    }
    const RobotJoint *moving = urdf_joint(scene, described);
    if (moving != NULL) {
        buffer_print(&text, moving->name);
    } else {
        buffer_printf(&text, "%s.%c", described->name, "xyz"[axis]);
    }
    const char *label = text.failed ? NULL : arena_text(&set->labels, text.data, text.length);
    set->failed |=
        label == NULL ||
        !ARRAY_PUSH(&set->series,
                    (Series){.kind = kind, .label = label, .joint = joint, .axis = axis});
    buffer_free(&text);
}

static SeriesKind kind_of(const SeriesSet *set, int32_t joint, int axis) {
    const RobotJoint *moving = urdf_joint(set->scene, &set->scene->joints.items[joint]);
    if (moving != NULL && moving->kind == ROBOT_PRISMATIC) {
        return SERIES_SLIDE;
    }
    return swing_of(&set->joints[joint], axis) > WIDEST_SWING_DEG ? SERIES_SPIN : SERIES_SWING;
}

static void add_angles(SeriesSet *set, SeriesKind kind) {
    for (int32_t i = 0; i < (int32_t)set->scene->joints.count; i++) {
        for (int axis = 0; axis < AXES; axis++) {
            if (set->joints[i].shows[axis] && kind_of(set, i, axis) == kind) {
                add_angle(set, kind, i, axis);
            }
        }
    }
}

void series_choose(SeriesSet *set) {
    const int32_t joint_count = (int32_t)set->scene->joints.count;
    for (int32_t i = 0; i < joint_count; i++) {
        if (set->joints[i].is_named) {
            choose_named(&set->joints[i]);
        }
    }
    for (int i = 0; i < MOST_UNNAMED_ANGLES; i++) {
        choose_widest(set);
    }
    add_angles(set, SERIES_SWING);
    add_angles(set, SERIES_SPIN);
    add_angles(set, SERIES_SLIDE);
    for (int32_t i = 0; i < joint_count; i++) {
        JointWatch *watch = &set->joints[i];
        *watch = (JointWatch){.shows = {watch->shows[0], watch->shows[1], watch->shows[2]}};
    }
}

void series_record(SeriesSet *set, const Pose *pose) {
    series_study(set, pose);
    for (size_t i = 0; i < set->series.count; i++) {
        Series *series = &set->series.items[i];
        if (series->joint != NONE) {
            const bool exists = pose->exists[set->scene->joints.items[series->joint].actor];
            const double angle_deg =
                exists ? part_of(set->joints[series->joint].angles_deg, series->axis) : NAN;
            set->failed |= !ARRAY_PUSH(&series->points, (Vec2){pose->time_s, angle_deg});
        }
    }
}

static void sample_curve(SeriesSet *set, Series *series, double time_s) {
    set->failed |= !ARRAY_PUSH(&series->points, (Vec2){time_s, curve_at(series->curve, time_s)});
}

void series_sample_curves(SeriesSet *set, double start_s, double end_s, int count) {
    for (size_t i = 0; i < set->series.count && set->series.items[i].curve != NULL; i++) {
        Series *series = &set->series.items[i];
        size_t key = 0;
        for (int step = 0; step < count; step++) {
            const double time_s = mix(start_s, end_s, (double)step / (count - 1));
            for (; key < series->curve->key_count && series->curve->keys[key].time <= time_s;
                 key++) {
                const double key_s = series->curve->keys[key].time;
                if (key_s > start_s) {
                    sample_curve(set, series, key_s - BEFORE_KEY_S);
                    sample_curve(set, series, key_s);
                }
            }
            sample_curve(set, series, time_s);
        }
    }
}

void series_free(SeriesSet *set) {
    for (size_t i = 0; i < set->series.count; i++) {
        free(set->series.items[i].points.items);
    }
    free(set->series.items);
    free(set->joints);
    arena_free(&set->labels);
}
