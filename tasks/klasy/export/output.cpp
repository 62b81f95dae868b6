// Klasy: walks the spiral one straight leg at a time, and numbers the cells that lie in the window.
#include <algorithm>
#include <vector>

#include "../../../crates/judge/src/export/programs/output.h"

void judge(std::FILE* test, Output& output, std::FILE*) {
    int n, west, east, south, north;
    char heading_word[16], turn_word[16];
    require_of_jury(std::fscanf(test, "%d %15s %15s %d %d %d %d", &n, heading_word, turn_word, &west, &east, &south, &north) == 7);
    std::string heading = heading_word;
    int right = std::string(turn_word) == "PRAWO" ? 1 : -1;
    int dx = (heading == "WSCHOD") - (heading == "ZACHOD"), dy = (heading == "POLNOC") - (heading == "POLUDNIE");
    // From the first corner, both the first heading and the second lead into the square.
    int x = dx + right * dy > 0 ? 1 : n, y = dy - right * dx > 0 ? 1 : n;

    int width = east - west + 1;
    std::vector<int> window(width * (north - south + 1));
    for (int leg = 0, first = 1; first <= n * n; leg++) {
        int cells = n - (leg + 1) / 2, last_x = x + dx * (cells - 1), last_y = y + dy * (cells - 1);
        for (int row = std::max(south, std::min(y, last_y)); row <= std::min(north, std::max(y, last_y)); row++)
            for (int column = std::max(west, std::min(x, last_x)); column <= std::min(east, std::max(x, last_x)); column++)
                window[(north - row) * width + column - west] = first + std::abs(column - x) + std::abs(row - y);
        first += cells;
        std::swap(dx, dy);
        dx *= right, dy *= -right;
        x = last_x + dx, y = last_y + dy;
    }

    int read = 0;
    for (int value : window) {
        output.number(output.word(), "the number", value, value);
        if (++read % width == 0) output.end_line();
    }
}
