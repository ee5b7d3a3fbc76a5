/* The squares on the endless floor, which show travel and distance. */
#ifndef KINRENDER_VIEW_CHEQUER_H
#define KINRENDER_VIEW_CHEQUER_H

#include "view/wash.h"

/* Paints every other square over the floor. The wash and the patches are empty before and after. */
void chequer_draw(const Stage *stage, Wash *wash, Patches *scratch, DrawList *out);

#endif
