/* The state of a scene being built, private to this folder.
 *
 * Statements are run like a program, in three passes. The first runs the top level: settings, the
 * `scene` actor's parts, and kinds; it only notes each actor, with the names in force there. The
 * second builds the actors one at a time, so that each one's parts lie together. The third ties
 * names to the actors, markers and joints that they mean. */
#ifndef KINRENDER_LOADER_BUILDER_H
#define KINRENDER_LOADER_BUILDER_H

#include "import/table/number_table.h"
#include "lang/spelling.h"
#include "lang/syntax.h"
#include "loader/overrides.h"
#include "loader/scope.h"
#include "loader/words/words.h"
#include "scene/scene.h"

#include <sys/types.h>

enum {
    MAX_TEXT_BYTES = 64 * 1024 * 1024,
    MAX_CLIP_BYTES = INT32_MAX
};

typedef struct Builder Builder;
typedef struct Block Block;

/* A statement being run. */
typedef struct {
    Builder *builder;
    Block *block;
    const Tree *tree;
    const Statement *statement;
    const Word *word; /* NULL where the block's tables lack it */
    size_t count;     /* of its values */
} Line;

/* The statements between two braces, with those that `repeat`, `if` and `include` splice in. */
struct Block {
    Vocabulary vocabulary;
    void (*run)(const Line *line);   /* a line that has passed its word's checks */
    bool (*claim)(const Line *line); /* optional: takes a line over before any check */
    void *data;
    bool given[WORD_COUNT];
};

/* A line to be run later, as if where it was written. */
typedef struct {
    Line line;
    ScopeView view;
    bool in_creature;
} Deferred;

typedef struct SceneFile SceneFile;
struct SceneFile {
    Tree tree;
    dev_t device; /* with the inode, 0 for text that is no file */
    ino_t inode;
    SceneFile *older;
    SceneFile *includer; /* while it is being included */
};

typedef struct {
    const Symbol *name;
    Deferred definition;
    bool is_builtin, is_mocap, is_model, is_scanned, has_checked_actions;
    Span params;           /* of the builder's param_names */
    int32_t unnamed_count; /* of its actors so far */
} Kind;

/* An actor that the top level places. */
typedef struct {
    Deferred where;
    int32_t kind; /* NONE after an error */
    const Symbol *name;
    Place named_at;
} Placement;

/* A param's value from outside. */
typedef struct {
    const Symbol *name;
    Deferred where;
    const Source *option; /* instead, for the text after --set NAME= */
    Place place;
    bool is_used;
} Setting;

/* A joint, actor or marker by name. */
typedef struct {
    const Symbol *owner; /* the ACTOR of ACTOR.JOINT, or NULL */
    const Symbol *name;
    Place place;
} Reference;

typedef enum {
    LINK_SOLVER_JOINT,
    LINK_SOLVER_TARGET,
    LINK_SOLVER_POLE,
    LINK_CHASE,
    LINK_FACE,
    LINK_LOOK_AT,
    LINK_HELD,
    LINK_HOLD_JOINT,
    LINK_SPINE,
    LINK_FOLLOW, /* for these two the index is a shot's */
    LINK_CAMERA_TARGET,
    LINK_LOOP,
    LINK_LABEL,
    LINK_HUNT, /* only checked, since a tag is a number from the start */
} LinkKind;

/* A reference, and the field that gets its meaning in the last pass. */
typedef struct {
    LinkKind kind;
    int32_t index; /* of the solver or actor that has the field */
    int32_t actor; /* in which it is written */
    bool in_creature;
    Reference reference;
} Link;

/* A block that may set the colour for the shapes within it. */
typedef struct {
    int32_t outer; /* NONE for the whole actor's */
    bool has_color;
    bool is_actors_own; /* written in the actor's block, so its `color` does not replace this */
    Color color;
    const Value *channels;
} Paint;

typedef struct {
    const Symbol *name;
    int32_t paint;
} JointNote;

