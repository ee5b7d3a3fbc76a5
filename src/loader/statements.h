/* What runs each group of statements, by the file that holds it. */
#ifndef KINRENDER_LOADER_STATEMENTS_H
#define KINRENDER_LOADER_STATEMENTS_H

#include "loader/values.h"

/* block.c: the checks that every word gets, and let, repeat, if and include. */

/* Runs the line's own block, if it has one, in a new scope. False after any error in it. */
bool block_run(const Line *line, Block *block);

/* The same, with a name for the number of the pass. */
bool block_run_pass(const Line *line, Block *block, const Symbol *counter, double pass);

void block_run_file(Builder *builder, SceneFile *file, Block *block);

Line line_at(Builder *builder, Block *block, const Tree *tree, size_t statement);
Deferred line_defer(const Line *line);

/* Calls the action with the line as if where it was written, and returns its result. */
bool deferred_run(const Deferred *deferred, bool (*action)(const Line *line, void *data),
                  void *data);

/* Reads a name for a value or curve, and refuses a reserved one. */
bool read_new_name(const Line *line, size_t index, const Symbol **name);
void bind_value(const Line *line, const Symbol *name, Datum datum);

/* Refuses the line if that other word is given in its block too. */
bool check_excludes(const Line *line, WordId other);

/* mistakes.c */

void report_unknown_word(const Line *line, Vocabulary vocabulary);

/* Hints at the nearest word, after those already offered; or at where the word belongs.
 * False when there is no hint. */
bool hint_at_word(const Line *line, Vocabulary vocabulary, Spelling *spelling);

/* Both hint at where something that is given twice was given first. The second looks in the line's
 * block for the value of that name, or with NULL for the line's word. */
void hint_at_first(Builder *builder, Place first, Place again, const Symbol *name);
void hint_at_earlier(const Line *line, const Symbol *name);

/* Both are for a line that an error keeps from running, and note what it and its block would
 * define. The second also defines the name of a `let`, as broken. */
void lose_names(const Line *line);
void skip_line(const Line *line);

/* files.c */

/* The source keeps its own copy of the name and the decoded text. NULL after an error. */
const Source *source_create(Builder *builder, const char *name, const char *text, size_t length);

/* Parses the source as statements; or, given a word, as that word's values. */
SceneFile *file_parse(Builder *builder, const Source *source, const char *word);
void file_identify(SceneFile *file, const char *path);

/* Reads a file's name, relative to the file that holds the line, and notes it as used. */
bool read_path(const Line *line, size_t index, const Symbol **path);
void note_file_used(Buffer *files_used, const char *path);
bool note_path_used(Builder *builder, const Symbol *path); /* only the first time */

/* NULL for a path is standard input. */
bool load_bytes(const char *path, size_t limit_bytes, Place place, Buffer *text,
                Diagnostics *diags);

/* Reads a named file and decodes it. */
bool load_text(const char *path, size_t limit_bytes, Place place, Buffer *text, Diagnostics *diags);

/* Makes the file that an `include` names the current one, until file_leave. NULL after an error. */
SceneFile *file_enter(const Line *line);
void file_leave(Builder *builder);

bool includes_by_string(const Line *line);

/* Calls the visitor for each statement of the run, and of the files that it includes by a plain
 * string. With `splices`, also for those in its `if`, `else` and `repeat` blocks. */
void scan_statements(Builder *builder, const Tree *tree, Span statements, bool splices,
                     void (*visit)(const Line *line, void *data), void *data);

static inline Span body_of(const Line *line) {
    const int32_t first = (int32_t)(line->statement - line->tree->statements.items) + 1;
    return (Span){first, (int32_t)line->statement->end - first};
}

/* curves.c */

/* Names the curves of a block before any of it runs. */
void curves_announce(Builder *builder, const Tree *tree, Span statements);
void run_curve(const Line *line);
Value curve_sample(Builder *builder, CurveEntry *entry, Place place, Value time);

/* params.c */

void run_param(const Line *line);
void settings_add(const Line *line, const Symbol *name);
void settings_add_option(Builder *builder, const char *assignment);

/* An option's value as a source named after the option. NULL after an error. */
const Source *option_source(Builder *builder, const char *option, const char *value);

