#include <iostream>
#include <string>

int main() {
    int n, value;
    if (!(std::cin >> n) || n < 1 || n > 16) return 43;
    for (int i = 0; i < n; i++)
        if (!(std::cin >> value) || value < 1 || value > 9999) return 43;
    std::string rest;
    return std::cin >> rest ? 43 : 42;
}
