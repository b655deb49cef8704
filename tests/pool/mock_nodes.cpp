#include "pool/mock_nodes.hpp"

#include <algorithm>
#include <set>

#include <boost/json/serialize.hpp>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <openssl/evp.h>

#include "hash/keccak.hpp"
#include "net/http_login.hpp"
#include "support/works.hpp"

namespace adit::pool {

namespace json = boost::json;
using namespace std::chrono_literals;
using net::Field;
using Peer = test::MockServer::Client;

/// One chain's side of the node. Bytes are in hex throughout.
class MockNode::Calls {
public:
    explicit Calls(MockNode& node) : node_(node), state_(node.state_) {}
    virtual ~Calls() = default;
    virtual void serve(Peer& peer, Field request) = 0;

protected:
    std::string target() const { return to_hex(Target::from_cryptonote_difficulty(state_.difficulty).boundary()); }
    Chain chain() const { return node_.chain_; }
    State& state() const { return state_; }
    std::string payee() const { return node_.payee(); }

    Attempt attempt(const std::string& input, u64 nonce, u64 height) const {
        return Attempt::from_input(node_.algorithm_, parse_hex(input, "the input"), nonce, height);
    }
    Digest digest_of(const Attempt& block) const { return node_.verifier_.hash(block.work, block.nonce, {}); }
    bool solves(const Attempt& block) const {
        return node_.algorithm_.meets(digest_of(block).hash, Target::from_hex(target()));
    }

    void add(const Attempt& block) const {
        if (!state_.discards_blocks) state_.blocks.emplace(state_.height++, block);
    }

    /// Null for a block of somebody else's.
    const Attempt* block_at(u64 height) const {
        return state_.blocks.contains(height) ? &state_.blocks.at(height) : nullptr;
    }

    void answer_submission(Peer& peer, const std::string& body, int status = 200) const {
        state_.calls.emplace_back("submit");
        if (std::exchange(state_.loses_next_answer, false))
            peer.hang_up();
        else
            peer.respond(body, status);
    }

    void watch(Peer& peer, const std::function<void()>& look) const {
        peer.every(2ms, [this, look] {
            const std::scoped_lock lock(node_.mutex_);
            look();
        });
    }

private:
    MockNode& node_;
    State& state_;
};

namespace {

std::string digest_hex(const EVP_MD* kind, ByteView bytes) {
    Bytes digest(static_cast<size_t>(EVP_MD_get_size(kind)));
    EVP_Digest(bytes.data(), bytes.size(), digest.data(), nullptr, kind, nullptr);
    return to_hex(digest);
}

std::string sha256d(const std::string& hex) {
    return digest_hex(EVP_sha256(), parse_hex(digest_hex(EVP_sha256(), parse_hex(hex, "")), ""));
}

std::string reversed(const std::string& hex) {
    Bytes bytes = parse_hex(hex, "");
    std::ranges::reverse(bytes);
    return to_hex(bytes);
}

std::string little(u64 number, size_t bytes) {
    return reversed(fmt::format("{:0{}x}", number, 2 * bytes));
}

std::string made_up_hash(u64 number) {
    return fmt::format("ab{:062x}", number);
}

std::string header_of(const Peer& peer, const std::string& name) {
    return peer.http.headers.contains(name) ? peer.http.headers.at(name) : "";
}

std::string result(Field request, const json::value& value) {
    return test::reply_to(request, R"("error":null,"result":)" + serialize(value));
}

std::string error(Field request, int code, std::string_view message) {
    return test::reply_to(request, fmt::format(R"("result":null,"error":{{"code":{},"message":"{}"}})", code, message));
}

/// Ravencoin, Evrmore and Firo.
class TemplateCalls final : public MockNode::Calls {
public:
    using Calls::Calls;

