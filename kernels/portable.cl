// What every kernel stands on: one vocabulary for CUDA and OpenCL C 1.2.
//
// The host defines THREADS, the size of a work group, and NVIDIA_SM, the compute capability (90 for 9.0). Where that
// is 0 the code is plain OpenCL or CUDA. Otherwise inline PTX takes over, under either back end.

#ifdef __CUDACC_RTC__

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef int i32;
typedef unsigned long long u64;
typedef long long i64;
typedef uint4 u32x4;

// Launch bounds would override the host's limit on registers.
#if MAX_REGISTERS
#define KERNEL extern "C" __global__ void
#else
#define KERNEL extern "C" __global__ __launch_bounds__(THREADS) void
#endif
#define FUNCTION static __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define CONSTANT static __constant__ const
#define SHARED(type, name) __shared__ type name
// A pointer to a kernel's one shared object that may pass 48 KiB. It takes LARGE_SHARED_BYTES.
#define LARGE_SHARED(type, name)                                                          \
    static_assert(sizeof(type) <= LARGE_SHARED_BYTES, "the host must reserve all of it"); \
    extern __shared__ u32x4 large_shared[];                                               \
    type* const name = (type*)large_shared

#define make_u32x4 make_uint4
#define local_id() threadIdx.x
#define group_id() blockIdx.x
#define group_count() gridDim.x
#define sync_group() __syncthreads()
#define sync_local() __syncthreads()
#define atomic_increment(counter) atomicAdd(counter, 1)
#define atomic_add atomicAdd
#define mul_hi32 __umulhi
#define mul_hi_signed __mulhi
#define mul_hi64 __umul64hi
#define clz(x) ((u32)__clz(x))
#define popcount(x) ((u32)__popc(x))
#define as_float __uint_as_float
#define as_uint __float_as_uint
#define rsqrt rsqrtf

FUNCTION u32x4 operator^(u32x4 a, u32x4 b) {
    return make_u32x4(a.x ^ b.x, a.y ^ b.y, a.z ^ b.z, a.w ^ b.w);
}

#else

#pragma OPENCL FP_CONTRACT OFF

typedef uchar u8;
typedef ushort u16;
typedef uint u32;
typedef int i32;
typedef ulong u64;
typedef long i64;
typedef uint4 u32x4;

#define KERNEL_ATTRIBUTES
#define KERNEL __kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) KERNEL_ATTRIBUTES void
#define FUNCTION static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local
#define CONSTANT __constant
#define SHARED(type, name) __local type name
#define LARGE_SHARED(type, name)     \
    __local union {                  \
        type object;                 \
        u8 room[LARGE_SHARED_BYTES]; \
    } large_shared;                  \
    __local type* const name = &large_shared.object

#define make_u32x4(x, y, z, w) ((u32x4)((x), (y), (z), (w)))
#define local_id() ((u32)get_local_id(0))
#define group_id() ((u32)get_group_id(0))
#define group_count() ((u32)get_num_groups(0))
#define sync_group() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define sync_local() barrier(CLK_LOCAL_MEM_FENCE)
#define atomic_increment atomic_inc
#define mul_hi32 mul_hi
#define mul_hi_signed mul_hi
#define mul_hi64 mul_hi

#endif

#define UNROLL _Pragma("unroll")
#define KEEP_LOOP _Pragma("unroll 1")

#define global_id() (group_id() * THREADS + local_id())

// Words

FUNCTION u32 low_word(u64 x) {
    return (u32)x;
}

FUNCTION u32 high_word(u64 x) {
    return (u32)(x >> 32);
}

FUNCTION u64 join_words(u32 low, u32 high) {
#if NVIDIA_SM
    u64 joined;
    asm("mov.b64 %0, {%1, %2};" : "=l"(joined) : "r"(low), "r"(high));
    return joined;
#elif defined(__CUDACC_RTC__)
    return (u64)high << 32 | low;
#else
    return as_ulong((uint2)(low, high));
#endif
}

// The upper word of high:low after a shift to the left by n modulo 32.
FUNCTION u32 funnel_left(u32 low, u32 high, u32 n) {
#if NVIDIA_SM
    u32 shifted;
    asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(shifted) : "r"(low), "r"(high), "r"(n));
    return shifted;
#else
    return high << (n & 31) | low >> 1 >> (~n & 31);
#endif
}

