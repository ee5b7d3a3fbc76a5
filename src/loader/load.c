/* Runs the passes that builder.h describes, over scene text or over a clip that serves as one. */
#include "loader/load.h"

#include "base/file.h"
#include "base/random.h"
#include "import/table/npy.h"
#include "lang/decode.h"
#include "loader/acting/clip_plays.h"
#include "loader/blocks/actions.h"
#include "loader/blocks/look_block.h"
#include "loader/blocks/plays.h"
#include "loader/model/model.h"
#include "loader/statements.h"

#include <strings.h>

static const char STANDARD_INPUT_NAME[] = "<stdin>";

typedef enum {
    SCENE_TEXT,
    SCENE_BVH,
    SCENE_JOINT_ARRAY,
    SCENE_MODEL /* its file is read as its actor is built */
} SceneFormat;

typedef struct {
    Source source;
    const Buffer *bytes; /* the source's own */
    const Overrides *overrides;
    Buffer *files_used;
    SceneFormat format;
} Request;

static bool starts_as_clip(const char *text) {
    static const char *const openings[] = {"HIERARCHY", "ROOT"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        text += strspn(text, " \t\n");
        if (strncasecmp(text, openings[i], strlen(openings[i])) != 0) {
            return false;
        }
        text += strlen(openings[i]);
    }
    return true;
}

static void run_top_level_word(const Line *line) {
    const WordId id = line->word->id;
    if (id == WORD_PARAM) {
        run_param(line);
    } else if (id == WORD_CREATURE) {
        run_creature(line);
    } else if (word_with_id(WORDS_SETTINGS, id) != NULL) {
        run_setting(line);
    } else if (word_with_id(WORDS_SOLVERS, id) != NULL) {
        run_solver(line);
    } else if (word_with_id(WORDS_ACTING, id) != NULL) {
        run_acting(line);
    } else {
        run_part(line);
    }
}

/* Any other word may be a kind that is defined further down. `clock` is a likely name for one, and
 * the statement of that name always has two values. */
static bool claim_actor(const Line *line) {
    if (line->word != NULL && (line->word->id != WORD_CLOCK || line->count > 1) &&
        !kind_hides_word(line)) {
        return false;
    }
    if (kind_refuses_early(line)) {
        lose_names(line);
        return true;
    }
    const Placement placement = {.where = line_defer(line), .kind = NONE};
    (void)BUILDER_PUSH(line->builder, &line->builder->placements, placement);
    return true;
}

static bool run_top_level(Builder *builder, const Source *text) {
    const Source *source = source_create(builder, text->name, text->text, text->length);
    const Symbol *name = builder_symbol(builder, "scene");
    SceneFile *file = file_parse(builder, source, NULL);
    if (file == NULL || name == NULL) {
        return false;
    }
    if (file->tree.statements.count == 0) {
        fail(builder, (Place){source, 0}, "the scene is empty");
        diag_hint(builder->diags, "the smallest scene is one word, such as: flamingo");
        return false;
    }
    file_identify(file, source->name);
    builder->file = file;
    builder->text_bytes = source->length;

    Holder holder = {.joint = NONE};
    Block block = {.vocabulary = TOP_LEVEL_WORDS,
                   .run = run_top_level_word,
                   .claim = claim_actor,
                   .data = &holder};
    Actor *actor = &builder->draft.actor;
    draft_begin(builder, name, name->text, (Place){source, 0});
    kinds_announce(builder, &file->tree);
    block_run_file(builder, file, &block);
    actor->stream = random_stream(builder->scene->seed, actor->name);
    actor->at_exact_height = true; /* the top level is world space, whatever the ground */
    if (actor->joints.count + actor->shapes.count + actor->clocks.count > 0 ||
        builder->plays.count > 0) {
        builder->scene_actor = 0;
        draft_finish(builder);
    }
    return !builder->has_stopped;
}