    void serve(Peer& peer, Field request) override {
        const std::string login = header_of(peer, "authorization");
        if (login != net::basic_authorization({"rig", state().password}) &&
            login != net::basic_authorization({"__cookie__", state().password})) {
            peer.write("HTTP/1.1 401 No\r\nWWW-Authenticate: Basic realm=\"jsonrpc\"\r\nContent-Length: 0\r\n\r\n");
            return;
        }
        EXPECT_EQ(peer.http.method + peer.http.target, "POST/");
        const std::string_view method = request["method"].text();
        const Field params = request["params"];
        if (state().has_other_caller) renew_headers();
        if (!state().has_minor_calls && (method == "getmininginfo" || method == "waitforblockheight")) {
            respond(peer, error(request, -32601, "Method not found"));
        } else if (method == "waitforblockheight") {
            answer_later(peer, request, [this](Field asked) {
                const u64 tip = state().height - 1;
                return tip >= asked["params"][0].number() ? result(asked, json::object{{"height", tip}}) : "";
            });
        } else if (method == "getblocktemplate" && !params[0]["longpollid"]->is_null()) {
            state().calls.emplace_back("long poll");
            answer_later(peer, request, [this](Field asked) {
                const std::string_view id = asked["params"][0]["longpollid"].text();
                return id.starts_with(made_up_hash(state().height - 1)) ? "" : block_template(asked);
            });
        } else if (method == "pprpcsb" || method == "submitblock") {
            const std::string body = method == "pprpcsb" ? submit(request) : submit_block(request);
            answer_submission(peer, body, status_of(body));
        } else {
            respond(peer, answer(request));
        }
    }

private:
    static constexpr std::string_view our_script = "76a914010101010101010101010101010101010101010188ac";

    static int status_of(const std::string& body) {
        return body.substr(0, 60).find(R"("error":null)") == std::string::npos ? 500 : 200;
    }
    static void respond(Peer& peer, const std::string& body) { peer.respond(body, status_of(body)); }
    /// Holds the request until `answer_to` gives a text that is not empty.
    void answer_later(Peer& peer, Field request, const std::function<std::string(Field)>& answer_to) {
        watch(peer, [&peer, answer_to, asked = request.value(), body = std::make_shared<std::string>()] {
            if (!body->empty()) return;
            *body = answer_to(Field(asked));
            if (!body->empty()) respond(peer, *body);
        });
    }
    static std::string output(u64 amount, std::string_view script) {
        return fmt::format("{}{:02x}{}", little(amount, 8), script.size() / 2, script);
    }
    bool is_firo() const { return chain() == Chain::firo; }

    std::string answer(Field request) {
        const std::string_view method = request["method"].text();
        const Field params = request["params"];
        if (method == "getblocktemplate") return block_template(request);
        if (method == "validateaddress" && params[0].text() == "MadeUpFund")
            return result(request, json::object{{"scriptPubKey", "57"}});
        if (method == "validateaddress")
            return result(request, params[0].text() == payee() ? json::object{{"scriptPubKey", our_script}}
                                                               : json::object{{"isvalid", false}});
        if (method == "getmininginfo") {
            state().calls.emplace_back("facts");
            return result(request,
                          json::object{{"blocks", state().height - 1},
                                       {"currentblockweight", 4000},
                                       {"currentblocktx", template_transactions_},
                                       {"pooledtx", state().transactions + (state().has_waiting_transaction ? 1 : 0)}});
        }
        if (method == "getrpcinfo") {
            if (is_firo()) return error(request, -32601, "Method not found");
            const json::array others(state().other_long_polls, json::object{{"method", "getblocktemplate"}});
            return result(request, json::object{{"active_commands", others}});
        }
        if (method == "getblockhash") {
            if (std::exchange(state().is_shutting_down, false)) {
                state().is_away = true;
                return error(request, -8, "Block height out of range");
            }
            if (params[0].value().as_int64() < static_cast<i64>(state().height))
                return result(request, json::string(made_up_hash(params[0].number().value())));
            return error(request, -8, "Block height out of range");
        }
        EXPECT_TRUE(method == "getblockheader" || (method == "getblock" && is_firo())) << method;
        EXPECT_EQ(params[1].value(), false);
        const Attempt* block = block_at(parse_hex_number(params[0].text().substr(48), "the hash"));
        std::string raw =
            std::string(160, '0') +
            (block ? little(block->nonce, 8) + reversed(to_hex(digest_of(*block).mix)) : std::string(80, '7'));
        // A pool's block, with its outputs in an order of its own.
        if (method == "getblock")
            raw +=
                "01" + coinbase("03aabbcc", {output(62, "52"), output(437, "53"), output(93, "51"), output(33, "54")});
        return result(request, json::string(raw));
    }

