#include "testlib.h"

int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    std::vector<int> values(opt<int>("n"));
    for (int &value : values) value = rnd.next(1, 1000000000);
    println(values.size());
    println(values);
}