/* Reports the settings that no param took, and forgets them all. */
void settings_close(Builder *builder);

/* settings.c, captions.c, camera_block.c and ground_block.c: the rest of the top level. */

void settings_begin(Builder *builder);
void run_setting(const Line *line);

/* Runs an option's value as that word's in the block. False if it is not given, or does not parse.
 */
bool option_run(Builder *builder, Block *block, const Word *word, const char *option,
                const char *text);
void override_seed(Builder *builder, const char *text);
void settings_finish(Builder *builder, const Overrides *overrides);
void length_finish(Builder *builder, const Overrides *overrides); /* once the names are tied */
void run_text(const Line *line);
bool read_font(const Line *line, const char **path);
void captions_finish(Builder *builder, int width, int height);
void captions_choose_ink(Scene *scene);
void run_camera(const Line *line);
void run_ground(const Line *line);
void ground_finish(Builder *builder);

/* parts.c and skeleton.c: joints and shapes. */

/* A line of the parts, transforms or chain tables, for a block whose data is a Holder. */
void run_part(const Line *line);
void run_attach(const Line *line);
void add_transform(const Line *line, Span *span);

/* These add to the actor being built, and return the new index, or NONE after an error. */
int32_t paint_add(Builder *builder, int32_t outer);
int32_t joint_add(Builder *builder, const Symbol *name, Place place, int32_t parent, int32_t paint);

bool shape_add(Builder *builder, Shape shape, Place place, int32_t paint);
void paint_set(Builder *builder, int32_t index, Color color, const Value *channels);

/* Puts the actor's joints in depth-first order, and gives its shapes their colours. */
void joint_tree_finish(Builder *builder);

/* A joint of that actor, or NONE after an error. */
int32_t find_joint(Builder *builder, const Actor *actor, int32_t index, const Reference *reference);
int32_t find_own_joint(Builder *builder, const Reference *reference);

/* solvers.c and links.c */

void run_solver(const Line *line);
void run_look_at(const Line *line);

/* That no actor or marker has the name yet. */
bool check_name_is_free(Builder *builder, const Symbol *name, Place place);

/* Reads X Y Z into the target at once; a name is tied to the link's field in the last pass. */
bool read_target(const Line *line, LinkKind kind, int32_t index, Target *target);
bool read_link(const Line *line, LinkKind kind, int32_t index);
void links_finish(Builder *builder);

/* kinds.c, actors.c, routes.c, gaits.c and mocap.c */

void run_creature(const Line *line);

/* Notes the names of the file's creatures before it runs, and says whether one hides a line's word.
 */
void kinds_announce(Builder *builder, const Tree *tree);
bool kind_hides_word(const Line *line);

/* The user's kind of that name, else the built-in one; NONE after an error. */
int32_t kind_find(const Line *line);

/* Reports a top-level line whose word is no kind so far, and whose values no actor could have. It
 * may be a mistyped `let` or `include`, so it cannot wait for the second pass. */
bool kind_refuses_early(const Line *line);

/* The kind's param that a word in an actor's block sets, or NULL. */
const Symbol *kind_param(Builder *builder, int32_t index, const Symbol *word);

/* Finds unknown words in what no actor ran: a kind that is never placed, or a skipped `if`. */
void kinds_check_words(Builder *builder);

void draft_begin(Builder *builder, const Symbol *name, const char *kind, Place place);
void draft_finish(Builder *builder);
void actors_build(Builder *builder);
void run_route(const Line *line);
void placement_finish(Builder *builder);
void run_body_word(const Line *line);
void run_leg(const Line *line);
void run_gait(const Line *line);
void gait_finish(Builder *builder);

typedef struct {
    const Symbol *path;
    Place place;
    ClipOptions options;
    bool is_sound; /* its block had no error */
} MocapDraft;

void run_mocap_word(const Line *line, MocapDraft *mocap);
ClipOptions mocap_options_given(Builder *builder, const Overrides *overrides);
const Clip *mocap_clip(Builder *builder, const MocapDraft *mocap); /* NULL after an error */
bool mocap_load(Builder *builder, const MocapDraft *mocap);

/* Gives the actor being built the clip's joints and shapes. */
bool mocap_add_figure(Builder *builder, const Clip *clip);

#endif
