public class tetris {
    int[][] shapes = {{07, 0111, 07, 0111}, {03, 011, 03, 011}, {013, 023, 032, 031}};
    boolean[] lost = new boolean[4096];
    int well, move;

    int choose(int cells, int figure) {
        for (move = 0; move < 12; move++) {
            int shape = shapes[figure][move / 3], x = move % 3, rest = 4, next = 0;
            if (x > 0 && ((shape << (x - 1) | shape) & 0444) != 0) continue;
            while (rest > 0 && (cells & shape << (x + 3 * rest - 3)) == 0) rest--;
            int all = cells | shape << (x + 3 * rest);
            for (int y = 3; y >= 0; y--) if ((all >> 3 * y & 7) != 7) next = next * 8 + (all >> 3 * y & 7);
            if (all < 4096 && !lost[next]) return next;
        }
        return -1;
    }

    public void init(int n) {
        System.out.println("debug output");
        for (int changed = 1; changed-- > 0;)
            for (int cells = 0; cells < 4096; cells++)
                if (!lost[cells] && (choose(cells, 0) < 0 || choose(cells, 1) < 0 || choose(cells, 2) < 0)) {
                    lost[cells] = true;
                    changed = 1;
                }
    }
    public void new_figure(int figure_type) { well = choose(well, figure_type - 1); }
    public int getPosition() { return move % 3; }
    public int get_rotation() { return move / 3; }
}
