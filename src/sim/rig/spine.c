/* The track is one on the ground, or in the air, and a bone counts by its length on the map. Each
 * step gives every bone the direction of its piece of track. The posed bone is then turned as a
 * straight spine would have to be, so it keeps its height and whatever its own transforms add. */
#include "sim/rig/spine.h"

#include "sim/rig/forward_kinematics.h"
#include "sim/rig/track.h"

/* A turn whose radius is below this share of a mean bone is one on the spot. */
static const double PIVOT_SHARE = 0.01;

static const double TIGHTEST_CURL = 0.7; /* radians at a joint, in such a turn */
static const double LEAST_LENGTH_M = 1e-9;

typedef struct {
    Vec3 top;       /* on the track */
    Vec3 direction; /* from there down the spine */
    double heading; /* that the actor would have, if all of it lay so; never wrapped */
} BonePlace;

typedef struct {
    size_t bone_count; /* 0 for one that has no length on the map, or walks in place */
    int32_t *joints;
    double *lengths, *starts; /* of each bone, and the spine's length above it */
    Vec3 rest_lead;
    Vec2 back; /* down the straight spine, at a heading of 0 */
    BodyTrack track;
    Vec3 *points;  /* of each joint, at the latest step */
    Vec2 position; /* of the actor, likewise */
    double heading;
    BonePlace *places; /* a row of bones for each kept step */
} SpineState;

/* The bone that a joint moves with, as the index of a spine and of a bone in it. */
typedef struct {
    int32_t spine, bone;
} BoneIndex;

struct Spines {
    const Scene *scene;
    SpineState *states;
    BoneIndex *bones; /* for each joint; NULL in a scene with no spines */
    int64_t kept_steps;
};

static bool allocate(SpineState *state, Arena *arena, size_t count, int64_t kept_steps) {
    state->joints = arena_alloc(arena, count + 1, sizeof *state->joints);
    state->points = arena_alloc(arena, count + 1, sizeof *state->points);
    state->lengths = arena_alloc(arena, count, sizeof *state->lengths);
    state->starts = arena_alloc(arena, count + 1, sizeof *state->starts);
    state->places = arena_alloc(arena, (size_t)kept_steps, count * sizeof *state->places);
    return state->joints != NULL && state->points != NULL && state->lengths != NULL &&
           state->starts != NULL && state->places != NULL;
}

static bool measure(SpineState *state, Arena *arena, const Spines *spines, const Spine *spine,
                    const Affine *rest) {
    const Joint *joints = spines->scene->joints.items;
    size_t count = 0;
    for (int32_t joint = spine->end; joint != spine->body; joint = joints[joint].parent) {
        count++;
    }
    if (!allocate(state, arena, count, spines->kept_steps)) {
        return false;
    }
    state->joints[count] = spine->end;
    for (size_t i = count; i > 0; i--) {
        state->joints[i - 1] = joints[state->joints[i]].parent;
    }
    for (size_t i = 0; i < count; i++) {
        state->lengths[i] = vec2_distance(map_point(rest[state->joints[i]].origin),
                                          map_point(rest[state->joints[i + 1]].origin));
        state->starts[i + 1] = state->starts[i] + state->lengths[i];
    }
    /* One that lies roughly behind its body is meant to lie straight behind, and weaves. */
    const Vec2 behind = {-1, 0};
    state->rest_lead = rest[spine->body].origin;
    const Vec2 chord =
        vec2_unit_or(map_point(vec3_sub(rest[spine->end].origin, state->rest_lead)), behind);
    state->back = vec2_dot(chord, behind) > 0.5 ? behind : chord;
    const double length = state->starts[count];
    const int32_t actor = joints[spine->body].actor;
    const bool stays =
        spines->scene->actors.items[actor].stays || spines->scene->loop_actor == actor;
    state->bone_count = length > LEAST_LENGTH_M && isfinite(length) && !stays ? count : 0;
    return state->bone_count == 0 || track_init(&state->track, arena, length, count);
}

