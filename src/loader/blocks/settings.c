/* The scene's own settings, and the options that override them. */
#include "loader/statements.h"

#include "loader/blocks/duration.h"

#include "loader/blocks/look_block.h"

#include <math.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    DEFAULT_FPS = 30,
    DEFAULT_DURATION_S = 4,
    DEFAULT_LOOP_FRAMES = 24,
    LOOP_SURVEY_S = 10, /* about what finding a steady stride takes */
    MAX_FRAMES = 10000000,
    MAX_SOLVER_STEPS = 100000000
};

static const double DEFAULT_TIMESTEP_S = 1.0 / 120;
static const double DEFAULT_FOCAL = 1.2;
static const Vec2 DEFAULT_ARENA = {12, 8};

void settings_begin(Builder *builder) {
    Scene *scene = builder->scene;
    scene->width = DEFAULT_WIDTH;
    scene->height = DEFAULT_HEIGHT;
    scene->loop_actor = NONE;
    scene->timestep_s = DEFAULT_TIMESTEP_S;
    scene->seed = 1;
    scene->background.is_sky = true;
    scene->arena_size = DEFAULT_ARENA;
    scene->camera = (CameraSetup){.focal = value_of(DEFAULT_FOCAL)};
    scene->ground.kind = GROUND_FLOOR;
    builder->fps.value = DEFAULT_FPS;
    builder->duration.value = DEFAULT_DURATION_S;
}

static void run_seed(const Line *line) {
    Builder *builder = line->builder;
    double number = 0;
    if (!read_number(line, 0, &number) || builder->seed_is_fixed) {
        return;
    }
    if (builder->used_random && builder->scene->seed != (uint64_t)number) {
        builder->late_seed = value_place(line, 0);
    }
    builder->scene->seed = (uint64_t)number;
}

static void run_background(const Line *line) {
    Background *background = &line->builder->scene->background;
    SceneLook *look = &line->builder->scene->look;
    background->is_sky = false;
    (void)(read_backdrop_color(line, 0, &background->top, &look->top_channels) &&
           read_backdrop_color(line, line->count - 1, &background->bottom, &look->bottom_channels));
}

static void run_light(const Line *line) {
    Scene *scene = line->builder->scene;
    double numbers[3];
    if (!read_numbers(line, numbers)) {
        return;
    }
    const double largest = greater(fabs(numbers[0]), greater(fabs(numbers[1]), fabs(numbers[2])));
    if (largest == 0) {
        fail(line->builder, value_place(line, 0), "the light needs a direction, not 0 0 0");
        return;
    }
    const Vec3 towards = {numbers[0] / largest, numbers[1] / largest, numbers[2] / largest};
    scene->has_light = true;
    scene->light = vec3_unit_or(towards, towards);
}

static void run_overlay(const Line *line) {
    Overlays *overlays = &line->builder->scene->overlays;
    bool *const flags[] = {&overlays->skeleton, &overlays->trails, &overlays->contacts,
                           &overlays->targets,  &overlays->axes,   &overlays->names};
    for (size_t i = 0; i < line->count; i++) {
        int option = 0;
        if (read_option(line, i, &option)) {
            *flags[option] = true;
        }
    }
}

static void run_timing(const Line *line) {
    Builder *builder = line->builder;
    switch (line->word->id) {
    case WORD_FPS:
        (void)(check_excludes(line, WORD_LOOP) && read_given(line, 0, &builder->fps));
        break;
    case WORD_DURATION:
        (void)(check_excludes(line, WORD_LOOP) && check_excludes(line, WORD_FRAMES) &&
               read_duration(line));
        break;
    case WORD_FRAMES:
        (void)(check_excludes(line, WORD_DURATION) && read_given(line, 0, &builder->frames));
        break;
    case WORD_LOOP:
        builder->loop = line_place(line);
        (void)(check_excludes(line, WORD_FPS) && check_excludes(line, WORD_DURATION) &&
               read_link(line, LINK_LOOP, 0));
        break;
    default:
        builder->timestep = value_place(line, 0);
        read_number(line, 0, &builder->scene->timestep_s);
    }
}

