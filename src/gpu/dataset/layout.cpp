#include "gpu/dataset/layout.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::gpu {

DatasetLayout::DatasetLayout(const TableKey& key, const Traits& traits, std::optional<u64> bytes)
    : table(key), held_bytes(bytes.value_or(key.bytes)) {
    const u64 grains = divide_up(held_bytes, grain_bytes);
    const u64 buffer_grains = traits.max_buffer_bytes / grain_bytes;
    if (grains > buffer_grains * max_parts || table.cache_bytes > traits.max_buffer_bytes)
        throw OutOfMemory("{}, and the driver allows only {} buffers of {}", describe_need(table), max_parts,
                          format_size(traits.max_buffer_bytes));
    parts = static_cast<u32>(divide_up(grains, buffer_grains));
    part_bytes = divide_up(grains, parts) * grain_bytes;
}

void DatasetLayout::include_in(SourceBuilder& builder) const {
    builder.define("TABLE_PARTS", parts).define("PART_BLOCKS", part_bytes / 16).define_code("TABLE_LOAD", "load_once");
    builder.include("hits.cl").include("table.cl").include("input.cl");
}

std::string describe_need(const TableKey& table) {
    const std::string label = table.label();
    return fmt::format("{} needs {}", label.empty() ? table.describe() : label, format_size(table.bytes));
}

}  // namespace adit::gpu
