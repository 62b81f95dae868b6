// Mini Tetris. Test it with: gridproof judge tetris tetris.java
// The judge makes one object of this class, and calls these four methods.
public class tetris {
    private int position; // 0 to 2: the leftmost column of the rotated figure
    private int rotation; // 0 to 3 quarter turns counter-clockwise

    public void init(int n) {
        // TODO: start with an empty well. There will be n figures.
    }

    public void new_figure(int figureType) {
        // TODO: choose a move for this figure, of type 1, 2 or 3.
        position = 0;
        rotation = 0;
    }

    public int get_position() {
        return position;
    }

    public int get_rotation() {
        return rotation;
    }
}
