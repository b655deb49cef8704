#pragma once

#include <map>
#include <set>

#include "config/json_text.hpp"
#include "core/error.hpp"

namespace adit::config {

/// The keys that the reader has looked for in each object of a file. Whatever else stands there has had no effect.
struct KeyRecord {
    struct Object {
        JsonPath path;
        std::set<std::string> obeyed;
        std::set<std::string> ignored;  ///< XMRig's, which mean nothing to adit.
    };

    std::map<const boost::json::object*, Object> objects;
};

/// A value of the file, which knows its place. One that is null counts as absent, as it does for XMRig.
class Node {
public:
    Node(const JsonText& file, KeyRecord& record) : file_(&file), record_(&record), value_(&file.root()) {}

    explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }
    bool is_object() const { return *this && value_->is_object(); }
    bool is_array() const { return *this && value_->is_array(); }
    bool is_string() const { return *this && value_->is_string(); }
    bool is_number() const { return *this && value_->is_number(); }
    bool is_bool() const { return *this && value_->is_bool(); }

    /// The member of that name, in any letter case. The key counts as obeyed.
    Node operator[](std::string_view key) const;

    /// The same, for a look that obeys nothing.
    Node peek(std::string_view key) const;

    void obey(std::string_view key) const { entry().obeyed.emplace(key); }

    /// Counts these keys, separated by blanks, as known but without effect.
    void ignore(std::string_view keys) const;

    /// Counts the keys as ignored for which `is_known` holds. It is given each in lower case, with its value.
    void ignore_if(const std::function<bool(const std::string&, const boost::json::value&)>& is_known) const;

    /// Of a list. Throws past a limit that is far above the pools and cards of any rig.
    size_t size() const;
    Node at(size_t index) const;

    bool flag(bool if_absent) const;

    /// Empty if absent.
    std::string text() const;

    /// Gives an InputError from `action` this value's place.
    template <class Action>
    auto blamed(const Action& action) const {
        try {
            return action();
        } catch (const InputError& error) {
            fail(error.what());
        }
    }

    /// `text` after the value's place and name.
    std::string remark(std::string_view text) const { return file_->remark(path_, text); }
    [[noreturn]] void fail(std::string_view cause) const { throw InputError("{}", remark(cause)); }

    /// For an object that lacks `key`. It names any key that may be a slip for it.
    [[noreturn]] void fail_without(std::string_view key, std::string_view cause) const;

private:
    KeyRecord::Object& entry() const;
    Node child(std::string step, const boost::json::value* value) const;

    const JsonText* file_;
    KeyRecord* record_;
    const boost::json::value* value_;
    JsonPath path_;
};

}  // namespace adit::config