// The lower word of high:low after a shift to the right by n modulo 32.
FUNCTION u32 funnel_right(u32 low, u32 high, u32 n) {
#if NVIDIA_SM
    u32 shifted;
    asm("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(shifted) : "r"(low), "r"(high), "r"(n));
    return shifted;
#else
    return low >> (n & 31) | high << 1 << (~n & 31);
#endif
}

FUNCTION u32 rotl32(u32 x, u32 n) {
#if NVIDIA_SM
    return funnel_left(x, x, n);
#else
    return x << (n & 31) | x >> (-n & 31);
#endif
}

FUNCTION u32 rotr32(u32 x, u32 n) {
#if NVIDIA_SM
    return funnel_right(x, x, n);
#else
    return x >> (n & 31) | x << (-n & 31);
#endif
}

// Word by word, since cards shift 64 bits slowly.
FUNCTION u64 rotl64(u64 x, u32 n) {
    const u32 low = n & 32 ? high_word(x) : low_word(x);
    const u32 high = n & 32 ? low_word(x) : high_word(x);
    return n % 32 == 0 ? join_words(low, high) : join_words(funnel_left(high, low, n), funnel_left(low, high, n));
}

// a ^ b ^ c in one instruction, even where the compiler would rather share b ^ c among several uses.
FUNCTION u32 xor3(u32 a, u32 b, u32 c) {
#if NVIDIA_SM >= 50
    u32 result;
    asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
#else
    return a ^ b ^ c;
#endif
}

// (x & keep) | set in one instruction; with two literals the compiler would take two.
FUNCTION u32 keep_and_set(u32 x, u32 keep, u32 set) {
#if NVIDIA_SM >= 50
    u32 result;
    asm("lop3.b32 %0, %1, %2, %3, 0xea;" : "=r"(result) : "r"(x), "r"(keep), "r"(set));
    return result;
#else
    return (x & keep) | set;
#endif
}

// Byte n of x, times `scale` (at most 255), plus `base`: a table offset in one instruction.
FUNCTION u32 scaled_byte(u32 x, u32 n, u32 scale, u32 base) {
#if NVIDIA_SM >= 61
    u32 result;
    asm("dp4a.u32.u32 %0, %1, %2, %3;" : "=r"(result) : "r"(x), "r"(scale << 8 * n), "r"(base));
    return result;
#else
    return (x >> 8 * n & 0xff) * scale + base;
#endif
}

// The same for the lower 16 bits of x.
FUNCTION u32 scaled_half(u32 x, u32 scale, u32 base) {
#if NVIDIA_SM >= 61
    u32 result;
    asm("dp2a.lo.u32.u32 %0, %1, %2, %3;" : "=r"(result) : "r"(x), "r"(scale), "r"(base));
    return result;
#else
    return (x & 0xffff) * scale + base;
#endif
}

// clz(a) + clz(b) with one addition. The card finds the highest bit, and the compiler would turn each into a count.
FUNCTION u32 clz_sum(u32 a, u32 b) {
#if NVIDIA_SM
    u32 sum;
    asm("{ .reg .u32 x, y; bfind.u32 x, %1; bfind.u32 y, %2; sub.u32 x, 62, x; sub.u32 %0, x, y; }"
        : "=r"(sum)
        : "r"(a), "r"(b));
    return sum;
#else
    return clz(a) + clz(b);
#endif
}

FUNCTION u32 swap_bytes(u32 x) {
#if NVIDIA_SM
    u32 swapped;
    asm("prmt.b32 %0, %1, 0, 0x0123;" : "=r"(swapped) : "r"(x));
    return swapped;
#else
    return rotl32(x & 0x00ff00ff, 24) | rotl32(x & 0xff00ff00, 8);
#endif
}

// Blocks of 16 bytes

// Bit by bit, since a chain of comparisons becomes a switch, at which Intel's compiler for CPUs gives up on sub-groups.
FUNCTION u32 word_of(u32x4 block, u32 n) {
    const u32 low = n & 1 ? block.y : block.x, high = n & 1 ? block.w : block.z;
    return n & 2 ? high : low;
}

FUNCTION u64 low_half(u32x4 block) {
    return join_words(block.x, block.y);
}

FUNCTION u64 high_half(u32x4 block) {
    return join_words(block.z, block.w);
}

FUNCTION u32x4 join_halves(u64 low, u64 high) {
    return make_u32x4(low_word(low), high_word(low), low_word(high), high_word(high));
}

// Block `n` of an array of words.
FUNCTION u32x4 block_at(const u32* words, u32 n) {
    return make_u32x4(words[4 * n], words[4 * n + 1], words[4 * n + 2], words[4 * n + 3]);
}

FUNCTION void set_block(u32* words, u32 n, u32x4 block) {
    UNROLL for (u32 i = 0; i < 4; ++i) words[4 * n + i] = word_of(block, i);
}

// One word for each thread of the group, which can also be moved four at a time.
typedef union {
    u32 word[THREADS];
    u32x4 block[(THREADS + 3) / 4];
} ThreadWords;

// Global memory

// `base` plus `index` entries, as one multiply-add that widens to 64 bits.
FUNCTION GLOBAL const u32x4* entry_address(GLOBAL const u32x4* base, u32 index, u32 entry_bytes) {
#if NVIDIA_SM
    // The assembler makes one instruction of this pair, but two or three of a mad.wide.
    GLOBAL const u32x4* address;
    asm("{ .reg .u32 low, high; mov.b64 {low, high}, %3;"
        "mad.lo.cc.u32 low, %1, %2, low; madc.hi.u32 high, %1, %2, high; mov.b64 %0, {low, high}; }"
        : "=l"(address)
        : "r"(index), "r"(entry_bytes), "l"(base));
    return address;
#else
    return base + (u64)index * (entry_bytes / 16);
#endif
}

// Accesses that tell NVIDIA's caches what to keep. The second-level cache gives `priority` to `fraction` of the lines.
#if NVIDIA_SM >= 80
#define DEFINE_LOAD(name, hint, priority, fraction)                                            \
    FUNCTION u32x4 name(GLOBAL const u32x4* address) {                                         \
        u64 policy;                                                                            \
        asm("createpolicy.fractional.L2::" priority ".b64 %0, " #fraction ";" : "=l"(policy)); \
        u32 x, y, z, w;                                                                        \
        asm volatile("ld.global." hint ".L2::cache_hint.v4.u32 {%0, %1, %2, %3}, [%4], %5;"    \
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)                                      \
                     : "l"(address), "l"(policy)                                               \
                     : "memory");                                                              \
        return make_u32x4(x, y, z, w);                                                         \
    }
#elif NVIDIA_SM >= 70
#define DEFINE_LOAD(name, hint, priority, fraction)                      \
    FUNCTION u32x4 name(GLOBAL const u32x4* address) {                   \
        u32 x, y, z, w;                                                  \
        asm volatile("ld.global." hint ".v4.u32 {%0, %1, %2, %3}, [%4];" \
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)                \
                     : "l"(address)                                      \
                     : "memory");                                        \
        return make_u32x4(x, y, z, w);                                   \
    }
