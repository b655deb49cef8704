#include "config/config_node.hpp"

#include "core/text.hpp"
#include "core/values.hpp"

namespace adit::config {

Node Node::operator[](std::string_view key) const {
    if (!*this) return *this;
    obey(key);
    return peek(key);
}

Node Node::peek(std::string_view key) const {
    if (!is_object()) return child(std::string(key), nullptr);
    for (const auto& [name, value] : value_->get_object())
        if (name.size() == key.size() && lower_case(name) == key) return child(std::string(name), &value);
    return child(std::string(key), nullptr);
}

void Node::ignore(std::string_view keys) const {
    if (!is_object()) return;
    for (const std::string_view key : split(keys, ' ')) entry().ignored.emplace(key);
}

void Node::ignore_if(const std::function<bool(const std::string&, const boost::json::value&)>& is_known) const {
    if (!is_object()) return;
    for (const auto& [key, value] : value_->get_object())
        if (std::string name = lower_case(key); is_known(name, value)) entry().ignored.insert(std::move(name));
}

size_t Node::size() const {
    constexpr size_t max_entries = 256;
    if (!*this) return 0;
    if (!is_array()) fail(is_object() ? "expected a list; put [ ] around the { }" : "expected a list in [ ]");
    if (value_->get_array().size() > max_entries) fail(fmt::format("more than {} entries", max_entries));
    return value_->get_array().size();
}

Node Node::at(size_t index) const {
    return child(std::to_string(index), &value_->get_array()[index]);
}

bool Node::flag(bool if_absent) const {
    if (*this && !is_bool()) fail(is_string() ? "expected true or false, without quotes" : "expected true or false");
    return *this ? value_->get_bool() : if_absent;
}

std::string Node::text() const {
    const std::optional<std::string> text = *this ? scalar_text(*value_) : "";
    if (!text) fail("expected a number, or text in quotes");
    return *text;
}

void Node::fail_without(std::string_view key, std::string_view cause) const {
    std::vector<std::string_view> others;
    if (is_object())
        for (const auto& member : value_->get_object())
            if (lower_case(member.key()) != key) others.emplace_back(member.key());
    const std::string_view near = closest(key, others);
    fail(near.empty() ? std::string(cause) : fmt::format("{} (is {} a slip for it?)", cause, quote(near)));
}

KeyRecord::Object& Node::entry() const {
    if (!is_object()) fail("expected an object in { }");
    return record_->objects.try_emplace(&value_->get_object(), KeyRecord::Object{path_}).first->second;
}

Node Node::child(std::string step, const boost::json::value* value) const {
    Node node = *this;
    node.value_ = value;
    node.path_.push_back(std::move(step));
    return node;
}

}  // namespace adit::config