/* The actor is named after the file. Its places are in no text, since the clip's is not kept. */
static bool run_clip(Builder *builder, const Request *request) {
    const Source *text = &request->source;
    Arena *arena = &builder->scene->arena;
    const ClipOptions options = mocap_options_given(builder, request->overrides);
    const Clip *clip =
        request->format == SCENE_BVH
            ? clip_parse(arena, text, options, builder->diags)
            : clip_parse_array(arena, text->name, request->bytes, NOWHERE, options, builder->diags);
    const char *file_name = text->name == STANDARD_INPUT_NAME ? "" : path_name(text->name);
    const size_t stem_length = strlen(file_name) - strlen(path_extension(file_name));
    buffer_clear(&builder->scratch);
    buffer_append(&builder->scratch, file_name, stem_length);
    buffer_print(&builder->scratch, stem_length == 0 ? "mocap" : "");
    const Symbol *name = builder_scratch_symbol(builder);
    const Place place = {source_create(builder, text->name, "", 0), 0};
    if (clip == NULL || name == NULL || !is_given(place)) {
        return false;
    }
    builder->is_clip = true;
    builder->fps = (Given){1 / clip->frame_time_s, place};
    builder->frames = (Given){(double)clip->frame_count, place};
    draft_begin(builder, name, "mocap", place);
    if (builder->has_stopped || !mocap_add_figure(builder, clip)) {
        return false;
    }
    draft_finish(builder);
    return !builder->has_stopped;
}

static void warn_if_nothing_is_placed(Builder *builder) {
    if (builder->diags->error_count == 0 && builder->scene->actors.count == 0 &&
        builder->kinds.count > 0) {
        const Kind *kind = &builder->kinds.items[0];
        diag_warning(builder->diags, line_place(&kind->definition.line),
                     "the scene defines a creature, but places no actor");
        diag_hint(builder->diags, "add the line: %s", kind->name->text);
    }
}

static void run_later_passes(Builder *builder, const Overrides *overrides) {
    Scene *scene = builder->scene;
    settings_close(builder);
    settings_finish(builder, overrides);
    ground_finish(builder);
    actors_build(builder);
    if (builder->has_stopped) {
        return;
    }
    links_finish(builder);
    clip_plays_finish(builder);
    length_finish(builder, overrides);
    if (builder->diags->error_count == 0) {
        actions_check_unplayed(builder);
    }
    looks_finish(builder);
    captions_choose_ink(scene);
    if (builder->diags->error_count == 0) {
        kinds_check_words(builder);
    }
    for (size_t i = 0; i < scene->shapes.count; i++) {
        scene->shapes.items[i].width_px *= builder->line_scale;
    }
    if (scene->expressions->failed) {
        builder_out_of_memory(builder);
    }
    warn_if_nothing_is_placed(builder);
}

static bool run_first_pass(Builder *builder, const Request *request) {
    const char *name = request->source.name;
    Overrides for_model = *request->overrides;
    if (request->format == SCENE_BVH || request->format == SCENE_JOINT_ARRAY) {
        for_model.motion_fps = NULL; /* a clip takes this one */
    }
    model_check_options(builder, request->format == SCENE_MODEL ? name : NULL, &for_model);
    switch (request->format) {
    case SCENE_TEXT:
        return run_top_level(builder, &request->source);
    case SCENE_BVH:
    case SCENE_JOINT_ARRAY:
        return run_clip(builder, request);
    case SCENE_MODEL:
        return run_model_file(builder, name, request->overrides);
    }
    return false;
}

/* A `seed` may stand below the first use of random(). The first try then ends early with that
 * seed, and a second starts with it. */
