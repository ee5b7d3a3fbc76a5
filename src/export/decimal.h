/* Numbers as text, at a speed fit for tables of millions. */
#ifndef KINRENDER_EXPORT_DECIMAL_H
#define KINRENDER_EXPORT_DECIMAL_H

#include "base/buffer.h"

/* What printf's "%.*f" gives for 0 to 9 decimals, except that zero never has a sign. */
void decimal_append(Buffer *out, double value, int decimals);

#endif
