/* The words for joints and shapes. */
#include "loader/words/ranges.h"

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
    {WORD_MESH, "mesh", "\"FILE\"", TAKES(1), MAY_HAVE_BLOCK | REPEATS, NULL, "",
     "The triangles of an STL, OBJ, PLY, DAE, glTF or FBX file"},
};
DEFINE_WORD_TABLE(PARTS, "at the top level, in a creature, in a joint or in an attach");

static const Word TRANSFORMS_WORDS[] = {
    {WORD_TRANSLATE, "translate", "X Y Z", TAKES(3), REPEATS, NULL, "", "Moves the frame"},
    {WORD_ROTATE_X, "rotate_x", "DEG", TAKES(1), REPEATS, NULL, "", "Turns it about its x axis"},
    {WORD_ROTATE_Y, "rotate_y", "DEG", TAKES(1), REPEATS, NULL, "", "Turns it about its y axis"},
    {WORD_ROTATE_Z, "rotate_z", "DEG", TAKES(1), REPEATS, NULL, "", "Turns it about its z axis"},
    {WORD_SCALE, "scale", "S or X Y Z", TAKES(1) | TAKES(3), REPEATS, NULL, "", "Stretches it"},
};
DEFINE_WORD_TABLE(TRANSFORMS, "in a joint or in a shape's block");

static const Word CHAIN_WORDS[] = {
    {WORD_END, "end", "", TAKES(0), NEEDS_BLOCK, NULL, "", "What only the last joint holds"},
};
DEFINE_WORD_TABLE(CHAIN, "in a chain");

static const Word SHAPE_WORDS[] = {
    {WORD_COLOR, "color", "C", TAKES(1), 0, NULL, "inherited", "Its own colour"},
    {WORD_OPACITY, "opacity", "SHARE", TAKES(1), 0, &SHARE, "1", "Fades it and its shadow"},
    {WORD_WIRE, "wire", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off", "Draws only its edges"},
    {WORD_WIDTH, "width", "PX", TAKES(1), 0, &POSITIVE_PIXELS, "2", "The width of its lines"},
    {WORD_GLOW, "glow", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Its exact colour, with no shading or shadow"},
    {WORD_SOFTEN, "soften", "SHARE", TAKES(1), 0, &SHARE, "0",
     "Weakens the shade and the light on it"},
    {WORD_SOLID, "solid", "[FLAG]", TAKES(0) | TAKES(1), 0, NULL, "off",
     "Feet stand on it and routes go round it"},
};
DEFINE_WORD_TABLE(SHAPE, "in a shape's block");
