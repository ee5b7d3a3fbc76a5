#include "sim/camera/shots.h"

#include <stdlib.h>

static const double USUAL_FOCAL = 1.2;
static const double HEAD_ROOM = 0.06; /* of its distance: an automatic camera's least height */

/* A view whose level part is a smaller share of it than this has no azimuth of its own. */
static const double VERTICAL_SHARE = 1e-6;

typedef struct {
    Vec3 eye, target;
    double focal, ortho_width;
} Viewpoint;

static int compare_shots(const void *first, const void *second) {
    const Shot *a = first;
    const Shot *b = second;
    if (a->from_s != b->from_s) {
        return a->from_s < b->from_s ? -1 : 1;
    }
    return a->index - b->index;
}

static bool is_on_actor(const Target *target) {
    return target->kind == TARGET_ACTOR || target->kind == TARGET_JOINT;
}

/* A shot that never ends hides all before it, once it has faded in. */
static void find_ends(Shots *shots) {
    double hidden_s = INFINITY;
    for (size_t i = shots->count; i-- > 1;) {
        Shot *shot = &shots->items[i];
        const Timing *timing = &shot->setup->timing;
        shot->until_s = lesser(timing->to_s, hidden_s);
        if (!isfinite(timing->to_s) && value_is_constant(timing->weight) &&
            timing->weight.constant == 1) {
            hidden_s = lesser(hidden_s, timing->from_s + timing->fade_s);
        }
    }
    shots->items[0].until_s = hidden_s;
}

bool shots_init(Shots *shots, World *world) {
    shots->count = scene_shot_count(world->scene);
    shots->items = arena_alloc(&world->arena, shots->count, sizeof *shots->items);
    if (shots->items == NULL) {
        return false;
    }
    for (int32_t i = 0; i < (int32_t)shots->count; i++) {
        const CameraSetup *setup = scene_shot(world->scene, i);
        Shot *shot = &shots->items[i];
        *shot = (Shot){.setup = setup,
                       .index = i,
                       .from_s = i == 0 ? -INFINITY : setup->timing.from_s,
                       .travels = setup->follow.kind != TARGET_NONE ||
                                  (!setup->has_position && !setup->has_target),
                       .tracks_subject = is_on_actor(&setup->subject)};
        shot->followed = tracker_create(world, &setup->follow);
        shot->subject = tracker_create(world, &setup->subject);
    }
    qsort(shots->items, shots->count, sizeof *shots->items, compare_shots);
    find_ends(shots);
    return true;
}

int64_t shots_foresight(const Shots *shots, const World *world) {
    for (size_t i = 0; i < shots->count; i++) {
        if (shots->items[i].travels || shots->items[i].tracks_subject) {
            return tracker_foresight(world);
        }
    }
    return 0;
}

bool shots_watch_joints(const Shots *shots) {
    for (size_t i = 0; i < shots->count; i++) {
        if (shots->items[i].followed.joint != NONE || shots->items[i].subject.joint != NONE) {
            return true;
        }
    }
    return false;
}

/* With a step to spare on each side, for the frames that fall between two. */
static bool is_live(const Shot *shot, const World *world, int64_t step) {
    return world_time(world, step + 2) > shot->from_s &&
           world_time(world, step - 2) < shot->until_s;
}

bool shots_want_pose(const Shots *shots, const World *world, int64_t step) {
    for (size_t i = 0; i < shots->count; i++) {
        const Shot *shot = &shots->items[i];
        if (is_live(shot, world, step) && (tracker_wants_pose(&shot->followed, world, step) ||
                                           tracker_wants_pose(&shot->subject, world, step))) {
            return true;
        }
    }
    return false;
}

void shots_step(Shots *shots, World *world, const RouteBuffer *route_buffer, int64_t step,
                const Pose *pose) {
    for (size_t i = 0; i < shots->count; i++) {
        Shot *shot = &shots->items[i];
        if (shot->travels && is_live(shot, world, step)) {
            tracker_step(&shot->followed, world, route_buffer, step, pose);
        }
        if (shot->tracks_subject && is_live(shot, world, step)) {
            tracker_step(&shot->subject, world, route_buffer, step, pose);
        }
    }
}

/* A joint, or the middle of an actor. */
static Vec3 middle_of(const Tracker *tracker, const World *world, double share) {
    Vec3 point = tracker_point(tracker, share);
    if (tracker->joint == NONE) {
        point.y += (world->rigs[tracker->actor].bottom + world->rigs[tracker->actor].top) / 2;
    }
    return point;
}

static Vec3 focus_of(const Shot *shot, World *world, double share) {
    const CameraSetup *setup = shot->setup;
    if (shot->tracks_subject) {
        return middle_of(&shot->subject, world, share);
    }
    if (setup->subject.kind == TARGET_MARKER) {
        return values_vec3(world->values,
                           world->scene->markers.items[setup->subject.index].position);
    }
    const Vec3 point = tracker_point(&shot->followed, share);
    return setup->has_target ? vec3_add(point, values_vec3(world->values, setup->target)) : point;
}

