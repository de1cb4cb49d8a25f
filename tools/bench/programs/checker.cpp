// Accepts any order of the indices that sorts the array.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int main(int, char **argv) {
    std::ifstream input(argv[1]);
    int n, last = 0;
    input >> n;
    std::vector<int> values(n);
    for (int &value : values) input >> value;
    for (int i = 0, index; i < n; i++) {
        if (!(std::cin >> index) || index < 1 || index > n || values[index - 1] == 0 || values[index - 1] < last) return 43;
        last = values[index - 1];
        values[index - 1] = 0;
    }
    std::string rest;
    return std::cin >> rest ? 43 : 42;
}
