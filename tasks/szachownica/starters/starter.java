// Szachownica. Test it with: gridproof judge szachownica Main.java
import java.io.PrintWriter;
import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[] cut = {in.nextInt(), in.nextInt(), in.nextInt()}; // Cells count from 1, row by row.
        PrintWriter out = new PrintWriter(System.out);

        // TODO: print to out NIE, or a line for each domino, with the numbers of its two cells.

        out.flush();
    }
}
