/* The tables that words.h describes. */
#include "loader/words/words.h"

#include <math.h>

#define ANY_SIZE ((double)INFINITY)

static const Range POSITIVE = {.high = ANY_SIZE, .excludes_low = true};
static const Range NOT_NEGATIVE = {.high = ANY_SIZE};
static const Range SHARE = {.high = 1};
static const Range COUNT = {.high = ANY_SIZE, .is_whole = true};
static const Range LINKS = {.low = 1, .high = ANY_SIZE, .is_whole = true};
static const Range PIXELS = {.low = 1, .high = 16384, .is_whole = true};
static const Range POSITIVE_PIXELS = {.high = 16384, .excludes_low = true};
static const Range FRAME_COUNT = {.low = 1, .high = 1e7, .is_whole = true};
static const Range RATE = {.high = 1e6, .excludes_low = true};
static const Range TIMESTEP = {.high = 1, .excludes_low = true};
static const Range SEED = {.high = 9007199254740991, .is_whole = true};
static const Range FIELD_OF_VIEW = {.high = 179, .excludes_low = true};
static const Range QUARTER_TURN = {.high = 90};
static const Range HALF_TURN = {.high = 180};
static const Range EITHER_HALF_TURN = {.low = -180, .high = 180};
static const Range GAIT_MEASURE = {.high = 1e6, .excludes_low = true};
static const Range GAIT_LEVEL = {.low = -1e6, .high = 1e6};
static const Range STANCE = {.low = 0.5, .high = 0.9};

static const Word CONTROL_WORDS[] = {
    {WORD_LET, "let", "NAME VALUE", TAKES(2), REPEATS, NULL, "",
     "Names a value for the rest of the block"},
    {WORD_REPEAT, "repeat", "NAME N", TAKES(2), NEEDS_BLOCK | REPEATS, &COUNT, "",
     "The block N times, with NAME counting from 0"},
    {WORD_IF, "if", "COND", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "The block, if the constant COND is not 0"},
    {WORD_ELSE, "else", "[if COND]", TAKES(0) | TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "The block, if the `if` before it was skipped"},
    {WORD_INCLUDE, "include", "\"FILE\"", TAKES(1), REPEATS, NULL, "", "That file's statements"},
    {WORD_CURVE, "curve", "NAME", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "A function NAME(t) through keys"},
};

static const Word PARAM_WORDS[] = {
    {WORD_PARAM, "param", "NAME DEFAULT", TAKES(2), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "A `let` that `--set`, or each actor, can set"},
};

static const Word RULES_WORDS[] = {
    {WORD_RANGE, "range", "LO [HI]", TAKES(1) | TAKES(2), 0, NULL, "",
     "The least value, and the greatest"},
    {WORD_ABOVE, "above", "LO", TAKES(1), 0, NULL, "", "The value must be greater than this"},
    {WORD_WHOLE, "whole", "", TAKES(0), 0, NULL, "", "Whole numbers only"},
    {WORD_EVEN, "even", "", TAKES(0), 0, NULL, "", "Even numbers only"},
    {WORD_CHOICES, "choices", "WORD ...", TAKES_AT_LEAST(1), 0, NULL, "",
     "The words that it may hold"},
};

