// "bulk BYTES SEED" writes lines of random integers; "bulk" alone counts its input's bytes.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    static char block[1 << 16];
    long long size = 0;
    if (argc == 1) {
        for (size_t n; (n = fread(block, 1, sizeof block, stdin));) size += n;
        return printf("%lld\n", size) < 0;
    }
    srandom(atoi(argv[2]));
    for (long long i = 1, wanted = atoll(argv[1]); size < wanted; i++) size += printf("%ld%c", 1 + random() % 1000000000, i % 2 ? ' ' : '\n');
}
