// Klasy. Test it with: gridproof judge klasy Main.java
import java.io.PrintWriter;
import java.util.Scanner;

public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        String heading = in.next(); // POLNOC, WSCHOD, POLUDNIE or ZACHOD
        String turn = in.next(); // PRAWO or LEWO
        int x1 = in.nextInt(), x2 = in.nextInt(), y1 = in.nextInt(), y2 = in.nextInt();
        PrintWriter out = new PrintWriter(System.out);

        // TODO: print to out a line for each row from y2 down to y1, with the numbers in columns x1 to x2.

        out.flush();
    }
}
