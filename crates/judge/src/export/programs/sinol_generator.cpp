// Sinol input generator. The tests are fixed, so it holds them as text.
#include <cstdio>

const struct {
    const char *name, *text;
} TESTS[] = {
// TESTS
};

int main() {
    for (const auto& test : TESTS) {
        std::FILE* file = std::fopen(test.name, "w");
        if (!file || std::fputs(test.text, file) == EOF || std::fclose(file) == EOF) return 1;
    }
}
