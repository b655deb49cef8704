// The compiled half of fmt 9, of which distributions ship no static library. cmake/Dependencies.cmake says why.
#include <fmt/format-inl.h>

// The templates that fmt's headers only declare.
namespace fmt::detail {
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl(locale_ref);
template char decimal_point_impl(locale_ref);
}  // namespace fmt::detail