static Viewpoint view_of(const Shot *shot, World *world, const Framing *framing, double share) {
    const CameraSetup *setup = shot->setup;
    const Ground *ground = &world->scene->ground;
    Viewpoint view = {.target = shot->focus};
    view.focal = setup->has_focal ? value_get(world->values, setup->focal) : USUAL_FOCAL;
    view.ortho_width = setup->is_ortho ? value_get(world->values, setup->ortho_width) : 0;
    if (setup->has_position) {
        view.eye = vec3_add(tracker_point(&shot->followed, share),
                            values_vec3(world->values, setup->position));
        if (setup->follow.kind != TARGET_NONE && !setup->has_target) {
            view.target = middle_of(&shot->followed, world, share);
        }
        return view;
    }
    const Vec3 origin = framing->travels ? shot->focus : (Vec3){0, 0, 0};
    view.eye = vec3_add(origin, framing->eye);
    view.target = vec3_add(origin, framing->target);
    if (ground->kind == GROUND_MESH) {
        view.eye.y = greater(view.eye.y, ground_height(ground, view.eye.x, view.eye.z) +
                                             HEAD_ROOM * vec3_distance(view.eye, view.target));
    }
    return view;
}

/* Looking straight down, -z is at the top, as it is from +z. */
static double azimuth_of(Vec3 back) {
    const Vec2 level = map_point(back);
    return heading_of(vec2_length(level) > VERTICAL_SHARE * fabs(back.y) ? level : (Vec2){0, 1});
}

static double elevation_of(Vec3 back) {
    return exact_atan2(back.y, vec2_length(map_point(back)));
}

/* The width of the view at what it looks at. */
static double breadth_of(const Viewpoint *view) {
    return view->ortho_width > 0 ? view->ortho_width
                                 : vec3_distance(view->eye, view->target) / view->focal;
}

/* The eye swings round what it looks at, where a straight line could pass through it. A move to or
 * from a parallel view is parallel all the way, and keeps the subject's size unbroken. */
static Viewpoint view_between(const Viewpoint *from, const Viewpoint *to, double share) {
    const Vec3 first = vec3_sub(from->eye, from->target);
    const Vec3 last = vec3_sub(to->eye, to->target);
    const double azimuth =
        azimuth_of(first) + share * heading_wrapped(azimuth_of(last) - azimuth_of(first));
    const SinCos elevation = exact_sincos(mix(elevation_of(first), elevation_of(last), share));
    const Vec3 back =
        map_lifted(vec2_scale(heading_direction(azimuth), elevation.cos), elevation.sin);
    Viewpoint view = {.target = vec3_mix(from->target, to->target, share),
                      .focal = mix(from->focal, to->focal, share)};
    view.eye =
        vec3_add_scaled(view.target, back, mix(vec3_length(first), vec3_length(last), share));
    if (from->ortho_width > 0 || to->ortho_width > 0) {
        view.ortho_width = mix(breadth_of(from), breadth_of(to), share);
    }
    return view;
}

static Camera camera_of(const Viewpoint *view, const Scene *scene) {
    Camera camera = {.width = scene->width,
                     .height = scene->height,
                     .focal = view->focal,
                     .ortho_width = view->ortho_width};
    camera_aim(&camera, view->eye, view->target);
    return camera;
}

/* Returns the first that shows. */
static size_t weigh(Shots *shots, World *world, double time_s) {
    size_t first = 0;
    shots->items[0].weight = 1;
    for (size_t i = shots->count; i-- > 1;) {
        Shot *shot = &shots->items[i];
        shot->weight = first > 0 ? 0 : timing_weight(&shot->setup->timing, world->values, time_s);
        if (shot->weight >= 1) {
            first = i;
            shots->items[0].weight = 0;
        }
    }
    return first;
}

bool shots_view(Shots *shots, World *world, const Survey *survey, double share, double time_s,
                Camera *camera, Diagnostics *diags) {
    const size_t first = weigh(shots, world, time_s);
    Viewpoint view = {0};
    Place place = NOWHERE;
    for (size_t i = first; i < shots->count; i++) {
        Shot *shot = &shots->items[i];
        if (shot->weight > 0) {
            shot->focus = focus_of(shot, world, share);
            const Viewpoint own = view_of(shot, world, &survey->framings[shot->index], share);
            shot->camera = camera_of(&own, world->scene);
            view = i == first ? own : view_between(&view, &own, shot->weight);
            place = shot->setup->place;
        }
    }
    if (!world_check(world, time_s, diags)) {
        return false;
    }
    if (!isfinite(vec3_distance(view.eye, view.target))) {
        return diag_error(diags, place, "the camera's place is not finite at t = %.6g s", time_s);
    }
    *camera = camera_of(&view, world->scene);
    return true;
}