void run_setting(const Line *line) {
    Scene *scene = line->builder->scene;
    double pair[2];
    int option = 0;
    switch (line->word->id) {
    case WORD_SIZE:
        if (read_numbers(line, pair)) {
            scene->width = (int)pair[0];
            scene->height = (int)pair[1];
        }
        break;
    case WORD_ARENA:
        if (read_numbers(line, pair)) {
            scene->arena_size = (Vec2){pair[0], pair[1]};
        }
        break;
    case WORD_SHADING:
        scene->flat_shading = read_option(line, 0, &option) && option == 1;
        break;
    case WORD_SHADOWS:
        scene->shadows = read_option(line, 0, &option) ? (ShadowMode)option : SHADOWS_GROUND;
        break;
    case WORD_SEED:
        run_seed(line);
        break;
    case WORD_BACKGROUND:
        run_background(line);
        break;
    case WORD_LIGHT:
        run_light(line);
        break;
    case WORD_OVERLAY:
        run_overlay(line);
        break;
    case WORD_OUTLINE:
        run_outline(line);
        break;
    case WORD_TEXT:
        run_text(line);
        break;
    case WORD_FONT:
        read_font(line, &line->builder->font_path);
        break;
    case WORD_CAMERA:
        run_camera(line);
        break;
    case WORD_GROUND:
        run_ground(line);
        break;
    default:
        run_timing(line);
    }
}

/* Runs an option's value as the statement of the same name. False where there is none. */
bool option_run(Builder *builder, Block *block, const Word *word, const char *option,
                const char *text) {
    const Source *source = text != NULL ? option_source(builder, option, text) : NULL;
    const SceneFile *file = source != NULL ? file_parse(builder, source, word->name) : NULL;
    if (file == NULL) {
        return false;
    }
    Line line = line_at(builder, block, &file->tree, 0);
    line.word = word;
    if (check_count(&line)) {
        block->run(&line);
    }
    return true;
}

static bool run_option(Builder *builder, WordId id, const char *option, const char *text) {
    Block block = {.run = run_setting};
    return option_run(builder, &block, word_with_id(WORDS_SETTINGS, id), option, text);
}

void override_seed(Builder *builder, const char *text) {
    builder->seed_is_fixed = run_option(builder, WORD_SEED, "--seed", text);
}

static void count_frames(Builder *builder, const Overrides *overrides) {
    const bool has_frames = is_given(builder->frames.place) && overrides->duration == NULL;
    const double own_fps = builder->fps.value;
    run_option(builder, WORD_FPS, "--fps", overrides->fps);
    run_option(builder, WORD_DURATION, "--duration", overrides->duration);
    duration_finish(builder);

    const double fps = builder->fps.value;
    /* A scene's `frames` holds at any rate, but a clip that serves as a scene keeps its length. */
    const double stretch = builder->is_clip ? fps / own_fps : 1;
    const double count = has_frames ? greater(1, round(builder->frames.value * stretch))
                                    : round(builder->duration.value * fps);
    const bool blames_fps = has_frames || !is_given(builder->duration.place);
    const Place place = blames_fps ? builder->fps.place : builder->duration.place;
    if (count < 1) {
        fail(builder, place, "a duration of %g s at %g fps is no frame at all",
             builder->duration.value, fps);
        diag_hint(builder->diags, "for one still, write 'frames 1'");
    } else if (!(count <= MAX_FRAMES)) {
        fail(builder, place, "%.15g frames are past the limit of 10 million", count);
    } else {
        builder->scene->frame_count = (int64_t)count;
    }
    builder->scene->fps = fps;
}

static void count_loop_frames(Builder *builder, const Overrides *overrides) {
    Scene *scene = builder->scene;
    if (overrides->fps != NULL || overrides->duration != NULL) {
        fail(builder, builder->loop, "a loop sets its own rate and length, so it takes no %s",
             overrides->fps != NULL ? "--fps" : "--duration");
    }
    scene->fps = DEFAULT_FPS;
    scene->frame_count =
        is_given(builder->frames.place) ? (int64_t)builder->frames.value : DEFAULT_LOOP_FRAMES;
}

static void check_step_count(Builder *builder) {
    const Scene *scene = builder->scene;
    const double length_s =
        is_given(builder->loop) ? LOOP_SURVEY_S : (double)scene->frame_count / scene->fps;
    if (length_s / scene->timestep_s > MAX_SOLVER_STEPS) {
        const Place place = is_given(builder->timestep)         ? builder->timestep
                            : is_given(builder->duration.place) ? builder->duration.place
                                                                : builder->fps.place;
        fail(builder, place, "%g s at a timestep of %g s is past the limit of 100 million steps",
             length_s, scene->timestep_s);
    }
}

void settings_finish(Builder *builder, const Overrides *overrides) {
    Scene *scene = builder->scene;
    const int own_width = scene->width;
    const int own_height = scene->height;
    builder->origin = NOWHERE;
    run_option(builder, WORD_SIZE, "--size", overrides->size);
    captions_finish(builder, own_width, own_height);
    builder->line_scale = (double)scene->width / own_width;
}

void length_finish(Builder *builder, const Overrides *overrides) {
    builder->origin = NOWHERE;
    if (is_given(builder->loop)) {
        count_loop_frames(builder, overrides);
    } else {
        count_frames(builder, overrides);
    }
    check_step_count(builder);
}