static Scene *try_build(const Request *request, bool is_retry, uint64_t *seed, bool *wants_retry,
                        Diagnostics *diags) {
    const Overrides *overrides = request->overrides;
    Builder *builder = builder_create(overrides->most_work, request->files_used, diags);
    if (builder == NULL) {
        diag_out_of_memory(diags);
        return NULL;
    }
    builder->threads = overrides->threads;
    builder->keeps_actions = overrides->keeps_actions;
    settings_begin(builder);
    builder->scene->seed = is_retry ? *seed : builder->scene->seed;
    override_seed(builder, overrides->seed);
    for (size_t i = 0; i < overrides->setting_count; i++) {
        settings_add_option(builder, overrides->settings[i]);
    }
    const bool goes_on = run_first_pass(builder, request);
    *seed = builder->scene->seed;
    *wants_retry = is_given(builder->late_seed);
    if (*wants_retry) {
        fail(builder, builder->late_seed, "the seed cannot depend on random() or noise()");
    } else if (goes_on) {
        run_later_passes(builder, overrides);
    }
    Scene *scene = NULL;
    if (diags->error_count == 0) {
        scene = builder->scene;
        builder->scene = NULL;
    }
    builder_destroy(builder);
    return scene;
}

/* Decodes the bytes, if they are text. */
static bool find_format(const char *name, Buffer *bytes, SceneFormat *format, Diagnostics *diags) {
    if (bytes->length == 0 && is_model_path(name)) {
        *format = SCENE_MODEL;
    } else if (npy_is_meant(name, bytes)) {
        *format = SCENE_JOINT_ARRAY;
    } else if (decode_text(bytes, name == STANDARD_INPUT_NAME ? "standard input" : name, NOWHERE,
                           diags)) {
        *format = is_clip_path(name) || starts_as_clip(bytes->data) ? SCENE_BVH : SCENE_TEXT;
    } else {
        return false;
    }
    return true;
}

static Scene *load_from(const char *name, Buffer *bytes, const Overrides *overrides,
                        Buffer *files_used, Diagnostics *diags) {
    static const Overrides no_overrides = {0};
    SceneFormat format = SCENE_TEXT;
    if (!find_format(name, bytes, &format, diags)) {
        return NULL;
    }
    const Request request = {.source = {name, buffer_text(bytes), bytes->length},
                             .bytes = bytes,
                             .overrides = overrides != NULL ? overrides : &no_overrides,
                             .files_used = files_used,
                             .format = format};
    if (format == SCENE_TEXT && bytes->length > MAX_TEXT_BYTES) {
        diag_error(diags, NOWHERE, "%s is past the limit of 64 MB of scene text", name);
        return NULL;
    }
    Diagnostics own = {0};
    uint64_t seed = 0;
    bool wants_retry = false;
    Scene *scene = try_build(&request, false, &seed, &wants_retry, &own);
    if (wants_retry) {
        diag_free(&own);
        scene = try_build(&request, true, &seed, &wants_retry, &own);
    }
    diag_sort(&own);
    diag_move(diags, &own);
    return scene;
}

Scene *scene_load(const char *path, const Overrides *overrides, Buffer *files_used,
                  Diagnostics *diags) {
    const bool is_standard_input = strcmp(path, "-") == 0;
    /* Standard input has no name to tell a clip by, so it may be as long as a fairly long one. */
    const size_t limit_bytes = is_clip_path(path)  ? MAX_CLIP_BYTES
                               : is_standard_input ? 8 * (size_t)MAX_TEXT_BYTES
                                                   : MAX_TEXT_BYTES;
    Buffer text = {0};
    Scene *scene = NULL;
    if (!is_standard_input) {
        note_file_used(files_used, path);
    }
    Buffer *kept = is_standard_input && overrides != NULL && overrides->standard_input != NULL
                       ? overrides->standard_input
                       : &text;
    if (is_model_path(path) || kept->length > 0 ||
        load_bytes(is_standard_input ? NULL : path, limit_bytes, NOWHERE, kept, diags)) {
        scene = load_from(is_standard_input ? STANDARD_INPUT_NAME : path, kept, overrides,
                          files_used, diags);
    }
    buffer_free(&text);
    return scene;
}

Scene *scene_load_bytes(const char *name, const void *bytes, size_t length,
                        const Overrides *overrides, Diagnostics *diags) {
    Buffer text = {0};
    buffer_append(&text, bytes, length);
    Scene *scene = load_from(name, &text, overrides, NULL, diags);
    buffer_free(&text);
    return scene;
}
