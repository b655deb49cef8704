#include "net/http_login.hpp"

#include <map>

#include <fmt/core.h>
#include <openssl/evp.h>

#include "core/text.hpp"

namespace adit::net {
namespace {

/// Zeros where the system forbids MD5, and then the server refuses the login.
std::string md5_hex(std::string_view text) {
    std::array<u8, 16> digest{};
    EVP_Digest(text.data(), text.size(), digest.data(), nullptr, EVP_md5(), nullptr);
    return to_hex(digest);
}

/// A quoted string, which nothing in `text` can end or break.
std::string header_string(std::string_view text) {
    std::string result = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') result += '\\';
        if (static_cast<u8>(c) >= ' ') result += c;
    }
    return result + '"';
}

/// Reads `name=value, name="value"`. The first of a name counts, since a second challenge may follow on the line.
std::map<std::string, std::string> read_parameters(std::string_view text) {
    std::map<std::string, std::string> parameters;
    for (size_t equals = text.find('='); equals != std::string_view::npos; equals = text.find('=')) {
        const std::string name = folded(text.substr(0, equals));
        std::string value;
        bool is_quoted = false;
        size_t at = equals + 1;
        for (; at < text.size() && (is_quoted || text[at] != ','); ++at) {
            if (text[at] == '"')
                is_quoted = !is_quoted;
            else if (text[at] == '\\' && at + 1 < text.size())
                value += text[++at];
            else if (is_quoted || text[at] != ' ')
                value += text[at];
        }
        parameters.try_emplace(name, std::move(value));
        text.remove_prefix(at);
    }
    return parameters;
}

}  // namespace

std::string basic_authorization(const Login& login) {
    const std::string text = login.user + ':' + login.password;
    Bytes encoded(4 * divide_up(text.size(), 3) + 1);
    const int length = EVP_EncodeBlock(encoded.data(), bytes_of(text).data(), static_cast<int>(text.size()));
    return "Basic " + std::string(encoded.begin(), encoded.begin() + length);
}

std::optional<DigestChallenge> DigestChallenge::parse(std::string_view header) {
    constexpr std::string_view scheme = "digest ";
    if (!lower_case(header).starts_with(scheme)) return std::nullopt;
    auto parameters = read_parameters(header.substr(scheme.size()));
    const std::string algorithm = lower_case(parameters["algorithm"]);
    if ((!algorithm.empty() && algorithm != "md5") || !mentions(parameters["qop"], {"auth"})) return std::nullopt;
    DigestChallenge challenge;
    challenge.realm_ = parameters["realm"];
    challenge.nonce_ = parameters["nonce"];
    challenge.opaque_ = parameters["opaque"];
    challenge.is_stale_ = lower_case(parameters["stale"]) == "true";
    return challenge;
}

std::string DigestChallenge::answer(const Login& login, std::string_view method, std::string_view target,
                                    std::string_view client_nonce) {
    const std::string count = fmt::format("{:08x}", ++answers_);
    const std::string response =
        md5_hex(fmt::format("{}:{}:{}:{}:auth:{}", md5_hex(fmt::format("{}:{}:{}", login.user, realm_, login.password)),
                            nonce_, count, client_nonce, md5_hex(fmt::format("{}:{}", method, target))));
    return fmt::format(
        R"(Digest username={},realm={},nonce={},uri={},algorithm=MD5,qop=auth,nc={},cnonce={},response="{}"{})",
        header_string(login.user), header_string(realm_), header_string(nonce_), header_string(target), count,
        header_string(client_nonce), response, opaque_.empty() ? "" : ",opaque=" + header_string(opaque_));
}

}  // namespace adit::net
