/* What a `model` actor's own words say, before its file is read. */
#ifndef KINRENDER_LOADER_MODEL_MODEL_DRAFT_H
#define KINRENDER_LOADER_MODEL_MODEL_DRAFT_H

#include "import/robot/robot_log.h"
#include "loader/builder.h"

typedef struct {
    const Symbol *path; /* or NULL */
    Place place;
    LogOptions options; /* but for its columns, which gather below */
    ARRAY(ColumnWord) columns;
} MotionDraft;

typedef struct {
    Reference joint;
    Value value;
} AngleDraft;

/* A zeroed one is empty. */
typedef struct {
    const Symbol *path;
    Place place; /* of the path */
    Given units, height;
    ARRAY(Reference) hidden;
    bool is_sound; /* its block had no error */

    MotionDraft motion;
    ARRAY(AngleDraft) angles;
    bool loops, shows_collision;
    const Word *robot_word; /* the first of those that only a URDF takes, or NULL */
    Place robot_word_place;
} ModelDraft;

/* A name of the model's own, which may be quoted but has no actor before it. */
bool read_own_name(const Line *line, size_t index, Reference *name);

/* Marks the joints that `hide` names, counted from the actor's first. False after an error. */
bool model_mark_hidden(Builder *builder, const ModelDraft *model, bool *is_hidden);

void model_draft_free(ModelDraft *model);

#endif
