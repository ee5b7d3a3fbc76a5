/* Paints one group of primitives: their outlines, less what hides them, in the tones of the light.
 */
#ifndef KINRENDER_RENDER_GROUP_PAINTER_H
#define KINRENDER_RENDER_GROUP_PAINTER_H

#include "draw/drawlist.h"
#include "draw/polygon_subtract.h"
#include "render/shading/tone_blend.h"
#include "render/shadow/shape_shadows.h"
#include "render/visibility/occlusion.h"

/* Working memory. Zeroed, it is ready. */
typedef struct {
    PrimitiveList *primitive_list;
    const DepthSort *order;
    Casters *casters;
    Vec3 light_view;
    OcclusionFinder finder;
    PolygonSubtractor cutter;
    BlendPairs pairs;
    ToneBlender blender;
    ShapeShadows shadows;
    Tones tones;
    Contours spare;               /* takes the place of a tone's patches as they are cut */
    Contours layers[MOST_LAYERS]; /* what is seen of each tone of one group */
    /* in a scene with outlines: of all that is painted until the caller clears it */
    Contours edges;
} GroupPainter;

/* Takes up a frame, and borrows all three. False when memory runs out. */
bool group_painter_start(GroupPainter *painter, PrimitiveList *primitive_list,
                         const DepthSort *order, Casters *casters);

void group_painter_paint(GroupPainter *painter, const PaintGroup *group, DrawList *out);

/* Whether memory has run out at some time. */
bool group_painter_failed(const GroupPainter *painter);
void group_painter_free(GroupPainter *painter);

#endif
