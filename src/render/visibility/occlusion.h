/* Where a primitive is behind the ground, or behind a primitive that is painted before it. */
#ifndef KINRENDER_RENDER_VISIBILITY_OCCLUSION_H
#define KINRENDER_RENDER_VISIBILITY_OCCLUSION_H

#include "draw/contour_refine.h"
#include "render/visibility/depth_sort.h"
#include "render/visibility/ground_occlusion.h"

/* The points whose dot product with the normal is at least the offset. */
typedef struct {
    Vec2 normal;
    double offset;
} HalfPlane;

/* An occluder, made ready for many tests against one primitive. */
typedef struct {
    const Primitive *primitive;
    /* where it may hide the primitive, in the frame of that primitive's oriented box */
    Rect region;
    Span edges;    /* of its outline, where that crosses the region */
    double margin; /* it is in front where its depth is less than this times the primitive's */
    double inset;  /* how far inside its outline a hole stops */
} OccluderTest;

/* Zeroed, it is ready. */
typedef struct {
    Contours holes;
    float least_opacity; /* the caller's choice: another body that is fainter hides nothing */

    const PrimitiveList *primitive_list;
    const Primitive *primitive;
    ARRAY(OccluderTest) tests;
    ARRAY(HalfPlane) edges;
    bool has_window, has_ground;
    OccluderTest window; /* only what is behind it is wanted */
    GroundOcclusion ground_occlusion;
    ContourRefiner refiner;
} OcclusionFinder;

/* Sets the holes for one primitive. Unless `window` is NONE, they leave only the piece behind that
 * translucent occluder. False when nothing is left. Running out of memory shows in the holes. */
bool occlusion_find(OcclusionFinder *finder, const PrimitiveList *primitive_list,
                    const DepthSort *order, int32_t primitive, int32_t window);
void occlusion_free(OcclusionFinder *finder);

#endif
