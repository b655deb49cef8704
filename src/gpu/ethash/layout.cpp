#include "gpu/ethash/layout.hpp"

#include "algo/progpow/parameters.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::gpu {

DatasetLayout::DatasetLayout(const ethash::Epoch& dataset_epoch, const Traits& traits) : epoch(dataset_epoch) {
    // A part is a multiple of KawPow's table, so that neither that nor any entry straddles two.
    constexpr u64 grain = progpow::table_words * sizeof(u32);
    const u64 grains = divide_up(epoch.dataset_bytes(), grain);
    const u64 buffer_grains = traits.max_buffer_bytes / grain;
    if (grains > buffer_grains * max_parts || epoch.cache_bytes() > traits.max_buffer_bytes)
        throw OutOfMemory("epoch {} needs {}, and the driver allows only {} buffers of {}", epoch.number,
                          format_size(epoch.dataset_bytes()), max_parts, format_size(traits.max_buffer_bytes));
    parts = static_cast<u32>(divide_up(grains, buffer_grains));
    part_bytes = divide_up(grains, parts) * grain;
}

void DatasetLayout::include_in(SourceBuilder& builder) const {
    builder.define("TABLE_PARTS", parts).define("PART_BLOCKS", part_bytes / 16).define_code("TABLE_LOAD", "load_once");
    builder.include("hits.cl").include("ethash/table.cl").include("ethash/input.cl");
}

}  // namespace adit::gpu