#else
#define DEFINE_LOAD(name, hint, priority, fraction)    \
    FUNCTION u32x4 name(GLOBAL const u32x4* address) { \
        return *address;                               \
    }
#endif

// Data that will not be wanted again soon, which the caches drop first.
DEFINE_LOAD(load_once, "L1::no_allocate", "evict_first", 1.0)
// Data that the second-level cache can hold much of, and the first too little to help. Giving up half of it to keep the
// rest is faster than treating all alike.
DEFINE_LOAD(load_often, "cg", "evict_first", 0.5)
// A block that is about to be written back, which the caches should hold until then.
DEFINE_LOAD(load_for_update, "L1::evict_last", "evict_last", 1.0)

FUNCTION void store_update(GLOBAL u32x4* address, u32x4 block) {
#if NVIDIA_SM >= 70
    asm volatile("st.global.L1::evict_last.v4.u32 [%0], {%1, %2, %3, %4};"
                 :
                 : "l"(address), "r"(block.x), "r"(block.y), "r"(block.z), "r"(block.w)
                 : "memory");
#else
    *address = block;
#endif
}

// `block`, whose uses stay after this in the compiler's schedule.
FUNCTION u32x4 not_before_here(u32x4 block) {
#if NVIDIA_SM
    u32 x = block.x, y = block.y, z = block.z, w = block.w;
    asm volatile("" : "+r"(x), "+r"(y), "+r"(z), "+r"(w));
    return make_u32x4(x, y, z, w);
#else
    return block;
#endif
}