/* The last joint moves with the bone above it. */
static void assign_bones(const Spines *spines, int32_t index) {
    const SpineState *state = &spines->states[index];
    const int32_t body = state->joints[0];
    size_t next = 0;
    for (int32_t joint = body; joint < fk_after(spines->scene, body); joint++) {
        if (next < state->bone_count && joint == state->joints[next]) {
            spines->bones[joint] = (BoneIndex){index, (int32_t)next++};
        } else if (joint != body) {
            spines->bones[joint] = spines->bones[spines->scene->joints.items[joint].parent];
        }
    }
}

Spines *spines_create(Arena *arena, const Scene *scene, const Pose *rest, int64_t kept_steps) {
    Spines *spines = arena_alloc(arena, 1, sizeof *spines);
    if (spines == NULL || scene->spines.count == 0) {
        return spines;
    }
    *spines = (Spines){.scene = scene, .kept_steps = kept_steps};
    spines->states = arena_alloc(arena, scene->spines.count, sizeof *spines->states);
    spines->bones = arena_alloc(arena, scene->joints.count, sizeof *spines->bones);
    if (spines->states == NULL || spines->bones == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < scene->joints.count; i++) {
        spines->bones[i].spine = NONE;
    }
    for (size_t i = 0; i < scene->spines.count; i++) {
        if (!measure(&spines->states[i], arena, spines, &scene->spines.items[i], rest->joints)) {
            return NULL;
        }
        assign_bones(spines, (int32_t)i);
    }
    return spines;
}

Vec3 spine_rest_lead(const Spines *spines, size_t spine) {
    return spines->states[spine].rest_lead;
}

static BonePlace *places_at(const Spines *spines, const SpineState *state, int64_t step) {
    return state->places + (size_t)((step < 0 ? 0 : step) % spines->kept_steps) * state->bone_count;
}

static void lie_straight(SpineState *state, const SpineLead *lead) {
    const Vec2 back = map_turned(heading_direction(lead->root_state->heading), state->back);
    const Ground *ground = lead->ground;
    const double lift =
        lead->point.y - (ground != NULL ? ground_height(ground, lead->point.x, lead->point.z) : 0);
    for (size_t i = 0; i <= state->bone_count; i++) {
        const Vec2 at = vec2_add_scaled(map_point(lead->point), back, state->starts[i]);
        state->points[i] =
            map_lifted(at, lift + (ground != NULL ? ground_height(ground, at.x, at.y) : 0));
    }
    track_lay(&state->track, state->points, state->bone_count + 1);
    track_place(&state->track, state->lengths, state->bone_count, state->points);
}

/* A unit direction, turned about the vertical until it is no sharper a bend from the one above. */
static Vec3 within_curl(Vec3 direction, Vec3 above) {
    const double bend =
        heading_wrapped(heading_of(map_point(direction)) - heading_of(map_point(above)));
    const Affine back =
        heading_frame((Vec3){0, 0, 0}, clamp(bend, -TIGHTEST_CURL, TIGHTEST_CURL) - bend, 1);
    return affine_vector(&back, direction);
}

/* A turn on the spot leaves no track. The first bone turns, and drags the others like a stiff rope.
 */
static void pivot(SpineState *state, const Affine *change) {
    Vec3 *points = state->points;
    Vec3 above = {0, 0, 0};
    points[0] = affine_point(change, points[0]);
    for (size_t i = 0; i < state->bone_count; i++) {
        const bool is_first = vec3_length(above) == 0;
        const Vec3 goal = is_first ? affine_point(change, points[i + 1]) : points[i + 1];
        if (state->lengths[i] > LEAST_LENGTH_M) {
            const Vec3 towards = vec3_unit_or(vec3_sub(goal, points[i]), above);
            above = is_first ? towards : within_curl(towards, above);
        }
        points[i + 1] = vec3_add_scaled(points[i], above, state->lengths[i]);
    }
    track_lay(&state->track, points, state->bone_count + 1);
}

/* A body that backs up has no track ahead of its tail, so it takes its own along. */
static void follow(SpineState *state, const SpineLead *lead, Vec2 moved) {
    const double turn = lead->root_state->heading - state->heading;
    const double mean_bone = state->starts[state->bone_count] / (double)state->bone_count;
    Affine change = heading_frame((Vec3){0, 0, 0}, turn, 1);
    change.origin = vec3_sub(lead->point, affine_vector(&change, state->track.head));
    if (lead->root_state->speed < 0) {
        track_move(&state->track, &change);
    } else if (vec2_length(moved) < PIVOT_SHARE * mean_bone * fabs(turn)) {
        pivot(state, &change);
        return;
    } else {
        track_advance(&state->track, lead->point);
    }
    track_place(&state->track, state->lengths, state->bone_count, state->points);
}