    std::string coinbase(std::string_view script, const std::vector<std::string>& outputs) const {
        return fmt::format("{}01{:064x}ffffffff{:02x}{}ffffffff{:02x}{}00000000{}", is_firo() ? "03000500" : "02000000",
                           0, script.size() / 2, script, outputs.size(), fmt::join(outputs, ""),
                           is_firo() ? "02cafe" : "");
    }

    std::string own_coinbase() const {
        const std::string_view script = state().serves_stranger_first ? "55" : our_script;
        if (is_firo())
            return coinbase("6a", {output(31, script), output(93, "51"), output(62, "52"), output(437, "56")});
        const std::string input = "02" + little(state().height, 2) + "00";
        if (chain() == Chain::evrmore) return coinbase(input, {output(28, script), output(3, "57")});
        return coinbase(input, {output(31, script)});
    }

    /// Returns its hash, and keeps its block.
    std::string make_header() {
        std::vector level{sha256d(own_coinbase())};
        for (size_t i = 0; i < state().transactions; ++i) level.push_back(reversed(made_up_hash(i + state().mempool)));
        while (level.size() > 1) {
            if (level.size() % 2 == 1) level.push_back(level.back());
            std::vector<std::string> next;
            for (size_t i = 0; i < level.size(); i += 2) next.push_back(sha256d(level[i] + level[i + 1]));
            level = next;
        }
        const std::string header = "00000030" + reversed(made_up_hash(state().height - 1)) + level[0] +
                                   little(state().time, 4) + "ffff3f20" + little(state().height, 4);
        bodies_[header] = little(1 + state().transactions, 1) + own_coinbase() +
                          std::string(2 * state().transactions * state().transaction_bytes, 'd');
        return reversed(sha256d(header));
    }

    void renew_headers() {
        const std::string id = made_up_hash(state().height - 1) + std::to_string(state().mempool);
        if (std::exchange(id_, id) != id) headers_.clear();
        if (headers_.empty() || state().time >= made_at_ + 30) {
            headers_.push_back(make_header());
            made_at_ = state().time;
            height_ = state().height;
            template_transactions_ = state().transactions;
        }
    }

