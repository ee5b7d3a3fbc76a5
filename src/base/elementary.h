/* Elementary functions that give the same bits on every machine, within 2 ulp of the true value.
 * The C library's differ between processors and between libraries, so nothing that shapes a pose
 * or a picture may call them. Outside its domain a function returns NaN or an infinity. */
#ifndef KINRENDER_BASE_ELEMENTARY_H
#define KINRENDER_BASE_ELEMENTARY_H

typedef struct {
    double sin, cos;
} SinCos;

/* Exactly 0 and 1 at every whole multiple of 90. */
SinCos exact_sincos_deg(double angle_deg);

/* Past a million radians, these are right for some angle within the last bit of the one given. */
SinCos exact_sincos(double angle_rad);
double exact_sin(double angle_rad);
double exact_cos(double angle_rad);
double exact_tan(double angle_rad);

double exact_asin(double sine);
double exact_acos(double cosine);
double exact_atan2(double y, double x);
double exact_exp(double x);
double exact_log(double x);
double exact_pow(double base, double exponent);

#endif
