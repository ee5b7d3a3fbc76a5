#include "sim/gait/walk/envelope.h"

#include "base/vec.h"

Envelope envelope_of(int64_t steps, int64_t most_bins) {
    const int64_t bin_steps = 1 + steps / (most_bins + 1);
    return (Envelope){.bin_steps = bin_steps, .radius = (steps + bin_steps - 1) / bin_steps};
}

static int64_t ring_length(const Envelope *envelope) {
    return 2 * envelope->radius + 3;
}

bool envelope_allocate(Envelope *envelope, Arena *arena) {
    envelope->least = arena_alloc(arena, (size_t)ring_length(envelope), sizeof(double));
    envelope->eroded = arena_alloc(arena, (size_t)ring_length(envelope), sizeof(double));
    return envelope->least != NULL && envelope->eroded != NULL;
}

int64_t envelope_lead(const Envelope *envelope) {
    return (2 * envelope->radius + 1) * envelope->bin_steps - 1;
}

/* Bins before the first repeat it. */
static size_t slot_of(const Envelope *envelope, int64_t bin) {
    return (size_t)(bin < 0 ? 0 : bin % ring_length(envelope));
}

void envelope_add(Envelope *envelope, double value) {
    const int64_t bin = envelope->count / envelope->bin_steps;
    const int64_t within = envelope->count++ % envelope->bin_steps;
    double *least = &envelope->least[slot_of(envelope, bin)];
    *least = within == 0 ? value : lesser(*least, value);
    if (within + 1 < envelope->bin_steps || bin < envelope->radius) {
        return;
    }
    double lowest = *least;
    for (int64_t other = bin - 2 * envelope->radius; other < bin; other++) {
        lowest = lesser(lowest, envelope->least[slot_of(envelope, other)]);
    }
    envelope->eroded[slot_of(envelope, bin - envelope->radius)] = lowest;
}

double envelope_at(const Envelope *envelope, int64_t index) {
    const int64_t bin = index / envelope->bin_steps;
    const double steps = (double)envelope->bin_steps;
    /* The weights fall to 0 just beyond the window, wherever in its bin the step lies. */
    const double offset = ((double)(index % envelope->bin_steps) - (steps - 1) / 2) / steps;
    const double reach = (double)envelope->radius + (steps + 1) / (2 * steps);
    double total = 0;
    double weights = 0;
    for (int64_t away = -envelope->radius; away <= envelope->radius; away++) {
        const double distance = (double)away - offset;
        const double weight = reach * reach - distance * distance;
        total += weight * envelope->eroded[slot_of(envelope, bin + away)];
        weights += weight;
    }
    return total / weights;
}
