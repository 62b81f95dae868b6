// Klasy. Test it with: gridproof judge klasy FILE.cpp
#include <iostream>
#include <string>

int main() {
    std::ios::sync_with_stdio(false);
    int n, x1, x2, y1, y2;
    std::string heading;  // POLNOC, WSCHOD, POLUDNIE or ZACHOD
    std::string turn;     // PRAWO or LEWO
    std::cin >> n >> heading >> turn >> x1 >> x2 >> y1 >> y2;

    // TODO: print a line for each row from y2 down to y1, with the numbers in columns x1 to x2.
}
