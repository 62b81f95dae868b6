// A tree's diameter. The fault only tries paths through vertex 1.
#include <cstdio>
const int FAULT = 1;
int n, ends[1000], best;
int depth(int v, int parent) {
    int deepest = 0;
    for (int i = 0; i < 2 * n - 2; i++)
        if (ends[i] == v && ends[i ^ 1] != parent) {
            int below = depth(ends[i ^ 1], v) + 1;
            if (deepest + below > best && (v == 1 || !FAULT)) best = deepest + below;
            if (below > deepest) deepest = below;
        }
    return deepest;
}
int main() {
    scanf("%d", &n);
    for (int i = 0; i < 2 * n - 2; i++) scanf("%d", ends + i);
    depth(1, 0);
    printf("%d\n", best);
}
