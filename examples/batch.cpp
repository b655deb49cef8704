#include <iostream>

#include <adit/adit.hpp>

int main() try {
    const libadit::Verifier verifier;
    const std::string blob = "This is a test";

    libadit::Share easy{};
    easy.work.algorithm = "cn/0";
    easy.work.input = libadit::bytes(blob);
    easy.difficulty = 40;
    libadit::Share hard = easy;
    hard.difficulty = 1000;

    const auto verdicts = verifier.verify_batch(std::vector{easy, hard});
    for (const libadit::Verdict& verdict : verdicts)
        std::cout << (verdict.valid ? "valid" : verdict.reason.message) << '\n';
    return verdicts[0].valid && !verdicts[1].valid ? 0 : 1;
} catch (const libadit::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
