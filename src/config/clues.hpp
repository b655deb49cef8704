#pragma once

#include <map>
#include <string>
#include <string_view>

namespace adit::config {

/// The flags that stand anywhere in a line. Where miners differ on what a flag means, the others tell whose line it is.
class Clues {
public:
    /// `value` is the word that follows the flag, which need not belong to it.
    void add(std::string_view flag, std::string_view value) { values_.try_emplace(std::string(flag), value); }

    /// Whether one of these flags, separated by blanks, is there. With = after it, it must have been written so.
    bool has(std::string_view flags) const;

    /// What follows the first of these flags that is there, or nothing.
    std::string_view value_of(std::string_view flags) const;

    /// The line is GMiner's.
    bool names_a_server() const { return has("--server -s"); }
    /// The line is lolMiner's or BzMiner's.
    bool has_pool_after_p() const;
    bool is_bzminers() const;
    bool is_rigels() const;
    /// SRBMiner has a list of pools, and lists of their wallets and so on.
    bool has_list_of_pools() const;
    /// lolMiner's -c, which is a file to most.
    bool has_coin_after_c() const;
    bool mines_with_dataset() const;

private:
    std::map<std::string, std::string, std::less<>> values_;
};

}  // namespace adit::config
