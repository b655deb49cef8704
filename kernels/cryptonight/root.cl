// floor(sqrt(4 * (2^64 + n))) - 2^33, exactly, without the doubles that most cards run slowly.
FUNCTION u32 root(u64 n) {
    // sqrt(2^64 + n) is about 2^32 + t, to 21 bits or so.
    const float scaled = 1.0f + (float)high_word(n) * 0x1p-32f;
    const float inverse = rsqrt(scaled);
    const i32 t = (i32)((scaled * inverse - 1.0f) * 0x1p32f);
    // One Newton step on the exact residual, rounded to nearest, gives the root or one more.
    const i64 residual = (i64)(n - ((u64)t << 33) - (u64)((i64)t * t));
    const u32 guess = 2 * (u32)t + (u32)(i32)rint((float)(i32)(residual >> 20) * 0x1p-12f * inverse);
    const u32 half_guess = guess >> 1, odd = guess & 1;
    const u64 least_for_guess = join_words(odd, guess) + (u64)half_guess * (half_guess + odd);
    return guess - ((i64)(n - least_for_guess) < 0 ? 1 : 0);
}