static const Word CURVE_WORDS[] = {
    {WORD_KEY, "key", "T V", TAKES(2), REPEATS, NULL, "", "The value V at time T; times increase"},
    {WORD_LINEAR, "linear", "", TAKES(0), 0, NULL, "on", "Straight lines between keys"},
    {WORD_STEP, "step", "", TAKES(0), 0, NULL, "", "Holds each value until the next key"},
    {WORD_SMOOTH, "smooth", "", TAKES(0), 0, NULL, "", "A continuous slope, with no overshoot"},
    {WORD_LOOP, "loop", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Repeats, instead of holding the end values"},
};

static const Word SETTINGS_WORDS[] = {
    {WORD_SIZE, "size", "W H", TAKES(2), 0, &PIXELS, "1280 720", "The image, in pixels"},
    {WORD_FPS, "fps", "N", TAKES(1), 0, &RATE, "30", "Frames a second"},
    {WORD_DURATION, "duration", "S", TAKES(1), 0, &POSITIVE, "4", "The length in seconds"},
    {WORD_FRAMES, "frames", "N", TAKES(1), 0, &FRAME_COUNT, "", "The length in frames"},
    {WORD_LOOP, "loop", "ACTOR", TAKES(1), 0, NULL, "", "The frames span one stride of that actor"},
    {WORD_TIMESTEP, "timestep", "S", TAKES(1), 0, &TIMESTEP, "1/120", "The solvers' fixed step"},
    {WORD_SEED, "seed", "N", TAKES(1), 0, &SEED, "1", "Chooses the random numbers"},
    {WORD_BACKGROUND, "background", "C [C2]", TAKES(1) | TAKES(2), 0, NULL, "a sky",
     "A colour, or a gradient from the top down"},
    {WORD_SHADING, "shading", "toon or flat", TAKES(1), 0, NULL, "toon",
     "`flat` paints exact colours, with no light"},
    {WORD_LIGHT, "light", "X Y Z", TAKES(3), 0, NULL, "", "The direction towards the sun"},
    {WORD_ARENA, "arena", "W D", TAKES(2), 0, &POSITIVE, "12 8",
     "Where actors wander, about the origin"},
    {WORD_TEXT, "text", "\"TEXT\"", TAKES(1), MAY_HAVE_BLOCK | REPEATS, NULL, "", "A caption"},
    {WORD_FONT, "font", "\"FILE.ttf\"", TAKES(1), 0, NULL, "built in", "The font of every caption"},
    {WORD_OVERLAY, "overlay", "skeleton or trails or contacts or targets", TAKES_AT_LEAST(1),
     REPEATS, NULL, "", "Any of these teaching aids"},
    {WORD_CAMERA, "camera", "", TAKES(0), NEEDS_BLOCK, NULL, "automatic", "The view"},
    {WORD_GROUND, "ground", "[none]", TAKES(0) | TAKES(1), MAY_HAVE_BLOCK, NULL, "a floor",
     "What actors stand on"},
};

static const Word CREATURE_WORDS[] = {
    {WORD_CREATURE, "creature", "KIND", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "Defines a kind of actor"},
};

static const Word CAPTION_WORDS[] = {
    {WORD_AT, "at", "PX PY", TAKES(2), 0, NULL, "top left", "The pixel of its top left corner"},
    {WORD_SIZE, "size", "PX", TAKES(1), 0, &POSITIVE_PIXELS, "1/20 of the height",
     "The size of its letters"},
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "dark or light", "Its colour"},
    {WORD_FONT, "font", "\"FILE.ttf\"", TAKES(1), 0, NULL, "the scene's", "Its font"},
};

static const Word CAMERA_WORDS[] = {
    {WORD_POSITION, "position", "X Y Z", TAKES(3), 0, NULL, "automatic", "Where it stands"},
    {WORD_TARGET, "target", "X Y Z", TAKES(3), 0, NULL, "0 0 0", "What it looks at"},
    {WORD_FOCAL, "focal", "F", TAKES(1), 0, &POSITIVE, "1.2", "The focal length, in image widths"},
    {WORD_FOV, "fov", "DEG", TAKES(1), 0, &FIELD_OF_VIEW, "", "The horizontal field of view"},
    {WORD_ORTHO, "ortho", "WIDTH", TAKES(1), 0, &POSITIVE, "",
     "A parallel view that many metres wide"},
    {WORD_CLASSIC, "classic", "F", TAKES(1), 0, &POSITIVE, "", "Stands at (0, 0, F) with focal F"},
    {WORD_FOLLOW, "follow", "ACTOR", TAKES(1), 0, NULL, "", "Travels with that actor"},
};

static const Word GROUND_WORDS[] = {
    {WORD_HEIGHT, "height", "EXPR", TAKES(1), 0, NULL, "",
     "The height, as a function of `x` and `z`"},
    {WORD_HEIGHTMAP, "heightmap", "\"FILE.png\" H", TAKES(2), 0, NULL, "",
     "An image over `size`; white is H metres"},
    {WORD_TILES, "tiles", "", TAKES(0), NEEDS_BLOCK, NULL, "", "Flat tiles with vertical sides"},
    {WORD_CELL, "cell", "S", TAKES(1), 0, &POSITIVE, "0.25",
     "The spacing of samples, or a tile's width"},
    {WORD_SIZE, "size", "W D", TAKES(2), 0, &POSITIVE, "40 40", "The extent, about the origin"},
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "", "Its colour"},
};

static const Word TILES_WORDS[] = {
    {WORD_ROW, "row", "H ...", TAKES_AT_LEAST(1), REPEATS, NULL, "",
     "Heights along +x; the first row has the least z"},
    {WORD_HEIGHT, "height", "EXPR", TAKES(1), 0, NULL, "",
     "Instead of rows: a function of `x` and `z` at each tile's centre"},
};

