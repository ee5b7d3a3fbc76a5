/* What values and curves are called, block by block. A scope only grows, so "the names in force at
 * this statement" is a scope and a count, which can be kept for a statement that runs later. */
#ifndef KINRENDER_LOADER_SCOPE_H
#define KINRENDER_LOADER_SCOPE_H

#include "base/color.h"
#include "lang/expr.h"
#include "lang/symbol.h"

typedef enum {
    DATUM_BROKEN, /* its error has been reported */
    DATUM_NUMBER,
    DATUM_FLAG, /* a number that was written as on or off */
    DATUM_PERCENT,
    DATUM_COLOR,
    DATUM_STRING,
    DATUM_WORD,   /* the value of a param, such as `classic` */
    DATUM_NAME,   /* not looked up yet: its user decides in which name space */
    DATUM_MEMBER, /* OWNER.SYMBOL */
} DatumKind;

typedef struct {
    const Symbol **words;
    size_t count;
} Choices;

/* Any value of the language. */
typedef struct {
    DatumKind kind;
    uint32_t offset;       /* where it is written, in the statement at hand */
    const Value *channels; /* of a colour that changes with time, else NULL */
    union {
        Value number;
        Color color;
        struct {
            const Symbol *symbol;
            union {
                const Symbol *owner;
                const Choices *choices; /* of a word, or NULL */
            };
        };
    };
} Datum;

typedef struct CurveEntry CurveEntry;

typedef struct {
    const Symbol *name;
    CurveEntry *curve; /* NULL for a value */
    Datum datum;
    Place origin;      /* the param setting that it comes from, if any */
    bool is_of_ground; /* defined in the ground's block */
} Binding;

typedef struct Scope Scope;

/* The first `visible` names of a scope, and all that the scope itself saw. */
typedef struct {
    Scope *scope;
    size_t visible;
} ScopeView;

/* Owns every scope. A zeroed one is empty. */
typedef struct {
    Scope *newest, *spare;
    size_t bytes;
} Scopes;

/* NULL when memory runs out. */
Scope *scope_open(Scopes *scopes, ScopeView outer);

/* Its memory is used again, unless it was kept. */
void scope_close(Scopes *scopes, Scope *scope);

ScopeView scope_view(Scope *scope);

/* A view that stays valid after its scopes close. */
ScopeView scope_keep(Scope *scope);

/* False when memory runs out. */
bool scope_bind(Scopes *scopes, Scope *scope, Binding binding);

/* The result lasts until the next scope_bind. NULL for none. */
const Binding *scope_find(Scope *scope, const Symbol *name, bool is_curve);
const Binding *scope_find_here(const Scope *scope, const Symbol *name, bool is_curve);

typedef void BindingVisitor(const Binding *binding, void *data);
void scope_visit(Scope *scope, BindingVisitor *visit, void *data);

void scopes_free(Scopes *scopes);

#endif
