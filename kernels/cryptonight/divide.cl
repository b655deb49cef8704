// The correctly rounded quotient on a driver whose own division is only near it. Nothing may overflow or underflow.
FUNCTION float round_quotient(float numerator, float denominator, float inverse) {
    // A correction by the remainder, which a fused multiply-add gives exactly, leaves the answer or a neighbour of it.
    const float estimate = numerator * inverse;
    const float near = fma(fma(-denominator, estimate, numerator), inverse, estimate);
    const float remainder = fma(-denominator, near, numerator);
    const bool is_too_large = (i32)(as_uint(remainder) ^ as_uint(numerator)) < 0;
    const float neighbour = as_float(as_uint(near) + (is_too_large ? -1 : 1));
    // No quotient lies halfway between two floats. The neighbour of a zero may be no number, and then loses.
    return fabs(fma(-denominator, neighbour, numerator)) < fabs(remainder) ? neighbour : near;
}
