// Klasy: a closed form for each cell. See editorial.md.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int n, x1, x2, y1, y2;
    std::string heading, turn;
    std::cin >> n >> heading >> turn >> x1 >> x2 >> y1 >> y2;
    bool right = turn == "PRAWO", vertical = heading == "POLNOC" || heading == "POLUDNIE";
    bool starts_east = heading == "ZACHOD" || heading == (right ? "POLUDNIE" : "POLNOC");
    bool starts_north = heading == "POLUDNIE" || heading == (right ? "WSCHOD" : "ZACHOD");

    std::vector<int> row(x2 - x1 + 1);
    for (int y = y2; y >= y1; y--) {
        for (int x = x1; x <= x2; x++) {
            int along = starts_east ? n - x : x - 1, across = starts_north ? n - y : y - 1;
            if (vertical) std::swap(along, across);
            int ring = std::min({along, across, n - 1 - along, n - 1 - across});
            int distance = along + across - 2 * ring;
            int walked = across <= along ? distance : 4 * (n - 1 - 2 * ring) - distance;
            row.at(x - x1) = 4 * ring * (n - ring) + walked + 1;
        }
        for (int x = x1; x <= x2; x++) std::cout << row[x - x1] << (x < x2 ? ' ' : '\n');
    }
}
