/* The `camera` statement. One with no timing is the opening shot, and any other a later one. */
#include "loader/blocks/timing_block.h"
#include "loader/statements.h"

static const double MILLIMETRE_LIKE_FOCAL = 20;

typedef struct {
    CameraSetup camera;
    TimingDraft when;
    bool has_subject;
} ShotDraft;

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
    ShotDraft *draft = line->block->data;
    CameraSetup *camera = &draft->camera;
    if (run_timing_word(line, &draft->when)) {
        return;
    }
    switch (line->word->id) {
    case WORD_POSITION:
        camera->has_position =
            check_excludes(line, WORD_CLASSIC) && read_values(line, camera->position);
        break;
    case WORD_TARGET:
        draft->has_subject = line->count == 1;
        camera->has_target = draft->has_subject ? read_link(line, LINK_CAMERA_TARGET, 0)
                                                : read_values(line, camera->target);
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

static bool always_holds(const Timing *timing) {
    return (timing->from_s < 0 || (timing->from_s == 0 && timing->fade_s == 0)) &&
           !isfinite(timing->to_s) && value_is_constant(timing->weight) &&
           timing->weight.constant == 1;
}

/* Its index. One in error leaves its links to the opening shot. */
static int32_t add_shot(Builder *builder, const CameraSetup *camera) {
    Scene *scene = builder->scene;
    if (always_holds(&camera->timing)) {
        if (is_given(scene->camera.place)) {
            fail(builder, camera->place, "'camera' is given twice, and both hold from the start");
            diag_hint(builder->diags, "to cut to this one, say when with 'from T' in its block");
        }
        scene->camera = *camera;
        return 0;
    }
    if (scene_shot_count(scene) == MAX_SHOTS) {
        fail(builder, camera->place, "a scene may have at most %d shots", MAX_SHOTS);
        return 0;
    }
    return BUILDER_PUSH(builder, &scene->later_shots, *camera) ? (int32_t)scene->later_shots.count
                                                               : 0;
}

void run_camera(const Line *line) {
    Builder *builder = line->builder;
    ShotDraft draft = {.camera = {.place = line_place(line), .focal = builder->scene->camera.focal},
                       .when = timing_begin(line, TIMING_ALL, 0)};
    CameraSetup *camera = &draft.camera;
    Block block = {.vocabulary = VOCABULARY(WORDS(CAMERA), WORDS(TIMING)),
                   .run = run_camera_word,
                   .data = &draft};
    const size_t first_link = builder->links.count;
    if (block_run(line, &block) && timing_finish(builder, &draft.when) && camera->has_position &&
        !draft.has_subject && (camera->has_target || !block.given[WORD_FOLLOW]) &&
        stands_on_target(camera)) {
        fail(builder, camera->place,
             "the camera's position is also its target, so it has no direction to look in");
    }
    camera->timing = draft.when.timing;
    const int32_t shot = add_shot(builder, camera);
    for (size_t i = first_link; i < builder->links.count; i++) {
        builder->links.items[i].index = shot;
    }
}
