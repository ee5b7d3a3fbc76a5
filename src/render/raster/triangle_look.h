/* The tones and colours of a mesh's triangle, by the rules that solids follow. A round surface has
 * shade, the colour itself and light. A flat face has one tone by its slant, as a box's does. */
#ifndef KINRENDER_RENDER_RASTER_TRIANGLE_LOOK_H
#define KINRENDER_RENDER_RASTER_TRIANGLE_LOOK_H

#include "render/raster/mesh_surface.h"
#include "render/raster/tile.h"

typedef enum {
    TONE_LINE,
    TONE_SHADE,
    TONE_OWN,
    TONE_LIGHT,
    TONE_COUNT
} MeshTone;

/* Four channels of 16 bits, premultiplied, so that one product weighs them all. */
typedef uint64_t WideColor;

/* How the sun and the air treat one instance. */
typedef struct {
    bool is_stretched;   /* unevenly, so that it is lit in world space and not in its own */
    Affine normal_frame; /* to world space */
    Vec3 sun, seen_sun;  /* for flat faces, and for round ones, which keep a bright side */
    double own_cosine, light_cosine; /* where those tones begin */
    double line_level;
    float own_shadow_share;
    Color haze; /* premultiplied by its share */
    bool is_plain, takes_shadows;
    WideColor outline; /* or the colour of its wire */

    /* Of its round surfaces, in the material that was met last. */
    const Material *material;
    WideColor colors[TONE_COUNT];
} InstanceLight;

/* What one triangle looks like, found when the tile first meets it. */
typedef struct {
    const InstanceLight *light;
    bool is_curved;  /* it may hold more than one tone; else the masks serve every pixel */
    bool is_mottled; /* it has more than one colour; else `colors` serves every pixel */
    bool takes_shadows;
    /* of a round surface of one colour: others like it in that mesh have the same */
    const Material *palette;
    SampleMask lit, bright;
    float levels[TONE_COUNT];
    WideColor colors[TONE_COUNT];

    /* Planes over the tile, for the normal's three components and its product with the sun. */
    Float3 normal[3], cosine;
    TriangleSurface surface;
} TriangleLook;

InstanceLight instance_light(const Scene *scene, const Pose *pose, const MeshInstance *instance);

void triangle_look_set(TriangleLook *look, const RasterTile *tile, const ScreenTriangle *triangle,
                       InstanceLight *light);

/* Of a curved one: the samples of a pixel that are lit, and above those 8 bits the bright ones. */
unsigned triangle_look_tones(const TriangleLook *look, const RasterTile *tile, int x, int y);

/* Of a mottled one: the sum of its tones' colours at a point, each times a weight. */
WideColor triangle_look_mix(const TriangleLook *look, Vec2 point_px,
                            const unsigned weights[TONE_COUNT]);

#endif
