#include "loader/model/model.h"

#include "base/file.h"
#include "import/character/character.h"
#include "import/mesh/mesh_format.h"
#include "loader/model/character_actor.h"
#include "loader/model/motion.h"
#include "loader/model/robot_actor.h"
#include "loader/statements.h"
#include "scene/robot_model.h"

#include <strings.h>

static void read_hidden(const Line *line, ModelDraft *model) {
    Reference name;
    for (size_t i = 0; i < line->count && read_own_name(line, i, &name); i++) {
        (void)BUILDER_PUSH(line->builder, &model->hidden, name);
    }
}

static void run_robot_word(const Line *line, ModelDraft *model) {
    const WordId id = line->word->id;
    AngleDraft angle;
    int option = 0;
    if (model->robot_word == NULL) {
        model->robot_word = line->word;
        model->robot_word_place = line_place(line);
    }
    if (id == WORD_MOTION) {
        run_motion(line, &model->motion);
    } else if (id == WORD_LOOP) {
        read_flag(line, &model->loops);
    } else if (id == WORD_SHOW) {
        model->shows_collision = read_option(line, 0, &option) && option == 1;
    } else if (read_own_name(line, 0, &angle.joint) && read_value(line, 1, &angle.value)) {
        (void)BUILDER_PUSH(line->builder, &model->angles, angle);
    }
}

void run_model_word(const Line *line, ModelDraft *model) {
    const WordId id = line->word->id;
    if (id == WORD_FILE) {
        model->place = value_place(line, 0);
        read_path(line, 0, &model->path);
    } else if (id == WORD_HIDE) {
        read_hidden(line, model);
    } else if (id == WORD_UNITS || id == WORD_HEIGHT) {
        read_given(line, 0, id == WORD_UNITS ? &model->units : &model->height);
    } else {
        run_robot_word(line, model);
    }
}

/* The last two are mostly Xacro and MJCF, which the reader of URDF refuses by name. */
static bool is_robot_path(const char *path) {
    const char *extension = path_extension(path);
    return strcasecmp(extension, ".urdf") == 0 || strcasecmp(extension, ".xacro") == 0 ||
           strcasecmp(extension, ".xml") == 0 || strcasecmp(extension, ".mjcf") == 0;
}

bool is_model_path(const char *path) {
    return is_robot_path(path) || mesh_format_of(path) != MESH_UNKNOWN;
}

static bool check_draft(Builder *builder, const ModelDraft *model) {
    if (model->path == NULL) {
        return model->is_sound &&
               fail(builder, builder->draft.actor.place,
                    "a model actor needs a 'file \"NAME\"' in its block: a URDF, glTF or FBX");
    }
    if (!is_model_path(model->path->text)) {
        fail(builder, model->place, "%s is in no format that a model takes", model->path->text);
        diag_hint(builder->diags,
                  "use a .urdf, .glb, .gltf, .fbx or mesh file; a clip is for 'mocap'");
        return false;
    }
    if (is_given(model->units.place) && is_given(model->height.place)) {
        return fail(builder, model->height.place,
                    "'units' and 'height' both set a model's size; keep one of them");
    }
    if (model->robot_word != NULL && !is_robot_path(model->path->text)) {
        fail(builder, model->robot_word_place, "'%s' is for a model whose file is a URDF",
             model->robot_word->name);
        diag_hint(builder->diags, "a character moves by 'play', whose block takes 'loop'");
        return false;
    }
    return true;
}

bool model_load(Builder *builder, ModelDraft *model) {
    const bool is_loaded =
        check_draft(builder, model) &&
        (is_robot_path(model->path->text) ? robot_actor_build(builder, model)
                                          : character_actor_build(builder, model));
    model_draft_free(model);
    return is_loaded;
}

/* The file's joints were added first, and their notes keep that order. */
static void list_node_joints(Builder *builder, size_t count) {
    Actor *actor = &builder->draft.actor;
    int32_t *joints = builder_alloc(builder, count, sizeof *joints);
    for (size_t i = 0; joints != NULL && i < count; i++) {
        const Symbol *name = builder->joint_notes.items[i].name;
        joints[i] =
            builder_find(builder, SPACE_JOINT, builder->draft.index, name) - actor->joints.first;
    }
    actor->node_joints = joints;
}

void model_finish(Builder *builder) {
    const Actor *actor = &builder->draft.actor;
    if (actor->character != NULL) {
        list_node_joints(builder, actor->character->node_count);
        character_actor_finish(builder);
    } else if (actor->robot != NULL) {
        list_node_joints(builder, actor->robot->robot->link_count);
        robot_actor_finish(builder);
    }
}

void model_check_options(Builder *builder, const char *path, const Overrides *overrides) {
    const bool is_robot = path != NULL && is_robot_path(path);
    const char *motion_option = motion_first_option(overrides);
    if (overrides->play != NULL && (path == NULL || is_robot)) {
        fail(builder, NOWHERE, "--play is for a glTF or FBX file that serves as a scene");
        diag_hint(builder->diags, is_robot ? "a robot takes --motion LOG"
                                           : "in a scene, put 'play NAME' in the actor's block");
    } else if (motion_option != NULL && !is_robot) {
        fail(builder, NOWHERE, "%s is for a URDF file that serves as a scene", motion_option);
        diag_hint(builder->diags, "in a scene, put 'motion \"LOG\"' in the model's block");
    }
}

static bool present(Builder *builder, const Overrides *overrides) {
    const RobotModel *robot = builder->draft.actor.robot;
    if (robot != NULL && robot->log != NULL) {
        builder->duration.value = greater(robot->log->duration_s, 1 / builder->fps.value);
        builder->duration.place = builder->draft.actor.place;
    }
    return robot != NULL || character_actor_present(builder, overrides->play);
}

/* Its places are in no text. */
bool run_model_file(Builder *builder, const char *path, const Overrides *overrides) {
    const char *file_name = path_name(path);
    const size_t stem_length = strlen(file_name) - strlen(path_extension(file_name));
    buffer_clear(&builder->scratch);
    buffer_append(&builder->scratch, file_name, stem_length);
    buffer_print(&builder->scratch, stem_length == 0 ? "model" : "");
    const Symbol *name = builder_scratch_symbol(builder);
    const Place place = {source_create(builder, path, "", 0), 0};
    ModelDraft model = {.path = builder_symbol(builder, path)};
    if (name == NULL || model.path == NULL || !is_given(place)) {
        return false;
    }
    builder->scene->shadows = SHADOWS_ALL;
    draft_begin(builder, name, "model", place);
    if (builder->has_stopped || !motion_from_options(builder, overrides, &model.motion)) {
        model_draft_free(&model);
        return false;
    }
    if (!model_load(builder, &model) || !present(builder, overrides)) {
        return false;
    }
    draft_finish(builder);
    return !builder->has_stopped;
}
