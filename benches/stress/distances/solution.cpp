// The distances from vertex 1. The fault keeps the first way that it finds to each vertex.
#include <cstdio>
const int FAULT = 1;
int n, m, ends[800], length[400], far[201] = {0, 1};
int main() {
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m; i++) scanf("%d %d %d", ends + 2 * i, ends + 2 * i + 1, length + i);
    for (int round = 0; round < n; round++)
        for (int i = 0; i < 2 * m; i++) {
            int from = far[ends[i]], &to = far[ends[i ^ 1]];
            if (from && (!to || (!FAULT && from + length[i / 2] < to))) to = from + length[i / 2];
        }
    for (int v = 1; v <= n; v++) printf("%d\n", far[v] - 1);
}
