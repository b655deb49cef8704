#include "gpu/cryptonight/sources.hpp"

#include <algorithm>

#include "algo/cryptonight/program.hpp"
#include "core/error.hpp"
#include "gpu/source_builder.hpp"
#include "hash/aes.hpp"
#include "hash/blake.hpp"
#include "hash/jh.hpp"
#include "hash/skein.hpp"

namespace adit::gpu {
namespace {

using cryptonight::Base;

constexpr u32 max_block_hashes = 1024;
constexpr u32 pad_row_bytes = 128;
constexpr u32 float_piece_bytes = 512;
constexpr u32 channel_bytes = 256;

/// Room for a fill or an absorb beside the loop. Left to itself, CUDA may set aside all that it can for a loop that has
/// few registers, and the cache that is left has too few lines for the reads in flight.
constexpr int loop_shared_percent = 75;

std::string program_code(u64 height) {
    // In the order of cryptonight::Op.
    constexpr std::array forms{"r[{0}] *= r[{1}]; ",
                               "r[{0}] += r[{1}] + {2}u; ",
                               "r[{0}] -= r[{1}]; ",
                               "r[{0}] = rotr32(r[{0}], r[{1}]); ",
                               "r[{0}] = rotl32(r[{0}], r[{1}]); ",
                               "r[{0}] ^= r[{1}]; "};
    std::string code;
    for (const cryptonight::Instruction& instruction : cryptonight::generate_program(height))
        code += fmt::format(fmt::runtime(forms.at(static_cast<size_t>(instruction.op))), instruction.dst,
                            instruction.src, instruction.constant);
    return code;
}

void include_finalisers(SourceBuilder& builder) {
    builder.define_list("BLAKE_START", blake::initial_state)
        .define_list("BLAKE_PI", blake::pi)
        .define_list("BLAKE_ORDER", blake::order)
        .define_list("JH_CONSTANTS", jh::round_constants)
        .define_list("SKEIN_START", skein::initial_state)
        .define_list("SKEIN_TURNS", skein::turns)
        .include("cryptonight/finalisers.cl");
}

void define_loop(SourceBuilder& builder, const cryptonight::Variant& variant, u64 height) {
    builder.define("MASK", variant.mask())
        .define("V1", variant.base == Base::v1)
        .define("BASE_R", variant.base == Base::r)
        .define("FOLD", variant.fold)
        .define("REVERSE", variant.reverse)
        .define("CCX", variant.ccx)
        .define("XTL", variant.xtl)
        .define("HEAVY", variant.heavy)
        .define("XHV", variant.xhv)
        .define("TUBE", variant.tube);
    if (variant.base == Base::r) builder.define_code("PROGRAM_STEPS", program_code(height));
    if (variant.base == Base::v2) builder.include("cryptonight/root.cl");
}

}  // namespace

StagePlan::StagePlan(const cryptonight::Variant& variant, Traits traits, std::optional<u32> block_hashes)
    : variant_(variant), traits_(std::move(traits)), block_hashes_(block_hashes.value_or(traits_.is_gpu ? 32 : 1)) {
    if (block_hashes_ == 0 || block_hashes_ > max_block_hashes)
        throw InputError("CryptoNight takes 1 to {} threads (hashes) in a block, not {}", max_block_hashes,
                         block_hashes_);
}

u32 StagePlan::batches() const {
    // The main loop waits for memory while fill and absorb want arithmetic, so batches that are out of step overlap
    // them. cn/gpu wants arithmetic throughout, but there too the other batches cover the ends of launches.
    return traits_.is_gpu ? 4 : 1;
}

u64 StagePlan::pad_stride_bytes() const {
    // Fill and absorb go through all scratchpads in step. AMD's memory channels take turns by plain address bits, so a
    // stride of a power of two would send all of that to one of them. NVIDIA's cards scramble addresses themselves.
    return variant_.scratchpad_bytes + (traits_.is_gpu && traits_.nvidia_sm == 0 ? channel_bytes : 0);
}

bool StagePlan::has_teams(Stage stage) const {
    if (stage == Stage::loop) return moves_lines() || is_float();
    return scrambles(stage) && (variant_.heavy || is_float());
}

u32 StagePlan::lanes(Stage stage) const {
    if (stage == Stage::start || stage == Stage::finish) return 1;
    if (stage == Stage::fill && is_float()) return 32;
    if (stage != Stage::loop) return 8;
    if (is_float()) return 16;
    return moves_lines() || traits_.is_gpu ? 4 : 1;
}

u32 StagePlan::steps(Stage stage) const {
    const u32 rows = variant_.scratchpad_bytes / pad_row_bytes;
    switch (stage) {
        case Stage::fill:
            return is_float() ? static_cast<u32>(divide_up(variant_.scratchpad_bytes / float_piece_bytes, lanes(stage)))
                              : rows;
        case Stage::loop:
            return variant_.iterations;
        case Stage::absorb:
            return variant_.heavy || is_float() ? 2 * rows : rows;
        default:
            return 1;
    }
}

StageShape StagePlan::shape(Stage stage) const {
    // The stages that load a large AES table share it widely. The others spread evenly in small groups. One that needs
    // barriers is a single wavefront, for which they are free.
    const bool has_barriers =
        has_teams(stage) && traits_.nvidia_sm == 0 && traits_.exchange() == Exchange::local_memory;
    const u32 small_group = is_float() || has_barriers ? 64 : 128;
    const u32 most_threads = std::min(scrambles(stage) ? 256 : small_group, traits_.max_group_threads);
    u32 hashes = std::clamp(most_threads / lanes(stage), 1U, block_hashes_);
    while (block_hashes_ % hashes != 0) --hashes;
    return {.lanes = lanes(stage), .group_hashes = hashes, .steps = steps(stage)};
}

u32 StagePlan::aes_copies(Stage stage) const {
    if (!traits_.is_gpu || stage == Stage::finish) return scrambles(stage) ? 4 : 1;
    // The loop needs 8, one for each hash of a warp. But NVIDIA's driver divides a multiprocessor's memory between
    // cache and shared memory by what the resident kernel could use, and with 8 that leaves a fill or an absorb no
    // room.
    if (stage == Stage::loop) return traits_.nvidia_sm != 0 && traits_.max_shared_bytes >= 128_KiB ? 16 : 8;
    // A copy for each bank, where there is room.
    return traits_.max_shared_bytes >= 40_KiB ? 32 : 16;
}

Source StagePlan::source(Stage stage, u64 height) const {
    const char* const loop = moves_lines() ? "loop_lines" : "loop_blocks";
    const std::array<const char*, stage_count> entries{"start", is_float() ? "fill_floats" : "fill",
                                                       is_float() ? "loop_floats" : loop, "absorb", "finish"};
    const std::string entry = entries.at(static_cast<size_t>(stage));

    // Left to itself, NVIDIA's compiler gives these so few registers that operands collide or are computed again.
    const u32 enough_registers = traits_.nvidia_sm > 90 && scrambles(stage) && has_teams(stage) ? 88 : 80;
    const u32 max_registers =
        traits_.nvidia_sm != 0 && (scrambles(stage) || entry == "loop_floats") ? enough_registers : 0;

    // Each stage is told only what it depends on, so that variants share compiled kernels.
    SourceBuilder builder(traits_, entry, shape(stage).group_hashes * lanes(stage), max_registers);
    builder.define("LANES", lanes(stage))
        .define("AES_COPIES", aes_copies(stage))
        .define_list("AES_TABLE", aes::t_table);
    builder.include_keccak().include("cryptonight/state.cl").include("cryptonight/aes.cl");
    if (stage != Stage::start && stage != Stage::finish)
        builder.define("PAD_BYTES", variant_.scratchpad_bytes).define("PAD_STRIDE", pad_stride_bytes());
    if (has_teams(stage)) builder.include_teams(lanes(stage), traits_.exchange());
    if (scrambles(stage)) builder.define("HEAVY", variant_.heavy || is_float()).include("cryptonight/scramble.cl");
    if (stage == Stage::loop) define_loop(builder, variant_, height);
    if (stage == Stage::loop && is_float())
        builder.define("DIVIDES_EXACTLY", traits_.divides_exactly).include("cryptonight/divide.cl");
    if (stage == Stage::loop && !is_float()) builder.shared_percent(loop_shared_percent);
    if (stage == Stage::finish) {
        builder.define("FINALISERS", !is_float()).include("hits.cl");
        if (!is_float()) include_finalisers(builder);
    }
    return builder.include(fmt::format("cryptonight/{}.cl", entry)).source();
}

}  // namespace adit::gpu