void spine_step(Spines *spines, size_t spine, const SpineLead *lead) {
    SpineState *state = &spines->states[spine];
    if (state->bone_count == 0) {
        return;
    }
    if (lead->step == 0) {
        lie_straight(state, lead);
    } else {
        follow(state, lead, vec2_sub(lead->root_state->position, state->position));
    }
    state->position = lead->root_state->position;
    state->heading = lead->root_state->heading;

    const BonePlace *before = places_at(spines, state, lead->step - 1);
    BonePlace *places = places_at(spines, state, lead->step);
    Vec3 direction = map_lifted(map_turned(heading_direction(state->heading), state->back), 0);
    for (size_t i = 0; i < state->bone_count; i++) {
        if (state->lengths[i] > LEAST_LENGTH_M) {
            direction = vec3_unit_or(vec3_sub(state->points[i + 1], state->points[i]), direction);
        }
        const double near = lead->step > 0 ? before[i].heading : state->heading;
        const double heading = heading_of(map_point(direction)) - heading_of(state->back);
        places[i] =
            (BonePlace){state->points[i], direction, near + heading_wrapped(heading - near)};
    }
}

/* Axes with x along a unit vector, and z level. */
static Affine upright_axes(Vec3 along) {
    const Vec3 side = vec3_unit_or((Vec3){-along.z, 0, along.x}, (Vec3){0, 0, 1});
    return (Affine){.x = along, .y = vec3_cross(side, along), .z = side};
}

void spine_bend(const Spines *spines, int32_t root, const Affine *frame, int64_t step, double share,
                Affine *joints) {
    if (spines->bones == NULL || spines->bones[root].spine == NONE) {
        return;
    }
    const SpineState *state = &spines->states[spines->bones[root].spine];
    const BonePlace *before = places_at(spines, state, step - 1);
    const BonePlace *after = places_at(spines, state, step);
    const Vec3 back = map_lifted(state->back, 0);
    const Affine straight = upright_axes(vec3_unit_or(affine_vector(frame, back), back));
    Affine to_straight = affine_identity();
    affine_invert(&straight, &to_straight);

    Affine rotation = affine_identity();
    Vec3 origin = joints[root].origin;
    for (size_t i = 0; i < state->bone_count; i++) {
        const int32_t joint = state->joints[i];
        const int32_t child = state->joints[i + 1];
        const Affine bent = upright_axes(vec3_unit_or(
            vec3_mix(before[i].direction, after[i].direction, share), after[i].direction));
        rotation = affine_multiply(&bent, &to_straight);
        const Vec3 bone = vec3_sub(joints[child].origin, joints[joint].origin);
        fk_swing(spines->scene, joints, joint, child, &rotation, origin);
        origin = vec3_add(origin, affine_vector(&rotation, bone));
    }
    fk_swing(spines->scene, joints, state->joints[state->bone_count], NONE, &rotation, origin);
}

RootState spine_root_state(const Spines *spines, int32_t joint, int64_t step,
                           const RootState *actor) {
    if (spines->bones == NULL || spines->bones[joint].spine == NONE) {
        return *actor;
    }
    const BoneIndex index = spines->bones[joint];
    const SpineState *state = &spines->states[index.spine];
    const BonePlace *places = places_at(spines, state, step);
    const BonePlace *place = &places[index.bone];
    const Vec2 at_rest =
        vec2_add_scaled(map_point(state->rest_lead), state->back, state->starts[index.bone]);
    RootState seen = *actor;
    const int32_t last = state->joints[state->bone_count];
    const bool is_past_end = joint >= last && joint < fk_after(spines->scene, last);
    seen.level += place->top.y - places[0].top.y +
                  (is_past_end ? place->direction.y * state->lengths[index.bone] : 0);
    seen.heading = place->heading;
    seen.position =
        vec2_sub(map_point(place->top), map_turned(heading_direction(place->heading), at_rest));
    return seen;
}