typedef struct {
    Leg leg;
    Reference end, heel, toe;
} LegDraft;

typedef struct {
    const Symbol *name;
    Deferred definition;
    int32_t owner; /* the actor, or NONE for the top level */
    bool is_checked;
    const char *built_for; /* the name of the latest actor to need it */
    int32_t animation;     /* that actor's, or NONE */
} ActionDraft;

typedef struct {
    Play play;
    Reference name;
    const Symbol *clip_path; /* for a BVH file, else NULL */
    bool in_creature, has_loop, has_fade;
} PlayDraft;

/* A `run` or a `jump` of the actor being built. They are listed newest first. */
typedef struct RunDraft RunDraft;
typedef struct JumpDraft JumpDraft;

/* The actor being built. */
typedef struct {
    Actor actor;
    int32_t index, kind;
    bool is_sound; /* no error so far can have left a part out */
    bool has_color, has_attached_joints;
    Color color;
    const Value *channels;
    Reference gaze;
    bool has_own_gait; /* in the actor's block */
    RunDraft *runs;
    JumpDraft *jumps;
    Place own_speed, heading, closed, look_at, gait, scale; /* where given */
} Draft;

/* What the blocks that hold joints and shapes work on. */
typedef struct {
    int32_t joint; /* NONE for the actor's own frame */
    int32_t paint;
    bool has_contents, is_last_link;
    Deferred end; /* a chain's, if it has a line */
} Holder;

typedef struct {
    double value;
    Place place; /* with no source where it is not given */
} Given;

typedef struct {
    Place place;
    Value height;
    Place height_place;
    bool height_is_of_tiles;
    const char *heightmap_path;
    Given heightmap, cell, width, depth;
    ARRAY(double) tiles;
    size_t tile_columns;
} GroundDraft;

/* What a mesh, model or log file gave; NULL if it could not be read. */
typedef union {
    const Mesh *mesh;
    const struct Character *character;
    const struct Robot *robot;
    const struct RobotLog *log;
} LoadedAsset;

typedef enum {
    SPACE_KIND,
    SPACE_BUILTIN_KIND,
    SPACE_PARAM, /* of a kind */
    SPACE_ACTOR,
    SPACE_MARKER,
    SPACE_JOINT,        /* of an actor */
    SPACE_OWN_MARKER,   /* of an actor, from its creature */
    SPACE_SETTING,      /* of an actor, or with NONE of the top level */
    SPACE_ACTION,       /* likewise */
    SPACE_ANIMATION,    /* of an actor */
    SPACE_POSED,        /* in one build of an action */
    SPACE_WRITTEN_KIND, /* one that the top level defines, perhaps further down */
    SPACE_SPINE,        /* by its body */
    SPACE_TAG,
    SPACE_WORN_TAG, /* one that some actor has */
    SPACE_CURVE,    /* listed in the scene */
    SPACE_PATH,     /* noted as used */
    SPACE_FILE,
    SPACE_TABLE,
    SPACE_CLIP,
    SPACE_ASSET,      /* by its AssetKind */
    SPACE_LOST,       /* what an error kept from being defined */
    SPACE_LOST_ACTOR, /* the same, for the kind of an actor, which it may be named after */
    SPACE_COUNT
} NameSpace;

struct Builder {
    Scene *scene;
    Diagnostics *diags;
    Diagnostics *file_diags; /* the same, but never muted, since a file is read only once */
    Buffer *files_used;      /* or NULL */
    Buffer scratch;
    Symbols symbols;
    Scopes scopes;
    Table names[SPACE_COUNT];
    SceneFile *newest_file;
    ARRAY(SceneFile *) includes;
    ARRAY(NumberTable *) tables; /* one with no rows could not be read */
    ARRAY(Datum) stack;

    /* Where the statement at hand stands. */
    Scope *scope;
    SceneFile *file;
    int depth;
    bool in_actor, in_creature, in_height;
    const Source *builtin; /* the text of the built-in creature being built, or NULL */
    Place origin;          /* the param setting behind the value last read, if any */

