// Prints a line for each coin, from which its start script is made: ticker, name and algorithm, with tabs between them.
#include "algo/coins.hpp"

#include <iostream>

int main() {
    for (const adit::Coin& coin : adit::coins())
        std::cout << coin.ticker << '\t' << coin.name << '\t' << coin.algorithm_name << '\n';
}
