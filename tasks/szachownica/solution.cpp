// Szachownica: a matching between odd and even cells, by augmenting paths. See editorial.md.
#include <iostream>
#include <vector>

int n;
std::vector<bool> cut, blocked;
std::vector<int> partner;

// Finds the cell a partner, moving other dominoes if it must. Cells count from 0.
bool augment(int cell) {
    int column = cell % n;
    for (int other : {column + 1 < n ? cell + 1 : -1, cell + n, column > 0 ? cell - 1 : -1, cell - n}) {
        if (other < 0 || other >= n * n || blocked[other]) continue;
        blocked[other] = true;
        if (partner.at(other) < 0 || augment(partner[other])) {
            partner[other] = cell;
            return true;
        }
    }
    return false;
}

int main() {
    int a, b, c, dominoes = 0;
    std::cin >> n >> a >> b >> c;
    partner.assign(n * n, -1);
    cut.assign(n * n, false);
    cut[a - 1] = cut[b - 1] = cut[c - 1] = true;
    for (int cell = 0; cell < n * n; cell += 2) {
        blocked = cut;
        if (!cut[cell] && augment(cell)) dominoes++;
    }
    if (2 * dominoes != n * n - 3) {
        std::cout << "NIE\n";
        return 0;
    }
    for (int cell = 0; cell < n * n; cell++)
        if (partner[cell] >= 0) std::cout << cell + 1 << ' ' << partner[cell] + 1 << '\n';
}
