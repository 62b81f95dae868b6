package olympiad;

import java.io.*;
import java.util.Scanner;

// This public class is not named after its file.
public class Hopscotch {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        String heading = in.next();
        boolean right = in.next().equals("PRAWO"), vertical = heading.startsWith("P");
        boolean east = heading.equals("ZACHOD") || heading.equals(right ? "POLUDNIE" : "POLNOC");
        boolean north = heading.equals("POLUDNIE") || heading.equals(right ? "WSCHOD" : "ZACHOD");
        int x1 = in.nextInt(), x2 = in.nextInt(), y1 = in.nextInt(), y2 = in.nextInt();
        StringBuilder out = new StringBuilder();
        for (int y = y2; y >= y1; y--)
            for (int x = x1; x <= x2; x++) {
                int dx = east ? n - x : x - 1, dy = north ? n - y : y - 1;
                int ring = Math.min(Math.min(dx, dy), n - 1 - Math.max(dx, dy)), d = dx + dy - 2 * ring;
                boolean forwards = vertical ? dx <= dy : dy <= dx;
                out.append(4 * ring * (n - ring) + 1 + (forwards ? d : 4 * (n - 1 - 2 * ring) - d)).append(x < x2 ? " " : "\r\n");
            }
        System.out.print(out);
    }
}
