// Writes a short array. The last argument is the seed, in decimal or hexadecimal.
#include <iostream>
#include <random>
#include <string>

int main(int argc, char **argv) {
    // pisek asks a generator for its list of inputs.
    if (argc == 1) return std::cout << "01_random repeat=" << TESTS << '\n', 0;
    std::mt19937_64 random(std::stoull(argv[argc - 1], nullptr, 16));
    int n = 8 + random() % 9;
    std::cout << n << '\n';
    for (int i = 1; i <= n; i++) std::cout << 1 + random() % 9999 << " \n"[i == n];
}
