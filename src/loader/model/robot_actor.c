#include "loader/model/robot_actor.h"

#include "import/robot/urdf.h"
#include "loader/blocks/duration.h"
#include "loader/model/asset_cache.h"
#include "loader/model/motion.h"
#include "loader/model/robot_shapes.h"
#include "loader/statements.h"
#include "scene/robot_model.h"

#include <stdlib.h>

static const Robot *read_robot(Builder *builder, const ModelDraft *model) {
    const char *path = model->path->text;
    Buffer text = {0};
    const Source *source = load_text(path, MAX_URDF_BYTES, model->place, &text, builder->file_diags)
                               ? source_create(builder, path, text.data, text.length)
                               : NULL;
    buffer_free(&text);
    return source != NULL ? urdf_parse(source, &builder->scene->arena, builder->file_diags) : NULL;
}

static const Robot *load_robot(Builder *builder, const ModelDraft *model) {
    LoadedAsset asset;
    if (!asset_recall(builder, ASSET_ROBOT, model->path, &asset)) {
        asset.robot = read_robot(builder, model);
        asset_remember(builder, ASSET_ROBOT, model->path, asset);
    }
    return asset.robot;
}

static bool add_links(Builder *builder, const Robot *robot) {
    const int32_t first = builder->draft.actor.joints.first;
    for (size_t i = 0; i < robot->link_count; i++) {
        const RobotLink *link = &robot->links[i];
        const Symbol *name = builder_symbol(builder, link->name);
        const int32_t parent = link->parent >= 0 ? first + link->parent : NONE;
        if (name == NULL || joint_add(builder, name, link->place, parent, 0) == NONE) {
            return false;
        }
        builder->scene->joints.items[(size_t)first + i].link = link;
    }
    return true;
}

static void report_unknown_joint(Builder *builder, const Robot *robot, const Reference *name) {
    fail(builder, name->place, "%s has no joint '%s'", robot->source->name, name->name->text);
    const int32_t link = builder_find(builder, SPACE_JOINT, builder->draft.index, name->name);
    const int32_t above = link != NONE ? builder->scene->joints.items[link].link->joint : NONE;
    Spelling spelling = {.typed = name->name->text};
    for (size_t i = 0; i < robot->driver_count; i++) {
        spelling_offer(&spelling, robot->joints[robot->drivers[i]].name);
    }
    if (above != NONE) {
        diag_hint(builder->diags, "that is a link; the joint that holds it is '%s'",
                  robot->joints[above].name);
    } else if (!spelling_hint(&spelling, builder->diags)) {
        diag_hint(builder->diags, "'kinrender info' lists a robot's moving joints");
    }
}

/* The driver that an `angle` sets, or NONE after an error. */
static int32_t find_driver(Builder *builder, const Robot *robot, const Reference *name) {
    builder_spend(builder, name->place, robot->joint_count);
    for (int32_t i = 0; i < (int32_t)robot->joint_count; i++) {
        const RobotJoint *joint = &robot->joints[i];
        if (strcmp(joint->name, name->name->text) != 0) {
            continue;
        }
        if (joint->driver < 0) {
            fail(builder, name->place, "'%s' is a fixed joint", joint->name);
        } else if (robot->drivers[joint->driver] != i) {
            fail(builder, name->place, "'%s' mimics '%s', so set that one", joint->name,
                 robot->joints[robot->drivers[joint->driver]].name);
        } else {
            return joint->driver;
        }
        return NONE;
    }
    report_unknown_joint(builder, robot, name);
    return NONE;
}

static void warn_if_past_limits(Builder *builder, const RobotJoint *joint,
                                const AngleDraft *angle) {
    static const double rounding = 1e-3; /* as in a limit written 1.57 */
    const bool slides = joint->kind == ROBOT_PRISMATIC;
    const double unit = slides ? 1 : radians(1);
    const double value = angle->value.constant;
    if (value_is_constant(angle->value) &&
        fabs(unit * value - clamp(unit * value, joint->lower, joint->upper)) > 2 * rounding) {
        diag_warning(builder->diags, angle->joint.place,
                     "%g is outside the limits of '%s', %.4g to %.4g %s", value, joint->name,
                     joint->lower / unit, joint->upper / unit, slides ? "metres" : "degrees");
    }
}

