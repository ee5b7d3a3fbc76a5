/* The `camera` statement. */
#include "loader/statements.h"

static const double MILLIMETRE_LIKE_FOCAL = 20;

/* The image's half width, 0.5, is the focal length times the tangent of half the angle. */
static Value focal_of_angle(Builder *builder, Place place, Value angle_deg) {
    const Value half =
        apply_at(builder, place, OP_MULTIPLY, (Value[]){angle_deg, value_of(PI / 360)});
    const Value tangent = apply_at(builder, place, OP_TAN, &half);
    return apply_at(builder, place, OP_DIVIDE, (Value[]){value_of(0.5), tangent});
}

static void run_lens(const Line *line, CameraSetup *camera) {
    const WordId id = line->word->id;
    Value value;
    if (!check_excludes(line, WORD_FOCAL) || !check_excludes(line, WORD_FOV) ||
        !check_excludes(line, WORD_ORTHO) || !check_excludes(line, WORD_CLASSIC) ||
        !read_value(line, 0, &value)) {
        return;
    }
    if (id == WORD_ORTHO) {
        camera->is_ortho = true;
        camera->ortho_width = value;
        return;
    }
    const Place place = value_place(line, 0);
    camera->has_focal = true;
    camera->focal = id == WORD_FOV ? focal_of_angle(line->builder, place, value) : value;
    check_finite(line, camera->focal);
    if (id == WORD_CLASSIC && check_excludes(line, WORD_POSITION)) {
        camera->has_position = true;
        camera->position[2] = value;
    }
    if (id == WORD_FOCAL && value.constant > MILLIMETRE_LIKE_FOCAL) {
        diag_warning(line->builder->diags, place, "'focal' is in image widths, not millimetres");
        diag_hint(line->builder->diags, "a %g mm lens on 36 mm film is focal %.3g", value.constant,
                  value.constant / 36);
    }
}

static void run_camera_word(const Line *line) {
    CameraSetup *camera = &line->builder->scene->camera;
    switch (line->word->id) {
    case WORD_POSITION:
        camera->has_position =
            check_excludes(line, WORD_CLASSIC) && read_values(line, camera->position);
        break;
    case WORD_TARGET:
        camera->has_target = read_values(line, camera->target);
        break;
    case WORD_FOLLOW:
        read_link(line, LINK_FOLLOW, 0);
        break;
    default:
        run_lens(line, camera);
    }
}

static bool stands_on_target(const CameraSetup *camera) {
    for (size_t i = 0; i < 3; i++) {
        if (!value_is_constant(camera->position[i]) || !value_is_constant(camera->target[i]) ||
            camera->position[i].constant != camera->target[i].constant) {
            return false;
        }
    }
    return true;
}

void run_camera(const Line *line) {
    CameraSetup *camera = &line->builder->scene->camera;
    Block block = {.vocabulary = VOCABULARY(WORDS(CAMERA)), .run = run_camera_word};
    camera->place = line_place(line);
    if (block_run(line, &block) && camera->has_position &&
        (camera->has_target || !block.given[WORD_FOLLOW]) && stands_on_target(camera)) {
        fail(line->builder, camera->place,
             "the camera's position is also its target, so it has no direction to look in");
    }
}
