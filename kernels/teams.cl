// Teams: runs of TEAM_LANES neighbouring threads, called lanes, that work on the same hashes. That is at most 16, and
// every thread of the group must reach these calls together.
//
// A card runs a team's lanes in step, so they need not wait for the rest of the group, but each maker has its own words
// for that. Without PTX, the host defines the one that is to be used, as in gpu/exchange.hpp:
//
//   sync_team()           Makes what a team's lanes wrote to shared memory visible to each other.
//   shuffle(value, lane)  The `value` of lane `lane % TEAM_LANES`. HAS_SHUFFLE tells whether it exists.

#if NVIDIA_SM

FUNCTION void sync_team() {
    asm volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

FUNCTION u32 shuffle(u32 value, u32 lane) {
    u32 result;
    asm volatile("shfl.sync.idx.b32 %0, %1, %2, %3, 0xffffffff;"
                 : "=r"(result)
                 : "r"(value), "r"(lane), "r"((32 - TEAM_LANES) << 8 | 31));
    return result;
}

#elif defined(EXCHANGE_WARP)

FUNCTION void sync_team() {
    __syncwarp();
}

FUNCTION u32 shuffle(u32 value, u32 lane) {
    return __shfl_sync(0xffffffff, value, lane, TEAM_LANES);
}

#elif defined(EXCHANGE_WAVEFRONT)

// These bind only the compiler: a wavefront's accesses to shared memory are in order as it is.
FUNCTION void sync_team() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// The card takes the thread's number in bytes, modulo the size of a wavefront.
FUNCTION u32 shuffle(u32 value, u32 lane) {
    return __builtin_amdgcn_ds_bpermute(4 * (local_id() / TEAM_LANES * TEAM_LANES + lane % TEAM_LANES), value);
}

#elif defined(EXCHANGE_INTEL_SUB_GROUP) || defined(EXCHANGE_SUB_GROUP)

#ifdef SUB_GROUP_THREADS
#undef KERNEL_ATTRIBUTES
#define KERNEL_ATTRIBUTES __attribute__((intel_reqd_sub_group_size(SUB_GROUP_THREADS)))
#endif

#ifdef EXCHANGE_INTEL_SUB_GROUP
#define sub_group_shuffle intel_sub_group_shuffle
#else
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

FUNCTION void sync_team() {
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
}

FUNCTION u32 shuffle(u32 value, u32 lane) {
    return sub_group_shuffle(value, (u32)(get_sub_group_local_id() / TEAM_LANES * TEAM_LANES + lane % TEAM_LANES));
}

#else

#define HAS_SHUFFLE 0

FUNCTION void sync_team() {
    sync_local();
}

#endif

#ifndef HAS_SHUFFLE
#define HAS_SHUFFLE 1
#endif

FUNCTION u32 team_lane() {
    return local_id() % TEAM_LANES;
}

// The first thread of this thread's team.
FUNCTION u32 team_start() {
    return local_id() - team_lane();
}

// As sync_team(), for a run of 32 threads. A sub-group may be shorter than that.
FUNCTION void sync_warp() {
#if NVIDIA_SM || defined(EXCHANGE_WARP) || defined(EXCHANGE_WAVEFRONT)
    sync_team();
#else
    sync_local();
#endif
}

// An index below `count` that came from another lane. A way of passing words that turns out wrong on a card must give
// wrong hashes, and not read outside a table.
FUNCTION u32 passed_index(u32 index, u32 count) {
#if HAS_SHUFFLE && !NVIDIA_SM
    return min(index, count - 1);
#else
    return index;
#endif
}

// Where words pass from lane to lane if there is no shuffle.
typedef struct {
    u32 word[2][THREADS];
} Mailboxes;

// The `value` of lane `lane % TEAM_LANES`, for every lane. `turn` must differ in its lowest bit from that of the call
// before. Then no lane can overwrite a word that another has yet to read, and one barrier is enough.
FUNCTION u32 broadcast_in_turn(u32 value, u32 lane, u32 turn, LOCAL Mailboxes* mailboxes) {
#if HAS_SHUFFLE
    return shuffle(value, lane);
#else
    mailboxes->word[turn % 2][local_id()] = value;
    sync_team();
    return mailboxes->word[turn % 2][local_id() / TEAM_LANES * TEAM_LANES + lane % TEAM_LANES];
#endif
}

// The same after any call. It counts as an odd turn.
FUNCTION u32 broadcast(u32 value, u32 lane, LOCAL Mailboxes* mailboxes) {
    if (!HAS_SHUFFLE) sync_team();
    return broadcast_in_turn(value, lane, 1, mailboxes);
}