static bool set_angles(Builder *builder, const ModelDraft *draft, RobotModel *model) {
    const Robot *robot = model->robot;
    JointSetting *settings = builder_alloc(builder, robot->driver_count, sizeof *settings);
    bool are_set = settings != NULL;
    for (size_t i = 0; settings != NULL && i < draft->angles.count; i++) {
        const AngleDraft *angle = &draft->angles.items[i];
        const int32_t driver = find_driver(builder, robot, &angle->joint);
        are_set &= driver != NONE;
        if (driver != NONE) {
            settings[driver] = (JointSetting){angle->value, true};
            warn_if_past_limits(builder, &robot->joints[robot->drivers[driver]], angle);
        }
    }
    model->settings = settings;
    return are_set;
}

/* Of the actor's shapes in its first pose: the lowest point and the highest. False when memory runs
 * out. */
static bool measure_heights(Builder *builder, const RobotModel *model, double *low, double *high) {
    const Robot *robot = model->robot;
    const Actor *actor = &builder->draft.actor;
    Affine *frames = calloc(robot->link_count, sizeof *frames);
    if (frames == NULL) {
        return builder_out_of_memory(builder);
    }
    for (size_t i = 0; i < robot->link_count; i++) {
        const RobotLink *link = &robot->links[i];
        const Affine local = robot_model_link_frame(model, link, NULL, 0);
        frames[i] = link->parent >= 0 ? affine_multiply(&frames[link->parent], &local) : local;
    }
    *low = actor->shapes.count > 0 ? INFINITY : 0;
    *high = -*low;
    for (int32_t i = 0; i < actor->shapes.count; i++) {
        const Shape *shape = &builder->scene->shapes.items[actor->shapes.first + i];
        const PlacedSolid placed = {
            .solid = shape->solid,
            .mesh = shape->mesh,
            .frame = affine_multiply(&frames[shape->joint - actor->joints.first], shape->fitted)};
        *low = lesser(*low, -solid_extent(&placed, (Vec3){0, -1, 0}));
        *high = greater(*high, solid_extent(&placed, (Vec3){0, 1, 0}));
    }
    free(frames);
    return true;
}

/* An arm is one chain from a base that is bolted down, however far below that it reaches. */
static bool stands_on_limbs(const Robot *robot) {
    size_t branch_count = 0;
    int32_t branch = NONE;
    for (int32_t i = 1; i < (int32_t)robot->link_count; i++) {
        const RobotLink *link = &robot->links[i];
        branch = branch != NONE && link->parent >= branch ? branch : NONE;
        if (branch == NONE && robot->joints[link->joint].driver >= 0) {
            branch = i;
            branch_count++;
        }
    }
    return branch_count > 1 && strcmp(robot->links[0].name, "world") != 0;
}

static bool fit(Builder *builder, const ModelDraft *draft, RobotModel *model) {
    const Actor *actor = &builder->draft.actor;
    double low = 0;
    double high = 0;
    if (!measure_heights(builder, model, &low, &high)) {
        return false;
    }
    model->scale = draft->units.value > 0                  ? draft->units.value
                   : draft->height.value > 0 && high > low ? draft->height.value / (high - low)
                                                           : 1;
    const bool is_placed =
        draft->units.value > 0 || (model->log != NULL && model->log->root_places != NULL);
    model->lift_m = is_placed ? 0 : -low * model->scale;
    model->keeps_grounded = !is_placed && actor->shapes.count > 0 && stands_on_limbs(model->robot);
    return model->scale == 1 || robot_shapes_scale(builder, model->scale);
}

bool robot_actor_build(Builder *builder, const ModelDraft *draft) {
    const Robot *robot = load_robot(builder, draft);
    RobotModel *model = robot != NULL ? builder_alloc(builder, 1, sizeof *model) : NULL;
    if (model == NULL) {
        return false;
    }
    *model = (RobotModel){.robot = robot, .loops = draft->loops, .scale = 1};
    if (!add_links(builder, robot) || !set_angles(builder, draft, model)) {
        return false;
    }
    if (draft->motion.path != NULL) {
        model->log = motion_load(builder, robot, &draft->motion);
        if (model->log == NULL) {
            return false;
        }
    }
    builder->draft.actor.robot = model;
    return robot_shapes_add(builder, robot, draft) && fit(builder, draft, model);
}

void robot_actor_finish(Builder *builder) {
    Actor *actor = &builder->draft.actor;
    const RobotLog *log = actor->robot->log;
    if (log == NULL) {
        return;
    }
    duration_note_end(builder, actor->appear_s + log->duration_s);
    if (log->root_places == NULL) {
        return;
    }
    actor->at_exact_height = true;
    if (actor->gait.kind != GAIT_NONE) {
        fail(builder, builder->draft.gait, "this robot's log moves its root, so it takes no gait");
    }
}
