/* Each function brings its argument into a small interval by an identity, and sums the Taylor
 * series there until the next term is under a tenth of an ulp. Where one rounding would cost too
 * much, a number is carried as the sum of two doubles. Only operations that IEEE 754 defines
 * exactly are used, so the bits are the same everywhere. */
#include "base/elementary.h"

#include "base/array.h"
#include "base/vec.h"

/* The number high + low, where low is far the smaller. */
typedef struct {
    double high, low;
} Wide;

/* The first two parts have 33 bits, so their products with a count under 2^20 are exact. */
static const double HALF_PI_PARTS[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34,
                                       0x1.3198a2e037073p-69};
static const double LARGEST_REDUCED_RAD = 1.6e6;
static const double LARGEST_REDUCED_DEG = 1e9;
static const Wide HALF_PI = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const Wide THIRD = {0x1.5555555555555p-2, 0x1.5555555555555p-56};

/* The high part has 40 bits, so its product with any binary exponent is exact. */
static const Wide LOG_OF_TWO = {0x1.62e42fefa2000p-1, 0x1.9ef35793c7673p-41};
static const double LARGEST_EXPONENT = 750;
static const double LARGEST_WHOLE_POWER = 64;

/* atan(k / 16) for k from 2 to 16. */
static const Wide ATAN_OF_SIXTEENTHS[] = {
    {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59}, {0x1.7b97b4bce5b02p-3, 0x1.347b0b4f881cap-58},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},  {0x1.362773707ebccp-2, -0x1.963a544b672d8p-57},
    {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56}, {0x1.a64eec3cc23fdp-2, -0x1.24dec1b50b7ffp-56},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},  {0x1.0657e94db30d0p-1, -0x1.d5b495f6349e6p-56},
    {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58}, {0x1.345f01cce37bbp-1, 0x1.1021137c71102p-55},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},  {0x1.5d58987169b18p-1, 0x1.0028e4bc5e7cap-57},
    {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56}, {0x1.819d0b7158a4dp-1, -0x1.bf76229d3b917p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

/* (sin x - x) / x^3, in x^2 */
static const double SINE_SERIES[] = {
    -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
    -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};

/* (cos x - 1 + x^2 / 2) / x^4, in x^2 */
static const double COSINE_SERIES[] = {
    1.0 / 24,        -1.0 / 720,         1.0 / 40320,          -1.0 / 3628800,
    1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000, -1.0 / 6402373705728000};

/* (atan x - x) / x^3, in x^2 */
static const double ATAN_SERIES[] = {-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                     -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};

/* (exp x - 1 - x) / x^2, in x */
static const double EXP_SERIES[] = {
    1.0 / 2,     1.0 / 6,      1.0 / 24,      1.0 / 120,      1.0 / 720,       1.0 / 5040,
    1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};

/* (atanh x - x - x^3 / 3) / x^5, in x^2 */
static const double ATANH_SERIES[] = {1.0 / 5,  1.0 / 7,  1.0 / 9,  1.0 / 11, 1.0 / 13,
                                      1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21, 1.0 / 23};

/* Takes an even count of terms. Odd and even ones are summed apart, so the two chains overlap. */
static inline double polynomial(const double *terms, size_t count, double x) {
    const double square = x * x;
    double even = terms[count - 2];
    double odd = terms[count - 1];
    for (size_t i = count - 2; i > 0; i -= 2) {
        even = even * square + terms[i - 2];
        odd = odd * square + terms[i - 1];
    }
    return even + odd * x;
}

/* Adding and taking away 1.5 * 2^52 rounds off the fraction, without a call. */
static inline double nearest_whole(double x) {
    const double shifted = x + 0x1.8p52;
    return shifted - 0x1.8p52;
}

static inline double narrow(Wide x) {
    return x.high + x.low;
}

static inline Wide negated(Wide x) {
    return (Wide){-x.high, -x.low};
}

static inline Wide whole_sum(double a, double b) {
    const double sum = a + b;
    const double from_b = sum - a;
    return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

/* Two parts of 26 bits, whose products with each other are exact. */
static inline Wide halves(double x) {
    const double spread = x * (0x1p27 + 1);
    const double high = spread - (spread - x);
    return (Wide){high, x - high};
}

static inline Wide whole_product(double a, double b) {
    const Wide p = halves(a);
    const Wide q = halves(b);
    const double product = a * b;
    return (Wide){product,
                  p.high * q.high - product + p.high * q.low + p.low * q.high + p.low * q.low};
}

static inline Wide wide_add(Wide a, Wide b) {
    const Wide sum = whole_sum(a.high, b.high);
    return whole_sum(sum.high, sum.low + (a.low + b.low));
}

static inline Wide wide_multiply(Wide a, Wide b) {
    const Wide product = whole_product(a.high, b.high);
    return whole_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline Wide wide_divide(Wide a, Wide b) {
    const double quotient = a.high / b.high;
    const Wide back = whole_product(quotient, b.high);
    return (Wide){quotient, (a.high - back.high - back.low + a.low - quotient * b.low) / b.high};
}

typedef struct {
    Wide rest_rad; /* within an eighth of a turn of 0 */
    unsigned quarter_turns;
} Reduced;

static inline Reduced reduce(double angle_rad) {
    if (!(fabs(angle_rad) < LARGEST_REDUCED_RAD)) {
        /* The error in this period moves the angle by less than its own last bit. */
        angle_rad = fmod(angle_rad, 2 * PI);
        if (isnan(angle_rad)) {
            return (Reduced){.rest_rad = {NAN, NAN}};
        }
    }
    const double count = nearest_whole(angle_rad * (2 / PI));
    if (count == 0) {
        return (Reduced){.rest_rad = {angle_rad, 0}};
    }
    const Wide rest = whole_sum(angle_rad - count * HALF_PI_PARTS[0], -count * HALF_PI_PARTS[1]);
    return (Reduced){whole_sum(rest.high, rest.low - count * HALF_PI_PARTS[2]),
                     (unsigned)(int)count};
}

static inline Wide small_sine(Wide x) {
    const double square = x.high * x.high;
    const double series = polynomial(SINE_SERIES, COUNT_OF(SINE_SERIES), square);
    return (Wide){x.high, x.high * square * series + x.low * (1 - 0.5 * square)};
}

static inline Wide small_cosine(Wide x) {
    const double square = x.high * x.high;
    const double series = polynomial(COSINE_SERIES, COUNT_OF(COSINE_SERIES), square);
    const Wide start = whole_sum(1, -0.5 * square);
    return (Wide){start.high, start.low + (square * square * series - x.high * x.low)};
}

static inline double turned_sine(Wide rest_rad, unsigned quarter_turns) {
    const double value = narrow(quarter_turns & 1U ? small_cosine(rest_rad) : small_sine(rest_rad));
    return quarter_turns & 2U ? -value : value;
}

static inline SinCos turned_sincos(Reduced angle) {
    const double sine = narrow(small_sine(angle.rest_rad));
    const double cosine = narrow(small_cosine(angle.rest_rad));
    const SinCos value =
        angle.quarter_turns & 1U ? (SinCos){cosine, -sine} : (SinCos){sine, cosine};
    return angle.quarter_turns & 2U ? (SinCos){-value.sin, -value.cos} : value;
}

SinCos exact_sincos(double angle_rad) {
    return turned_sincos(reduce(angle_rad));
}

SinCos exact_sincos_deg(double angle_deg) {
    if (!(fabs(angle_deg) < LARGEST_REDUCED_DEG)) {
        angle_deg = fmod(angle_deg, 360);
        if (isnan(angle_deg)) {
            return (SinCos){NAN, NAN};
        }
    }
    const double count = nearest_whole(angle_deg * (1.0 / 90));
    return turned_sincos((Reduced){{radians(angle_deg - 90 * count), 0}, (unsigned)(int)count});
}

double exact_sin(double angle_rad) {
    const Reduced angle = reduce(angle_rad);
    return turned_sine(angle.rest_rad, angle.quarter_turns);
}

double exact_cos(double angle_rad) {
    const Reduced angle = reduce(angle_rad);
    return turned_sine(angle.rest_rad, angle.quarter_turns + 1);
}

double exact_tan(double angle_rad) {
    const Reduced angle = reduce(angle_rad);
    const Wide sine_terms = small_sine(angle.rest_rad);
    const Wide cosine_terms = small_cosine(angle.rest_rad);
    const Wide sine = whole_sum(sine_terms.high, sine_terms.low);
    const Wide cosine = whole_sum(cosine_terms.high, cosine_terms.low);
    return angle.quarter_turns & 1U ? -narrow(wide_divide(cosine, sine))
                                    : narrow(wide_divide(sine, cosine));
}

/* For t in [0, 1]: atan t = atan c + atan((t - c) / (1 + t c)). With c below t, nothing cancels. */
static Wide small_atan(Wide t) {
    const int sixteenths = (int)(t.high * 16);
    Wide angle = {0, 0};
    double rest = t.high;
    if (sixteenths >= 2) {
        const double c = sixteenths / 16.0;
        angle = ATAN_OF_SIXTEENTHS[sixteenths - 2];
        rest = (t.high - c) / (1 + t.high * c);
    }
    const double square = rest * rest;
    const double series = rest * square * polynomial(ATAN_SERIES, COUNT_OF(ATAN_SERIES), square);
    const Wide sum = whole_sum(angle.high, rest);
    return (Wide){sum.high, sum.low + angle.low + series + t.low / (1 + t.high * t.high)};
}

/* The angle in [0, pi] of a direction, from the lesser of its two sides over the greater. */
static double upper_angle(Wide ratio, bool is_steep, bool is_leftward) {
    Wide angle = small_atan(ratio);
    if (is_steep) {
        angle = wide_add(HALF_PI, is_leftward ? angle : negated(angle));
    } else if (is_leftward) {
        angle = wide_add((Wide){2 * HALF_PI.high, 2 * HALF_PI.low}, negated(angle));
    }
    return narrow(angle);
}

double exact_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) {
        return NAN;
    }
    const double least = lesser(fabs(x), fabs(y));
    const double most = greater(fabs(x), fabs(y));
    const double ratio = least == most ? (double)(most > 0) : least / most;
    return copysign(upper_angle((Wide){ratio, 0}, fabs(y) > fabs(x), signbit(x) != 0), y);
}

/* sqrt(1 - side^2), with one Newton step for the low part. */
static Wide other_side(double side) {
    const Wide square = wide_add((Wide){1, 0}, negated(whole_product(side, side)));
    const double root = sqrt(square.high);
    if (root == 0) {
        return (Wide){0, 0};
    }
    const Wide back = whole_product(root, root);
    return (Wide){root, (square.high - back.high - back.low + square.low) / (2 * root)};
}

static double angle_of_sides(Wide rise, Wide run, bool is_leftward) {
    const bool is_steep = rise.high > run.high;
    return upper_angle(is_steep ? wide_divide(run, rise) : wide_divide(rise, run), is_steep,
                       is_leftward);
}

double exact_asin(double sine) {
    if (!(fabs(sine) <= 1)) {
        return NAN;
    }
    return copysign(angle_of_sides((Wide){fabs(sine), 0}, other_side(sine), false), sine);
}

double exact_acos(double cosine) {
    if (!(fabs(cosine) <= 1)) {
        return NAN;
    }
    return angle_of_sides(other_side(cosine), (Wide){fabs(cosine), 0}, cosine < 0);
}

/* exp x = 2^k exp(x - k log 2) */
static double wide_exp(Wide x) {
    if (fabs(x.high) > LARGEST_EXPONENT) {
        return x.high > 0 ? INFINITY : 0;
    }
    const double doublings = nearest_whole(x.high * (1 / narrow(LOG_OF_TWO)));
    const Wide rest =
        whole_sum(x.high - doublings * LOG_OF_TWO.high, x.low - doublings * LOG_OF_TWO.low);
    const double series =
        rest.high * rest.high * polynomial(EXP_SERIES, COUNT_OF(EXP_SERIES), rest.high);
    const Wide start = whole_sum(1, rest.high);
    return ldexp(start.high + (start.low + rest.low * start.high + series), (int)doublings);
}

double exact_exp(double x) {
    return isnan(x) ? x : wide_exp((Wide){x, 0});
}

/* log(2^k m) = k log 2 + 2 atanh((m - 1) / (m + 1)), with m within a factor sqrt 2 of 1. It is good
 * to about 64 bits, which a power needs because it multiplies the error by the exponent. */
static Wide wide_log(double x) {
    int doublings = 0;
    double mantissa = frexp(x, &doublings);
    if (mantissa * mantissa < 0.5) {
        mantissa *= 2;
        doublings--;
    }
    const Wide s = wide_divide((Wide){mantissa - 1, 0}, whole_sum(mantissa, 1));
    const Wide square = wide_multiply(s, s);
    const double series =
        square.high * polynomial(ATANH_SERIES, COUNT_OF(ATANH_SERIES), square.high);
    const Wide tail = wide_multiply(wide_multiply(s, square), wide_add(THIRD, (Wide){series, 0}));
    const Wide half = wide_add(s, tail);
    return wide_add((Wide){doublings * LOG_OF_TWO.high, doublings * LOG_OF_TWO.low},
                    (Wide){2 * half.high, 2 * half.low});
}

double exact_log(double x) {
    if (!(x > 0)) {
        return x == 0 ? -INFINITY : NAN;
    }
    return isinf(x) ? x : narrow(wide_log(x));
}

/* By squaring, on the mantissa alone so that nothing overflows on the way. */
static double whole_power(double base, int exponent) {
    int doublings = 0;
    Wide factor = {frexp(base, &doublings), 0};
    Wide power = {1, 0};
    for (int left = exponent < 0 ? -exponent : exponent; left > 0; left /= 2) {
        if (left % 2 == 1) {
            power = wide_multiply(power, factor);
        }
        factor = wide_multiply(factor, factor);
    }
    return ldexp(narrow(exponent < 0 ? wide_divide((Wide){1, 0}, power) : power),
                 doublings * exponent);
}

static double positive_power(double base, double exponent) {
    if (base == 1) {
        return 1;
    }
    if (base == 0 || isinf(base) || fabs(exponent) > 0x1p70) {
        return (base > 1) == (exponent > 0) ? INFINITY : 0;
    }
    if (exponent == 0.5) {
        return sqrt(base);
    }
    if (fabs(exponent) <= LARGEST_WHOLE_POWER && exponent == nearest_whole(exponent)) {
        return whole_power(base, (int)exponent);
    }
    return wide_exp(wide_multiply(wide_log(base), (Wide){exponent, 0}));
}

double exact_pow(double base, double exponent) {
    if (exponent == 2) {
        return base * base;
    }
    if (exponent == 0 || base == 1) {
        return 1;
    }
    if (isnan(base) || isnan(exponent) ||
        (base < 0 && isfinite(base) && exponent != floor(exponent))) {
        return NAN;
    }
    const double size = positive_power(fabs(base), exponent);
    return signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}
