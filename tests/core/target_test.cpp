#include "core/target.hpp"

#include <functional>

#include "core/error.hpp"
#include "support/property.hpp"
#include "support/vectors.hpp"

namespace adit {
namespace {

using test::Vector;

std::vector<Vector> target_lines(const std::string& kind) {
    std::vector<Vector> lines = test::read_vectors("targets.jsonl");
    std::erase_if(lines, [&](const Vector& line) { return line.text("kind") != kind; });
    EXPECT_FALSE(lines.empty());
    return lines;
}

void expect_targets(const std::vector<Vector>& lines, const std::function<Target(const Vector&)>& convert) {
    for (const Vector& line : lines) {
        SCOPED_TRACE(line.line);
        if (line.has("error")) {
            EXPECT_THROW(convert(line), InputError);
            continue;
        }
        const Target target = convert(line);
        EXPECT_EQ(to_hex(target.boundary()), line.text("boundary"));
        EXPECT_EQ(target.top64(), parse_hex_number(line.text("boundary").substr(0, 16), "top64"));
    }
}

TEST(Target, FromEthashDifficulty) {
    expect_targets(target_lines("ethash-difficulty"),
                   [](const Vector& line) { return Target::from_difficulty(line.text("difficulty")); });
}

TEST(Target, FromHex) {
    const std::string two_to_256 = "0x01" + std::string(64, '0');
    std::vector<Vector> lines = target_lines("hex-target");
    std::erase_if(lines, [&](const Vector& line) { return line.text("wire") == two_to_256; });
    expect_targets(lines, [](const Vector& line) { return Target::from_hex(line.text("wire")); });
    EXPECT_EQ(Target::from_hex(two_to_256), Target());
    EXPECT_THROW(Target::from_hex("0x01" + std::string(63, '0') + "1"), InputError);
}

TEST(Target, FromStratumDifficulty) {
    expect_targets(target_lines("ethereumstratum1-difficulty"), [](const Vector& line) {
        const std::string& json = line.text("json");
        return Target::from_stratum_difficulty(std::stod(json == "null" ? "nan" : json.substr(json[0] == '"' ? 1 : 0)));
    });
}

TEST(Target, FromCryptonotePool) {
    expect_targets(target_lines("cryptonote-target"),
                   [](const Vector& line) { return Target::from_cryptonote_hex(line.text("wire")); });
}

TEST(Target, FromCryptonoteDaemon) {
    for (const char* member : {"difficulty", "wide_difficulty"})
        expect_targets(target_lines("cryptonote-daemon"),
                       [&](const Vector& line) { return Target::from_cryptonote_difficulty(line.text(member)); });
}

TEST(Target, FromDecimalIsExactAndComesBack) {
    const std::string b = "100988712418154928808312163196807127185857295870570253310549583";
    EXPECT_EQ(Target::from_decimal(b), Target::from_hex("3ed86e1a2ce4dba6f2d1fc68e2b5c12f1d16e780e1acc774de4f"));
    EXPECT_EQ(Target::from_decimal(b).decimal(), b);
    for (const std::string& bad : {std::string(), b + b, b + ".0", "-" + b, "0x" + b, std::string("0")})
        EXPECT_THROW(Target::from_decimal(bad), InputError) << bad;
    EXPECT_PROPERTY([](Hash256 boundary) {
        boundary.back() |= 1;
        RC_ASSERT(Target::from_decimal(Target(boundary).decimal()) == Target(boundary));
    });
}

TEST(Target, FromErgoDifficulty) {
    EXPECT_EQ(Target::from_difficulty(1, Dividend::curve_order),
              Target::from_hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"));
    EXPECT_EQ(Target::from_difficulty(1'146'584'469'340'160, Dividend::curve_order).decimal(),
              "100988712418154928808312163196807127185857295870570253310549583");
}

TEST(Target, FromKaspaDifficulty) {
    EXPECT_EQ(Target::from_kaspa_difficulty(1), Target::from_hex("1" + std::string(56, '0')));
    EXPECT_EQ(Target::from_kaspa_difficulty(0.75), Target::from_hex("1" + std::string(56, '5')));
    EXPECT_EQ(Target::from_kaspa_difficulty(0x1p224), Target::from_hex("1"));
    EXPECT_EQ(Target::from_kaspa_difficulty(5e-324), Target());
    for (const double bad : {0.0, -1.0, 0x1p225, 1e308}) EXPECT_THROW(Target::from_kaspa_difficulty(bad), InputError);
}

TEST(Target, FromAFractionInEachUnit) {
    EXPECT_EQ(Target::from_fractional_difficulty("0.25", Dividend::stratum), Target::from_stratum_difficulty(0.25));
    EXPECT_EQ(Target::from_fractional_difficulty("1", Dividend::stratum), Target::from_compact_hex("1d00ffff"));
    EXPECT_EQ(Target::from_fractional_difficulty("1", Dividend::kawpow), Target::from_hex("ff" + std::string(54, '0')));
    EXPECT_EQ(Target::from_fractional_difficulty("1e-1", Dividend::kaspa),
              Target::from_hex("a" + std::string(56, '0')));
}

TEST(Target, KeepsItsLeadingBitsInCompactForm) {
    EXPECT_EQ(Target::from_stratum_difficulty(1).compact_hex(), "1d00ffff");
    EXPECT_PROPERTY([](u64 difficulty) {
        RC_PRE(difficulty > 0U);
        const Target exact = Target::from_difficulty(difficulty);
        const Target compact = Target::from_compact_hex(exact.compact_hex());
        RC_ASSERT(compact.boundary() <= exact.boundary());
        RC_ASSERT(compact.difficulty() / exact.difficulty() < 1 + 0x1p-15);
    });
}

TEST(Target, ComparesAll256Bits) {
    for (const Vector& line : target_lines("compare")) {
        const Target target(parse_hash(line.text("boundary"), "boundary"));
        const std::endian order = line.text("order") == "big" ? std::endian::big : std::endian::little;
        EXPECT_EQ(target.is_met_by(parse_hash(line.text("hash"), "hash"), order), line.text("meets") == "true")
            << line.line;
    }
}

TEST(Target, GivesItsDifficultyBack) {
    EXPECT_PROPERTY([](u64 difficulty) {
        RC_PRE(difficulty > 0U);
        const double ratio = Target::from_difficulty(difficulty).difficulty() / static_cast<double>(difficulty);
        RC_ASSERT(std::abs(ratio - 1) < 1e-12);
    });
}

}  // namespace
}  // namespace adit
