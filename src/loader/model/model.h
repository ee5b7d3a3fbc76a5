/* The kind `model`, and a model file that serves as a scene. */
#ifndef KINRENDER_LOADER_MODEL_MODEL_H
#define KINRENDER_LOADER_MODEL_MODEL_H

#include "loader/model/model_draft.h"
#include "loader/overrides.h"

void run_model_word(const Line *line, ModelDraft *model);

/* Gives the actor being built the file's joints, shapes and animations, and frees what the draft
 * holds. False after an error. */
bool model_load(Builder *builder, ModelDraft *model);

/* For any actor, once its joints are in order and before its plays are tied. */
void model_finish(Builder *builder);

/* Whether a file of that name is a model, and no scene text. */
bool is_model_path(const char *path);

/* Refuses the options that are for another kind of file. The path is NULL for scene text. */
void model_check_options(Builder *builder, const char *path, const Overrides *overrides);

/* The first pass for such a file: a scene of one actor, named after it. */
bool run_model_file(Builder *builder, const char *path, const Overrides *overrides);

#endif
