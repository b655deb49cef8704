// How Ethash and its relatives fold words together.

FUNCTION u32 fnv(u32 a, u32 b) {
    return a * 0x01000193 ^ b;
}

FUNCTION u32x4 fnv_block(u32x4 a, u32x4 b) {
    return make_u32x4(fnv(a.x, b.x), fnv(a.y, b.y), fnv(a.z, b.z), fnv(a.w, b.w));
}

FUNCTION u32 fold_block(u32x4 block) {
    return fnv(fnv(fnv(block.x, block.y), block.z), block.w);
}
