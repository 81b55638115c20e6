// A sample in a typical student's style: a Scanner, a list of strings, and println.
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class typical {
    static final String[] MOVES = {"46", "68", "79", "48", "039", "", "017", "26", "13", "24"};

    static void dial(String number, int hops, List<String> found) {
        if (number.length() == hops) {
            found.add(number);
            return;
        }
        for (char key : MOVES[number.charAt(number.length() - 1) - '0'].toCharArray())
            dial(number + key, hops, found);
    }

    public static void main(String[] words) {
        Scanner input = new Scanner(System.in);
        for (boolean first = true; input.hasNext(); first = false) {
            List<String> found = new ArrayList<>();
            dial(input.next(), input.nextInt(), found);
            if (!first) System.out.println();
            for (String number : found) System.out.println(number);
        }
    }
}
