/* The words for actors that come from a model file. */
#include "loader/words/ranges.h"

static const Word MODEL_WORDS[] = {
    {WORD_FILE, "file", "\"FILE\"", TAKES(1), 0, NULL, "", "The model"},
    {WORD_UNITS, "units", "M", TAKES(1), 0, &POSITIVE, "fitted",
     "The metres in one unit of the file; nothing is then turned, centred or grounded"},
    {WORD_HEIGHT, "height", "H", TAKES(1), 0, &POSITIVE, "its own", "Fits it to this height"},
    {WORD_HIDE, "hide", "NAME ...", TAKES_AT_LEAST(1), REPEATS, NULL, "",
     "Leaves out the meshes of these joints"},
};
DEFINE_WORD_TABLE(MODEL, "in a model actor");

static const Word ROBOT_WORDS[] = {
    {WORD_MOTION, "motion", "\"LOG\"", TAKES(1), MAY_HAVE_BLOCK, NULL, "",
     "Drives the joints, and the root if it has one, from a table"},
    {WORD_LOOP, "loop", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Repeats the log, instead of holding its last row"},
    {WORD_ANGLE, "angle", "JOINT VALUE", TAKES(2), REPEATS, NULL, "0",
     "Sets a joint, in degrees or metres, in place of the log; may change with time"},
    {WORD_SHOW, "show", "visual or collision", TAKES(1), 0, NULL, "visual", "Which shapes to draw"},
};
DEFINE_WORD_TABLE(ROBOT, "in a model actor whose file is a URDF");

static const Word MOTION_WORDS[] = {
    {WORD_FPS, "fps", "N", TAKES(1), 0, &POSITIVE, "by its times", "Rows a second"},
    {WORD_QUATERNION, "quaternion", "xyzw or wxyz", TAKES(1), 0, NULL, "detected",
     "The order of the root's unnamed quaternion"},
    {WORD_DEGREES, "degrees", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Its angles are degrees, not radians"},
    {WORD_COLUMNS, "columns", "WORD ...", TAKES_AT_LEAST(1), 0, NULL, "by its header",
     "Names the leading columns: `time`, `root`, `joints`, a joint, or `_` to skip one"},
};
DEFINE_WORD_TABLE(MOTION, "in a motion's block");
