#include "loader/scope.h"

#include <stdlib.h>

enum {
    MOST_UNINDEXED = 12 /* up to here, a search through the names beats a hash table */
};

struct Scope {
    ScopeView outer;
    Binding *bindings;
    size_t count, capacity;
    Table index;
    Scope *older, *next_spare;
    bool is_kept;
};

static uint64_t key_of(const Symbol *name, bool is_curve) {
    return (uint64_t)name->id << 1 | is_curve;
}

Scope *scope_open(Scopes *scopes, ScopeView outer) {
    Scope *scope = scopes->spare;
    if (scope != NULL) {
        scopes->spare = scope->next_spare;
    } else {
        scope = calloc(1, sizeof *scope);
        if (scope == NULL) {
            return NULL;
        }
        scope->older = scopes->newest;
        scopes->newest = scope;
        scopes->bytes += sizeof *scope;
    }
    scope->outer = outer;
    return scope;
}

void scope_close(Scopes *scopes, Scope *scope) {
    if (!scope->is_kept) {
        scope->count = 0;
        table_free(&scope->index);
        scope->next_spare = scopes->spare;
        scopes->spare = scope;
    }
}

/* Empty scopes are skipped, so that a search does not pay for the depth of the blocks. */
ScopeView scope_view(Scope *scope) {
    if (scope == NULL) {
        return (ScopeView){0};
    }
    return scope->count > 0 ? (ScopeView){scope, scope->count} : scope->outer;
}

ScopeView scope_keep(Scope *scope) {
    const ScopeView view = scope_view(scope);
    for (Scope *kept = view.scope; kept != NULL && !kept->is_kept; kept = kept->outer.scope) {
        kept->is_kept = true;
    }
    return view;
}

bool scope_bind(Scopes *scopes, Scope *scope, Binding binding) {
    /* A million small scopes may be kept, so each starts with room for just one name. */
    if (scope->count == scope->capacity) {
        const size_t added = scope->capacity > 0 ? scope->capacity : 1;
        Binding *larger = realloc(scope->bindings, (scope->capacity + added) * sizeof *larger);
        if (larger == NULL) {
            return false;
        }
        scope->bindings = larger;
        scope->capacity += added;
        scopes->bytes += added * sizeof *larger;
    }
    scope->bindings[scope->count++] = binding;
    for (size_t i = scope->index.count; scope->count > MOST_UNINDEXED && i < scope->count; i++) {
        const Binding *indexed = &scope->bindings[i];
        if (!table_put(&scope->index, key_of(indexed->name, indexed->curve != NULL), (int32_t)i)) {
            return false;
        }
    }
    return true;
}

static const Binding *find_among(const Scope *scope, size_t visible, const Symbol *name,
                                 bool is_curve) {
    if (scope->index.count > 0) {
        const int32_t found = table_get(&scope->index, key_of(name, is_curve));
        return found >= 0 && (size_t)found < visible ? &scope->bindings[found] : NULL;
    }
    for (size_t i = 0; i < visible; i++) {
        const Binding *binding = &scope->bindings[i];
        if (binding->name == name && (binding->curve != NULL) == is_curve) {
            return binding;
        }
    }
    return NULL;
}

const Binding *scope_find(Scope *scope, const Symbol *name, bool is_curve) {
    for (ScopeView at = scope_view(scope); at.scope != NULL; at = at.scope->outer) {
        const Binding *binding = find_among(at.scope, at.visible, name, is_curve);
        if (binding != NULL) {
            return binding;
        }
    }
    return NULL;
}

const Binding *scope_find_here(const Scope *scope, const Symbol *name, bool is_curve) {
    return find_among(scope, scope->count, name, is_curve);
}

void scope_visit(Scope *scope, BindingVisitor *visit, void *data) {
    for (ScopeView at = scope_view(scope); at.scope != NULL; at = at.scope->outer) {
        for (size_t i = 0; i < at.visible; i++) {
            visit(&at.scope->bindings[i], data);
        }
    }
}

void scopes_free(Scopes *scopes) {
    while (scopes->newest != NULL) {
        Scope *scope = scopes->newest;
        scopes->newest = scope->older;
        free(scope->bindings);
        table_free(&scope->index);
        free(scope);
    }
    *scopes = (Scopes){0};
}