    size_t text_bytes, tree_bytes, arena_bytes, part_count, work, most_work, next_size_check;
    int threads; /* that may build meshes */
    bool is_clip, has_stopped;
    size_t silent_setbacks; /* lines that failed for an error that is reported elsewhere */
    bool lost_a_file;       /* an error kept one from being included */
    bool used_random, seed_is_fixed;
    Place late_seed; /* a seed that came after random numbers were drawn with another */

    Given fps, duration, frames;
    bool duration_is_auto;
    double last_end_s; /* of all the motion that has an end */
    Place loop, timestep;
    const char *font_path;
    double line_scale; /* of widths in pixels, for --size */
    GroundDraft ground;
    ARRAY(Kind) kinds;
    ARRAY(const Symbol *) param_names;
    ARRAY(Placement) placements;
    ARRAY(Setting) settings;
    ARRAY(Link) links;
    ARRAY(Target) own_markers;
    ARRAY(ActionDraft) actions; /* the top level's, then each actor's */
    ARRAY(PlayDraft) plays;
    int32_t action_builds;
    bool keeps_actions;
    ARRAY(const Clip *) clips;
    ARRAY(LoadedAsset) assets;
    size_t triangle_count;      /* of the assets, which have a limit of their own */
    ARRAY(size_t) solver_turns; /* for each top-level solver, the actors placed before it */
    int32_t scene_actor, first_placed, tag_count;

    Draft draft;
    ARRAY(Deferred) deferred;
    ARRAY(Paint) paints;
    ARRAY(JointNote) joint_notes;
    ARRAY(int32_t) shape_paints; /* NONE for a shape with its own colour */
    ARRAY(LegDraft) legs;
};

/* NULL when memory runs out. The builder owns its scene until that is taken from it. */
Builder *builder_create(size_t most_work, Buffer *files_used, Diagnostics *diags);
void builder_destroy(Builder *builder);

/* Appends to an array; false, with the build stopped, when memory runs out. */
#define BUILDER_PUSH(builder, array, ...)                                                          \
    (ARRAY_PUSH(array, __VA_ARGS__) || builder_out_of_memory(builder))

/* These three return NULL, with the build stopped, when memory runs out. */
void *builder_alloc(Builder *builder, size_t count, size_t size);
const Symbol *builder_symbol(Builder *builder, const char *text);
const Symbol *builder_scratch_symbol(Builder *builder);

/* The index that a name has in a name space, or NONE. */
int32_t builder_find(const Builder *builder, NameSpace space, int32_t owner, const Symbol *name);
bool builder_name(Builder *builder, NameSpace space, int32_t owner, const Symbol *name,
                  int32_t index);

/* The place itself; or, for one in a built-in creature, the user's line that led there. */
Place builder_blame(const Builder *builder, Place place);

/* These report an error and return false. The second is for a value that is wrong, and blames the
 * param setting that it comes from. */
bool fail(Builder *builder, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
bool fail_value(Builder *builder, Place place, const char *format, ...) PRINTF_LIKE(3, 4);
bool builder_out_of_memory(Builder *builder);

/* For joints, shapes and passes: false, with the build stopped, past the limit. */
bool builder_has_room(Builder *builder, Place place, double count);
bool builder_count_parts(Builder *builder, Place place, double count);

/* Both count work, the second that of one statement. False once the build has stopped, for
 * whatever cause. */
bool builder_spend(Builder *builder, Place place, size_t work);
bool builder_may_go_on(Builder *builder, Place place);

/* It grows whenever something goes wrong, whether or not that is reported anew. */
size_t builder_setbacks(const Builder *builder);

/* Whether an earlier error may be why that name is unknown, which is then no error of its own. */
bool builder_excuses(Builder *builder, NameSpace lost, const Symbol *name);

uint64_t builder_stream(Builder *builder);

#endif
