#include "loader/model/model_draft.h"

#include "loader/statements.h"

#include <stdlib.h>

bool read_own_name(const Line *line, size_t index, Reference *name) {
    return read_reference(line, index, name) &&
           (name->owner == NULL ||
            fail(line->builder, name->place, "put a name with a dot in quotes"));
}

bool model_mark_hidden(Builder *builder, const ModelDraft *model, bool *is_hidden) {
    bool are_found = true;
    for (size_t i = 0; i < model->hidden.count; i++) {
        const int32_t joint = find_own_joint(builder, &model->hidden.items[i]);
        are_found &= joint != NONE;
        if (joint != NONE) {
            is_hidden[joint - builder->draft.actor.joints.first] = true;
        }
    }
    return are_found;
}

void model_draft_free(ModelDraft *model) {
    free(model->hidden.items);
    free(model->motion.columns.items);
    free(model->angles.items);
}
