class Board {
    static int n;
    static int[] partner = new int[2402];

    static boolean augment(int cell, boolean[] blocked) {
        for (int other : new int[] {cell % n > 0 ? cell + 1 : 0, cell + n, cell % n != 1 ? cell - 1 : 0, cell - n}) {
            if (other < 1 || other > n * n || blocked[other]) continue;
            blocked[other] = true;
            if (partner[other] == 0 || augment(partner[other], blocked)) {
                partner[other] = cell;
                return true;
            }
        }
        return false;
    }

    public static void main(String[] arguments) throws Exception {
        String[] words = new java.io.BufferedReader(new java.io.InputStreamReader(System.in)).readLine().split(" ");
        n = Integer.parseInt(words[0]);
        boolean[] cut = new boolean[2402];
        for (int i = 1; i < 4; i++) cut[Integer.parseInt(words[i])] = true;
        int covered = 3;
        for (int cell = 1; cell <= n * n; cell += 2) if (!cut[cell] && augment(cell, cut.clone())) covered += 2;
        StringBuilder out = new StringBuilder();
        for (int cell = 1; cell <= n * n; cell++) if (partner[cell] > 0) out.append(cell).append(' ').append(partner[cell]).append('\n');
        System.out.println(covered == n * n ? out : "NIE");
    }
}
