#include "render/visibility/passes.h"

#include <stdlib.h>

static int compare_bodies(const void *a, const void *b) {
    const BodyDepth *first = a;
    const BodyDepth *second = b;
    if (first->fades != second->fades) {
        return first->fades ? 1 : -1;
    }
    if (first->depth != second->depth) {
        return first->depth > second->depth ? -1 : 1;
    }
    return first->actor - second->actor;
}

/* An actor's primitives lie together. */
static bool list_bodies(Passes *passes, const PrimitiveList *primitive_list) {
    passes->bodies.count = 0;
    BodyDepth *body = NULL;
    for (size_t i = 0; i < primitive_list->primitives.count; i++) {
        const Primitive *primitive = &primitive_list->primitives.items[i];
        if (primitive->body == NONE) {
            continue;
        }
        if (body == NULL || body->actor != primitive->body) {
            const BodyDepth added = {.actor = primitive->body, .fades = primitive->opacity < 1};
            if (!ARRAY_PUSH(&passes->bodies, added)) {
                return false;
            }
            body = &passes->bodies.items[passes->bodies.count - 1];
        }
        body->depth += mix(primitive->nearest, primitive->farthest, 0.5);
        body->primitive_count++;
    }
    for (size_t i = 0; i < passes->bodies.count; i++) {
        passes->bodies.items[i].depth /= passes->bodies.items[i].primitive_count;
    }
    return true;
}

static void place_translucent(PrimitiveList *primitive_list, const Overlaps *overlaps,
                              int32_t last_pass) {
    const Primitive *primitives = primitive_list->primitives.items;
    PaintGroup *groups = primitive_list->groups.items;
    for (size_t i = 0; i < overlaps->pairs.count; i++) {
        const Overlap pair = overlaps->pairs.items[i];
        if (primitives[pair.under].body == NONE && primitives[pair.over].opacity < 1) {
            groups[primitives[pair.under].group].pass = 0;
        }
    }
    for (size_t i = 0; i < overlaps->pairs.count; i++) {
        const Overlap pair = overlaps->pairs.items[i];
        const Primitive *over = &primitives[pair.over];
        if (over->body == NONE && !primitive_is_opaque(over) &&
            primitives[pair.under].body != NONE) {
            groups[over->group].pass = last_pass;
        }
    }
}

bool passes_assign(Passes *passes, PrimitiveList *primitive_list, const Overlaps *overlaps) {
    if (!list_bodies(passes, primitive_list)) {
        return false;
    }
    const size_t count = passes->bodies.count;
    if (count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(&passes->pass_of_actor, primitive_list->scene->actors.count)) {
        return false;
    }
    qsort(passes->bodies.items, count, sizeof *passes->bodies.items, compare_bodies);
    for (size_t i = 0; i < count; i++) {
        passes->pass_of_actor.items[passes->bodies.items[i].actor] = (int32_t)i + 1;
    }
    const int32_t last_pass = (int32_t)count + 1;
    for (size_t i = 0; i < primitive_list->groups.count; i++) {
        PaintGroup *group = &primitive_list->groups.items[i];
        const Primitive *primitive = &primitive_list->primitives.items[group->first_primitive];
        if (primitive->body != NONE) {
            group->pass = passes->pass_of_actor.items[primitive->body];
        } else if (!primitive_is_opaque(primitive)) {
            group->pass = last_pass;
        }
    }
    place_translucent(primitive_list, overlaps, last_pass);
    return true;
}

void passes_free(Passes *passes) {
    free(passes->bodies.items);
    free(passes->pass_of_actor.items);
}
