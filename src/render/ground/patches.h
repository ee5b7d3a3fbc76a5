/* Polygons that are made in any order, and painted as few, large fills. A zeroed set is empty. */
#ifndef KINRENDER_RENDER_GROUND_PATCHES_H
#define KINRENDER_RENDER_GROUND_PATCHES_H

#include "draw/drawlist.h"
#include "render/ground/frame_context.h"

/* Patches of one order make one fill, so they must have one colour. */
typedef struct {
    uint64_t order;
    Color color;
    bool hard_edges, is_faint; /* as in a DrawStyle */
} PatchStyle;

typedef struct {
    PatchStyle style;
    Span points;
} Patch;

typedef struct {
    ARRAY(Patch) list;
    ARRAY(Vec2) points;
    Polygon3 ring; /* for the caller to build a polygon in */
    bool failed;
} Patches;

/* Adds the ring, whose points are in pixels. */
void patches_add(Patches *patches, PatchStyle style);

/* Adds the part of the ring, in world space, that the camera sees. */
void patches_add_world(Patches *patches, const FrameContext *context, PatchStyle style);

/* Adds a ribbon that antialiases the edge of a hard fill of its colour. It uses the ring. */
void patches_add_edge(Patches *patches, const FrameContext *context, PatchStyle style,
                      Vec3 from_world, Vec3 to_world);

/* Moves the patches to the list, lowest order first. */
void patches_flush(Patches *patches, DrawList *out);

void patches_free(Patches *patches);

#endif