static const Word PARTS_WORDS[] = {
    {WORD_JOINT, "joint", "NAME", TAKES(1), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "A frame for shapes and further joints"},
    {WORD_CHAIN, "chain", "NAME INDEX N", TAKES(3), NEEDS_BLOCK | REPEATS, &LINKS, "",
     "N joints, each inside the last"},
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "inherited", "The colour of the shapes within"},
    {WORD_SPHERE, "sphere", "R", TAKES(1), MAY_HAVE_BLOCK | REPEATS, &NOT_NEGATIVE, "",
     "Centred on the origin"},
    {WORD_ELLIPSOID, "ellipsoid", "RX RY RZ", TAKES(3), MAY_HAVE_BLOCK | REPEATS, &NOT_NEGATIVE, "",
     "Centred on the origin"},
    {WORD_BOX, "box", "SX SY SZ", TAKES(3), MAY_HAVE_BLOCK | REPEATS, &NOT_NEGATIVE, "",
     "Centred on the origin, with these full side lengths"},
    {WORD_CAPSULE, "capsule", "L R [R2]", TAKES(2) | TAKES(3), MAY_HAVE_BLOCK | REPEATS,
     &NOT_NEGATIVE, "", "From the origin to (L, 0, 0); R2 tapers it"},
    {WORD_CYLINDER, "cylinder", "L R [R2]", TAKES(2) | TAKES(3), MAY_HAVE_BLOCK | REPEATS,
     &NOT_NEGATIVE, "", "Like a capsule, with flat ends"},
    {WORD_POLYGON, "polygon", "X Y Z, X Y Z, X Y Z, ...", TAKES_AT_LEAST(9),
     MAY_HAVE_BLOCK | REPEATS, NULL, "", "A flat face"},
    {WORD_LINE, "line", "X Y Z, X Y Z, ...", TAKES_AT_LEAST(6), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "A polyline"},
};

static const Word TRANSFORMS_WORDS[] = {
    {WORD_TRANSLATE, "translate", "X Y Z", TAKES(3), REPEATS, NULL, "", "Moves the frame"},
    {WORD_ROTATE_X, "rotate_x", "DEG", TAKES(1), REPEATS, NULL, "", "Turns it about its x axis"},
    {WORD_ROTATE_Y, "rotate_y", "DEG", TAKES(1), REPEATS, NULL, "", "Turns it about its y axis"},
    {WORD_ROTATE_Z, "rotate_z", "DEG", TAKES(1), REPEATS, NULL, "", "Turns it about its z axis"},
    {WORD_SCALE, "scale", "S or X Y Z", TAKES(1) | TAKES(3), REPEATS, NULL, "", "Stretches it"},
};

static const Word CHAIN_WORDS[] = {
    {WORD_END, "end", "", TAKES(0), NEEDS_BLOCK, NULL, "", "What only the last joint holds"},
};