    std::string block_template(Field request) {
        state().calls.emplace_back("work");
        if (state().is_catching_up) return error(request, -10, "Raven is downloading blocks...");
        if (is_firo() && (!state().has_payee || request["params"][1].text() != payee()))
            return error(request, -5, "Incorrect reward address");
        EXPECT_LE(request["params"].size(), is_firo() ? 2U : 1U);
        renew_headers();
        json::array transactions;
        for (size_t i = 0; i < state().transactions; ++i) {
            const std::string hash = made_up_hash(i + state().mempool);
            transactions.push_back(json::object{
                {"data", std::string(2 * state().transaction_bytes, 'd')}, {"txid", hash}, {"hash", hash}});
        }
        json::object reply{{"version", 0x3000'0000}, {"previousblockhash", made_up_hash(height_ - 1)},
                           {"coinbasevalue", 31},    {"longpollid", id_},
                           {"target", target()},     {"curtime", state().time},
                           {"bits", "203fffff"},     {"height", height_}};
        reply["transactions"] = std::move(transactions);
        if (is_firo()) {
            reply["znode"] = json::array(1, json::object{{"script", "56"}, {"amount", 437}});
            reply["coinbase_payload"] = "cafe";
        }
        if (chain() == Chain::evrmore)
            reply["coinbasetxn"] = {
                {"minerdevfund", {{"addresses", json::array(1, "MadeUpFund")}, {"minimumvalue", 3}}}};
        if (state().has_payee) {
            reply["pprpcheader"] = headers_.back();
            reply["pprpcepoch"] = height_ / std::array{7'500U, 12'000U, 1'300U}.at(static_cast<size_t>(chain()));
        }
        return result(request, reply);
    }

    std::string submit(Field request) {
        const std::string header(request["params"][0].text());
        const std::string_view nonce = request["params"][2].text();
        EXPECT_TRUE(nonce.starts_with("0x"));
        if (std::ranges::count(headers_, header) == 0)
            return error(request, -32602, is_firo() ? "Job not found" : "Block header hash not found in block data");
        const Attempt block = attempt(header, parse_hex_number(nonce, "the nonce"), height_);
        if (!solves(block)) return error(request, is_firo() ? -32602 : -22, "Block does not solve the boundary");
        EXPECT_EQ(request["params"][1].hash("the mix"), digest_of(block).mix);
        const bool is_known = block_at(height_) && block_at(height_)->nonce == block.nonce;
        const bool is_late = height_ != state().height;
        if (!is_late) add(block);
        if (is_known || is_firo()) return result(request, "duplicate");
        return is_late || state().is_shutting_down ? result(request, "inconclusive") : result(request, true);
    }

    /// It needs no memory of the header, but only a block that is right in every byte passes.
    std::string submit_block(Field request) {
        const std::string raw(request["params"][0].text());
        const std::string header = raw.substr(0, 160);
        EXPECT_TRUE(raw.substr(240) == bodies_.at(header));
        const u64 height = parse_hex_number(reversed(header.substr(152)), "the height");
        const Attempt block =
            attempt(reversed(sha256d(header)), parse_hex_number(reversed(raw.substr(160, 16)), "the nonce"), height);
        if (!solves(block)) return result(request, "high-hash");
        EXPECT_EQ(reversed(raw.substr(176, 64)), to_hex(digest_of(block).mix));
        if (height != state().height) return result(request, "inconclusive");
        add(block);
        return result(request, nullptr);
    }

    std::map<std::string, std::string> bodies_;  ///< Of the blocks, by their raw headers.
    std::string id_;
    std::vector<std::string> headers_;
    u64 made_at_ = 0;
    size_t template_transactions_ = 0;
    u64 height_ = 0;
};

/// Conceal, and Ryo with its Digest login.
class CryptonoteCalls final : public MockNode::Calls {
public:
    using Calls::Calls;

    void serve(Peer& peer, Field request) override {
        if (chain() == Chain::ryo && !is_logged_in(peer)) return;
        const std::string_view method = request["method"].text();
        if (peer.http.target == "/getheight") {
            peer.respond(fmt::format(R"({{"height":{},"status":"OK"}})", state().height));
        } else if (peer.http.target == "/getinfo") {
            peer.respond(fmt::format(R"({{"height":{},"top_block_hash":"{}"}})", state().height,
                                     made_up_hash(state().height - 1)));
        } else if (method == "submitblock") {
            answer_submission(peer, submit(request));
        } else {
            EXPECT_EQ(peer.http.target, "/json_rpc");
            peer.respond(method == "getblocktemplate" ? block_template(request) : block_header(request));
        }
    }

private:
    static constexpr size_t time_digit = 4;
    static constexpr size_t nonce_digit = 78;

    /// The nonce is the connection's, and the count must rise by one.
    bool is_logged_in(Peer& peer) {
        const std::string login = header_of(peer, "authorization");
        EXPECT_FALSE(login.starts_with("Basic"));
        const auto md5 = [](const std::string& text) { return digest_hex(EVP_md5(), bytes_of(text)); };
        const std::string nonce = fmt::format("n+{}==", peer.number);
        const size_t at = login.find("cnonce=\"") + 8;
        const std::string client_nonce = login.empty() ? "" : login.substr(at, login.find('"', at) - at);
        const std::string response =
            md5(fmt::format("{}:{}:{:08x}:{}:auth:{}", md5("rig:ryo-rpc:" + state().password), nonce,
                            ++counts_[peer.number], client_nonce, md5(peer.http.method + ':' + peer.http.target)));
        if (login.find(response) != std::string::npos) return true;
        counts_[peer.number] = 0;
        std::string head = "HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n";
        for (const char* kind : {"MD5-sess", "MD5"})
            head += fmt::format(
                "WWW-authenticate: Digest qop=\"auth\",algorithm={},realm=\"ryo-rpc\",nonce=\"{}\",stale=false\r\n",
                kind, nonce);
        peer.write(head + "\r\n");
        return false;
    }

    static std::string keccak_hex(const std::string& hex) { return to_hex(keccak::hash256(parse_hex(hex, ""))); }

    std::string block_template(Field request) {
        state().calls.emplace_back("work");
        EXPECT_EQ(request["params"]["reserve_size"].value(), 0);
        if (state().is_catching_up) return error(request, -9, "Core is busy");
        if (!state().has_payee || request["params"]["wallet_address"].text() != payee())
            return error(request, -4, "Failed to parse wallet address");
        const std::string header = "08008080808006" + made_up_hash(state().height - 1) + "00000000";
        const std::string coinbase =
            fmt::format("01d26501ffc8650280a0db5002{0}0502{0}2101{0}", made_up_hash(blobs_.size()));
        const std::array hashes{made_up_hash(1), made_up_hash(2), made_up_hash(3), made_up_hash(4)};
        // Of five leaves, the last two are hashed first.
        const std::string root = keccak_hex(keccak_hex(keccak_hex(coinbase) + hashes[0]) +
                                            keccak_hex(hashes[1] + keccak_hex(hashes[2] + hashes[3])));
        const std::string block = fmt::format("{}{}04{}", header, coinbase, fmt::join(hashes, ""));
        blobs_[block] = {header + root + "05", state().height};
        json::object reply{{"blocktemplate_blob", block},
                           {"difficulty", state().difficulty},
                           {"height", state().height},
                           {"status", "OK"}};
        if (chain() == Chain::ryo) reply["blockhashing_blob"] = blobs_[block].first;
        return result(request, reply);
    }

    std::string submit(Field request) {
        std::string block(request["params"][0].text());
        const std::string nonce = block.substr(nonce_digit, 8);
        // A block's time may be a little ahead, which shows in its lowest byte.
        const std::string time = block.substr(time_digit, 2);
        auto [blob, height] = blobs_.at(block.replace(nonce_digit, 8, "00000000").replace(time_digit, 2, "80"));
        Attempt solved = attempt(blob.replace(nonce_digit, 8, nonce).replace(time_digit, 2, time), 0, height);
        if (height != state().height || !solves(solved)) return error(request, -7, "Block not accepted");
        solved.nonce = parse_hex_number(reversed(nonce), "the nonce");
        add(solved);
        return result(request, json::object{{"status", "OK"}});
    }

    std::string block_header(Field request) const {
        EXPECT_EQ(request["method"].text(), "getblockheaderbyheight");
        const u64 height = request["params"]["height"].number().value();
        if (height >= state().height) return error(request, -2, "To big height");
        return result(request, json::object{{"block_header",
                                             json::object{{"nonce", block_at(height) ? block_at(height)->nonce : 7}}},
                                            {"status", "OK"}});
    }

    std::map<size_t, u32> counts_;
    std::map<std::string, std::pair<std::string, u64>> blobs_;  ///< With their height, by their block.
};

class ErgoCalls final : public MockNode::Calls {
public:
    using Calls::Calls;

    void serve(Peer& peer, Field request) override {
        const std::string route = peer.http.method + peer.http.target;
        if (route == "GET/mining/candidate") {
            state().calls.emplace_back("work");
            if (state().is_catching_up || !state().has_payee)
                peer.respond(failure("Miner has not started yet"), 500);
            else
                peer.respond(fmt::format(R"({{"msg":"{}","b":{},"h":{},"pk":"{}"}})", made_up_hash(state().height),
                                         Target::from_hex(target()).decimal(), state().height, key));
        } else if (route == "POST/mining/solution") {
            EXPECT_EQ(request["n"].text().size(), 16U);
            const Attempt block =
                attempt(made_up_hash(state().height), parse_hex_number(request["n"].text(), "n"), state().height);
            const bool is_good = solves(block);
            if (is_good) add(block);
            answer_submission(peer, is_good ? "{}" : failure("Invalid block mined"), is_good ? 200 : 500);
        } else if (route.starts_with("GET/blocks/at/")) {
            // It imports a block after it has answered, and lists the best chain's first.
            const u64 height = std::stoull(route.substr(14));
            const bool is_in = height < state().height && (!block_at(height) || !asked_heights_.insert(height).second);
            peer.respond(is_in ? fmt::format(R"(["{}","{}"])", made_up_hash(height), made_up_hash(0)) : "[]");
        } else {
            EXPECT_TRUE(route.starts_with("GET/blocks/") && route.ends_with("/header")) << route;
            const Attempt* block = block_at(parse_hex_number(route.substr(11 + 48, 16), "the id"));
            peer.respond(fmt::format(R"({{"powSolutions":{{"n":"{:016x}"}}}})", block ? block->nonce : 7));
        }
    }

private:
    static constexpr std::string_view key = "0274e729bb6615cbda94d9d176a2f1525068f12b330e38bbbf387232797dfd891f";

    static std::string failure(std::string_view detail) {
        return fmt::format(R"({{"error":500,"reason":"internal.error","detail":"{}"}})", detail);
    }

    std::set<u64> asked_heights_;
};

class IronFishCalls final : public MockNode::Calls {
public:
    using Calls::Calls;

    void serve(Peer& peer, Field request) override {
        EXPECT_EQ(peer.http.method, "POST");
        const std::string& route = peer.http.target;
        if (route == "/miner/blockTemplateStream") {
            EXPECT_EQ(peer.http.body, "");
            watch(peer, [this, &peer, sent = std::make_shared<u64>()] { stream(peer, *sent); });
        } else if (route == "/miner/submitBlock") {
            const std::string_view reason = submit(request.value());
            answer_submission(peer, data(json::object{{"added", reason == "SUCCESS"}, {"reason", reason}}));
        } else if (route == "/node/getStatus") {
            const json::object head{{"sequence", state().height - 1}};
            peer.respond(
                data(json::object{{"blockchain", json::object{{"synced", !state().is_catching_up}, {"head", head}}}}));
        } else if (route == "/wallet/getPublicKey") {
            if (state().has_payee)
                peer.respond(data(json::object{{"publicKey", payee()}}));
            else
                peer.respond(R"({"code":"validation","status":400,"message":"No account is currently active."})", 400);
        } else {
            EXPECT_EQ(route, "/chain/getBlock");
            show_block(peer, request["sequence"].number().value());
        }
    }

private:
    static std::string data(const json::object& content) { return serialize(json::object{{"data", content}}); }

    void show_block(Peer& peer, u64 height) const {
        const Hash256 hash = block_at(height) ? digest_of(*block_at(height)).hash : Hash256();
        if (height < state().height)
            peer.respond(data(json::object{{"block", json::object{{"hash", to_hex(hash)}}}}));
        else
            peer.respond(R"({"code":"not-found","status":404,"message":"No block found"})", 404);
    }

    json::object block_template(u64 height) const {
        const json::object header{{"sequence", height},
                                  {"previousBlockHash", made_up_hash(height - 1)},
                                  {"noteCommitment", made_up_hash(2)},
                                  {"transactionCommitment", made_up_hash(3)},
                                  {"target", target()},
                                  {"randomness", "0000000000000000"},
                                  {"timestamp", 1000 * state().time},
                                  {"graffiti", made_up_hash(4)}};
        const json::string transaction(2 * state().transaction_bytes, 'd');
        return {{"header", header}, {"transactions", json::array(state().transactions, transaction)}};
    }

    /// Even the response's head waits for the first template.
    void stream(Peer& peer, u64& sent_height) const {
        if (state().is_catching_up || !state().has_payee || sent_height == state().height) return;
        state().calls.emplace_back("work");
        const bool is_first = std::exchange(sent_height, state().height) == 0;
        const std::string chunk = (is_first ? "" : "\f") + data(block_template(sent_height));
        peer.write(fmt::format("{}{:x}\r\n{}\r\n",
                               is_first ? "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n" : "", chunk.size(),
                               chunk));
    }

    std::string_view submit(json::value block) const {
        const std::string nonce{Field(block)["header"]["randomness"].text()};
        const u64 height = Field(block)["header"]["sequence"].number().value();
        block.at("header").at("randomness") = "0000000000000000";
        EXPECT_TRUE(block == block_template(height));
        if (height != state().height) return "CHAIN_CHANGED";
        const std::string header = made_up_hash(4) + little(height, 4) + made_up_hash(height - 1) + made_up_hash(2) +
                                   made_up_hash(3) + target() + little(1000 * state().time, 8) + nonce;
        const Attempt solved = attempt(header, parse_hex_number(nonce, "the nonce"), height);
        if (!solves(solved)) return "ADD_FAILED";
        add(solved);
        return "SUCCESS";
    }
};

std::unique_ptr<MockNode::Calls> calls_of(Chain chain, MockNode& node) {
    if (chain <= Chain::firo) return std::make_unique<TemplateCalls>(node);
    if (chain <= Chain::ryo) return std::make_unique<CryptonoteCalls>(node);
    if (chain == Chain::ergo) return std::make_unique<ErgoCalls>(node);
    return std::make_unique<IronFishCalls>(node);
}

/// cn/gpu would be slow, and changes nothing in the calls.
Algorithm algorithm_of(Chain chain) {
    constexpr std::array names{"kawpow", "evrprogpow", "firopow", "cn/upx2", "cn/upx2", "autolykos2", "fishhash"};
    const Algorithm& algorithm = find_algorithm(names.at(static_cast<size_t>(chain)));
    return algorithm.has_table() ? test::small_variant(algorithm) : algorithm;
}

}  // namespace

MockNode::MockNode(Chain chain)
    : chain_(chain),
      algorithm_(algorithm_of(chain)),
      calls_(calls_of(chain, *this)),
      server_(test::MockServer::Speaks::http, [this](Peer& peer, Field request) {
          const std::scoped_lock lock(mutex_);
          if (state_.is_away)
              peer.hang_up();
          else
              calls_->serve(peer, request);
      }) {}

MockNode::~MockNode() = default;

PoolSettings MockNode::pool() const {
    PoolSettings pool{.address = server_.address(),
                      .protocol = Protocol::getwork,
                      .algorithm = algorithm_,
                      .user = payee(),
                      .poll_interval = 10ms};
    if (chain_ <= Chain::firo || chain_ == Chain::ryo) pool.rpc_login = net::Login{"rig", "hunter2"};
    return pool;
}

std::string MockNode::payee() const {
    if (chain_ == Chain::ergo) return "9fQYeMEXvSfmL2iUfsDDJ88SVtuPuvTZiB5aR19nKeCKSACVmgx";
    return chain_ == Chain::iron_fish ? made_up_hash(9) : "MadeUpPayee";
}

MockNode::State MockNode::state() const {
    const std::scoped_lock lock(mutex_);
    return state_;
}

void MockNode::change(const std::function<void(State&)>& edit) {
    const std::scoped_lock lock(mutex_);
    edit(state_);
}

std::pair<u64, Digest> MockNode::solve(const Work& work, const Target& target, u64 nonce) {
    const std::scoped_lock lock(mutex_);
    for (;; ++nonce)
        if (const Digest digest = verifier_.hash(work, nonce, {}); algorithm_.meets(digest.hash, target))
            return {nonce, digest};
}

}  // namespace adit::pool