static const Word SHAPE_WORDS[] = {
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "inherited", "Its own colour"},
    {WORD_WIRE, "wire", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off", "Draws only its edges"},
    {WORD_WIDTH, "width", "PX", TAKES(1), 0, &POSITIVE_PIXELS, "2", "The width of its lines"},
    {WORD_GLOW, "glow", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Its exact colour, with no shading or shadow"},
};

static const Word SOLVERS_WORDS[] = {
    {WORD_MARKER, "marker", "NAME", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "An invisible point that may move"},
    {WORD_IK, "ik", "JOINT", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "Bends the bones above JOINT to reach a target"},
    {WORD_AIM, "aim", "JOINT", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "Turns JOINT's +x towards a target"},
    {WORD_CLOCK, "clock", "NAME RATE", TAKES(2), REPEATS, NULL, "",
     "A value that starts at 0 and grows by RATE a second"},
};

static const Word MARKER_WORDS[] = {
    {WORD_POSITION, "position", "X Y Z", TAKES(3), 0, NULL, "", "Where it is"},
};

static const Word IK_WORDS[] = {
    {WORD_TARGET, "target", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "", "What it reaches for"},
    {WORD_POLE, "pole", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "as posed",
     "What the middle joint bends towards"},
    {WORD_LINKS, "links", "N", TAKES(1), 0, &LINKS, "",
     "Uses FABRIK over N bones, not two-link IK"},
};

static const Word AIM_WORDS[] = {
    {WORD_TARGET, "target", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "", "What it points at"},
    {WORD_LIMIT, "limit", "DEG", TAKES(1), 0, &HALF_TURN, "180", "The most that it turns"},
};

static const Word ACTOR_WORDS[] = {
    {WORD_AT, "at", "X Z or X Y Z", TAKES(2) | TAKES(3), 0, NULL, "0 0",
     "On the ground there, or at that exact point"},
    {WORD_HEADING, "heading", "DEG", TAKES(1), 0, NULL, "0", "Rotation about +y; 90 faces -z"},
    {WORD_PATH, "path", "X Z, X Z, ... [closed]", TAKES_AT_LEAST(4), MAY_HAVE_BLOCK, NULL, "",
     "Travels through these points"},
    {WORD_CLOSED, "closed", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off", "The path is a loop"},
    {WORD_CHASE, "chase", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "",
     "Goes after it, to within 1 m"},
    {WORD_LOOK_AT, "look_at", "TARGET", TAKES(1) | TAKES(3), 0, NULL, "", "Turns the head to it"},
    {WORD_APPEAR, "appear", "T", TAKES(1), 0, &NOT_NEGATIVE, "0", "Exists from that time on"},
    {WORD_SCALE, "scale", "S", TAKES(1), 0, &POSITIVE, "1", "Its size"},
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "the kind's", "Replaces the inherited colour"},
};

static const Word PATH_WORDS[] = {
    {WORD_CLOSED, "closed", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off", "The path is a loop"},
};

static const Word MOCAP_WORDS[] = {
    {WORD_FILE, "file", "\"FILE.bvh\"", TAKES(1), 0, NULL, "", "The clip"},
    {WORD_UNITS, "units", "M", TAKES(1), 0, &POSITIVE, "fitted",
     "The metres in one unit of the file"},
    {WORD_UP, "up", "y or z", TAKES(1), 0, NULL, "detected", "The file's up axis"},
    {WORD_OFFSETS, "offsets", "replace or add", TAKES(1), 0, NULL, "detected",
     "What position channels do to an OFFSET"},
    {WORD_LOOP, "loop", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Repeats, instead of holding the last pose"},
};

static const Word BODY_WORDS[] = {
    {WORD_SPEED, "speed", "V", TAKES(1), 0, NULL, "the kind's, or 0",
     "Metres a second over the map; negative goes backwards"},
    {WORD_ATTACH, "attach", "JOINT", TAKES(1), NEEDS_BLOCK | REPEATS, NULL, "",
     "Adds shapes and joints to that joint"},
    {WORD_WALK, "walk", "", TAKES(0), MAY_HAVE_BLOCK, NULL, "",
     "A gait of planted feet that keep a rhythm"},
    {WORD_SCUTTLE, "scuttle", "", TAKES(0), MAY_HAVE_BLOCK, NULL, "",
     "A gait in which a foot steps when left behind"},
    {WORD_MARCH, "march", "STRIDES", TAKES(1), 0, NULL, "",
     "A gait in which posed legs push the body"},
    {WORD_STAY, "stay", "[HEIGHT]", TAKES(0) | TAKES(1), 0, &GAIT_LEVEL, "",
     "Walks in place, on a surface that high, or at 0"},
    {WORD_GAZE, "gaze", "JOINT", TAKES(1), MAY_HAVE_BLOCK, NULL, "",
     "The joint that `look_at` turns"},
    {WORD_TAG, "tag", "NAME", TAKES(1), 0, NULL, "", "A name that hunters know it by"},
    {WORD_WANDER, "wander", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Roams the arena at random"},
    {WORD_HUNT, "hunt", "TAG", TAKES(1), MAY_HAVE_BLOCK, NULL, "",
     "Pursues the actors with that tag"},
    {WORD_FLEE, "flee", "R", TAKES(1), 0, &NOT_NEGATIVE, "0", "Runs from hunters within R"},
    {WORD_KEEP_APART, "keep_apart", "R", TAKES(1), 0, &NOT_NEGATIVE, "0",
     "Steers away from others within R"},
    {WORD_DASH, "dash", "DISTANCE TIME", TAKES(2), 0, &POSITIVE, "", "Travels in straight dashes"},
};

static const Word LEGS_WORDS[] = {
    {WORD_LEG, "leg", "JOINT", TAKES(1), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "The two bones above JOINT are a leg"},
};

static const Word LEG_WORDS[] = {
    {WORD_SOLE, "sole", "HEEL [TOE]", TAKES(1) | TAKES(2), 0, NULL, "JOINT",
     "The joints that touch the ground"},
    {WORD_PHASE, "phase", "P", TAKES(1), 0, NULL, "0", "The share of the cycle at which it lands"},
    {WORD_BEND, "bend", "X Y Z", TAKES(3), 0, NULL, "as posed", "Where the middle joint points"},
    {WORD_PUSH, "push", "COND", TAKES(1), 0, NULL, "",
     "In a march: not 0 while it carries the body"},
};

static const Word WALK_WORDS[] = {
    {WORD_STRIDE_TIME, "stride_time", "S V", TAKES(2), 0, &GAIT_MEASURE, "by size",
     "A stride takes S seconds at speed V"},
    {WORD_STANCE, "stance", "F", TAKES(1), 0, &STANCE, "0.6",
     "The share of a stride spent on the ground"},
    {WORD_STEP_HEIGHT, "step_height", "H", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "How high a foot lifts"},
    {WORD_ROLL, "roll", "HEEL_DEG TOE_DEG", TAKES(2), 0, &QUARTER_TURN, "0 0",
     "The foot's tilt as it lands and as it leaves"},
    {WORD_HANG, "hang", "DEG", TAKES(1), 0, &EITHER_HALF_TURN, "0", "The toe's droop in the swing"},
    {WORD_LEAN, "lean", "F", TAKES(1), 0, &SHARE, "0",
     "The share of a climb's angle that a biped leans into it"},
};

static const Word SCUTTLE_WORDS[] = {
    {WORD_STEP_DISTANCE, "step_distance", "D", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "How far from home a foot may be left"},
    {WORD_STEP_HEIGHT, "step_height", "H", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "How high a foot lifts"},
    {WORD_STEP_TIME, "step_time", "S", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "How long a step takes"},
    {WORD_RIDE_HEIGHT, "ride_height", "H", TAKES(1), 0, &GAIT_MEASURE, "by size",
     "The body's height above the feet"},
};

static const Word GAZE_WORDS[] = {
    {WORD_LIMIT, "limit", "DEG", TAKES(1), 0, &HALF_TURN, "75", "The most that it turns"},
};

static const Word HUNT_WORDS[] = {
    {WORD_NOTICE, "notice", "P", TAKES(1), 0, &SHARE, "1",
     "The chance of noticing each quarry as it appears"},
    {WORD_LEAD, "lead", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Heads for where the quarry will be"},
    {WORD_CATCH, "catch", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Removes a quarry that it reaches"},
    {WORD_SCARE, "scare", "R", TAKES(1), 0, &NOT_NEGATIVE, "0", "Makes a quarry within R flee"},
};

#define TABLE(name, home) [WORDS_##name] = {home, name##_WORDS, COUNT_OF(name##_WORDS)}

const WordTable word_tables[WORDS_TABLE_COUNT] = {
    TABLE(CONTROL, "in any block"),
    TABLE(PARAM, "at the top level or in a creature"),
    TABLE(RULES, "in a param's block"),
    TABLE(CURVE, "in a curve"),
    TABLE(SETTINGS, "at the top level"),
    TABLE(CREATURE, "at the top level"),
    TABLE(CAPTION, "in a text's block"),
    TABLE(CAMERA, "in the camera's block"),
    TABLE(GROUND, "in the ground's block"),
    TABLE(TILES, "in the ground's tiles"),
    TABLE(PARTS, "at the top level, in a creature, in a joint or in an attach"),
    TABLE(TRANSFORMS, "in a joint or in a shape's block"),
    TABLE(CHAIN, "in a chain"),
    TABLE(SHAPE, "in a shape's block"),
    TABLE(SOLVERS, "at the top level, in a creature or in an actor"),
    TABLE(MARKER, "in a marker"),
    TABLE(IK, "in an ik's block"),
    TABLE(AIM, "in an aim's block"),
    TABLE(ACTOR, "in an actor's block"),
    TABLE(PATH, "in a path's block"),
    TABLE(MOCAP, "in a mocap actor"),
    TABLE(BODY, "in a creature or in an actor's block"),
    TABLE(LEGS, "in a creature, in one of its joints or in an actor's block"),
    TABLE(LEG, "in a leg's block"),
    TABLE(WALK, "in a walk's block"),
    TABLE(SCUTTLE, "in a scuttle's block"),
    TABLE(GAZE, "in a gaze's block"),
    TABLE(HUNT, "in a hunt's block"),
};
